"""The Keras network: a bag of features for the title, another for the text, and a softmax over their sum."""

from typing import Any

import keras
import numpy as np
from keras import ops

from snifftest_training.style.scores import Floats

# Coarse steps zip to about a byte a weight, and move no score by a visible amount.
WEIGHT_STEP = 1 / 64
MAX_SCORE = 40.0


@keras.saving.register_keras_serializable("snifftest")
class Votes(keras.layers.Layer):  # type: ignore[misc]
    """Scales a feature's weights by the root of its share of all uses, so repeating it soon stops paying."""

    def call(self, weights: Any, uses: Any) -> Any:
        uses = ops.cast(uses, "float32")
        return weights * ops.expand_dims(ops.sqrt(uses / ops.sum(uses, axis=1, keepdims=True)), 2)


@keras.saving.register_keras_serializable("snifftest")
class Tally(keras.layers.Layer):  # type: ignore[misc]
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


def build_network(title: Floats, text: Floats, bias: Floats) -> keras.Model:
    inputs, votes = {}, []
    for field, weights in {"title": title, "text": text}.items():
        for name in (field, f"{field}_uses"):
            inputs[name] = keras.Input((None,), dtype="int32", name=name)
        rounded = np.round(weights / WEIGHT_STEP) * WEIGHT_STEP + 0.0  # Adding zero turns -0.0 into 0.0.
        bag = keras.layers.Embedding(*weights.shape, weights=[rounded], name=f"{field}_weights")
        votes.append(Votes(name=f"{field}_votes")(bag(inputs[field]), inputs[f"{field}_uses"]))
    tally = Tally(name="tally")
    probabilities, contributions = tally(keras.layers.Concatenate(axis=1, name="all_votes")(votes))
    tally.bias.assign(bias)
    return keras.Model(inputs, {"probabilities": probabilities, "contributions": contributions}, name="style")
