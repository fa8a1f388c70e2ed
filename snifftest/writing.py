"""The reading of the writing: a model folder at work. Its twin is extension/src/classifier/writing.ts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from snifftest import model_folder
from snifftest.chunks import chunked
from snifftest.features import load_featuriser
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
        length_of = [len(page.text) for page in pages].__getitem__
        # Articles of like length share a batch, which then needs little padding.
        waiting = sorted((row for row, reason in enumerate(reasons) if not reason), key=length_of)
        scored: dict[int, Writing] = {}
        characters = 0 if evidence else self.featuriser.batch_characters  # Evidence is for a lone article.
        for batch in chunked(waiting, characters, length_of):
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
        inputs, explain = self.featuriser.read(titles, texts, evidence)
        outputs = self._network.run(inputs, None if evidence else ["probabilities"])
        for text, (reliable, unreliable, satire) in zip(
            texts, outputs["probabilities"].tolist(), strict=True
        ):
            passages, signs = explain(outputs) if explain and evidence else ([], [])
            probabilities: Probabilities = {"reliable": reliable, "unreliable": unreliable, "satire": satire}
            yield {
                "verdict": decide(probabilities, self.settings["thresholds"]),
                "reason": None,
                "probabilities": probabilities,
                "evidence": passages,
                "model": self.settings["version"],
                "signs": signs,
                "caveats": [] if self.featuriser.reads_whole(text) else ["too_long"],
            }
