"""Chooses a reader by what is in the file, since names often mislead."""

import re
import sys
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ARTICLE_ROLES, ColumnFinder, Roles
from snifftest_tables.delimited import SEPARATORS, Delimited
from snifftest_tables.files import ZIP, TextFile, open_bytes
from snifftest_tables.grid import LINK
from snifftest_tables.json_rows import REMARKS, JsonRows
from snifftest_tables.table import Table, blaming

JSON_START = re.compile(r'(\{\s*("|\}|$)|\[\s*(\{|\]|"[^"]*"\s*[,\]]|$))')
JSON_SUFFIXES = {".jsonl", ".ndjson"}
SAMPLE_CHARACTERS = 10_000
BINARY = re.compile(r"[\0-\x06]")


def read_table(
    path: str | Path,
    *,
    roles: Roles = ARTICLE_ROLES,
    named: Mapping[str, str] | None = None,
    needs: Sequence[str] = ("text", "url"),
    sheet: str | None = None,
    encoding: str | None = None,
    name: str | None = None,
) -> Table:
    """Reads CSV, TSV, JSON, xlsx, Parquet or a list of links, any of them compressed or zipped.

    `named` gives the column of a role outright. The table must have one of the roles in `needs`. Messages
    call it `name`, or else by its path. What had to be assumed is printed to standard error.
    """
    finder = ColumnFinder(roles, named or {}, needs)
    with blaming(name := name or str(path)):
        table = open_table(Path(path), finder, sheet, encoding)
        finder.check(table.columns, table.header)
    table.name = name
    for note in table.notes():
        print(f"{name}: {note}", file=sys.stderr)
    return table


def open_table(path: Path, finder: ColumnFinder, sheet: str | None, encoding: str | None) -> Table:
    if not path.is_file():
        raise SniffTestError("not_found", "It is not a regular file." if path.exists() else "No such file.")
    with open_bytes(path) as stream:
        magic = stream.read(4)
    # These two are imported here because their libraries are slow to load.
    if magic == ZIP:
        from snifftest_tables.workbook import Workbook

        return Workbook(path, finder, sheet)
    if magic == b"PAR1":
        from snifftest_tables.parquet import Parquet

        return Parquet(path, finder)
    if magic == b"\xd0\xcf\x11\xe0":
        raise SniffTestError(
            "bad_table", "It is an old .xls workbook, or has a password. Save it as plain .xlsx."
        )
    file = TextFile(path, encoding)
    lines = (line.strip("\ufeff \t\r\n") for line in file.pieces())
    start = list(islice((line for line in lines if line and not line.startswith(REMARKS)), 2))
    if start and BINARY.search(start[0][:100]):
        raise SniffTestError("bad_table", "It holds binary data in a format that is not read.")
    if start and (JSON_START.match(start[0]) or JSON_SUFFIXES.intersection(path.suffixes)):
        return JsonRows(file, finder, start)
    return Delimited(file, finder)


def looks_like_a_table(text: str) -> bool:
    """Whether what was taken for one article starts as JSON, a header or a list of links does."""
    lines = [line for line in text[:SAMPLE_CHARACTERS].splitlines() if line.strip() and line[0] != "#"]
    if not lines:
        return False
    labels = re.split(f"[{SEPARATORS}]", lines[0])
    roles = ColumnFinder(ARTICLE_ROLES, {}, ()).roles_in(labels)
    # A headline has spaces after its commas and around its bars.
    is_header = len(labels) > 1 and roles & {"text", "url"} and not any(each[:1] == " " for each in labels)
    return bool(is_header or JSON_START.match(lines[0]) or all(map(LINK.fullmatch, lines[:10])))
