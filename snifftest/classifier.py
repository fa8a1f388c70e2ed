"""Article in, result out. Its twin is extension/src/classifier/index.ts."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from snifftest import model_folder
from snifftest.errors import SniffTestError
from snifftest.gate import Gate
from snifftest.result import Probabilities, Reason, Result
from snifftest.verdict import decide

MAX_CHARACTERS = 5_000_000


class Classifier:
    """An exported model. One instance serves any number of threads, and pickles as its folder's path."""

    def __init__(self, folder: Path) -> None:
        # These bring in NumPy and LiteRT, which commands that load no model need not wait for.
        from snifftest.features import load_featuriser
        from snifftest.network import Network

        settings = model_folder.read_settings(folder)
        self.folder = folder.resolve()
        self.version = settings["version"]
        self.thresholds = settings["thresholds"]
        self.featuriser = load_featuriser(model_folder.read_json(folder / model_folder.VOCABULARY))
        self._gate = Gate(settings["gate"], settings["fields"])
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
        title, text = _checked(title, "title"), _checked(text, "text")
        if reason := self._gate.reason_for_silence(title, text):
            return self.unscored(reason)
        outputs = self._network.run(self.featuriser.encode(title, text))
        reliable, unreliable, satire = outputs["probabilities"].tolist()
        probabilities = Probabilities(reliable=reliable, unreliable=unreliable, satire=satire)
        explain = getattr(self.featuriser, "explain", None) if evidence else None
        return Result(
            verdict=decide(probabilities, self.thresholds),
            reason=None,
            probabilities=probabilities,
            evidence=explain(title, text, outputs["contributions"]) if explain else [],
            model=self.version,
        )

    def classify_many(
        self, articles: Iterable[str | Mapping[str, Any]], *, evidence: bool = False
    ) -> list[Result]:
        """Each article is its text, or a mapping with `text` and an optional `title`."""
        if isinstance(articles, str | Mapping):
            raise SniffTestError(
                "bad_input", "classify_many takes a list of articles. For one, use classify."
            )
        rows = (article if isinstance(article, Mapping) else {"text": article} for article in articles)
        return [self.classify(row["text"], row.get("title", ""), evidence=evidence) for row in rows]

    def unscored(self, reason: Reason) -> Result:
        return Result(verdict="unscored", reason=reason, probabilities=None, evidence=[], model=self.version)

    def __reduce__(self) -> tuple[Callable[[Path | None], "Classifier"], tuple[Path | None]]:
        # Another machine has the shipped model too, but perhaps at another path.
        return Classifier.load, (None if self.folder == model_folder.SHIPPED.resolve() else self.folder,)


def _checked(value: object, field: str) -> str:
    if not isinstance(value, str):
        # A table's empty cell arrives as None, or from pandas as NaN.
        if value is None or (isinstance(value, float) and value != value):
            return ""
        raise SniffTestError("bad_input", f"The {field} must be a string, not {type(value).__name__}.")
    if len(value) > MAX_CHARACTERS:
        raise SniffTestError("too_large", f"The {field} is longer than {MAX_CHARACTERS:,} characters.")
    return value
