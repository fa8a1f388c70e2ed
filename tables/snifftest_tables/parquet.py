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
from snifftest_tables.grid import is_blank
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

    def rows(self) -> Iterator[Row]:
        names = unique_names(self.header)
        with open_parquet(self.path) as file:
            batches = file.iter_batches(BATCH_ROWS, use_threads=False)
            records = (cells for batch in batches for cells in batch.rename_columns(names).to_pylist())
            for number, cells in enumerate(records, 1):
                if not is_blank(cells.values()):
                    yield make_row(number, cells, self.columns)
