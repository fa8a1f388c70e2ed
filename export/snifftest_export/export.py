"""A training run in, a model folder out."""

import gzip
import hashlib
import json
import shutil
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snifftest import SniffTestError, model_folder
from snifftest_export.gate_settings import gate_settings

ARTICLES_TO_CHECK = 50


@dataclass(frozen=True)
class Exported:
    version: str
    articles_checked: int
    largest_gap: float


def export_run(run: Path, out: Path) -> Exported:
    """Leaves `out` as it was unless the new model passes its check."""
    _check_folders(run, out)
    # TensorFlow takes seconds to load, so a mistyped folder is refused first.
    import keras

    import snifftest_training.layers  # These two register the custom layers.
    import snifftest_training.style.network  # noqa: F401
    from snifftest_export.check import check_export
    from snifftest_export.convert import round_weights, write_networks

    network = keras.saving.load_model(run / "model.keras", compile=False)
    round_weights(network)
    vocabulary = _compact(model_folder.read_json(run / model_folder.VOCABULARY))
    facts = model_folder.read_json(run / "run.json")
    digest = hashlib.sha256(vocabulary + _compact(facts["thresholds"]))
    for weight in network.weights:
        if weight.dtype == "float32":
            digest.update(weight.numpy().tobytes())
    settings = model_folder.Settings(
        format=model_folder.FORMAT,
        version=f"{facts['recipe']}-{digest.hexdigest()[:8]}",
        recipe=facts["recipe"],
        fields=facts["fields"],
        thresholds=facts["thresholds"],
        gate=gate_settings(facts["fields"]),
    )
    articles = _articles_to_check(run)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_networks(network, folder)
        (folder / model_folder.VOCABULARY).write_bytes(vocabulary)
        (folder / model_folder.SETTINGS).write_bytes(_compact(settings))
        gap = check_export(network, folder, articles)
        out.mkdir(parents=True, exist_ok=True)
        for file in folder.iterdir():
            shutil.copyfile(file, out / file.name)
    return Exported(settings["version"], len(articles), gap)


def _check_folders(run: Path, out: Path) -> None:
    if not (run / "run.json").is_file():
        raise SniffTestError(
            "bad_run", f"{run} is not a finished run. `snifftest train --out RUN` writes one."
        )
    if out.exists() and not (out / model_folder.SETTINGS).is_file() and any(out.iterdir()):
        raise SniffTestError("bad_output", f"{out} holds files that are not a model. Choose a new folder.")


def _articles_to_check(run: Path) -> list[tuple[str, str]]:
    with gzip.open(run / "test.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in islice(lines, ARTICLES_TO_CHECK - 2)]
    # Empty fields are where pooling layers go wrong.
    return [(row["title"], row["text"]) for row in rows] + [("", rows[0]["text"]), (rows[0]["title"], "")]


def _compact(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode("ascii")
