"""Checks the articles that a caller hands to the library."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from snifftest.errors import SniffTestError
from snifftest.page import Page

Articles = Iterable[str | Mapping[str, Any] | Page]

MAX_CHARACTERS = 5_000_000
_ABSENT = object()


def pages_of(articles: Articles) -> Iterator[Page]:
    if isinstance(articles, str | Mapping):
        raise SniffTestError("bad_input", "classify_many takes a list of articles. For one, use classify.")
    return map(_page_of, articles)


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
        # A table's empty cell arrives as None, or from pandas as NaN.
        if value is None or (isinstance(value, float) and value != value):
            return ""
        raise SniffTestError("bad_input", f"The {field} must be a string, not {type(value).__name__}.")
    if len(value) > MAX_CHARACTERS:
        raise SniffTestError("too_large", f"The {field} is longer than {MAX_CHARACTERS:,} characters.")
    return value
