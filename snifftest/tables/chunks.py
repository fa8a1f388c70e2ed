"""Groups rows by size, so that memory depends on neither their number nor their length."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from snifftest.tables.table import as_text

T = TypeVar("T")

CELL_OVERHEAD = 64


def weight(cells: Iterable[object]) -> int:
    """Roughly the characters that a row holds."""
    return sum(CELL_OVERHEAD + len(as_text(cell)) for cell in cells) + CELL_OVERHEAD


def chunked(items: Iterable[T], characters: int, cells: Callable[[T], Iterable[object]]) -> Iterator[list[T]]:
    chunk: list[T] = []
    size = 0
    for item in items:
        chunk.append(item)
        size += weight(cells(item))
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
