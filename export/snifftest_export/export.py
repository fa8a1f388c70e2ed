"""A training run in, a model folder out."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snifftest import SniffTestError, model_folder
from snifftest.features import load_featuriser
from snifftest_export.gate_settings import gate_settings
from snifftest_training.run_folder import Run, read_run

ARTICLES_TO_CHECK = 50


@dataclass(frozen=True)
class Exported:
    version: str
    articles_checked: int
    largest_gap: float


def export_run(folder: Path, out: Path) -> Exported:
    """Leaves `out` as it was unless the new model passes its check."""
    run = read_run(folder)
    if out.exists() and not (out / model_folder.SETTINGS).is_file() and any(out.iterdir()):
        raise SniffTestError("bad_output", f"{out} holds files that are not a model. Choose a new folder.")
    # TensorFlow takes seconds to load, so a mistyped folder is refused first.
    from snifftest_export.check import check_export
    from snifftest_export.convert import round_weights, write_networks

    network = run.load_network()
    round_weights(network)
    vocabulary = _compact(model_folder.read_json(folder / model_folder.VOCABULARY))
    digest = hashlib.sha256(vocabulary + _compact(run.test.thresholds))
    for weight in network.weights:
        if weight.dtype == "float32":
            digest.update(weight.numpy().tobytes())
    settings = model_folder.Settings(
        format=model_folder.FORMAT,
        version=f"{run.recipe}-{digest.hexdigest()[:8]}",
        recipe=run.recipe,
        fields=run.fields,
        thresholds=run.test.thresholds,
        gate=gate_settings(run.fields),
    )
    articles = _articles_to_check(run)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        write_networks(
            network, draft, in_batches=load_featuriser(json.loads(vocabulary)).batch_characters > 0
        )
        for name, content in run.model_files().items():
            (draft / name).write_bytes(content)
        (draft / model_folder.VOCABULARY).write_bytes(vocabulary)
        (draft / model_folder.SETTINGS).write_bytes(_compact(settings))
        gap = check_export(network, draft, articles)
        out.mkdir(parents=True, exist_ok=True)
        for file in draft.iterdir():
            shutil.copyfile(file, out / file.name)
    return Exported(settings["version"], len(articles), gap)


def _articles_to_check(run: Run) -> list[tuple[str, str]]:
    rows = run.test.articles[: ARTICLES_TO_CHECK - 2]
    # Empty fields are where pooling layers go wrong.
    return [(row["title"], row["text"]) for row in rows] + [("", rows[0]["text"]), (rows[0]["title"], "")]


def _compact(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode("ascii")
