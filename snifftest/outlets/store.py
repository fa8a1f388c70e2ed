"""The folder in which the lists are kept: one file a list, so that each is replaced whole."""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from snifftest.atomic import atomic
from snifftest.errors import SniffTestError
from snifftest.outlets.catalogue import CATALOGUE
from snifftest.outlets.lookup import Outlets

OWN = "own"
TRUSTED = "trusted"


def folder() -> Path:
    home = os.environ.get("SNIFFTEST_HOME")
    return (Path(home).expanduser() if home else user_data_path("snifftest", appauthor=False)) / "lists"


def load(name: str) -> Any:
    """A public list by its id, OWN or TRUSTED. None if it is not there."""
    path = folder() / f"{name}.json"
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise SniffTestError("bad_list", f"{path} cannot be read: {error}") from error


def save(name: str, value: object) -> None:
    with atomic(folder() / f"{name}.json") as stream:
        stream.write(json.dumps(value).encode())


def stored_outlets() -> Outlets:
    """The lookup over the stored lists. It is built again when they change, so a server needs no restart."""
    try:
        with os.scandir(folder()) as files:
            return _built(frozenset((file.path, file.inode()) for file in files))
    except FileNotFoundError:
        return _built(frozenset())


@lru_cache(maxsize=1)
def _built(_state: object) -> Outlets:
    return Outlets(filter(None, map(load, CATALOGUE)), load(OWN) or (), load(TRUSTED))
