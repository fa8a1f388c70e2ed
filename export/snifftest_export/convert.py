"""Writes one Keras network for both runtimes."""

import contextlib
import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import keras
import numpy as np
import tensorflow as tf
import ydf  # noqa: F401  (without it, importing the converter prints an advertisement, or fails trying)
from tensorflowjs.converters import convert_tf_saved_model

from snifftest import SniffTestError, model_folder
from snifftest_export.browser_weights import regroup_weights


def round_weights(network: keras.Model) -> None:
    """Half precision halves the zipped size. Rounding first means both runtimes get the same weights."""
    for weight in network.weights:
        if weight.dtype == "float32":
            weight.assign(weight.numpy().astype(np.float16).astype(np.float32))


def write_networks(network: keras.Model, folder: Path, *, in_batches: bool) -> None:
    batch = None if in_batches else 1  # Recurrent layers convert for LiteRT only at a batch of one.
    signature = {
        name: tf.TensorSpec((batch, tensor.shape[1]), tensor.dtype, name)
        for name, tensor in network.input.items()
    }
    with TemporaryDirectory() as saved_model, contextlib.redirect_stdout(io.StringIO()):
        try:
            network.export(saved_model, input_signature=[signature], verbose=False)
            convert_tf_saved_model(
                saved_model, str(folder), control_flow_v2=True, weight_shard_size_bytes=1 << 30
            )
        except tf.errors.OpError as error:  # TensorFlow's own OSError, as on a full disk.
            raise SniffTestError("bad_output", f"The network was not converted: {error.message}") from None
        graph = model_folder.read_json(folder / model_folder.BROWSER_NETWORK)
        _name_outputs(graph, sorted(network.output))
        regroup_weights(graph, folder)
        (folder / model_folder.BROWSER_NETWORK).write_bytes(model_folder.compact_json(graph))
        converter = tf.lite.TFLiteConverter.from_saved_model(saved_model, signature_keys=["serving_default"])
        (folder / model_folder.PYTHON_NETWORK).write_bytes(converter.convert())


def _name_outputs(graph: dict[str, Any], names: list[str]) -> None:
    """The converter loses the names of outputs of like shape. Their nodes are in the order of the names."""
    outputs = sorted(graph["signature"]["outputs"].values(), key=lambda output: output["name"].split(":"))
    graph["signature"]["outputs"] = dict(zip(names, outputs, strict=True))
