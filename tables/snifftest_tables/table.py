"""What every format is read into."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from typing import Any, NamedTuple

from snifftest.chunks import OVERHEAD
from snifftest.errors import SniffTestError
from snifftest_tables.cells import as_text, weigh_cells
from snifftest_tables.columns import ARTICLE_ROLES, unique_names


class SavedPage(NamedTuple):
    html: str | bytes
    charset: str | None = None


class Row(NamedTuple):
    number: int
    """The line or sheet row where it starts, from 1."""
    cells: dict[str, Any]
    """Every cell as the file has it, by column name."""
    fields: dict[str, str]
    """The text of each role that has a column."""
    error: SniffTestError | None = None
    json: str | None = None
    """The line that it came from, in JSON Lines."""
    page: SavedPage | None = None
    """The web page that it brings along, which then needs no fetching."""

    @property
    def weight(self) -> int:
        size = len(self.json) + OVERHEAD * len(self.cells) if self.json else weigh_cells(self.cells.values())
        return size + len(self.page.html) if self.page else size


class Table(ABC):
    """Iterating streams the rows from disk, without the blank ones, and can be done again."""

    path: Path
    header: list[str]
    """The labels of the columns. For JSON Lines, the keys of the first rows."""
    columns: dict[str, str]
    """The name of the column that plays each role."""

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...

    def labels(self) -> dict[str, str]:
        """The label of every column, by its name in `Row.cells`."""
        return dict(zip(unique_names(self.header), self.header, strict=True))

    def __iter__(self) -> Iterator[Row]:
        with blaming(self.path):
            yield from self.rows()


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Names the file in whatever goes wrong while it is read."""
    try:
        yield
    except SniffTestError as error:
        raise SniffTestError(error.code, f"{path}: {error}") from None
    except UnicodeError:
        message = f"{path}: It is not all UTF-8, all UTF-16 or all Windows-1252. Save it again as UTF-8."
        raise SniffTestError("bad_encoding", message) from None
    except (EOFError, BadGzipFile, zlib.error) as error:
        raise SniffTestError("bad_table", f"{path}: It is damaged or cut short ({error}).") from None


def make_row(number: int, cells: dict[str, Any], columns: Mapping[str, str], line: str | None = None) -> Row:
    fields = {}
    for role, name in columns.items():
        value = cells[name]
        if role in ARTICLE_ROLES and isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = "\n\n".join(value)  # Scrapers often save a list of paragraphs.
        if role in ARTICLE_ROLES and isinstance(value, dict | list):
            return bad_row(number, cells, f"has nested data in {name!r}, where text belongs", line)
        fields[role] = as_text(value)
    return Row(number, cells, fields, None, line)


def bad_row(number: int, cells: dict[str, Any], fault: str, line: str | None = None) -> Row:
    return Row(number, cells, {}, SniffTestError("bad_row", f"Line {number} {fault}."), line)
