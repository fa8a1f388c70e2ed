"""Parquet files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder, unique_names
from snifftest_tables.files import open_bytes
from snifftest_tables.table import Row, Table, make_row

BATCH_ROWS = 256


@contextmanager
def open_parquet(path: Path) -> Iterator[Any]:
    try:
        with open_bytes(path) as stream:
            # With a buffer it reads page by page; one row group may hold the whole table.
            yield ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise SniffTestError("bad_table", f"It is not a readable Parquet file ({error}).") from None


class Parquet(Table):
    def __init__(self, path: Path, finder: ColumnFinder) -> None:
        self.path = path
        with open_parquet(path) as file:
            self.schema = file.schema_arrow
        self.header = self.schema.names
        self.columns = finder.find(self.header)

    def batches(self) -> Iterator[Any]:
        with open_parquet(self.path) as file:
            yield from file.iter_batches(BATCH_ROWS, use_threads=False)

    def rows(self) -> Iterator[Row]:
        names = unique_names(self.header)
        records = (cells for batch in self.batches() for cells in zip(*map(values_of, batch), strict=True))
        for number, cells in enumerate(records, 1):
            yield make_row(number, dict(zip(names, cells, strict=True)), self.columns)


def values_of(column: Any) -> list[Any]:
    """A time that Python cannot hold, for its nanoseconds or its year, comes as text."""
    try:
        values: list[Any] = column.cast(retyped(column.type, as_text=False)).to_pylist()
    except (ValueError, OverflowError):
        if len(column) > 1:
            return [values_of(column.slice(place, 1))[0] for place in range(len(column))]
        try:
            values = column.cast(retyped(column.type, as_text=True)).to_pylist()
        except (pa.ArrowException, ValueError) as error:
            raise SniffTestError(
                "bad_table", f"A value of type {column.type} cannot be read ({error})."
            ) from None
    return values


def retyped(kind: Any, *, as_text: bool) -> Any:
    """With every time in it as text, or else in microseconds."""
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(retyped(field.type, as_text=as_text)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(retyped(kind.key_type, as_text=as_text), retyped(kind.item_type, as_text=as_text))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.large_list(retyped(kind.value_type, as_text=as_text))
    if as_text and pa.types.is_temporal(kind):
        return pa.string()
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return {pa.time64("ns"): pa.time64("us"), pa.duration("ns"): pa.duration("us")}.get(kind, kind)
