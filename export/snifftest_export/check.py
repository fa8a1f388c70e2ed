"""Holds a freshly written model folder to the Keras model that it came from."""

from collections.abc import Sequence
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

from snifftest import Classifier, SniffTestError, model_folder
from snifftest.network import Network

TOLERANCE = 1e-4


def check_export(network: keras.Model, folder: Path, articles: Sequence[tuple[str, str]]) -> float:
    """Returns the largest gap in any output over the (title, text) pairs, or raises if it is too large."""
    featuriser = Classifier.load(folder).featuriser
    exported = Network(folder / model_folder.PYTHON_NETWORK)
    original = tf.function(network, reduce_retracing=True)
    gaps = []
    for title, text in articles:
        inputs = {name: ids[np.newaxis] for name, ids in featuriser.encode(title, text).items()}
        outputs = exported.run(inputs)
        gaps += [
            np.abs(outputs.get(name, np.nan) - ours.numpy()).max(initial=0)
            for name, ours in original(inputs).items()
        ]
    largest = float(np.max(gaps))
    if not largest <= TOLERANCE:  # Also catches NaN.
        raise SniffTestError(
            "export_mismatch",
            f"The export differs from the Keras model by {largest:.1e}, so it was not kept.",
        )
    return largest
