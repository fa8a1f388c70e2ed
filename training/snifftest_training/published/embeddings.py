"""Embedding layers in two forms with the same weights: one trains fast, and the plain one is served."""

from dataclasses import dataclass
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import layers
from numpy.typing import NDArray

from snifftest.features.sequence import PADDING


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
        self.rate = rate
        self.seeds = keras.random.SeedGenerator()

    def call(self, ids: Any, training: bool = False) -> Any:
        table = tf.convert_to_tensor(self.embeddings)
        places = tf.where(ids != PADDING)
        vectors = tf.gather(table, tf.gather_nd(ids, places))
        paddings = tf.reduce_sum(tf.cast(ids == PADDING, tf.float32), axis=1, keepdims=True)
        if training:
            vectors = keras.random.dropout(vectors, self.rate, seed=self.seeds)
            counts, kept = tf.tile(paddings, (1, self.output_dim)), 1 - self.rate
            paddings = keras.random.binomial(tf.shape(counts), counts, kept, seed=self.seeds) / kept
        sums = tf.math.unsorted_segment_sum(vectors, places[:, 0], tf.shape(ids)[0])
        return (sums + paddings * table[PADDING]) / ids.shape[1]

    def compute_output_spec(self, ids: Any, training: bool = False) -> Any:
        return keras.KerasTensor((ids.shape[0], self.output_dim))
