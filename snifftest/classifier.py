"""Article in, result out. Its twin is extension/src/classifier/index.ts."""

from collections.abc import Callable
from pathlib import Path

from snifftest import model_folder
from snifftest.advice import advise
from snifftest.articles import Articles, pages_of
from snifftest.chunks import chunked
from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest.result import Result, Writing

CHARACTERS_IN_HAND = 8_000_000
"""Articles from a generator are let go once they are judged."""


class Classifier:
    """An exported model. One instance serves any number of threads, and pickles as its folder's path."""

    def __init__(self, folder: Path) -> None:
        # It brings in NumPy and LiteRT, which commands that load no model need not wait for.
        from snifftest.writing import Model

        self._model = model = Model(folder)
        self.folder = folder.resolve()
        self.version = model.settings["version"]
        self.fields = model.settings["fields"]
        self.thresholds = model.settings["thresholds"]
        self.featuriser = model.featuriser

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

    def classify_many(self, articles: Articles, *, evidence: bool = False) -> list[Result]:
        """Each article is its text, or a mapping with `text` and an optional `title`."""
        results: list[Result] = []
        for pages in chunked(pages_of(articles), CHARACTERS_IN_HAND, lambda page: len(page.text)):
            results += map(_result, pages, self._model.judge(pages, evidence))
        return results

    def __reduce__(self) -> tuple[Callable[[Path | None], "Classifier"], tuple[Path | None]]:
        # Another machine has the shipped model too, but perhaps at another path.
        return Classifier.load, (None if self.folder == model_folder.SHIPPED.resolve() else self.folder,)


def _result(page: Page, writing: Writing) -> Result:
    writing["caveats"] += page.caveats
    return {**writing, "advice": advise(writing["verdict"]), "outlet": None, "declared": list(page.declared)}
