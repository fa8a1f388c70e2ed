"""Excel workbooks."""

import re
import warnings
import weakref
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import REL_NS

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder, unique_names
from snifftest_tables.files import open_bytes
from snifftest_tables.grid import LINK, Header, Record, find_header, rows_under
from snifftest_tables.table import Row, Table

# Excel keeps all of a workbook's text in one part. Only the sheets can be streamed.
MAX_SHARED_TEXT_BYTES = 100_000_000
LINK_FORMULA = re.compile(r'HYPERLINK\("([^"]+)"[,;)]', re.IGNORECASE)

# They are about styles and extensions, which we do not read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


ByCell = dict[int, dict[int, str]]
"""By a row's number, and then by a column's position from 0."""


class Workbook(Table):
    def __init__(self, path: Path, finder: ColumnFinder, sheet: str | None) -> None:
        stack = ExitStack()
        weakref.finalize(self, stack.close)  # It stays open, because loading it again is slow.
        with parsing():
            self.sheet, self.head = choose_sheet(load(stack.enter_context(open_bytes(path))), finder, sheet)
            self.links, self.formulas, width = survey(self.sheet)
        self.header = self.head.labels
        if width > len(self.header):  # There may be notes in columns without a label.
            width = max(len(cells) for _, cells in self.records())
            self.header += [""] * (width - len(self.header))
        self.columns = finder.find(self.header)

    def notes(self) -> Iterator[str]:
        return self.head.notes()

    def records(self) -> Iterator[Record]:
        for number, cells in read_records(self.sheet):
            for column, formula in self.formulas.get(number, {}).items():
                cells += [None] * (column + 1 - len(cells))
                cells[column] = formula
            yield number, cells

    def rows(self) -> Iterator[Row]:
        names = unique_names(self.header)
        for row in rows_under(self.head, self.records(), self.columns):
            if found := self.links.get(row.number):
                links = {name: found[column] for column, name in enumerate(names) if column in found}
                if "url" in row.fields and not LINK.fullmatch(row.fields["url"]):  # It says "Read it".
                    row.fields["url"] = links.get(self.columns["url"], row.fields["url"])
                row = row._replace(links=links)
            yield row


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


def read_records(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    with parsing():
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = [unescape(value) if isinstance(value, str) else value for value in values]
            while cells and cells[-1] in (None, ""):
                cells.pop()
            yield number, cells


def survey(sheet: Any) -> tuple[ByCell, ByCell, int]:
    """What openpyxl leaves out when it streams: links, formulas with no saved value, and the true width."""
    archive, path = sheet.parent._archive, sheet._worksheet_path
    name = get_rels_path(path)  # type: ignore[no-untyped-call]
    relations = get_dependents(archive, name) if name in archive.namelist() else []
    targets = {relation.id: relation.Target for relation in relations}
    links: ByCell = defaultdict(dict)
    formulas: ByCell = defaultdict(dict)
    width = number = 0
    with archive.open(path) as xml:
        element: Any
        for _, element in etree.iterparse(xml, tag=("{*}row", "{*}hyperlink"), resolve_entities=False):
            if target := targets.get(element.get(f"{{{REL_NS}}}id")):
                left, top, right, bottom = range_boundaries(element.get("ref"))
                for row in range(top or 1, min(bottom or number, number) + 1):
                    for column in range((left or 1) - 1, min(right or width, width)):
                        links[row][column] = "#".join(filter(None, [target, element.get("location")]))
            elif element.tag.endswith("row") and len(element):
                number = int(element.get("r", number + 1))
                width = max(width, column_of(element[-1]) + 1)
                for formula in element.iterfind("*/{*}f"):
                    cell = formula.getparent()
                    if formula.text and not cell.findtext("{*}v") and cell.get("t") != "str":
                        formulas[number][column_of(cell)] = f"={formula.text}"
                    if link := LINK_FORMULA.match(formula.text or ""):
                        links[number][column_of(cell)] = link[1]
            element.clear()
            if element.getprevious() is not None:
                del element.getparent()[0]
    return links, formulas, width


def column_of(cell: Any) -> int:
    return coordinate_to_tuple(cell.get("r"))[1] - 1 if cell.get("r") else int(cell.getparent().index(cell))
