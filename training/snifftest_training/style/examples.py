"""Turns stories into the sparse matrices and folds that the solver works on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.featuriser import SentenceFeaturiser
from snifftest.result import LABELS
from snifftest_training.style.furniture import paste_furniture, separate_furniture
from snifftest_training.style.matrices import count_uses, root_shares
from snifftest_training.style.rows import Story
from snifftest_training.style.solver import Rows
from snifftest_training.style.sources import folds_of
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.vocabulary import Limits, learn_vocabulary
from snifftest_training.style.word_vectors import Encoder, feature_vectors, token_vectors

MAX_MIN_SOURCES = 15
NO_LABEL = len(LABELS)


@dataclass(frozen=True)
class Examples:
    """Each matrix has a row for each story, holding the root of each feature's share of its uses."""

    stories: Sequence[Story]
    vocabulary: dict[str, Any]
    fitted: Rows
    """The bodies without their furniture."""
    validated: Rows
    """The bodies as they came."""
    token_vectors: NDArray[np.float32]
    """Pretrained, and perhaps without columns."""
    feature_vectors: NDArray[np.float32]
    classes: NDArray[np.intp]
    sources: NDArray[np.intp]
    folds: NDArray[np.intp]
    """-1 for a row that is always fitted, because its outlet may be in any fold."""

    def column(self, name: str) -> NDArray[Any]:
        return np.array([getattr(story, name) for story in self.stories])


def make_examples(
    stories: Sequence[Story], tuning: Tuning, seed: int, encoder: Encoder | None = None
) -> Examples:
    sources = [story.source for story in stories]
    titles, texts = [story.title for story in stories], [story.text for story in stories]
    bodies, furniture = separate_furniture(texts, sources)
    # A written example has no furniture, and its call to click or sign up is the lesson.
    bodies = [story.text if story.is_written else body for story, body in zip(stories, bodies, strict=True)]
    min_sources = int(np.clip(len(set(sources)) // 50, 2, MAX_MIN_SOURCES))
    vocabulary = learn_vocabulary(
        titles, bodies, sources, Limits(tuning.max_words, tuning.max_features, min_sources)
    )

    featuriser, chance = SentenceFeaturiser(vocabulary), random.Random(seed)
    count_texts = partial(count_uses, featuriser.texts, featuriser.text_table)
    body_uses = count_texts(bodies)
    edited_uses = count_texts(paste_furniture(body, furniture, chance) for body in bodies)
    title_matrix = root_shares(count_uses(featuriser.titles, featuriser.title_table, titles))
    body_matrix = root_shares(body_uses)
    classes = np.array([LABELS.index(story.label) if story.label else NO_LABEL for story in stories])
    vectors = token_vectors(featuriser, encoder)
    return Examples(
        stories=stories,
        vocabulary=vocabulary,
        fitted=Rows(body_matrix, title_matrix, root_shares(edited_uses, of=body_uses) - body_matrix),
        validated=Rows(root_shares(count_texts(texts)), title_matrix),
        token_vectors=vectors,
        feature_vectors=feature_vectors(featuriser, vectors),
        classes=classes,
        sources=np.unique(sources, return_inverse=True)[1],
        folds=folds_of(classes, sources, seed),
    )
