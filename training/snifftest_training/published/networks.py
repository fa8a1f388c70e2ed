"""The networks, from word ids to logits."""

from collections.abc import Callable, Mapping
from typing import Any

import keras
import numpy as np
from keras import layers
from numpy.typing import NDArray

from snifftest_training.layers import TwoClassProbabilities
from snifftest_training.published.design import Design

Tensor = Any
Embedder = Callable[[str], Any]
Network = Callable[[Design, Mapping[str, Tensor], Embedder], Tensor]


def build(design: Design, rows: int, frozen: NDArray[np.float32] | None, *, masked: bool) -> keras.Model:
    """Only training pads to the longest of a batch, so only it needs the mask, which exports badly."""

    def embedding(name: str) -> layers.Embedding:
        size = design.embedding_size if frozen is None else frozen.shape[1]
        return layers.Embedding(
            rows, size, mask_zero=masked, weights=frozen, trainable=frozen is None, name=name
        )

    length = design.max_length if design.padded else None
    inputs = {name: keras.Input((length,), dtype="int32", name=name) for name in design.inputs}
    logits = design.network(design, inputs, embedding)
    return keras.Model(inputs, {"probabilities": TwoClassProbabilities(name="probabilities")(logits)})


def _average(embedded: Tensor) -> Tensor:
    return layers.Dropout(0.2)(layers.GlobalAveragePooling1D()(layers.Dropout(0.2)(embedded)))


def _logits(features: Tensor, count: int = 1) -> Tensor:
    return layers.Dense(count, name="logits")(features)


def towers(design: Design, inputs: Mapping[str, Tensor], embedding: Embedder) -> Tensor:
    tops = [
        layers.Dense(design.units, "relu")(_average(embedding(f"{name}_embedding")(ids)))
        for name, ids in inputs.items()
    ]
    if len(tops) == 1:
        return _logits(tops[0], 2)
    return _logits(layers.Dense(10, "relu")(layers.Concatenate()(tops)), 2)


def pooled(design: Design, inputs: Mapping[str, Tensor], embedding: Embedder) -> Tensor:
    shared = embedding("embedding")
    averages = [_average(shared(ids)) for ids in inputs.values()]
    if len(averages) == 1:
        return _logits(averages[0])
    return _logits(layers.Dropout(0.2)(layers.Dense(design.units, "relu")(layers.Concatenate()(averages))))


def bigru(design: Design, inputs: Mapping[str, Tensor], embedding: Embedder) -> Tensor:
    state = layers.Bidirectional(layers.GRU(design.units))(embedding("embedding")(inputs["article"]))
    hidden = layers.Dense(design.units)(state)
    if design.batch_norm:
        hidden = layers.BatchNormalization(momentum=0.9)(hidden)  # The default lags for thousands of steps.
    return _logits(layers.ReLU()(hidden))


def lstm(*, both_ways: bool) -> Network:
    def network(design: Design, inputs: Mapping[str, Tensor], embedding: Embedder) -> Tensor:
        reader = layers.LSTM(design.units)
        embedded = layers.Dropout(0.3)(embedding("embedding")(inputs["article"]))
        return _logits((layers.Bidirectional(reader) if both_ways else reader)(embedded))

    return network


def glove(reader: type[layers.RNN]) -> Network:
    def network(design: Design, inputs: Mapping[str, Tensor], embedding: Embedder) -> Tensor:
        return _logits(layers.Dropout(0.5)(reader(design.units)(embedding("embedding")(inputs["article"]))))

    return network
