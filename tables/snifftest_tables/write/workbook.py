"""Excel output."""

import re
from contextlib import closing
from datetime import date, time, timedelta
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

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
# What XML cannot carry, and text that already looks like Excel's escape for it.
NEEDS_ESCAPE = re.compile(
    r"[_\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff](?:(?<!_)|(?=x[0-9A-Fa-f]{4}_))"
)


def write_workbook(stream: IO[bytes], source: Table, added: Added, rows: Rows) -> None:
    if not isinstance(source, workbook_reader.Workbook):
        check_fits(source)
    workbook = Workbook(write_only=True)
    sheet: Any = workbook.create_sheet("Verdicts")
    sheet.freeze_panes = "A2"
    with closing(sheet):
        for cells in lay_out(source, added, rows):
            if len(cells) > MAX_COLUMNS:
                raise too_large(f"An Excel sheet holds {MAX_COLUMNS:,} columns")
            sheet.append([cell if is_native(cell) else text_cell(sheet, cell) for cell in cells])
    workbook.save(stream)


def check_fits(source: Table) -> None:
    """Before any row is scored. Excel would cut what does not fit."""
    for count, row in enumerate(source, 2):
        if count > MAX_ROWS:
            raise too_large(f"An Excel sheet holds {MAX_ROWS:,} rows")
        for value in row.cells.values():
            if len(escaped(value).encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
                raise too_large(
                    f"An Excel cell holds {MAX_CELL_CHARACTERS:,} characters, and line {row.number} has more"
                )


def escaped(value: object) -> str:
    return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))


def is_native(value: object) -> bool:
    """Whether Excel can hold the value, other than as text, without changing it."""
    if isinstance(value, int | float):
        return abs(value) < MAX_EXACT_NUMBER
    return value is None or (
        isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
    )


def text_cell(sheet: Any, value: object) -> object:
    cell = WriteOnlyCell(sheet, text := escaped(value))
    cell.data_type = "s"  # Even if it starts with "=".
    return cell if text else None


def too_large(limit: str) -> SniffTestError:
    return SniffTestError("too_large", f"{limit}. Write .csv, .jsonl or .parquet instead.")
