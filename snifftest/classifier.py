"""Article in, result out. Its twin is extension/src/classifier/index.ts."""

from collections.abc import Callable
from pathlib import Path

from snifftest import model_folder
from snifftest.advice import advise
from snifftest.articles import Articles, pages_of
from snifftest.chunks import chunked
from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest.result import Outlet, Result, Writing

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

    def classify(
        self, text: str, title: str = "", url: str | None = None, *, evidence: bool = True
    ) -> Result:
        """`url` is where the article was published. It is looked up in the lists, and never fetched."""
        return self.classify_many([{"title": title, "text": text, "url": url}], evidence=evidence)[0]

    def classify_many(self, articles: Articles, *, evidence: bool = False) -> list[Result]:
        """Each article is its text, or a mapping with `text` and an optional `title` and `url`."""
        results: list[Result] = []
        for pages in chunked(pages_of(articles), CHARACTERS_IN_HAND, lambda page: len(page.text)):
            results += map(_result, pages, self._model.judge(pages, evidence), _outlets_of(pages))
        return results

    def __reduce__(self) -> tuple[Callable[[Path | None], "Classifier"], tuple[Path | None]]:
        # Another machine has the shipped model too, but perhaps at another path.
        return Classifier.load, (None if self.folder == model_folder.SHIPPED.resolve() else self.folder,)


def _outlets_of(pages: list[Page]) -> list[Outlet | None]:
    if not any(page.url for page in pages):
        return [None] * len(pages)
    # Text alone need not wait for the lists, or for the libraries that read addresses.
    from snifftest.outlets import stored_outlets

    outlets = stored_outlets()
    return [outlets.look_up(page.url) for page in pages]


def _result(page: Page, writing: Writing, outlet: Outlet | None) -> Result:
    writing["caveats"] += page.caveats
    advice, ground = advise(writing["verdict"], outlet["standing"] if outlet else None, page.declared)
    return {**writing, "advice": advice, "ground": ground, "outlet": outlet, "declared": list(page.declared)}
