"""Lays rows out under one header, for the formats that have one."""

from collections.abc import Iterator
from typing import Any

from snifftest_tables.table import Row, Table
from snifftest_tables.write import Added, Rows, free_names


def lay_out(source: Table, added: Added, rows: Rows) -> tuple[list[str], Iterator[tuple[Row, list[Any]]]]:
    """The header, and each row with its cells."""
    labels = source.labels()
    records = ((row, [*map(row.cells.get, labels), *map(values.get, added)]) for row, values in rows)
    return [*labels.values(), *free_names(added, labels.values())], records
