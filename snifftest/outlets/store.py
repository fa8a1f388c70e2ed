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
REMEDY = "Delete it, and run `snifftest lists update`."


def folder() -> Path:
    home = os.environ.get("SNIFFTEST_HOME")
    return (Path(home).expanduser() if home else user_data_path("snifftest", appauthor=False)) / "lists"


def path_of(name: str) -> Path:
    """`name` is a public list's id, OWN or TRUSTED."""
    return folder() / f"{name}.json"


def load(name: str) -> Any:
    """None if it is not there."""
    path = path_of(name)
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise SniffTestError("bad_list", f"{path} cannot be read ({error}). {REMEDY}") from error


def save(name: str, value: object) -> None:
    with atomic(path_of(name)) as stream:
        stream.write(json.dumps(value).encode())


def has_public_lists() -> bool:
    return any(path_of(list_id).exists() for list_id in CATALOGUE)


def stored_outlets() -> Outlets:
    """The lookup over the stored lists. It is built again when they change, so a server needs no restart."""
    stats = ((path, path.stat()) for path in folder().glob("*.json"))
    return _built(frozenset((path, stat.st_ino, stat.st_mtime_ns) for path, stat in stats))


@lru_cache(maxsize=1)
def _built(_state: object) -> Outlets:
    try:
        return Outlets(filter(None, map(load, CATALOGUE)), load(OWN) or (), load(TRUSTED))
    except (LookupError, TypeError, AttributeError) as error:
        raise SniffTestError("bad_list", f"A list in {folder()} is damaged. {REMEDY}") from error
