"""Gives the text of a cell, whatever its type."""

import json
from collections.abc import Iterable
from datetime import date, time

from snifftest.chunks import OVERHEAD


def is_gap(value: object) -> bool:
    return value is None or value != value  # pandas saves a gap as NaN.


def as_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case float():
            return "" if is_gap(value) else repr(value).removesuffix(".0")
        case bytes():
            return value.decode(errors="backslashreplace")
        case date() | time():
            return value.isoformat()
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=as_text)
    return str(value)


def as_utf8(value: object) -> bytes:
    """JSON can hold half of an emoji, which UTF-8 cannot."""
    return as_text(value).encode(errors="backslashreplace")


def weigh_cells(cells: Iterable[object]) -> int:
    """Roughly the characters that they hold."""
    return sum(OVERHEAD + len(as_text(cell)) for cell in cells)
