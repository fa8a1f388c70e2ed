"""Says who wrote each row, and deals the rows into folds that keep each source on one side."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold

from snifftest_training.corpus import Article
from snifftest_training.splits import names_enough_outlets

FOLDS = 5


def sources_of(articles: Sequence[Article]) -> list[str]:
    """Who wrote each row: its outlet, else "?" and its collection, else "#" and the row, as if on its own."""
    by_outlet = names_enough_outlets(articles)

    def source(row: int, article: Article) -> str:
        if by_outlet and article.outlet:
            return article.outlet
        if by_outlet and article.basis != "article":
            return f"?{article.collection} {article.label}"
        return f"#{row}"

    return [source(row, article) for row, article in enumerate(articles)]


def folds_of(classes: NDArray[np.intp], sources: Sequence[str], seed: int) -> NDArray[np.intp]:
    folds = np.full(len(classes), -1)
    rows = np.flatnonzero([not source.startswith("?") for source in sources])
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    for fold, (_, held) in enumerate(splitter.split(rows, classes[rows], np.array(sources)[rows])):
        folds[rows[held]] = fold
    return folds
