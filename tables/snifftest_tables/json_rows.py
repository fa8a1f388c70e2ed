"""JSON: one object a line, an array of objects, or one object that holds the table."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from snifftest.errors import SniffTestError
from snifftest_tables.columns import ColumnFinder, listed, unique_names
from snifftest_tables.files import MAX_LINE_CHARACTERS, TextFile
from snifftest_tables.table import Row, Table, bad_row, make_row

HEADER_FROM_ROWS = 100
MAX_DOCUMENT_CHARACTERS = 200_000_000
REMARKS = ("#", "//", "```")
BETWEEN_VALUES = re.compile(rf"(?:[\s,\[\]\ufeff]+|(?:{'|'.join(REMARKS)})[^\r\n\[\]]*)*")
LINE_BREAK = re.compile(r"[\r\n]\s*")

Value = tuple[int, Any, str | None]
"""The line where it starts, what it holds, and its text if the file has one for it."""


class JsonRows(Table):
    """Each row may have keys of its own."""

    def __init__(self, file: TextFile, finder: ColumnFinder, start: list[str]) -> None:
        """`start` has the first two lines that are neither blank nor remarks."""
        self.file = file
        self.find_columns = lru_cache(maxsize=256)(finder.find)
        is_array = start[0].startswith("[")
        is_spread = start[0].startswith("{") and (len(start) == 1 or start[0].endswith(("{", "[", ",")))
        self.values: Callable[[TextFile], Iterator[Value]] = (
            read_in_turn if is_array or is_spread else read_by_line
        )
        first = [value for _, value, _ in islice(self.values(file), 2)] if is_spread else []
        if len(first) == 1 and (records := records_in(first[0], finder)) is not None:
            self.values = lambda _: ((number, record, None) for number, record in enumerate(records, 1))
        shapes = [
            tuple(row.cells)
            for row in islice(self.rows(), HEADER_FROM_ROWS)
            if "unread_line" not in row.cells
        ]
        if not shapes:
            raise SniffTestError("bad_table", "It holds no JSON objects, of which each row must be one.")
        self.header = list(dict.fromkeys(key for keys in shapes for key in keys))
        self.columns = {role: name for keys in shapes for role, name in self.find_columns(keys).items()}

    def notes(self) -> Iterator[str]:
        return self.file.notes()

    def labels(self) -> dict[str, str]:
        return {key: key for row in self for key in row.cells}

    def rows(self) -> Iterator[Row]:
        for number, cells, line in self.values(self.file):
            if not isinstance(cells, dict):
                yield bad_row(number, {"unread_line": line or cells}, "is not a JSON object")
                continue
            try:
                yield make_row(number, cells, self.find_columns(tuple(cells)), line)
            except SniffTestError as error:
                yield Row(number, cells, {}, error, line)


def read_by_line(file: TextFile) -> Iterator[Value]:
    """A broken line costs only itself."""
    for number, line in enumerate(file, 1):
        line = line.strip().removesuffix(",")
        if line not in ("", "[", "]") and not line.startswith(REMARKS):
            try:
                yield number, json.loads(line), line
            except (ValueError, RecursionError):
                yield number, None, line


def read_in_turn(file: TextFile) -> Iterator[Value]:
    """The values of an array, or values that follow each other, however they are laid out.

    The streaming libraries refuse NaN or change long numbers, and give neither a value's text nor its line.
    """
    pieces, decode = file.pieces(), json.JSONDecoder().raw_decode
    text, place, number, depth = "", 0, 1, 0
    while True:
        gap = BETWEEN_VALUES.match(text, place)[0]  # type: ignore[index]
        place, number = place + len(gap), number + gap.count("\n")
        depth += gap.count("[") - gap.count("]")
        try:
            value, end = decode(text, place)
        except (ValueError, RecursionError) as error:
            # Doubling what is in hand keeps the time of a long value in step with its length.
            more, wanted = [], len(text) - place
            while wanted >= 0 and (piece := next(pieces, "")):
                more.append(piece)
                wanted -= len(piece)
            fault = getattr(error, "pos", place)
            if not more and place == len(text) and not depth:
                return
            if not more or "\n" in text[fault:].rstrip():  # No token spans lines, so more would not mend it.
                number += text.count("\n", place, fault)
                raise SniffTestError(
                    "bad_table", f"Its JSON is broken or cut short at line {number}."
                ) from None
            if len(text) - place > (MAX_LINE_CHARACTERS if depth else MAX_DOCUMENT_CHARACTERS):
                message = f"The JSON value at line {number} is broken or too long. Save it as JSON Lines."
                raise SniffTestError("too_large", message) from None
            text, place = "".join([text[place:], *more]), 0
            continue
        line = text[place:end]
        yield number, value, LINE_BREAK.sub("", line) if "\n" in line or "\r" in line else line
        place, number = end, number + line.count("\n")


def records_in(document: dict[str, Any], finder: ColumnFinder) -> list[Any] | None:
    """The rows of an object that holds a table, as pandas and web APIs write it. None for one article."""

    def is_article(value: object) -> bool:
        return isinstance(value, dict) and not finder.roles_in(value).isdisjoint(finder.needs)

    values = list(document.values())
    fields = {role: document[name] for role, name in finder.find(list(document)).items()}
    if not values or isinstance(text := fields.get("text"), str):
        return None
    if not (isinstance(text, list) and all(isinstance(part, str) for part in text)):
        lists = {name: rows for name, rows in lists_in(document) if any(map(is_article, rows))}
        if len(lists) > 1:
            raise SniffTestError(
                "bad_table", f"The articles could be in any of {listed(list(lists))}. Keep one."
            )
        if lists:
            return lists.popitem()[1]
    if all(map(is_article, values)):
        return [{"key": key} | row for key, row in document.items()]
    if all(isinstance(value, dict) for value in values):
        index = dict.fromkeys(key for column in values for key in column)
        return [{name: column.get(key) for name, column in document.items()} for key in index]
    try:
        if not fields and {"columns", "data"} <= document.keys():
            names = unique_names(list(map(str, document["columns"])))
            return [dict(zip(names, row, strict=True)) for row in document["data"]]
        # A list of paragraphs is one article's text, but no article has several titles.
        lengths = {len(value) if isinstance(value, list) else None for value in values}
        if (len(lengths) == 1 and None not in lengths) or any(
            isinstance(value := fields.get(role), list) and len(value) > 1 for role in ("title", "url")
        ):
            return [
                dict(zip(document, row, strict=True)) for row in zip(*map(list.copy, values), strict=True)
            ]
    except (TypeError, ValueError):
        raise SniffTestError("bad_table", "Its columns are not all lists of one length.") from None
    return None


def lists_in(document: dict[str, Any], path: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, list):
            yield path + key, value
        elif isinstance(value, dict) and not path:
            yield from lists_in(value, f"{key}.")
