"""Reads a run folder, without TensorFlow."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from snifftest.errors import SniffTestError
from snifftest.model_folder import read_json
from snifftest_training.run_folder import RUN
from snifftest_training.scored import Scored


@dataclass(frozen=True)
class Run:
    name: str
    folder: Path
    recipe: str
    fields: list[str]
    options: dict[str, Any]
    metrics: dict[str, Any]
    test: Scored


def read_run(folder: Path, name: str | None = None) -> Run:
    name = name or folder.resolve().name
    if not (folder / RUN).is_file():
        raise SniffTestError(
            "bad_run", f"{folder} is not a finished run. `snifftest train --out RUN` writes one."
        )
    try:
        facts = read_json(folder / RUN)
        with gzip.open(folder / "test.jsonl.gz") as lines:
            articles = [json.loads(line) for line in lines]
        test = Scored(
            name, articles, np.array([row["probabilities"] for row in articles]), facts["thresholds"]
        )
        metrics = read_json(folder / "metrics.json")
        return Run(name, folder, facts["recipe"], facts["fields"], facts["options"], metrics, test)
    except (OSError, EOFError, ValueError, KeyError, zlib.error) as error:
        raise SniffTestError("bad_run", f"The run in {folder} is damaged or incomplete: {error}") from None
