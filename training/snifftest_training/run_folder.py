"""Writes and reads what a training leaves behind. Only `load_network` needs TensorFlow."""

import gzip
import json
import shutil
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

import numpy as np

from snifftest.errors import SniffTestError
from snifftest.model_folder import VOCABULARY, digest, read_json
from snifftest_tables.write import Output
from snifftest_training.checkpoints import CHECKPOINTS
from snifftest_training.evaluation.worst import WorstRow, write_for_correcting
from snifftest_training.recipe import Fitted, Options, load_recipe
from snifftest_training.scored import Scored

if TYPE_CHECKING:
    import keras

RUN = "run.json"
METRICS = "metrics.json"
TEST = "test.jsonl.gz"
NETWORK = "model.keras"
WORST = "worst.csv"
MODEL_FILES = "model-files"


@dataclass(frozen=True)
class Run:
    name: str
    folder: Path
    recipe: str
    fields: list[str]
    options: dict[str, Any]
    metrics: dict[str, Any]
    test: Scored

    def load_network(self) -> "keras.Model":
        import keras

        with _blaming(self.folder):
            load_recipe(self.recipe)  # Importing a recipe registers its layers.
            return keras.saving.load_model(self.folder / NETWORK, compile=False)

    def vocabulary(self) -> dict[str, Any]:
        with _blaming(self.folder):
            vocabulary: dict[str, Any] = read_json(self.folder / VOCABULARY)
        return vocabulary

    def model_files(self) -> dict[str, bytes]:
        return {file.name: file.read_bytes() for file in sorted(self.folder.glob(f"{MODEL_FILES}/[!.]*"))}


def read_run(folder: Path, name: str | None = None) -> Run:
    name = name or folder.resolve().name
    if not (folder / RUN).is_file():
        raise SniffTestError(
            "bad_run", f"{folder} is not a finished run. `snifftest train --out RUN` writes one."
        )
    with _blaming(folder):
        facts = read_json(folder / RUN)
        with gzip.open(folder / TEST) as lines:
            articles = [json.loads(line) for line in lines]
        test = Scored(
            name, articles, np.array([row["probabilities"] for row in articles]), facts["thresholds"]
        )
        metrics = read_json(folder / METRICS)
        return Run(name, folder, facts["recipe"], facts["fields"], facts["options"], metrics, test)


@contextmanager
def _blaming(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
        raise SniffTestError("bad_run", f"The run in {folder} is damaged or incomplete: {error}") from None


def check_free(out: Path, *, overwrite: bool) -> None:
    if (out / RUN).exists():
        if not overwrite:
            raise SniffTestError(
                "bad_output", f"{out} holds a finished run. Choose a new folder or pass --overwrite."
            )
        if _holds_corrections(out):
            raise SniffTestError(
                "bad_output", f"{out / WORST} has been edited. Move it, or choose a new folder."
            )
    elif out.exists() and not (out / CHECKPOINTS).is_dir() and any(out.iterdir()):
        raise SniffTestError("bad_output", f"{out} holds files that are not a run. Choose a new folder.")


def _holds_corrections(out: Path) -> bool:
    if not (out / WORST).exists():
        return False
    with _blaming(out):
        return bool(digest((out / WORST).read_bytes()) != read_json(out / RUN).get("worst_digest"))


def write_run(
    out: Path,
    options: Options,
    fitted: Fitted,
    metrics: Mapping[str, Any],
    test: Scored,
    worst: Sequence[WorstRow],
) -> None:
    """`test` goes by the recipe's name. An earlier run stays until all of this one is on the disk."""
    with TemporaryDirectory(dir=out / CHECKPOINTS) as scratch:
        draft = Path(scratch)
        _write_test(draft / TEST, test)
        write_for_correcting(worst, Output(draft / WORST, []))
        fitted.model.save(draft / NETWORK)
        for name, content in fitted.files.items():
            (draft / MODEL_FILES).mkdir(exist_ok=True)
            (draft / MODEL_FILES / name).write_bytes(content)
        np.savez(draft / "embeddings.npz", words=np.array(fitted.words, str), vectors=fitted.vectors)
        _write_json(draft / VOCABULARY, fitted.vocabulary, indent=None)
        _write_json(draft / "layers.json", [_describe(layer) for layer in fitted.model.layers])
        _write_json(draft / METRICS, metrics)
        facts = {
            "recipe": test.name,
            "fields": fitted.fields,
            "thresholds": fitted.thresholds,
            "options": {"seed": options.seed, **options.overrides()},
            "worst_digest": digest((draft / WORST).read_bytes()),
        }
        _write_json(draft / RUN, facts)

        (out / RUN).unlink(missing_ok=True)  # Half of one run and half of another is not finished.
        shutil.rmtree(out / MODEL_FILES, ignore_errors=True)
        for file in sorted(draft.iterdir(), key=lambda file: file.name == RUN):
            file.replace(out / file.name)


def _write_test(path: Path, test: Scored) -> None:
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as lines:
        for article, row in zip(test.articles, test.probabilities.tolist(), strict=True):
            cells = {name: value for name, value in article.items() if name not in ("sentences", "extra")}
            print(json.dumps(cells | {"probabilities": row}), file=lines)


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
