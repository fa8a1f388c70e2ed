"""Turns a CSV of domains and ratings into entries. Its twin is extension/src/ratings/parse.ts."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from snifftest.errors import SniffTestError
from snifftest.outlets import address
from snifftest.outlets.address import parse_site
from snifftest.outlets.lookup import standing_of

RULES = address.RULES["own_lists"]


class Layout(NamedTuple):
    """`shown` has each column to show, with the words that go before its value."""

    delimiter: str
    first_row: int
    domain: int
    shown: list[tuple[int, str]]


def parse_ratings(text: str) -> tuple[dict[str, list[list[str]]], list[int]]:
    """Gives the entries, and the numbers of the rows that have no usable domain or no rating."""
    delimiter, first_row, domain, shown = _find_layout(text)
    ratings: dict[address.Place, dict[str, None]] = {}
    skipped = []
    for number, row in enumerate(islice(_rows(text, delimiter), first_row, None), first_row + 1):
        if not any(row):
            continue
        later_lines = (line.split(delimiter) for cell in row for line in cell.split("\n")[1:])
        if any(len(line) > 1 and parse_site(_cell(line, domain)) for line in later_lines):
            raise SniffTestError("bad_list", f"A quotation mark in row {number} is never closed.")
        rating = " · ".join(prefix + _cell(row, column) for column, prefix in shown if _cell(row, column))
        if "\ufffd" in _cell(row, domain) + rating:
            raise SniffTestError(
                "bad_list", f"Row {number} is not in UTF-8. Save the file as “CSV UTF-8” and import it again."
            )
        if rating and (place := parse_site(_cell(row, domain))):
            # An outlet that is rated twice shows both ratings, rather than one chosen in silence.
            ratings.setdefault(place, {})[rating] = None
        else:
            skipped.append(number)
    if not ratings:
        raise SniffTestError("bad_list", "No row has both a domain and a rating.")
    entries: dict[str, list[list[str]]] = {}
    for (host, path), words in ratings.items():
        entries.setdefault(host, []).append([path, "; ".join(words)])
    return entries, skipped


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    try:
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter):
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise SniffTestError(
            "bad_list", "A cell is too long, or a quotation mark is never closed."
        ) from error


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _find_layout(text: str) -> Layout:
    openings = {each: list(islice(_rows(text, each), RULES["rows_sampled"])) for each in RULES["separators"]}
    problem = "The file needs to be a CSV with sites in a column named “domain”, and a column “rating”."
    for delimiter, rows in openings.items():
        # A title or a note may stand above the header.
        for index, row in enumerate(rows[: RULES["header_within_rows"]]):
            if len(row) < 2:
                continue
            if any(map(parse_site, row)):
                if len(row) == 2 and not any(map(any, rows[:index])) and parse_site(row[0]):
                    return Layout(delimiter, 0, 0, [(1, "")])
                continue
            names, below = [re.sub(r"[\s_-]+", " ", cell.lower()) for cell in row], rows[index + 1 :]
            if (domain := _domain_column(names, below)) is None:
                continue
            if shown := _shown_columns(names, below, domain):
                return Layout(delimiter, index + 1, domain, shown)
            problem = "No column is named “rating”, “category”, “label” or “score”. Rename the one to show."
    raise SniffTestError("bad_list", problem)


def _domain_column(names: list[str], rows: list[list[str]]) -> int | None:
    """Of the columns whose name fits, the one with the most hosts: not the names, or links to reviews."""
    hosts = {
        column: len({place.host for row in rows if (place := parse_site(_cell(row, column)))})
        for column, name in enumerate(names)
        if re.search(RULES["site_header"], name)
    }
    best = max(hosts, key=lambda column: (hosts[column], "domain" in names[column]), default=None)
    return best if best is not None and hosts[best] else None


def _shown_columns(names: list[str], rows: list[list[str]], domain: int) -> list[tuple[int, str]]:
    others = [column for column, name in enumerate(names) if name and column != domain]
    candidates = [
        column for header in RULES["rating_headers"] for column in others if re.search(header, names[column])
    ]

    def is_other_scale(column: int) -> bool:
        """A low risk is no low rating."""
        return bool(re.search(RULES["other_scale"], names[column]))

    def merit(column: int) -> int:
        if names[column] == "rating":
            return len(rows)
        return -1 if is_other_scale(column) else sum(bool(standing_of(_cell(row, column))) for row in rows)

    shown = []
    if candidates:
        rating = max(candidates, key=merit)
        shown.append((rating, f"{names[rating]} " if is_other_scale(rating) else ""))
    scores = [column for column in others if re.search(RULES["score_header"], names[column])]
    if not shown and not scores and len(names) == 2:
        scores = others
    return shown + [(column, f"{names[column]} ") for column in scores[:1]]
