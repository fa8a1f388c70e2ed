"""HTML in, the article's title and body out. Call it through a PageReader, which bounds its time."""

import trafilatura
from bs4 import UnicodeDammit

from snifftest_server.page import Page


def extract(html: str | bytes, charset: str | None = None) -> Page:
    if isinstance(html, bytes):
        html = (
            UnicodeDammit(html, user_encodings=["utf-8", charset or "utf-8"], is_html=True).unicode_markup
            or ""
        )
    text = trafilatura.extract(html, fast=True, include_comments=False) or ""
    return Page(trafilatura.extract_metadata(html).title or "", text, bool(text))
