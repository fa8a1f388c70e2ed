"""Writes a table's rows out again with columns added, whole or not at all."""

import gzip
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any, cast

from snifftest.atomic import atomic, remove_leftovers
from snifftest.errors import SniffTestError
from snifftest_tables.table import Row, Table

Rows = Iterable[tuple[Row, Mapping[str, Any]]]
"""Each row of the source, with the values to add to it."""
Added = Mapping[str, type]
"""The name and type of each added column."""

# By name, because some of them load slow libraries.
WRITERS = {
    ".jsonl": "json_lines:write_json_lines",
    ".ndjson": "json_lines:write_json_lines",
    ".csv": "delimited:write_csv",
    ".tsv": "delimited:write_tsv",
    ".xlsx": "workbook:write_workbook",
    ".parquet": "parquet:write_parquet",
}
PREFIX = "snifftest_"


class Output:
    """Checks the destination at once, before any work is spent on it."""

    def __init__(self, path: Path, inputs: Iterable[str | Path]) -> None:
        self.path = path.resolve()  # Write through a symbolic link, as other programs do.
        self.compressed = path.suffix.lower() == ".gz"
        writer = WRITERS.get(Path(path.name.lower().removesuffix(".gz")).suffix)
        if writer is None:
            raise SniffTestError("bad_output", f"{path} must end in one of {', '.join(WRITERS)}.")
        check_destination(path, inputs)
        self.writer = writer
        self.is_json = writer.startswith("json")

    def write(self, source: Table, added: Added, rows: Rows) -> None:
        write = resolve_name(f"{__name__}.{self.writer}")
        remove_leftovers(self.path)
        try:
            with atomic(self.path) as stream:
                if self.compressed:
                    with gzip.GzipFile(self.path.stem, "wb", compresslevel=1, fileobj=stream) as zipped:
                        write(cast(IO[bytes], zipped), source, added, rows)
                else:
                    write(stream, source, added, rows)
        except OSError as error:
            message = f"{self.path} could not be written: {error.strerror or error}."
            raise SniffTestError("bad_output", message) from None

    def write_records(self, columns: Added, records: Iterable[Mapping[str, Any]]) -> None:
        """Rows that are wholly our own."""
        rows = ((Row(number, {}, {}), record) for number, record in enumerate(records, 1))
        self.write(NoSource(), columns, rows)


def check_destination(path: Path, inputs: Iterable[str | Path]) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise SniffTestError("bad_output", f"{path} is not a regular file.")
    if any("://" not in str(each) and Path(each).exists() and path.samefile(each) for each in inputs):
        raise SniffTestError("bad_output", f"{path} is the input. Choose another file for the results.")
    path.open("ab").close()  # Fails if it is read-only, or open in Excel.


class NoSource(Table):
    def __init__(self) -> None:
        self.header, self.columns = [], {}

    def rows(self) -> Iterator[Row]:
        return iter(())


def free_names(names: Iterable[str], header: Iterable[str]) -> list[str]:
    """The user's columns keep their names. An added one that would clash gets a prefix."""
    taken = {label.strip().casefold() for label in header}

    def free(name: str) -> str:
        return free(PREFIX + name) if name in taken else name

    return [free(name) for name in names]
