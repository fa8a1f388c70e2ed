"""What CSV files and spreadsheets share: finding the header among the first rows, and the rows under it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from snifftest_tables.cells import as_text
from snifftest_tables.columns import ColumnFinder, unique_names
from snifftest_tables.table import Row, make_row

Record = tuple[int, Sequence[Any]]
"""A row's number and its cells."""

HEADER_WITHIN_ROWS = 50
LONGEST_LABEL = 200
MOST_LABEL_WORDS = 12
LINK = re.compile(r"\s*(https?://|www\.|[\w-]+(\.[\w-]+)+/)\S*\s*", re.IGNORECASE)
DOMAIN = re.compile(r"\s*([\w-]+\.)+[a-z]{2,}\s*")


class Header(NamedTuple):
    """Of several readings of a file, the greatest is the most likely."""

    usable: bool
    roles: int
    several_columns: bool
    number: int
    """Its row, or 0 above a plain list of links."""
    labels: list[str]
    rows_above: int = 0

    @property
    def likelihood(self) -> tuple[bool, int, bool]:
        return self.usable, self.roles, self.several_columns

    def notes(self) -> Iterator[str]:
        if count := self.rows_above:
            yield f"Its header is line {self.number}. Left out {count} row{'s' * (count > 1)} above it."


def is_blank(cells: Iterable[object]) -> bool:
    return all(cell is None or (isinstance(cell, str) and (not cell or cell.isspace())) for cell in cells)


def find_header(records: Iterable[Record], finder: ColumnFinder) -> Header | None:
    """The early row that names the most roles, so that a title or a note above it does no harm."""
    candidates: list[Header] = []
    lines = []
    for number, cells in islice(
        (record for record in records if not is_blank(record[1])), HEADER_WITHIN_ROWS
    ):
        labels = [as_text(cell) for cell in cells]
        filled = [label for label in labels if label.strip()]
        # Below this point a cell that says "text" or "link" is data.
        if candidates and len(filled) > 1 and any(len(label) > LONGEST_LABEL for label in filled):
            break
        roles = finder.roles_in(label for label in filled if len(label) <= LONGEST_LABEL)
        if candidates and is_data(number, labels, len(roles), candidates):
            roles = set()
        usable = not roles.isdisjoint(finder.needs)
        candidates.append(Header(usable, len(roles), len(labels) > 1, number, labels, len(candidates)))
        if not filled[0].startswith("#"):
            lines.append(len(labels) == 1 and bool(LINK.fullmatch(labels[0]) or DOMAIN.fullmatch(labels[0])))
    best = max(candidates, key=lambda header: header.likelihood, default=None)
    if best and not best.roles and lines and (lines[0] or 2 * sum(lines) >= len(lines)):
        return Header("url" in finder.needs, 1, False, 0, ["url"])
    return best


def is_data(number: int, labels: list[str], roles: int, above: list[Header]) -> bool:
    """Whether a row is one of the table's own, though it may say "article" or "headline"."""
    if any(label.count(" ") > MOST_LABEL_WORDS or LINK.fullmatch(label) for label in labels):
        return True
    places = filled_places(labels)
    for count, earlier in enumerate(above):
        labelled = filled_places(earlier.labels)
        if earlier.labels[0].startswith("# ") or any(map(LINK.fullmatch, earlier.labels)):
            continue
        if len(labelled) == 1:
            # Split at its commas, "mind, body, and soul" would name a column.
            is_under = earlier.usable and any(label.startswith(" ") for label in labels)
        elif earlier.usable:  # "Link, see our site" above a wider header is a note.
            is_under = len(labelled) > 2 or places - {0} <= labelled
        else:  # A header that names nothing we know, unless it is a note. An index often has no label.
            stands_apart = number - earlier.number > len(above) - count
            is_under = places - {0} <= labelled and not stands_apart and not roles == len(places) > 1
        if is_under:
            return True
    return False


def filled_places(labels: list[str]) -> set[int]:
    return {place for place, label in enumerate(labels) if label.strip()}


def rows_under(header: Header, records: Iterable[Record], columns: dict[str, str]) -> Iterator[Row]:
    names = unique_names(header.labels)
    for number, cells in records:
        # Files that were joined end to end repeat their header, and one copied from Markdown ends in a fence.
        if number <= header.number or cells in (header.labels, ["```"]):
            continue
        if is_blank(cells) and cells != [""]:  # That is how a CSV file of one column writes an empty cell.
            continue
        if header.number or not as_text(cells[0]).startswith("#"):
            yield make_row(number, dict(zip_longest(names, cells[: len(names)])), columns)
