"""The reading of the writing: a model folder at work. Its twin is extension/src/classifier/writing.ts."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from snifftest import model_folder
from snifftest.chunks import OVERHEAD
from snifftest.features import Explanation, load_featuriser
from snifftest.gate import Gate
from snifftest.network import Network
from snifftest.page import Page
from snifftest.result import Probabilities, Reason, Writing
from snifftest.verdict import decide


class Model:
    def __init__(self, folder: Path) -> None:
        self.settings = settings = model_folder.read_settings(folder)
        self.featuriser = load_featuriser(model_folder.read_json(folder / model_folder.VOCABULARY))
        self._gate = Gate(settings["gate"], settings["fields"])
        self._network = Network(folder / model_folder.PYTHON_NETWORK)

    def judge(self, pages: Sequence[Page], evidence: bool) -> list[Writing]:
        reasons = [
            page.reason_for_silence or self._gate.reason_for_silence(page.title, page.text) for page in pages
        ]
        lengths = {row: len(page.text) for row, page in enumerate(pages) if not reasons[row]}
        scored: dict[int, Writing] = {}
        for batch in _batches(lengths, self.featuriser.batch_characters):
            scored.update(zip(batch, self._score([pages[row] for row in batch], evidence), strict=True))
        return [self._unscored(reason) if reason else scored[row] for row, reason in enumerate(reasons)]

    def _unscored(self, reason: Reason) -> Writing:
        return {
            "verdict": "unscored",
            "reason": reason,
            "probabilities": None,
            "evidence": [],
            "model": self.settings["version"],
            "signs": [],
            "caveats": [],
        }

    def _score(self, pages: list[Page], evidence: bool) -> Iterator[Writing]:
        titles, texts = [page.title for page in pages], [page.text for page in pages]
        inputs, are_whole, explain = self.featuriser.read(titles, texts, evidence)
        outputs = self._network.run(inputs, None if explain else ["probabilities"])
        explanations = explain(outputs) if explain else [Explanation([], []) for _ in pages]
        for (reliable, unreliable, satire), (passages, signs), is_whole in zip(
            outputs["probabilities"].tolist(), explanations, are_whole, strict=True
        ):
            probabilities: Probabilities = {"reliable": reliable, "unreliable": unreliable, "satire": satire}
            yield {
                "verdict": decide(probabilities, self.settings["thresholds"]),
                "reason": None,
                "probabilities": probabilities,
                "evidence": passages,
                "model": self.settings["version"],
                "signs": signs,
                "caveats": [] if is_whole else ["too_long"],
            }


def _batches(lengths: Mapping[int, int], characters: int) -> Iterator[list[int]]:
    """Articles of like length share a batch. Each is padded to the longest, and so counts as that long."""
    batch: list[int] = []
    for row in sorted(lengths, key=lengths.__getitem__):
        if batch and (len(batch) + 1) * (OVERHEAD + lengths[row]) > characters:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
