"""Excel output."""

import re
from contextlib import closing
from datetime import date, datetime, time, timedelta
from itertools import zip_longest
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from snifftest.errors import SniffTestError
from snifftest_tables import workbook as workbook_reader
from snifftest_tables.cells import as_text
from snifftest_tables.table import Table
from snifftest_tables.write import Added, Rows
from snifftest_tables.write.grid import lay_out

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
MAX_EXACT_NUMBER = 10**15
FIRST_MONTH = (1900, 3)  # Spreadsheets disagree about the two before it, and Excel has no earlier date.
LONGEST_DAYS = 100_000
CUT = " [cut to fit Excel]"
# What XML cannot carry, and text that already looks like Excel's escape for it.
NEEDS_ESCAPE = re.compile(
    r"[_\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff](?:(?<!_)|(?=x[0-9A-Fa-f]{4}_))"
)


def write_workbook(stream: IO[bytes], source: Table, added: Added, rows: Rows) -> None:
    if not isinstance(source, workbook_reader.Workbook):
        check_fits(source)
    header, records = lay_out(source, added, rows)
    if len(header) > MAX_COLUMNS:
        raise too_large(f"An Excel sheet holds {MAX_COLUMNS:,} columns")
    names = list(source.labels())
    workbook = Workbook(write_only=True)
    sheet: Any = workbook.create_sheet("Verdicts")
    sheet.freeze_panes = "A2"
    with TemporaryFile() as xml:  # openpyxl's own has a name, and so outlasts a kill.
        sheet._writer = WorksheetWriter(sheet, xml)
        sheet._writer.write_top()
        with closing(sheet):
            sheet.append([as_cell(sheet, label) for label in header])
            for row, cells in records:
                links = map(row.links.get, names) if row.links else ()
                sheet.append([as_cell(sheet, *cell) for cell in zip_longest(cells, links)])
        # The workbook's own `save` leaves the archive open on a full disk.
        with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            Packer(workbook, archive).save()


class Packer(ExcelWriter):
    def write_worksheet(self: Any, ws: Any) -> None:
        xml, ws._rels = ws._writer.out, ws._writer._rels
        is_huge = xml.tell() > ZIP64_LIMIT // 2
        xml.seek(0)
        with self._archive.open(ws.path[1:], "w", force_zip64=is_huge) as part:
            copyfileobj(xml, part)
        self.manifest.append(ws)


def check_fits(source: Table) -> None:
    """Before any row is scored. Excel would cut what does not fit."""
    for count, row in enumerate(source, 2):
        if count > MAX_ROWS:
            raise too_large(f"An Excel sheet holds {MAX_ROWS:,} rows")
        for value in row.cells.values():
            if is_too_long(escaped(value)):
                raise too_large(
                    f"An Excel cell holds {MAX_CELL_CHARACTERS:,} characters, and line {row.number} has more"
                )


def escaped(value: object) -> str:
    return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))


def is_native(value: object) -> bool:
    """Whether Excel can hold the value, other than as text, without changing it."""
    match value:
        case int() | float():
            return abs(value) < MAX_EXACT_NUMBER
        case datetime() | time() if value.tzinfo or value.microsecond % 1000:
            return False
        case date():
            return (value.year, value.month) >= FIRST_MONTH
        case timedelta():
            return 0 <= value.days < LONGEST_DAYS and not value.microseconds % 1000
    return value is None or isinstance(value, time)


def as_cell(sheet: Any, value: Any, link: str | None = None) -> object:
    if not is_native(value):
        text = escaped(value)
        # Only what we add can be this long, since the source was checked.
        cell = WriteOnlyCell(
            sheet, f"{text[: MAX_CELL_CHARACTERS // 2]}{CUT}" if is_too_long(text) else text or None
        )
        cell.data_type = "s"  # Even if it starts with "=".
    elif isinstance(value, float):
        cell = WriteOnlyCell(sheet, repr(value))  # openpyxl would round its last digit.
        cell.data_type = "n"
    elif link:
        cell = WriteOnlyCell(sheet, value)
    else:
        return value
    if link:
        cell.hyperlink = link
    return cell


def is_too_long(text: str) -> bool:
    return len(text.encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS


def too_large(limit: str) -> SniffTestError:
    return SniffTestError("too_large", f"{limit}. Write .csv, .jsonl or .parquet instead.")
