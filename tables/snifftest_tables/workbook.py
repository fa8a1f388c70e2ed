"""Excel workbooks."""

import warnings
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder
from snifftest_tables.files import open_bytes
from snifftest_tables.grid import Header, Record, find_header, is_blank, rows_under
from snifftest_tables.table import Row, Table

# Excel keeps all of a workbook's text in one part. Only the sheets can be streamed.
MAX_SHARED_TEXT_BYTES = 100_000_000

# They are about styles and extensions, which we do not read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class Workbook(Table):
    def __init__(self, path: Path, finder: ColumnFinder, sheet: str | None) -> None:
        self.path = path
        stream = open_bytes(path)
        weakref.finalize(self, stream.close)  # It stays open, because loading it again is slow.
        with parsing():
            workbook = load(stream)
            widths = {each: each.max_column for each in workbook.worksheets}
            self.sheet, self.head = choose_sheet(workbook, finder, sheet)
        self.header = self.head.labels
        if widths[self.sheet] != len(self.header):  # There may be notes in columns without a label.
            width = max(len(cells) for _, cells in read_records(self.sheet))
            self.header += [""] * (width - len(self.header))
        self.columns = finder.find(self.header)

    def rows(self) -> Iterator[Row]:
        yield from rows_under(self.head, read_records(self.sheet), self.columns)


@contextmanager
def parsing() -> Iterator[None]:
    try:
        yield
    except SniffTestError:
        raise
    except Exception as error:  # openpyxl passes on whatever the zip and XML parsers raise.
        raise SniffTestError("bad_table", f"It is not a readable .xlsx workbook ({error}).") from None


def load(stream: IO[bytes]) -> Any:
    parts = [part for part in ZipFile(stream).infolist() if part.filename.endswith(".xml")]
    if sum(part.file_size for part in parts if "worksheets/" not in part.filename) > MAX_SHARED_TEXT_BYTES:
        message = f"It holds over {MAX_SHARED_TEXT_BYTES // 10**6} MB of text. Save it as CSV."
        raise SniffTestError("too_large", message)
    return load_workbook(stream, read_only=True, data_only=True, keep_links=False)


def choose_sheet(workbook: Any, finder: ColumnFinder, name: str | None) -> tuple[Any, Header]:
    if name is not None and name not in workbook:
        raise SniffTestError("missing_sheet", f"No sheet is named {name!r}. Found {workbook.sheetnames}.")
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    sheets = visible if name is None else [workbook[name]]
    headers = {sheet: header for sheet in sheets if (header := find_header(read_records(sheet), finder))}
    if not headers:
        raise SniffTestError("bad_table", "It is empty.")
    if len(usable := [repr(sheet.title) for sheet, header in headers.items() if header.usable]) > 1:
        message = f"The articles could be in sheet {' or '.join(usable)}. Choose with --sheet."
        raise SniffTestError("ambiguous_sheet", message)
    return max(headers.items(), key=lambda found: found[1].likelihood)


def read_records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    with parsing():
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = [unescape(value) if isinstance(value, str) else value for value in values]
            while cells and is_blank(cells[-1:]):
                cells.pop()
            yield number, cells
