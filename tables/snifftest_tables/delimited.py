"""CSV, TSV and plain lists of links."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder
from snifftest_tables.files import MAX_LINE_CHARACTERS, TextFile
from snifftest_tables.grid import Header, Record, find_header, is_blank, rows_under
from snifftest_tables.table import Row, Table, bad_row

# The first stands for no separator: in a file of one column, commas are often left unquoted.
SEPARATORS = "\x1f,\t;|"
OFTEN_UNQUOTED = "\x1f\t|"
DECIDING_LEAD = 20
MOST_REREAD_LINES = 500_000
DOUBTFUL_LINES = 100


class Parsed(NamedTuple):
    number: int
    cells: list[str]
    lines: list[str]
    """Those that the parser took for it."""
    is_broken: bool = False
    """Its quotation marks break the rules, so its cells are its first line, split as ordinary text."""
    is_open: bool = False
    """The file ends inside its quotation marks."""


def split(line: str, separator: str) -> list[str]:
    return line.rstrip("\r\n").split(separator)


def parse(
    lines: Iterable[str], separator: str, padded: bool = False, refuse: Callable[[Parsed], bool] | None = None
) -> Iterator[Parsed]:
    """A stray quotation mark costs its own line, where a lenient parser would swallow the rows after it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    unread = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []
    has_ended = False

    def feed() -> Iterator[str]:
        nonlocal has_ended
        size, has_ended = 0, False
        while line := again.popleft() if again else next(unread, ""):
            size = len(line) + (size if taken else 0)
            taken.append(line)
            if size > MAX_LINE_CHARACTERS:
                raise csv.Error
            yield line
        has_ended = True

    number, reread = 1, 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=padded, strict=True):
                record = Parsed(number, cells, taken)
                if refuse and refuse(record):
                    raise csv.Error
                yield record
                number, taken = number + len(taken), []
            return
        except csv.Error:
            # If line after line ran on to the end of the file, the time would grow with its square.
            if reread > MOST_REREAD_LINES + 10 * number:
                raise unpaired(number) from None
            yield Parsed(number, split(taken[0], separator), taken, True, has_ended)
            again.extendleft(reversed(taken[1:]))
            number, reread, taken = number + 1, reread + len(taken), []


def unpaired(number: int) -> SniffTestError:
    return SniffTestError(
        "bad_table",
        f"Its quotation marks do not pair up from line {number} on, so its rows cannot be told apart. "
        "It may have been cut short.",
    )


class Delimited(Table):
    def __init__(self, file: TextFile, finder: ColumnFinder) -> None:
        self.file = file

        def header_by(separator: str, padded: bool = False) -> Header | None:
            return find_header((record[:2] for record in parse(file, separator, padded)), finder)

        def likelihood(reading: tuple[Header, str]) -> tuple[object, ...]:
            """A header that fits the row under it beats any that another separator finds inside the rows."""
            header, separator = reading
            if not (header.usable and header.several_columns):
                return False, 0, header.likelihood
            rows = (row for row in parse(file, separator) if row.number > header.number and row.cells)
            fits = all(len(row.cells) == len(header.labels) for row in islice(rows, 1))
            return fits, -header.number * fits, header.likelihood

        found = [(header, mark) for mark in SEPARATORS if (header := header_by(mark))]
        if not found:
            raise SniffTestError("bad_table", "It is empty.")
        header, self.separator = max(found, key=likelihood)
        # Typed by hand: title, text, url
        self.padded = header.several_columns and all(label.startswith(" ") for label in header.labels[1:])
        self.head = header_by(self.separator, self.padded) or header
        self.header = self.head.labels
        self.columns = finder.find(self.header)
        self.is_unquoted = self.separator in OFTEN_UNQUOTED and self.looks_unquoted()

    def notes(self) -> Iterator[str]:
        yield from self.file.notes()
        yield from self.head.notes()
        if self.is_unquoted:
            yield "Its cells are not quoted, so each line is a row and its quotation marks are text."

    def records(self, refuse: Callable[[Parsed], bool] | None = None) -> Iterator[Parsed]:
        records = parse(self.file, self.separator, self.padded, refuse)
        return (record for record in records if record.number > self.head.number)

    def are_rows(self, lines: list[str]) -> bool:
        """Whether each line would do as a row. Paragraphs that start with a tab would not."""
        whole = sum(
            len(cells := split(line, self.separator)) == len(self.header) and (bool(cells[0]) or not place)
            for place, line in enumerate(lines)
        )
        return 2 * whole > sum(not line.isspace() for line in lines)

    def looks_unquoted(self) -> bool:
        """Whether its quotation marks are the articles' own. Each row that shows it has a vote."""
        lead = 0
        for _, cells, lines, is_broken, is_open in self.records():
            if '"' not in (text := "".join(lines)):
                continue
            # In one column any line would do as a row, and a last line may have been cut.
            are_rows = self.are_rows(lines) and (len(lines) > 1) == (len(self.header) > 1)
            if is_broken:
                lead += self.are_rows(lines) and (not is_open or (are_rows and len(lines) > 1))
            elif len(lines) > 1:
                lead += 1 if are_rows else -1
            elif len(cells) != len(self.header):
                lead += self.are_rows(lines)
            elif marked := [cell for cell in cells if '"' in cell or self.separator in cell]:
                lead += -1 if '"{}"'.format(marked[0].replace('"', '""')) in text else 1
            if abs(lead) >= DECIDING_LEAD:
                break
        return lead > 0

    def is_fragment(self, cells: list[str], is_broken: bool) -> bool:
        if is_broken:
            return len(cells) < len(self.header)
        is_prose = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
        return not is_blank(cells) and (len(cells) != len(self.header) or is_prose)

    def rows(self) -> Iterator[Row]:
        width = len(self.header)
        faults: list[str] = []

        def is_plain(record: Parsed) -> bool:
            return '"' in record.lines[0] and self.are_rows(record.lines)

        def checked() -> Iterator[Record]:
            stray = 0
            for number, cells, lines, is_broken, is_open in self.records(
                is_plain if self.is_unquoted else None
            ):
                faults.clear()
                # What follows a stray mark may be the rest of its cell, which must not pass for rows.
                if stray and number < stray + DOUBTFUL_LINES and self.is_fragment(cells, is_broken):
                    raise unpaired(stray)
                if is_broken and not self.is_unquoted:
                    is_cut = is_open and (lines[-1][-1] not in "\r\n" or '"' in "".join(lines[1:]))
                    if is_cut or (width == 1 and lines[0].count('"') % 2):
                        raise unpaired(number)
                    stray = number
                elif stray and f'{self.separator}"' in lines[0]:
                    stray = 0
                if is_broken and (len(cells) != width or self.separator not in OFTEN_UNQUOTED):
                    faults.append("has a quotation mark that is not closed or not doubled")
                if not is_blank(cells[width:]):
                    faults.append(f"has {len(cells)} cells under a header of {width}")
                    cells = [*cells[: width - 1], self.separator.join(cells[width - 1 :])]
                yield number, cells

        for row in rows_under(self.head, checked(), self.columns):
            yield bad_row(row.number, row.cells, faults[0]) if faults else row
