"""The last layer of format 1's network, which saved runs name."""

from typing import Any

import keras
from keras import ops

from snifftest_training.style.network import MAX_SCORE


@keras.saving.register_keras_serializable("snifftest", name="Tally")
class SoftmaxOfVotes(keras.layers.Layer):  # type: ignore[misc]
    """Gives the probabilities, and how far each vote moves the log odds against reliable."""

    def build(self, _: Any) -> None:
        self.bias = self.add_weight(shape=(2,), initializer="zeros", name="bias")

    def call(self, votes: Any) -> Any:
        votes = ops.swapaxes(votes, 1, 2)  # LiteRT is twice as fast with the long axis last.
        scores = ops.sum(votes, axis=2) + self.bias
        # A softmax, spelled out: LiteRT's own differs in the last digit with a row's place in the batch.
        odds = ops.exp(ops.minimum(scores, MAX_SCORE))
        probabilities = ops.pad(odds, [[0, 0], [1, 0]], constant_values=1) / (
            1 + ops.sum(odds, 1, keepdims=True)
        )
        return probabilities, ops.sum(votes * ops.expand_dims(ops.softmax(scores), 2), axis=1)
