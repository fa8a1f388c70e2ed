"""Format 1's network, which saved runs name and old models are adapted in."""

from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray

from snifftest.model_folder import float_tensors
from snifftest_training.style.network import MAX_SCORE, Parameters, Votes

BIAS = "tally/bias"


# Keras files a layer's saved weights under the name of its class, so that name must stay.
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


def read_parameters(folder: Path) -> dict[str, NDArray[Any]]:
    title, text, bias = (
        np.frombuffer(content, "<f4").reshape(-1, 2) for content in float_tensors(folder).values()
    )
    return {"title_weights/embeddings": title, "text_weights/embeddings": text, BIAS: bias[0]}


def build_network(parameters: Parameters) -> keras.Model:
    inputs, votes = {}, []
    for field in ("title", "text"):
        for name in (field, f"{field}_uses"):
            inputs[name] = keras.Input((None,), dtype="int32", name=name)
        weights = parameters[f"{field}_weights/embeddings"]
        bag = keras.layers.Embedding(*weights.shape, weights=[weights], name=f"{field}_weights")
        votes.append(Votes(name=f"{field}_votes")(bag(inputs[field]), inputs[f"{field}_uses"]))
    softmax = Tally(name="tally")
    probabilities, contributions = softmax(keras.layers.Concatenate(axis=1, name="all_votes")(votes))
    softmax.bias.assign(parameters[BIAS])
    return keras.Model(inputs, {"probabilities": probabilities, "contributions": contributions}, name="style")
