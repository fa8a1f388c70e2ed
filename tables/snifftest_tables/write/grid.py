"""Lays rows out under one header, for the formats that have one."""

from collections.abc import Iterator
from typing import Any

from snifftest_tables.table import Table
from snifftest_tables.write import Added, Rows, free_names


def lay_out(source: Table, added: Added, rows: Rows) -> Iterator[list[Any]]:
    """The header, and then the cells of each row."""
    labels = source.labels()
    yield [*labels.values(), *free_names(added, labels.values())]
    for row, values in rows:
        yield [*map(row.cells.get, labels), *map(values.get, added)]
