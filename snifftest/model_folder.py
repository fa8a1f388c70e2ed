"""The files of a model folder, and the checks made on opening one."""

import json
from pathlib import Path
from typing import Any, TypedDict

from snifftest.errors import SniffTestError
from snifftest.gate import GateSettings
from snifftest.verdict import Thresholds

FORMAT = 1
SHIPPED = Path(__file__).parent / "model"

SETTINGS = "settings.json"
VOCABULARY = "vocabulary.json"
NOTICE = "NOTICE.txt"
PYTHON_NETWORK = "model.tflite"


class Settings(TypedDict):
    format: int
    version: str
    recipe: str
    fields: list[str]
    thresholds: Thresholds
    gate: GateSettings


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def read_settings(folder: Path) -> Settings:
    if not (folder / SETTINGS).is_file():
        raise SniffTestError(
            "bad_model",
            f"{folder} is not a model folder: it has no {SETTINGS}. "
            "`snifftest export RUN --out FOLDER` makes one from a training run.",
        )
    settings: Settings = read_json(folder / SETTINGS)
    if settings["format"] != FORMAT:
        raise SniffTestError(
            "bad_model",
            f"{folder} has model format {settings['format']}, and this release reads format {FORMAT}. "
            "Upgrade Sniff Test.",
        )
    return settings
