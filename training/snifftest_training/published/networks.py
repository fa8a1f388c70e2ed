"""The networks, from word ids to logits."""

from collections.abc import Mapping
from typing import Any

import keras
from keras import layers

from snifftest_training.layers import TwoClassProbabilities
from snifftest_training.published.design import Design, Network
from snifftest_training.published.embeddings import Embeddings

Tensor = Any


def build(design: Design, embeddings: Embeddings) -> keras.Model:
    length = design.max_length if design.padded else None
    inputs = {name: keras.Input((length,), dtype="int32", name=name) for name in design.inputs}
    logits = design.network(design, inputs, embeddings)
    return keras.Model(inputs, {"probabilities": TwoClassProbabilities(name="probabilities")(logits)})


def towers(design: Design, inputs: Mapping[str, Tensor], embeddings: Embeddings) -> Tensor:
    averages = [embeddings.average(f"{name}_embedding", 0.2)(ids) for name, ids in inputs.items()]
    tops = [layers.Dense(design.units, "relu")(layers.Dropout(0.2)(average)) for average in averages]
    if len(tops) == 1:
        return _logits(tops[0], 2)
    return _logits(layers.Dense(10, "relu")(layers.Concatenate()(tops)), 2)


def pooled(design: Design, inputs: Mapping[str, Tensor], embeddings: Embeddings) -> Tensor:
    shared = embeddings.average("embedding", 0.2)
    averages = [layers.Dropout(0.2)(shared(ids)) for ids in inputs.values()]
    if len(averages) == 1:
        return _logits(averages[0])
    return _logits(layers.Dropout(0.2)(layers.Dense(design.units, "relu")(layers.Concatenate()(averages))))


def bigru(design: Design, inputs: Mapping[str, Tensor], embeddings: Embeddings) -> Tensor:
    state = layers.Bidirectional(layers.GRU(design.units))(
        embeddings.sequence("embedding")(inputs["article"])
    )
    hidden = layers.Dense(design.units)(state)
    if design.batch_norm:
        hidden = layers.BatchNormalization(momentum=0.9)(hidden)  # The default lags for hundreds of steps.
    return _logits(layers.ReLU()(hidden))


def lstm(*, both_ways: bool) -> Network:
    def network(design: Design, inputs: Mapping[str, Tensor], embeddings: Embeddings) -> Tensor:
        reader = layers.LSTM(design.units)
        embedded = layers.Dropout(0.3)(embeddings.sequence("embedding")(inputs["article"]))
        return _logits((layers.Bidirectional(reader) if both_ways else reader)(embedded))

    return network


def glove(reader: type[layers.RNN]) -> Network:
    def network(design: Design, inputs: Mapping[str, Tensor], embeddings: Embeddings) -> Tensor:
        state = reader(design.units)(embeddings.sequence("embedding")(inputs["article"]))
        return _logits(layers.Dropout(0.5)(state))

    return network


def _logits(features: Tensor, count: int = 1) -> Tensor:
    return layers.Dense(count, name="logits")(features)
