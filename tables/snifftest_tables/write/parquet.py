"""Parquet output."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import IO, Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from snifftest.chunks import chunked
from snifftest_tables.cells import as_utf8, weigh_cells
from snifftest_tables.columns import unique_names
from snifftest_tables.parquet import Parquet
from snifftest_tables.table import Table
from snifftest_tables.write import Added, Rows
from snifftest_tables.write.grid import lay_out

GROUP_CHARACTERS = 8_000_000
TYPES = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}


def write_parquet(stream: IO[bytes], source: Table, added: Added, rows: Rows) -> None:
    records = lay_out(source, added, rows)
    types = [*column_types(source), *(TYPES.get(kind, pa.string()) for kind in added.values())]
    schema = pa.schema(zip(map(as_utf8, unique_names(next(records))), types, strict=True))
    if isinstance(source, Parquet):
        schema = schema.with_metadata(source.schema.metadata or {})  # It holds the index of a pandas frame.
    with ParquetWriter(stream, schema, compression="zstd") as writer:
        for group in chunked(records, GROUP_CHARACTERS, weigh_cells):
            columns = zip(*group, strict=True)
            writer.write_table(pa.Table.from_arrays(list(map(as_array, columns, types)), schema=schema))


def column_types(source: Table) -> list[Any]:
    """A source without a schema is read through first. A column of mixed types becomes text."""
    if isinstance(source, Parquet):
        return list(source.schema.types)
    seen: dict[str, set[type]] = {name: set() for name in source.labels()}
    for row in source:
        for name, value in row.cells.items():
            if value is not None:
                seen[name].add(str if isinstance(value, int) and abs(value) >= 2**63 else type(value))
    kinds = [
        float if found == {int, float} else found.pop() if len(found) == 1 else str for found in seen.values()
    ]
    return [TYPES.get(kind, pa.string()) for kind in kinds]


def as_array(values: Sequence[Any], kind: Any) -> Any:
    if kind == pa.string():
        values = [None if value is None else as_utf8(value) for value in values]
    elif kind == pa.float64():
        values = [None if value is None else float(value) for value in values]
    return pa.array(values, kind)
