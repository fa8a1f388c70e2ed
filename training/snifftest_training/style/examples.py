"""Turns labelled articles into the sparse matrices, weights and folds that the solver works on."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest.result import LABELS
from snifftest_training.corpus import Article
from snifftest_training.style.furniture import paste_furniture, separate_furniture
from snifftest_training.style.matrices import count_uses, root_shares
from snifftest_training.style.sources import folds_of, sources_of
from snifftest_training.style.vocabulary import Limits, learn_vocabulary
from snifftest_training.style.word_vectors import Encoder, word_vectors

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
    sources = sources_of(articles)
    sizes = Counter(sources)
    titles, texts = [article.title for article in articles], [article.text for article in articles]
    stories, furniture = separate_furniture(texts, sources)
    limits = Limits(max_words, max_features, min_sources=int(np.clip(len(sizes) // 50, 2, MAX_MIN_SOURCES)))
    vocabulary = learn_vocabulary(titles, stories, sources, limits)

    featuriser, chance = StyleFeaturiser(vocabulary), random.Random(seed)
    count_texts = partial(count_uses, featuriser.scanner.texts, featuriser.text_table)
    story_uses = count_texts(stories)
    edited_uses = count_texts(paste_furniture(story, furniture, chance) for story in stories)
    story_matrix = root_shares(story_uses)
    classes = np.array([LABELS.index(article.label) for article in articles])
    return Examples(
        articles=articles,
        vocabulary=vocabulary,
        titles=root_shares(count_uses(featuriser.scanner.titles, featuriser.title_table, titles)),
        stories=story_matrix,
        texts=root_shares(count_texts(texts)),
        pasted=root_shares(edited_uses, of=story_uses) - story_matrix,
        vectors=word_vectors(featuriser, encoder),
        classes=classes,
        source_sizes=np.array([sizes[source] for source in sources]),
        folds=folds_of(classes, sources, seed),
    )
