"""Parquet output."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from typing import IO, Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from snifftest.chunks import chunked
from snifftest_tables.cells import as_utf8, is_gap, weigh_cells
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
    header, records = lay_out(source, added, rows)
    types = [*column_types(source), *(TYPES.get(kind, pa.string()) for kind in added.values())]
    schema = pa.schema(zip(map(as_utf8, unique_names(header)), types, strict=True))
    cells = (cells for _, cells in records)
    if isinstance(source, Parquet):
        schema = schema.with_metadata(source.schema.metadata or {})  # It holds the index of a pandas frame.
        groups = beside(source, cells, schema)
    else:
        groups = (
            pa.Table.from_arrays(as_arrays(group, types), schema=schema)
            for group in chunked(cells, GROUP_CHARACTERS, weigh_cells)
        )
    with ParquetWriter(stream, schema, compression="zstd") as writer:
        for group in groups:
            writer.write_table(group)


def beside(source: Parquet, records: Iterator[list[Any]], schema: Any) -> Iterator[Any]:
    """The source's own arrays are copied, since Python has no exact value for some of their types."""
    width = len(source.header)

    def widened(batch: Any) -> Any:
        ours = as_arrays([cells[width:] for cells in islice(records, len(batch))], schema.types[width:])
        return pa.RecordBatch.from_arrays([*batch.columns, *ours], schema=schema)

    for group in chunked(map(widened, source.batches()), GROUP_CHARACTERS, lambda batch: batch.nbytes):
        yield pa.Table.from_batches(group)
    next(records, None)  # So that whatever gives the rows comes to its end.


def column_types(source: Table) -> list[Any]:
    """A source without a schema is read through first. A column that no type holds exactly is text."""
    if isinstance(source, Parquet):
        return list(source.schema.types)
    fitting: dict[str, set[type] | None] = dict.fromkeys(source.labels())
    for row in source:
        for name, value in row.cells.items():
            if not is_gap(value):
                so_far = fitting[name]
                fitting[name] = holders(value) if so_far is None else so_far & holders(value)
    return [
        next((TYPES[kind] for kind in TYPES if kind in (kinds or ())), pa.string())
        for kinds in fitting.values()
    ]


def holders(value: object) -> set[type]:
    if type(value) is int:
        return {kind for kind, bits in ((int, 63), (float, 53)) if value.bit_length() <= bits}
    return set() if getattr(value, "tzinfo", None) else {type(value)}


def as_arrays(records: Sequence[Sequence[Any]], types: Sequence[Any]) -> list[Any]:
    return list(map(as_array, zip(*records, strict=True), types))


def as_array(values: Sequence[Any], kind: Any) -> Any:
    is_text = kind == pa.string()
    return pa.array(
        [None if is_gap(value) else as_utf8(value) if is_text else value for value in values], kind
    )
