"""CSV, TSV and plain lists of links."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder
from snifftest_tables.files import MAX_LINE_CHARACTERS, TextFile
from snifftest_tables.grid import Record, find_header, is_blank, rows_under
from snifftest_tables.table import Row, Table, bad_row

# The first stands for no separator: in a file of one column, commas are often left unquoted.
SEPARATORS = "\x1f,\t;|"
MOST_REREAD_LINES = 500_000


class Unparsed(list[str]):
    """The cells of a line whose quotation marks break the rules, split as if they were ordinary text."""


def read_records(lines: Iterable[str], separator: str, padded: bool = False) -> Iterator[Record]:
    """A stray quotation mark costs its own line, where a lenient parser would swallow the rows after it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    unread = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(unread, ""):
            size = len(line) + (size if taken else 0)
            taken.append(line)
            if size > MAX_LINE_CHARACTERS:
                raise csv.Error
            yield line

    number, reread = 1, 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=padded, strict=True):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # If line after line ran on to the end of the file, the time would grow with its square.
            if reread > MOST_REREAD_LINES + 10 * number:
                raise SniffTestError(
                    "bad_table", f"Its quotation marks do not pair up around line {number}."
                ) from None
            yield number, Unparsed(taken[0].rstrip("\r\n").split(separator))
            number, reread = number + 1, reread + len(taken)
            again.extendleft(reversed(taken[1:]))
            taken.clear()


class Delimited(Table):
    def __init__(self, file: TextFile, finder: ColumnFinder) -> None:
        self.path, self.file = file.path, file
        readings = [(find_header(read_records(file, mark), finder), mark) for mark in SEPARATORS]
        found = [(header, mark) for header, mark in readings if header]
        if not found:
            raise SniffTestError("bad_table", "It is empty.")
        header, self.separator = max(found, key=lambda reading: reading[0].likelihood)
        # Typed by hand: title, text, url
        self.padded = header.several_columns and all(label.startswith(" ") for label in header.labels[1:])
        self.head = find_header(self.records(), finder) or header
        self.header = self.head.labels
        self.columns = finder.find(self.header)

    def records(self) -> Iterator[Record]:
        return read_records(self.file, self.separator, self.padded)

    def rows(self) -> Iterator[Row]:
        width = len(self.header)
        faults: dict[int, str] = {}

        def checked() -> Iterator[Record]:
            for number, cells in self.records():
                faults.clear()
                # Only TSV and single columns are commonly written without any quoting.
                if isinstance(cells, Unparsed) and (len(cells) != width or self.separator not in "\x1f\t"):
                    faults[number] = "has a quotation mark that is not closed or not doubled"
                if not is_blank(cells[width:]):
                    faults.setdefault(number, f"has {len(cells)} cells under a header of {width}")
                    cells = [*cells[: width - 1], self.separator.join(cells[width - 1 :])]
                yield number, cells

        for row in rows_under(self.head, checked(), self.columns):
            yield bad_row(row.number, row.cells, faults[row.number]) if faults else row
