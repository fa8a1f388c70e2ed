"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from snifftest.errors import SniffTestError
from snifftest.tables.columns import ColumnFinder
from snifftest.tables.files import open_bytes
from snifftest.tables.grid import Record, find_header, is_blank, rows_under
from snifftest.tables.table import Row, Table

# Excel keeps all of a workbook's text in one part, which cannot be streamed.
MAX_SHARED_TEXT_BYTES = 100_000_000


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    try:
        with open_bytes(path) as stream:
            parts = ZipFile(stream).infolist()
            if (
                sum(
                    part.file_size
                    for part in parts
                    if "worksheets/" not in part.filename and part.filename.endswith(".xml")
                )
                > MAX_SHARED_TEXT_BYTES
            ):
                message = f"It holds over {MAX_SHARED_TEXT_BYTES // 10**6} MB of text. Save it as CSV."
                raise SniffTestError("too_large", message)
            with warnings.catch_warnings(action="ignore"):  # They are about styles, which we do not read.
                workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            with closing(workbook):
                yield workbook
    except SniffTestError:
        raise
    except Exception as error:  # openpyxl passes on whatever the zip and XML parsers raise.
        raise SniffTestError("bad_table", f"It is not a readable .xlsx workbook ({error}).") from None


def read_records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = [unescape(value) if isinstance(value, str) else value for value in values]
        while cells and is_blank(cells[-1:]):
            cells.pop()
        yield number, cells


class Workbook(Table):
    def __init__(self, path: Path, finder: ColumnFinder, sheet: str | None) -> None:
        self.path = path
        with open_workbook(path) as workbook:
            if sheet is not None and sheet not in workbook:
                raise SniffTestError(
                    "missing_sheet", f"No sheet is named {sheet!r}. Found {workbook.sheetnames}."
                )
            visible = [each for each in workbook.worksheets if each.sheet_state == "visible"]
            sheets = visible if sheet is None else [workbook[sheet]]
            widths = {each.title: each.max_column for each in sheets}
            headers = {
                each.title: head for each in sheets if (head := find_header(read_records(each), finder))
            }
            if not headers:
                raise SniffTestError("bad_table", "It is empty.")
            usable = [name for name, header in headers.items() if header.usable]
            if len(usable) > 1:
                message = (
                    f"The articles could be in sheet {' or '.join(map(repr, usable))}. Choose with --sheet."
                )
                raise SniffTestError("ambiguous_sheet", message)
            self.sheet = max(headers, key=lambda name: headers[name].likelihood)
            self.head = headers[self.sheet]
            self.header = self.head.labels
            if widths[self.sheet] != len(self.header):  # There may be notes in columns without a label.
                width = max(len(cells) for _, cells in read_records(workbook[self.sheet]))
                self.header += [""] * (width - len(self.header))
        self.columns = finder.find(self.header)

    def rows(self) -> Iterator[Row]:
        with open_workbook(self.path) as workbook:
            yield from rows_under(self.head, read_records(workbook[self.sheet]), self.columns)
