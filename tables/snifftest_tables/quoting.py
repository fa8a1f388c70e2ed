"""Tells the quotation marks that hold a cell together from those that are only part of an article."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from snifftest.errors import SniffTestError
from snifftest_tables.files import MAX_LINE_CHARACTERS
from snifftest_tables.grid import is_blank

OFTEN_UNQUOTED = "\x1f\t|"
DECIDING_LEAD = 20
MOST_REREAD_LINES = 500_000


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


class Shape(NamedTuple):
    """What a row of this file looks like."""

    separator: str
    width: int

    def fits(self, cells: list[str]) -> bool:
        """A space after a comma gives prose away, and so does a mark that quotes nothing."""
        is_prose = len(cells) > 1 and cells[1].startswith(" ") and self.separator not in OFTEN_UNQUOTED
        return len(cells) == self.width and not is_prose and '"' not in cells

    def are_rows(self, lines: list[str]) -> bool:
        """Whether most of them would do as rows. A paragraph that starts with a tab would not, and under
        a row that starts with a number, nor would one that starts with a word."""
        rows = [split(line, self.separator) for line in lines if not line.isspace()]
        starts_well = str.isdigit if rows and rows[0][0].isdigit() else bool
        fitting = (
            self.fits(cells) and (starts_well(cells[0]) or not place) for place, cells in enumerate(rows)
        )
        return 2 * sum(fitting) > len(rows)

    def is_fragment(self, record: Parsed) -> bool:
        if record.is_broken:
            return len(record.cells) < self.width
        return not is_blank(record.cells) and not self.fits(record.cells)

    def looks_unquoted(self, records: Iterable[Parsed]) -> bool:
        lead = 0
        for record in records:
            lead += self.vote(record) if '"' in record.lines[0] else 0
            if abs(lead) >= DECIDING_LEAD:
                break
        return lead > 0

    def vote(self, record: Parsed) -> int:
        """1 if its quotation marks look like text, -1 if like quoting, and 0 if they could be either."""
        _, cells, lines, is_broken, is_open = record
        # In a file of one column, any line would do as a row.
        swallows_rows = len(lines) > 1 and self.width > 1 and self.are_rows(lines)
        if not is_broken and len(lines) > 1:
            return 1 if swallows_rows else -1
        if is_broken or len(cells) != self.width:
            looks_like_text = swallows_rows if is_open else self.are_rows(lines)
        elif marked := [cell for cell in cells if '"' in cell or self.separator in cell]:
            if '"{}"'.format(marked[0].replace('"', '""')) in lines[0]:
                return -1
            looks_like_text = True
        else:
            return 0
        return looks_like_text and self.separator in OFTEN_UNQUOTED
