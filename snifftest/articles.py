"""Checks the articles that a caller hands to the library."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

from snifftest.errors import SniffTestError
from snifftest.page import Page

Articles = Iterable[str | Mapping[str, Any] | Page]

MAX_CHARACTERS = 5_000_000
_ABSENT = object()


def pages_of(articles: Articles) -> Iterator[Page]:
    if isinstance(articles, str | Mapping):
        raise SniffTestError("bad_input", "classify_many takes a list of articles. For one, use classify.")
    return map(_page_of, _rows_of(articles) if hasattr(articles, "columns") else articles)


def _rows_of(frame: Any) -> Iterator[dict[str, object]]:
    """Iterating over a frame of pandas, Polars or Arrow would give its columns."""
    names = list(getattr(frame, "column_names", frame.columns))
    wanted = [name for name in names if str(name).casefold() in ("title", "text", "url")]
    roles = [name.casefold() for name in wanted]
    if "text" not in roles or len(set(roles)) < len(roles):
        message = (
            f"A frame needs one 'text' column, and may have one 'title' and one 'url'. Found {names[:20]}."
        )
        raise SniffTestError("bad_input", message)
    columns = [frame[name].to_pylist() if hasattr(frame, "to_pylist") else frame[name] for name in wanted]
    return (dict(zip(roles, cells, strict=True)) for cells in zip(*columns, strict=True))


def _page_of(article: object) -> Page:
    if isinstance(article, Page):
        _checked(article.title, "title"), _checked(article.text, "text")
        return article
    if isinstance(article, (dict, Mapping)):  # Asking for a dict first is several times as fast.
        title, text = _checked(article.get("title"), "title"), _checked(article.get("text", _ABSENT), "text")
        return Page(title, text, url=_checked(article.get("url"), "url") or None)
    return Page("", _checked(article, "text"))


def _checked(value: object, field: str) -> str:
    if not isinstance(value, str):
        if value is _ABSENT:
            raise SniffTestError("bad_input", f"An article has no {field!r}.")
        # A table's empty cell arrives as None, or from pandas as NaN or NA.
        if value is None or (isinstance(value, Real) and value != value) or type(value).__name__ == "NAType":
            return ""
        raise SniffTestError("bad_input", f"The {field} must be a string, not {type(value).__name__}.")
    if len(value) > MAX_CHARACTERS:
        raise SniffTestError("too_large", f"The {field} is longer than {MAX_CHARACTERS:,} characters.")
    return value
