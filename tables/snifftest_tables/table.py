"""What every format is read into."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from snifftest.chunks import OVERHEAD
from snifftest.errors import SniffTestError
from snifftest_tables.cells import as_text, weigh_cells
from snifftest_tables.columns import ARTICLE_ROLES, unique_names
from snifftest_tables.markup import WHOLE_PAGE, without_markup


class SavedPage(NamedTuple):
    html: str | bytes
    charset: str | None = None


class Row(NamedTuple):
    number: int
    """The line or sheet row where it starts, from 1."""
    cells: dict[str, Any]
    """Every cell as the file has it, by column name."""
    fields: dict[str, str]
    """The text of each role that has a column, without any HTML."""
    error: SniffTestError | None = None
    json: str | None = None
    """The JSON object that it came from, on one line."""
    page: SavedPage | None = None
    """The web page that it brings along, which then needs no fetching."""
    links: dict[str, str] | None = None
    """Where the cells of a workbook lead, by column name."""
    input: str | None = None
    """Which of several inputs it is from."""

    @property
    def weight(self) -> int:
        size = len(self.json) + OVERHEAD * len(self.cells) if self.json else weigh_cells(self.cells.values())
        return size + len(self.page.html) if self.page else size


class Table(ABC):
    """Iterating streams the rows from disk, and can be done again."""

    name = ""
    """What messages call it."""
    header: list[str]
    """The labels of the columns. For JSON, the keys of the first rows."""
    columns: dict[str, str]
    """The name of the column that plays each role."""

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...

    def labels(self) -> dict[str, str]:
        """The label of every column, by its name in `Row.cells`."""
        return dict(zip(unique_names(self.header), self.header, strict=True))

    def notes(self) -> Iterator[str]:
        """What was assumed or left out in reading it, which the user must be told."""
        return iter(())

    def __iter__(self) -> Iterator[Row]:
        with blaming(self.name):
            yield from self.rows()


@contextmanager
def blaming(name: str | Path) -> Iterator[None]:
    """Names the file in whatever goes wrong while it is read."""
    try:
        yield
    except SniffTestError as error:
        raise SniffTestError(error.code, f"{name}: {error}") from None
    except OSError as error:
        raise SniffTestError(
            "unreadable", f"{name}: It cannot be read ({error.strerror or error})."
        ) from None


def make_row(number: int, cells: dict[str, Any], columns: Mapping[str, str], line: str | None = None) -> Row:
    fields = {}
    for role, name in columns.items():
        value = cells[name]
        if role in ARTICLE_ROLES and isinstance(value, dict | list):
            # Scrapers often save a list of paragraphs, and WordPress gives {"rendered": ...}.
            parts: list[Any] = value if isinstance(value, list) else [value.get("rendered")]
            if not all(isinstance(part, str) for part in parts):
                return bad_row(number, cells, f"has nested data in {name!r}, where text belongs", line)
            value = "\n\n".join(parts)
        fields[role] = as_text(value)
    page = SavedPage(fields["text"]) if WHOLE_PAGE.match(fields.get("text", "")) else None
    for role in ("title", "text"):
        if role in fields:
            fields[role] = without_markup(fields[role])
    return Row(number, cells, fields, None, line, page)


def bad_row(number: int, cells: dict[str, Any], fault: str, line: str | None = None) -> Row:
    return Row(number, cells, {}, SniffTestError("bad_row", f"Line {number} {fault}."), line)
