"""Groups rows by size, so that memory depends on neither their number nor their length."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from snifftest.tables.table import Row, as_text

T = TypeVar("T")

CELL_OVERHEAD = 64


def weigh_cells(cells: Iterable[object]) -> int:
    """Roughly the characters that they hold."""
    return sum(CELL_OVERHEAD + len(as_text(cell)) for cell in cells)


def weigh_row(row: Row) -> int:
    return len(row.json) + CELL_OVERHEAD * len(row.cells) if row.json else weigh_cells(row.cells.values())


def chunked(items: Iterable[T], characters: int, weigh: Callable[[T], int]) -> Iterator[list[T]]:
    chunk: list[T] = []
    size = 0
    for item in items:
        chunk.append(item)
        size += CELL_OVERHEAD + weigh(item)
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
