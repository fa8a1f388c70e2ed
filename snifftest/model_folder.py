"""The files of a model folder, and the checks made on opening one.

Its twin is extension/src/classifier/model-folder.ts.
"""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

from snifftest.errors import SniffTestError
from snifftest.gate import GateSettings
from snifftest.verdict import Thresholds

FORMAT = 2
SHIPPED = Path(__file__).parent / "model"

SETTINGS = "settings.json"
VOCABULARY = "vocabulary.json"
NOTICE = "NOTICE.txt"
PYTHON_NETWORK = "model.tflite"
BROWSER_NETWORK = "model.json"


class Settings(TypedDict):
    format: int
    version: str
    recipe: str
    fields: list[str]
    thresholds: Thresholds
    gate: GateSettings
    digests: NotRequired[dict[str, str]]
    """The SHA-256 of every other file that `export` wrote. Format 1 has none."""


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def compact_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode("ascii")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_settings(folder: Path, also: Iterable[str] = ()) -> Settings:
    """Refuses a folder if the files that Python runs, or any of `also`, were not exported together."""
    if not (folder / SETTINGS).is_file():
        raise SniffTestError(
            "bad_model",
            f"{folder} is not a model folder: it has no {SETTINGS}. "
            "`snifftest export RUN --out FOLDER` makes one from a training run.",
        )
    try:
        settings = _parse_settings(folder)
        if settings["format"] == 1:
            _check_version(folder, settings)
        else:
            present = [name for name in also if (folder / name).exists()]
            _check_digests(folder, settings, [VOCABULARY, PYTHON_NETWORK, *present])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise SniffTestError(
            "bad_model", f"The model in {folder} is damaged or incomplete: {error}"
        ) from None
    return settings


def _parse_settings(folder: Path) -> Settings:
    try:
        settings: Any = read_json(folder / SETTINGS)
    except ValueError as error:
        raise ValueError(f"{SETTINGS} is not JSON ({error}).") from None
    match settings:
        case {"format": int(later)} if later > FORMAT:
            raise SniffTestError(
                "bad_model",
                f"{folder} has model format {later}, and this release reads formats up to {FORMAT}. "
                "Upgrade Sniff Test.",
            )
        case {
            "format": 1 | 2,
            "version": str(),
            "fields": ["title"] | ["text"] | ["title", "text"],
            "thresholds": {"reliable": int() | float(), "flagged": int() | float()},
            "gate": {
                "min_words": int(),
                "sample_words": int(),
                "english_words": list(),
                "min_english_share": int() | float(),
                "min_words_for_language": int(),
            },
        } if settings["format"] == 1 or isinstance(settings.get("digests"), dict):
            return cast(Settings, settings)
    raise ValueError(f"{SETTINGS} does not hold a model's settings.")


def _check_digests(folder: Path, settings: Settings, names: Iterable[str]) -> None:
    for name in names:
        if digest((folder / name).read_bytes()) != settings["digests"].get(name):
            raise ValueError(f"{name} is not the file that was exported. Copy or export the model again.")


def _check_version(folder: Path, settings: Settings) -> None:
    """A version of format 1 ends in a digest of the vocabulary, the thresholds and the Keras weights."""
    found = re.search("-([0-9a-f]{8})$", settings["version"])
    if not found or not (folder / BROWSER_NETWORK).exists():
        return
    tensors = float_tensors(folder)
    embeddings = [content for name, content in tensors.items() if "/GatherV2/" in name]
    python_network = (folder / PYTHON_NETWORK).read_bytes()
    is_whole = all(embedding in python_network for embedding in embeddings)
    if is_whole and (weights := _in_keras_order(tensors)):
        parts = (folder / VOCABULARY).read_bytes(), compact_json(settings["thresholds"]), *weights
        is_whole = digest(b"".join(parts)).startswith(found[1])
    if not is_whole:
        raise ValueError(
            f"its weights, vocabulary or thresholds are not those of {settings['version']}. "
            "Copy or export it again. If you changed the thresholds, change the version too."
        )


def float_tensors(folder: Path) -> dict[str, bytes]:
    """From the browser's files, whose layout is plain."""
    tensors = {}
    for group in read_json(folder / BROWSER_NETWORK)["weightsManifest"]:
        content, end = b"".join((folder / Path(path).name).read_bytes() for path in group["paths"]), 0
        for tensor in group["weights"]:
            start, end = end, end + (1 if tensor["dtype"] == "bool" else 4) * math.prod(tensor["shape"])
            if tensor["dtype"] == "float32" and tensor["shape"]:
                tensors[tensor["name"]] = content[start:end]
    return tensors


def _in_keras_order(tensors: Mapping[str, bytes]) -> list[bytes]:
    """Empty where conversion has folded weights together, as it does in batch normalisation."""

    def named(pattern: str) -> list[bytes]:
        return [content for name, content in tensors.items() if re.search(pattern, name)]

    if named("/batchnorm/"):
        return []
    embeddings = named("(?<!/embedding_1)/GatherV2/")  # A shared one is stored once for each use.
    recurrent = named("^unknown")
    if named("gru/"):  # Its bias is stored first.
        recurrent = [recurrent[row + step] for row in range(0, len(recurrent), 3) for step in (1, 2, 0)]
    return [*embeddings, *recurrent, *named("(?<!GatherV2)/ReadVariableOp$")]
