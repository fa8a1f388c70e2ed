"""The published `pooled` network, as a peer. One epoch gives it its full size, which is all speed needs."""

import subprocess
import sys
from pathlib import Path

from benchmarks.harness import CACHE, SHARED


def pooled_run() -> Path:
    run = CACHE / "pooled-run"
    if not (run / "model.keras").exists():
        data = [f"--data={SHARED / 'isot' / name}" for name in ("Fake.csv.gz", "True.csv.gz")]
        _snifftest("train", "--recipe=pooled", "--epochs=1", "--stop-words=none", *data, "--out", run)
    return run


def pooled_model() -> Path:
    model = CACHE / "pooled-model"
    if not (model / "model.json").exists():
        _snifftest("export", pooled_run(), "--out", model)
    return model


def _snifftest(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "snifftest_cli", *arguments], check=True, capture_output=True)
