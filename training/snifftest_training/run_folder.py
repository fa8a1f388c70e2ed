"""Writes what a training leaves behind."""

import gzip
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest_training.checkpoints import CHECKPOINTS
from snifftest_training.corpus import Article
from snifftest_training.recipe import Fitted, Options

RUN = "run.json"


def check_free(out: Path, *, overwrite: bool) -> None:
    if (out / RUN).exists():
        if not overwrite:
            raise SniffTestError(
                "bad_output", f"{out} holds a finished run. Choose a new folder or pass --overwrite."
            )
    elif out.exists() and not (out / CHECKPOINTS).is_dir() and any(out.iterdir()):
        raise SniffTestError("bad_output", f"{out} holds files that are not a run. Choose a new folder.")


def _write_test(out: Path, articles: Sequence[Article], probabilities: NDArray[np.float64]) -> None:
    with gzip.open(out / "test.jsonl.gz", "wt", compresslevel=1, encoding="utf-8") as lines:
        for article, row in zip(articles, probabilities.tolist(), strict=True):
            cells = {name: value for name, value in vars(article).items() if name != "extra"}
            print(json.dumps(cells | {"probabilities": row}), file=lines)


def write_run(
    out: Path,
    recipe: str,
    options: Options,
    fitted: Fitted,
    metrics: Mapping[str, Any],
    test: Sequence[Article],
    probabilities: NDArray[np.float64],
) -> None:
    (out / RUN).unlink(missing_ok=True)  # Half of one run and half of another is not finished.
    _write_test(out, test, probabilities)
    fitted.model.save(out / "model.keras")
    np.savez(out / "embeddings.npz", words=np.array(fitted.words, str), vectors=fitted.vectors)
    _write_json(out / "vocabulary.json", fitted.vocabulary, indent=None)
    _write_json(out / "layers.json", [_describe(layer) for layer in fitted.model.layers])
    _write_json(out / "metrics.json", metrics)
    chosen = {"seed": options.seed, **options.overrides()}
    # Last, because it marks the run as finished.
    _write_json(
        out / RUN,
        {"recipe": recipe, "fields": fitted.fields, "thresholds": fitted.thresholds, "options": chosen},
    )


def _describe(layer: Any) -> dict[str, Any]:
    calls = layer._inbound_nodes  # Keras has no public way to tell which layers feed one.
    return {
        "name": layer.name,
        "type": type(layer).__name__,
        "shape": calls[0].outputs[0].shape,
        "parameters": layer.count_params(),
        "inputs": [parent.operation.name for call in calls for parent in call.parent_nodes],
    }


def _write_json(path: Path, data: object, indent: int | None = 1) -> None:
    path.write_text(json.dumps(data, indent=indent) + "\n", "utf-8")
