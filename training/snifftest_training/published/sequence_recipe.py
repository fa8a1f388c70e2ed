"""Turns a design into a fitted model."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import keras
import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.result import Field
from snifftest_training.corpus import Article
from snifftest_training.predict import predict
from snifftest_training.published import loop, networks
from snifftest_training.published.batches import Batches
from snifftest_training.published.design import Design
from snifftest_training.published.embeddings import Embeddings
from snifftest_training.published.resources import GLOVE_NEEDED, read_vectors
from snifftest_training.published.vocabulary import Vocabulary
from snifftest_training.recipe import Fitted, Options, Recipe
from snifftest_training.splits import hold_out
from snifftest_training.thresholds import choose_thresholds

VALIDATION_SHARE = 0.1
# On validation, at most these shares of reliable articles are flagged and of the others cleared.
FALSE_ALARMS, WRONGLY_CLEARED = 0.03, 0.1


class SequenceRecipe(Recipe):
    def __init__(
        self, design: Design, *, test_share: float = Recipe.test_share, no_repeated_titles: bool = False
    ) -> None:
        self.design = design
        self.test_share = test_share
        self._no_repeated_titles = no_repeated_titles
        self.overridable = tuple(
            name for name in vars(design) if name != "batch_norm" or design.network is networks.bigru
        )

    def distinct_fields(self, options: Options) -> Sequence[Field]:
        fields = options.fields or self.design.fields
        return fields if self._no_repeated_titles else fields[-1:]

    def fit(
        self, articles: Sequence[Article], options: Options, work: Path, withheld: Sequence[Article]
    ) -> Fitted:
        design = self._design_for(articles, options)
        training, validation = hold_out(articles, VALIDATION_SHARE, options.seed)
        print(
            f"Tokenising {len(training):,} rows to fit and {len(validation):,} to validate.", file=sys.stderr
        )
        vocabulary = Vocabulary(design, training)
        validation_rows = [
            vocabulary.featuriser.encode(article.title, article.text) for article in validation
        ]
        frozen = _frozen_embedding(design.vectors, vocabulary) if design.vectors else None

        embeddings = Embeddings(vocabulary.size, design.embedding_size, frozen)
        model = networks.build(design, embeddings)
        weights, history = loop.fit(
            networks.build(design, replace(embeddings, for_training=True)),
            design,
            Batches(vocabulary.encoded, _targets(training), design.batch_size),
            Batches(validation_rows, _targets(validation), design.batch_size),
            options.seed,
            work / "progress.npz",
        )
        model.set_weights(weights)

        thresholds = choose_thresholds(
            predict(model, validation_rows)[:, 1],
            np.array(_targets(validation), np.intp),
            false_alarms=FALSE_ALARMS,
            wrongly_cleared=WRONGLY_CLEARED,
        )
        # The last is the text's where each field has its own.
        embedding = [layer for layer in model.layers if isinstance(layer, keras.layers.Embedding)][-1]
        vectors = embedding.get_weights()[0][list(vocabulary.word_of)]
        words = list(vocabulary.word_of.values())
        return Fitted(model, vocabulary.data, design.fields, thresholds, history, words, vectors)

    def _design_for(self, articles: Sequence[Article], options: Options) -> Design:
        design = replace(self.design, **options.overrides())
        if not design.vectors and not self.design.embedding_size:
            raise SniffTestError("missing_resource", GLOVE_NEEDED)
        if design.vectors and options.embedding_size:
            raise SniffTestError("bad_option", "--vectors has a size of its own. Drop --embedding-size.")
        present = tuple(field for field in design.fields if any(getattr(row, field) for row in articles))
        if not present or present != (options.fields or present):
            absent, other = ("text", "title") if any(row.title for row in articles) else ("title", "text")
            raise SniffTestError("bad_data", f"No row has a {absent}. Pass --fields {other}.")
        return replace(design, fields=present)


def _targets(articles: Sequence[Article]) -> list[bool]:
    return [article.label != "reliable" for article in articles]


def _frozen_embedding(source: str, vocabulary: Vocabulary) -> NDArray[np.float32]:
    vectors = read_vectors(source, list(vocabulary.word_of.values()))
    table = np.zeros((vocabulary.size, vectors.shape[1]), np.float32)
    table[list(vocabulary.word_of)] = vectors
    return table
