"""CSV, TSV and plain lists of links."""

from collections.abc import Callable, Iterator
from itertools import islice

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder
from snifftest_tables.files import TextFile
from snifftest_tables.grid import Header, Record, find_header, is_blank, rows_under
from snifftest_tables.quoting import OFTEN_UNQUOTED, Parsed, Shape, parse, unpaired
from snifftest_tables.table import Row, Table, bad_row

# The first stands for no separator: in a file of one column, commas are often left unquoted.
SEPARATORS = "\x1f,\t;|"
DOUBTFUL_LINES = 100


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
        self.shape = Shape(self.separator, len(self.header))
        self.is_unquoted = self.shape.looks_unquoted(self.records())

    def notes(self) -> Iterator[str]:
        yield from self.file.notes()
        yield from self.head.notes()
        if self.is_unquoted:
            yield "Its cells are not quoted, so each line is a row and its quotation marks are text."

    def records(self, refuse: Callable[[Parsed], bool] | None = None) -> Iterator[Parsed]:
        records = parse(self.file, self.separator, self.padded, refuse)
        return (record for record in records if record.number > self.head.number)

    def told_apart(self) -> Iterator[Parsed]:
        """What follows a stray quotation mark may be the rest of its cell, which must not pass for rows."""
        if self.is_unquoted:
            yield from self.records(
                lambda record: '"' in record.lines[0] and self.shape.are_rows(record.lines)
            )
            return
        stray = 0
        for record in self.records():
            first, *others = record.lines
            if stray and record.number < stray + DOUBTFUL_LINES and self.shape.is_fragment(record):
                raise unpaired(stray)
            if record.is_broken:
                is_cut = record.is_open and (record.lines[-1][-1] not in "\r\n" or '"' in "".join(others))
                if is_cut or (len(self.header) == 1 and first.count('"') % 2):
                    raise unpaired(record.number)
                stray = record.number
            elif stray and f'{self.separator}"' in first:
                stray = 0
            yield record

    def rows(self) -> Iterator[Row]:
        width = len(self.header)
        allows_marks = self.is_unquoted or self.separator in OFTEN_UNQUOTED
        faults: list[str] = []

        def checked() -> Iterator[Record]:
            for number, cells, _, is_broken, _ in self.told_apart():
                faults.clear()
                if is_broken and (len(cells) != width or not allows_marks):
                    faults.append("has a quotation mark that is not closed or not doubled")
                if not is_blank(cells[width:]):
                    faults.append(f"has {len(cells)} cells under a header of {width}")
                    cells = [*cells[: width - 1], self.separator.join(cells[width - 1 :])]
                yield number, cells

        for row in rows_under(self.head, checked(), self.columns):
            yield bad_row(row.number, row.cells, faults[0]) if faults else row
