"""Article in, result out. Its twin is extension/src/classifier/index.ts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from snifftest import model_folder
from snifftest.chunks import chunked
from snifftest.errors import SniffTestError
from snifftest.gate import Gate
from snifftest.result import Probabilities, Reason, Result
from snifftest.verdict import decide

MAX_CHARACTERS = 5_000_000
_ABSENT = object()


class Classifier:
    """An exported model. One instance serves any number of threads, and pickles as its folder's path."""

    def __init__(self, folder: Path) -> None:
        # These bring in NumPy and LiteRT, which commands that load no model need not wait for.
        from snifftest.features import load_featuriser
        from snifftest.network import Network

        settings = model_folder.read_settings(folder)
        self.folder = folder.resolve()
        self.version = settings["version"]
        self.fields = settings["fields"]
        self.thresholds = settings["thresholds"]
        self.featuriser = load_featuriser(model_folder.read_json(folder / model_folder.VOCABULARY))
        self._gate = Gate(settings["gate"], self.fields)
        self._network = Network(folder / model_folder.PYTHON_NETWORK)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> "Classifier":
        """Opens a folder written by `snifftest export`, or the shipped model."""
        path = model_folder.SHIPPED if folder is None else Path(folder)
        try:
            return cls(path)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise SniffTestError(
                "bad_model", f"The model in {path} is damaged or incomplete: {error}"
            ) from error

    def classify(self, text: str, title: str = "", *, evidence: bool = True) -> Result:
        return self.classify_many([{"title": title, "text": text}], evidence=evidence)[0]

    def classify_many(
        self, articles: Iterable[str | Mapping[str, Any]], *, evidence: bool = False
    ) -> list[Result]:
        """Each article is its text, or a mapping with `text` and an optional `title`."""
        if isinstance(articles, str | Mapping):
            raise SniffTestError(
                "bad_input", "classify_many takes a list of articles. For one, use classify."
            )
        fields = list(map(_fields_of, articles))
        reasons = [self._gate.reason_for_silence(title, text) for title, text in fields]
        length_of = [len(text) for _, text in fields].__getitem__
        # Articles of like length share a batch, which then needs little padding.
        waiting = sorted((row for row, reason in enumerate(reasons) if not reason), key=length_of)
        scored: dict[int, Result] = {}
        characters = 0 if evidence else self.featuriser.batch_characters  # Evidence is for a lone article.
        for batch in chunked(waiting, characters, length_of):
            scored.update(zip(batch, self._score([fields[row] for row in batch], evidence), strict=True))
        return [self.unscored(reason) if reason else scored[row] for row, reason in enumerate(reasons)]

    def unscored(self, reason: Reason) -> Result:
        return Result(verdict="unscored", reason=reason, probabilities=None, evidence=[], model=self.version)

    def _score(self, batch: list[tuple[str, str]], evidence: bool) -> Iterator[Result]:
        inputs, explain = self.featuriser.read(*zip(*batch, strict=True))
        outputs = self._network.run(inputs)
        for reliable, unreliable, satire in outputs["probabilities"].tolist():
            probabilities: Probabilities = {"reliable": reliable, "unreliable": unreliable, "satire": satire}
            yield {
                "verdict": decide(probabilities, self.thresholds),
                "reason": None,
                "probabilities": probabilities,
                "evidence": explain(outputs["contributions"][0]) if explain and evidence else [],
                "model": self.version,
            }

    def __reduce__(self) -> tuple[Callable[[Path | None], "Classifier"], tuple[Path | None]]:
        # Another machine has the shipped model too, but perhaps at another path.
        return Classifier.load, (None if self.folder == model_folder.SHIPPED.resolve() else self.folder,)


def _fields_of(article: object) -> tuple[str, str]:
    if isinstance(article, (dict, Mapping)):  # Asking for a dict first is several times as fast.
        return _checked(article.get("title"), "title"), _checked(article.get("text", _ABSENT), "text")
    return "", _checked(article, "text")


def _checked(value: object, field: str) -> str:
    if not isinstance(value, str):
        if value is _ABSENT:
            raise SniffTestError("bad_input", f"An article has no {field!r}.")
        # A table's empty cell arrives as None, or from pandas as NaN.
        if value is None or (isinstance(value, float) and value != value):
            return ""
        raise SniffTestError("bad_input", f"The {field} must be a string, not {type(value).__name__}.")
    if len(value) > MAX_CHARACTERS:
        raise SniffTestError("too_large", f"The {field} is longer than {MAX_CHARACTERS:,} characters.")
    return value
