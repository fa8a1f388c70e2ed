"""Runs a Keras network on encoded articles exactly as it is served: with no padding added."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from snifftest.features import Inputs, load_featuriser
from snifftest.result import LABELS
from snifftest_training.corpus import Article

BATCH_SIZE = 256


def predict(model: keras.Model, rows: Sequence[Inputs]) -> NDArray[np.float32]:
    signature = {name: tf.TensorSpec(ids.shape, tf.int32) for name, ids in model.input.items()}
    network = tf.function(lambda inputs: model(inputs)["probabilities"], [signature], autograph=False)
    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        alike[tuple(map(len, row.values()))].append(index)
    probabilities = np.empty((len(rows), len(LABELS)), np.float32)
    for indices in alike.values():
        for start in range(0, len(indices), BATCH_SIZE):
            batch = indices[start : start + BATCH_SIZE]
            probabilities[batch] = network(
                {name: np.stack([rows[i][name] for i in batch]) for name in signature}
            )
    return probabilities


def score_articles(
    model: keras.Model, vocabulary: Mapping[str, Any], articles: Sequence[Article]
) -> NDArray[np.float64]:
    featuriser = load_featuriser(vocabulary)
    rows = [featuriser.encode(article.title, article.text) for article in articles]
    return predict(model, rows).astype(float)
