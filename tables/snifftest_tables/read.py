"""Chooses a reader by what is in the file, since names often mislead."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ARTICLE_ROLES, ColumnFinder, Roles
from snifftest_tables.delimited import Delimited
from snifftest_tables.files import TextFile, open_bytes
from snifftest_tables.json_lines import JsonLines
from snifftest_tables.table import Table, blaming

JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|$))')
JSON_SUFFIXES = {".jsonl", ".ndjson"}


def read_table(
    path: str | Path,
    *,
    roles: Roles = ARTICLE_ROLES,
    named: Mapping[str, str] | None = None,
    needs: Sequence[str] = ("text", "url"),
    sheet: str | None = None,
) -> Table:
    """Reads CSV, TSV, JSON Lines, xlsx, Parquet or a list of links, any of them gzipped.

    `named` gives the column of a role outright. The table must have one of the roles in `needs`.
    """
    path = Path(path)
    finder = ColumnFinder(roles, named or {}, needs)
    with blaming(path):
        table = open_table(path, finder, sheet)
        finder.check(table.columns, table.header)
    return table


def open_table(path: Path, finder: ColumnFinder, sheet: str | None) -> Table:
    if not path.is_file():
        raise SniffTestError("not_found", "It is not a regular file." if path.exists() else "No such file.")
    with open_bytes(path) as stream:
        magic = stream.read(4)
    # These two are imported here because their libraries are slow to load.
    if magic == b"PK\3\4":
        from snifftest_tables.workbook import Workbook

        return Workbook(path, finder, sheet)
    if magic == b"PAR1":
        from snifftest_tables.parquet import Parquet

        return Parquet(path, finder)
    if magic == b"\xd0\xcf\x11\xe0":
        raise SniffTestError(
            "bad_table", "It is an old .xls workbook, or has a password. Save it as plain .xlsx."
        )
    file = TextFile(path)
    first_line = next((line for line in file if line.strip()), "")
    if JSON_START.match(first_line) or (first_line and JSON_SUFFIXES.intersection(path.suffixes)):
        return JsonLines(file, finder)
    return Delimited(file, finder)
