"""Embedding layers in two forms with the same weights: one trains fast, and the plain one is served."""

from dataclasses import dataclass
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import layers
from numpy.typing import NDArray

from snifftest.features.sequence import PADDING

DROPOUT_MASKS = 5000


@dataclass(frozen=True)
class Embeddings:
    rows: int
    size: int | None
    frozen: NDArray[np.float32] | None = None
    for_training: bool = False

    def sequence(self, name: str) -> Any:
        """A vector for each word. Only training pads these, so only it needs a mask."""
        return self._make(layers.Embedding, name=name, mask_zero=self.for_training)

    def average(self, name: str, dropout: float) -> Any:
        """Dropout, then the average over every position, padding too."""
        if self.for_training:
            return self._make(SparseAverage, name=name, rate=dropout)
        embedding = self.sequence(name)
        return lambda ids: layers.GlobalAveragePooling1D()(layers.Dropout(dropout)(embedding(ids)))

    def _make(self, kind: type[layers.Embedding], **settings: Any) -> Any:
        if self.frozen is None:
            return kind(self.rows, self.size, **settings)
        layer = kind(*self.frozen.shape, trainable=False, **settings)
        layer.build()
        layer.set_weights([self.frozen])
        return layer


class SparseAverage(layers.Embedding):  # type: ignore[misc]
    """Gives what an embedding, dropout and an average would, without visiting the padding.

    Most positions are padding. They share one vector, so it is enough to draw how many of them survive.
    """

    def __init__(self, rows: int, size: int, *, rate: float, **settings: Any) -> None:
        super().__init__(rows, size, **settings)
        self.kept = 1 - rate
        self.seeds = keras.random.SeedGenerator()
        # Random numbers would be half the work of a step, so a word draws one, to pick a ready-made mask.
        column = np.where(np.arange(DROPOUT_MASKS) < round(rate * DROPOUT_MASKS), 0, 1 / self.kept)
        self.masks = (
            np.random.default_rng(0).permuted(np.tile(column, (size, 1)), axis=1).T.astype(np.float32)
        )

    def call(self, ids: Any, training: bool = False) -> Any:
        table, flat, length = tf.convert_to_tensor(self.embeddings), tf.reshape(ids, [-1]), ids.shape[1]
        places = tf.reshape(tf.where(flat != PADDING), [-1])
        vectors = tf.gather(table, tf.gather(flat, places))
        paddings = tf.reduce_sum(tf.cast(ids == PADDING, tf.float32), axis=1, keepdims=True)
        if training:
            picks = keras.random.randint(tf.shape(places), 0, DROPOUT_MASKS, seed=self.seeds)
            vectors *= tf.gather(self.masks, picks)
            counts = tf.tile(paddings, (1, self.output_dim))
            paddings = keras.random.binomial(tf.shape(counts), counts, self.kept, seed=self.seeds) / self.kept
        sums = tf.math.unsorted_segment_sum(vectors, places // length, tf.shape(ids)[0])
        return (sums + paddings * table[PADDING]) / length

    def compute_output_spec(self, ids: Any, training: bool = False) -> Any:
        return keras.KerasTensor((ids.shape[0], self.output_dim))
