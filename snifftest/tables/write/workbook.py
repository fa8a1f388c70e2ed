"""Excel output."""

import re
from contextlib import closing
from datetime import date, time, timedelta
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from snifftest.errors import SniffTestError
from snifftest.tables.table import Table, as_text
from snifftest.tables.write import Added, Rows
from snifftest.tables.write.grid import lay_out

MAX_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767
MAX_EXACT_NUMBER = 10**15
# What XML cannot carry, and text that already looks like Excel's escape for it.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(stream: IO[bytes], source: Table, added: Added, rows: Rows) -> None:
    workbook = Workbook(write_only=True)
    sheet: Any = workbook.create_sheet("Verdicts")
    sheet.freeze_panes = "A2"
    with closing(sheet):
        for number, cells in enumerate(lay_out(source, added, rows), 1):
            if number > MAX_ROWS:
                raise too_large(f"An Excel sheet holds {MAX_ROWS:,} rows")
            sheet.append([cell if is_native(cell) else text_cell(sheet, cell, number) for cell in cells])
    workbook.save(stream)


def is_native(value: object) -> bool:
    """Whether Excel can hold the value, other than as text, without changing it."""
    if isinstance(value, int | float):
        return abs(value) < MAX_EXACT_NUMBER
    return value is None or (
        isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
    )


def text_cell(sheet: Any, value: object, number: int) -> object:
    text = NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))
    if len(text.encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
        raise too_large(f"An Excel cell holds {MAX_CELL_CHARACTERS:,} characters, and row {number} has more")
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # Even if it starts with "=".
    return cell if text else None


def too_large(limit: str) -> SniffTestError:
    return SniffTestError("too_large", f"{limit}. Write .csv, .jsonl or .parquet instead.")
