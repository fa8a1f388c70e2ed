"""Tells what a file is by its first bytes, since names and media types often mislead."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["table", "feed", "sitemap", "warc", "pages"]

START_BYTES = 16_384
URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
HTML_NAME = re.compile(r"\.[xs]?html?(\.gz)?$", re.IGNORECASE)
# After any byte-order mark, and whatever XML allows before its first tag.
PROLOGUE = rb"(?:[\s\x80-\xff]++|<\?.*?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\])?>)*+"
STARTS: dict[Kind, bytes] = {
    "warc": rb"WARC/\d\.\d+\r?\n",
    "feed": PROLOGUE + rb"<(?:\w+:)?(?:rss|feed|RDF)[\s>]",
    "sitemap": PROLOGUE + rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>/]",
    "pages": rb"[\s\x80-\xff]*<[!?a-zA-Z]",
}


class Saved(NamedTuple):
    """A file on this machine. A download has the address reached, and any charset stated there."""

    path: Path
    url: str = ""
    charset: str | None = None


def kind_of(start: bytes) -> Kind:
    """Whatever is none of the others may be a table."""
    start = start[:START_BYTES].replace(b"\0", b"")  # For UTF-16.
    return next((kind for kind, pattern in STARTS.items() if re.match(pattern, start, re.DOTALL)), "table")
