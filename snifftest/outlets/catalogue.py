"""The public lists, and how to read each. Its twin is extension/src/outlets/catalogue.ts."""

from typing import NotRequired, TypedDict

from snifftest import data
from snifftest.result import Standing


class Rule(TypedDict):
    """A row takes the first rule whose patterns all match its columns. With no standing it only informs."""

    when: NotRequired[dict[str, str]]
    standing: NotRequired[Standing]
    says: str
    date: NotRequired[str]


class ListFile(TypedDict):
    """A file with no `column` has one site a line, and no header."""

    address: str
    column: NotRequired[str]
    whole_sites: NotRequired[bool]
    no_final_newline: NotRequired[bool]
    rules: list[Rule]


class Correction(TypedDict):
    """Each site that a list has wrong, and those that stand in its place."""

    why: str
    sites: dict[str, list[str]]


class PublicList(TypedDict):
    id: str
    name: str
    about: str
    home: str
    licence: str
    credit: str
    dispute: str
    files: list[ListFile]
    corrections: list[Correction]


class Group(TypedDict):
    standing: Standing | None
    says: str
    date: str
    sites: str


class StoredList(TypedDict):
    """A public list as it is kept, here and in the browser. `date` is the day on which it was fetched."""

    id: str
    date: str
    count: int
    groups: list[Group]


class RatingList(TypedDict):
    """A list of the user's own: for each host, pairs of a path and a rating."""

    name: str
    date: NotRequired[str]
    address: NotRequired[str]
    encoding: NotRequired[str | None]
    entries: dict[str, list[list[str]]]


_catalogue = data.load("catalogue")
CATALOGUE: dict[str, PublicList] = {listed["id"]: listed for listed in _catalogue["lists"]}
LARGEST_BYTES: int = _catalogue["largest_bytes"]
LEAST_SHARE_KEPT: float = _catalogue["least_share_kept"]
