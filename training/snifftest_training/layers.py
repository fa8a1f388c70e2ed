"""Custom layers. Importing this module lets Keras load a saved run that uses them."""

from typing import Any

import keras
from keras import ops


@keras.saving.register_keras_serializable("snifftest")
class TwoClassProbabilities(keras.layers.Layer):  # type: ignore[misc]
    """A sigmoid of one logit, or a softmax of two, laid out as reliable, unreliable and satire (always 0)."""

    def call(self, logits: Any) -> Any:
        unreliable = ops.sigmoid(log_odds(logits))
        return ops.concatenate([1 - unreliable, unreliable, 0 * unreliable], axis=1)


def log_odds(logits: Any) -> Any:
    """Of "unreliable". A softmax of two logits is the sigmoid of their difference."""
    return logits if logits.shape[-1] == 1 else logits[:, 1:] - logits[:, :1]
