"""Stores the browser's weights in few bytes, and those of the verdict apart, so that it can come first."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tensorflowjs.read_weights import read_weights

SIGN_OUTPUTS = ("signs", "word_signs")
STEPS = [2.0**-power for power in range(9)]


def regroup_weights(graph: dict[str, Any], folder: Path) -> None:
    """Rewrites the graph's manifest and its files. No value changes."""
    tensors = {
        each["name"]: each["data"]
        for each in read_weights(graph["weightsManifest"], str(folder), flatten=True)
    }
    outputs = {name: output["name"] for name, output in graph["signature"]["outputs"].items()}
    of_signs = _feeding(graph, outputs.values()) - _feeding(
        graph, [node for name, node in outputs.items() if name not in SIGN_OUTPUTS]
    )
    groups = [[name for name in tensors if (name in of_signs) == is_later] for is_later in (False, True)]
    manifest: list[dict[str, Any]] = []
    for number, names in enumerate(filter(None, groups), 1):
        entries, contents = zip(*(_stored(name, tensors[name]) for name in names), strict=True)
        path = f"group{number}-shard1of1.bin"
        (folder / path).write_bytes(b"".join(contents))
        manifest.append({"paths": [path], "weights": entries})
    # Given two files, TF.js silently misreads the second if it is the larger.
    graph["weightsManifest"] = sorted(
        manifest, key=lambda group: -(folder / group["paths"][0]).stat().st_size
    )


def _feeding(graph: dict[str, Any], outputs: Iterable[str]) -> set[str]:
    inputs_of = {node["name"]: node.get("input", []) for node in graph["modelTopology"]["node"]}
    found: set[str] = set()
    waiting = list(outputs)
    while waiting:
        if (name := waiting.pop().lstrip("^").partition(":")[0]) not in found:
            found.add(name)
            waiting += inputs_of[name]
    return found


def _stored(name: str, values: NDArray[Any]) -> tuple[dict[str, Any], bytes]:
    """A table whose weights are all multiples of one step is stored as counts of that step."""
    entry = {"name": name, "shape": values.shape, "dtype": values.dtype.name}
    if values.dtype == "float32" and values.ndim == 2:
        least = float(values.min())
        for step in STEPS:
            counts = (values.astype(float) - least) / step
            if not (counts % 1).any() and counts.max() < 1 << 16:
                narrow = counts.astype(np.min_scalar_type(int(counts.max())))
                quantization = {"dtype": narrow.dtype.name, "min": least, "scale": step}
                return entry | {"quantization": quantization}, narrow.tobytes()
    return entry, values.tobytes()
