"""Writes what a training leaves behind, and keeps checkpoints apart until then."""

import gzip
import hashlib
import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest_training.corpus import Article
from snifftest_training.recipe import Fitted, Options

CHECKPOINTS = "unfinished-training"
RUN = "run.json"


def check_free(out: Path, *, overwrite: bool) -> None:
    if (out / RUN).exists():
        if not overwrite:
            raise SniffTestError(
                "bad_output", f"{out} holds a finished run. Choose a new folder or pass --overwrite."
            )
    elif out.exists() and not (out / CHECKPOINTS).is_dir() and any(out.iterdir()):
        raise SniffTestError("bad_output", f"{out} holds files that are not a run. Choose a new folder.")


@contextmanager
def work_folder(out: Path, recipe: str, options: Options, articles: Iterable[Article]) -> Iterator[Path]:
    """Named after all that shapes the training, so that only the same training resumes from it."""
    digest = hashlib.sha256(ascii((recipe, options)).encode())
    for article in articles:
        digest.update(ascii(article).encode())
    for source in (options.vectors, options.stop_words):
        if source and Path(source).is_file():
            digest.update(str(Path(source).stat().st_mtime_ns).encode())
    work = out / CHECKPOINTS / digest.hexdigest()[:16]
    made = [folder for folder in (work, work.parent, out) if not folder.exists()]
    work.mkdir(parents=True, exist_ok=True)
    try:
        yield work
    except BaseException:
        if any(work.iterdir()):
            print("\nTraining did not finish. The same command resumes it.", file=sys.stderr)
        for folder in made:  # Only empty ones can be removed.
            with suppress(OSError):
                folder.rmdir()
        raise
    shutil.rmtree(work.parent)


def _write_test(out: Path, articles: Sequence[Article], probabilities: NDArray[np.float32]) -> None:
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
    probabilities: NDArray[np.float32],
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
