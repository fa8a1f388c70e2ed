"""Turns labelled articles into the sparse matrices, weights and folds that the solver works on."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.model_selection import StratifiedGroupKFold
from tqdm import tqdm

from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest.features.style.ngrams import Ids
from snifftest.result import LABELS
from snifftest_training.corpus import Article
from snifftest_training.splits import names_enough_outlets
from snifftest_training.style.furniture import paste_furniture, separate_furniture
from snifftest_training.style.vocabulary import Limits, learn_vocabulary
from snifftest_training.style.word_vectors import Encoder, word_vectors

Row = tuple[Ids, Ids]
"""Features and the uses of each."""

FOLDS = 5
MAX_MIN_SOURCES = 15


@dataclass(frozen=True)
class Guessed:
    """Rows whose labels are the model's own guesses. They are fitted in every fold, and never validated."""

    titles: csr_array
    stories: csr_array
    probabilities: NDArray[np.float64]
    source_sizes: NDArray[np.intp]


@dataclass(frozen=True)
class Examples:
    """Each matrix has a row for each article, holding the root of each feature's share of its uses."""

    articles: Sequence[Article]
    vocabulary: dict[str, Any]
    titles: csr_array
    stories: csr_array
    """The bodies without their furniture, for fitting."""
    texts: csr_array
    """The bodies as they came, for validation."""
    pasted: csr_array
    """The features that other sites' furniture would add to each story."""
    vectors: NDArray[np.float32]
    """A pretrained vector for each lone token; these lead the text's features. It may have no columns."""
    classes: NDArray[np.intp]
    source_sizes: NDArray[np.intp]
    folds: NDArray[np.intp]
    """-1 for a row that is always fitted, because its outlet may be in any fold."""
    guessed: Guessed | None = None

    def column(self, name: str) -> NDArray[np.str_]:
        return np.array([getattr(article, name) for article in self.articles])


def make_examples(
    articles: Sequence[Article], max_words: int, max_features: int, seed: int, encoder: Encoder | None = None
) -> Examples:
    sources = _sources(articles)
    sizes = Counter(sources)
    stories, furniture = separate_furniture([article.text for article in articles], sources)
    limits = Limits(max_words, max_features, min_sources=int(np.clip(len(sizes) // 50, 2, MAX_MIN_SOURCES)))
    vocabulary = learn_vocabulary([article.title for article in articles], stories, sources, limits)

    featuriser, chance = StyleFeaturiser(vocabulary), random.Random(seed)
    rows: dict[str, list[Row]] = {"titles": [], "stories": [], "texts": [], "edited": []}
    for article, story in zip(tqdm(articles, "Features", unit="article", disable=None), stories, strict=True):
        bodies = {
            "stories": story,
            "texts": article.text,
            "edited": paste_furniture(story, furniture, chance),
        }
        for name, body in bodies.items():
            inputs = featuriser.encode(article.title, body)
            rows[name].append((inputs["text"], inputs["text_uses"]))
        rows["titles"].append((inputs["title"], inputs["title_uses"]))

    width = len(featuriser.text_table)
    story_matrix = feature_matrix(rows["stories"], width)
    classes = np.array([LABELS.index(article.label) for article in articles])
    return Examples(
        articles=articles,
        vocabulary=vocabulary,
        titles=feature_matrix(rows["titles"], len(featuriser.title_table)),
        stories=story_matrix,
        texts=feature_matrix(rows["texts"], width),
        pasted=feature_matrix(rows["edited"], width, sized_by=rows["stories"]) - story_matrix,
        vectors=word_vectors(featuriser, encoder),
        classes=classes,
        source_sizes=np.array([sizes[source] for source in sources]),
        folds=_folds(classes, sources, seed),
    )


def _sources(articles: Sequence[Article]) -> list[str]:
    """Who wrote each row: its outlet, else "?" and its collection, else "#" and the row, as if on its own."""
    by_outlet = names_enough_outlets(articles)

    def source(row: int, article: Article) -> str:
        if by_outlet and article.outlet:
            return article.outlet
        if by_outlet and article.basis != "article":
            return f"?{article.collection} {article.label}"
        return f"#{row}"

    return [source(row, article) for row, article in enumerate(articles)]


def _folds(classes: NDArray[np.intp], sources: Sequence[str], seed: int) -> NDArray[np.intp]:
    folds = np.full(len(classes), -1)
    rows = np.flatnonzero([not source.startswith("?") for source in sources])
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    for fold, (_, held) in enumerate(splitter.split(rows, classes[rows], np.array(sources)[rows])):
        folds[rows[held]] = fold
    return folds


def feature_matrix(rows: Sequence[Row], width: int, sized_by: Sequence[Row] = ()) -> csr_array:
    columns = np.concatenate([features for features, _ in rows])
    totals = [uses.sum() for _, uses in sized_by or rows]
    values = np.concatenate(
        [np.sqrt(uses / total, dtype=np.float32) for (_, uses), total in zip(rows, totals, strict=True)]
    )
    values[columns == 0] = 0  # The filler would tell the length, which does not carry over to new outlets.
    starts = np.cumsum([0, *(len(uses) for _, uses in rows)], dtype=np.int32)
    return csr_array((values, columns, starts), shape=(len(rows), width))
