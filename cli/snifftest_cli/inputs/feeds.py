"""RSS and Atom feeds, and sitemaps: lists of links to fetch."""

import io
import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from time import strftime
from typing import IO, Any, NamedTuple
from urllib.parse import urljoin

from snifftest.errors import SniffTestError
from snifftest_cli.inputs.kinds import START_BYTES, URL, Saved, kind_of
from snifftest_tables import Row, Table
from snifftest_tables.files import BLOCK_BYTES, open_bytes, unpacked
from snifftest_tables.markup import without_markup

FEED_BYTES = 20_000_000
SITEMAP_BYTES = 100_000_000
FEED_END = re.compile(rb"</(\w+:)?(rss|feed|RDF)\s*>")


class Entry(NamedTuple):
    url: str
    title: str | None
    published: str | None
    """In ISO 8601. For a sitemap that has no better date, when the page last changed."""
    is_sitemap: bool = False


class Listed(Table):
    """The links of a feed or a sitemap, or of all the sitemaps of an index."""

    def __init__(self, files: Mapping[str, Saved | SniffTestError]) -> None:
        self.files = files
        self.header, self.columns = ["url", "title", "published"], {"url": "url"}

    def rows(self) -> Iterator[Row]:
        for name, file in self.files.items():
            try:
                if isinstance(file, SniffTestError):
                    raise file
                yield from rows_of(file)
            except SniffTestError as error:
                # What the user could mend stops the run. What a site failed to give costs a row.
                if not URL.match(name) and name == self.name:
                    raise
                yield Row(0, {"url": name}, {"url": name}, SniffTestError(error.code, f"{name}: {error}"))


def sitemaps_in(file: Saved) -> list[str]:
    """Only an index has any."""
    with open_bytes(file.path) as stream:
        kind = kind_of(stream.read(START_BYTES))
    if kind not in READERS:
        raise SniffTestError("bad_table", "It is not a sitemap.")
    with file.path.open("rb") as stream:
        found = takewhile(lambda entry: entry.is_sitemap, entries(stream, file.url))
        return [entry.url for entry in found] if kind == "sitemap" else []


def rows_of(file: Saved) -> Iterator[Row]:
    with file.path.open("rb") as stream:
        for number, (url, title, published, _) in enumerate(entries(stream, file.url), 1):
            error = None if url else SniffTestError("bad_row", f"Entry {number} has no link.")
            yield Row(number, {"url": url, "title": title, "published": published}, {"url": url}, error)


def entries(file: IO[bytes], base_url: str) -> Iterator[Entry]:
    """Of a feed or a sitemap, gzipped or not. Anything else has none."""
    with unpacked(file) as stream:
        start = stream.read(START_BYTES)
        stream.seek(len(start) - len(start.lstrip()))  # XML allows no space here, but sites send it.
        if read := READERS.get(kind_of(start)):
            for entry in read(stream):
                yield entry._replace(url=resolved(base_url, entry.url.strip()))


def resolved(base_url: str, url: str) -> str:
    try:
        return url if not url or url.startswith(("http://", "https://")) else urljoin(base_url, url)
    except ValueError:
        return url


def read_feed(stream: IO[bytes]) -> Iterator[Entry]:
    import feedparser

    content = stream.read(FEED_BYTES + 1)
    if len(content) > FEED_BYTES:
        raise SniffTestError("too_large", f"The feed is over {FEED_BYTES // 10**6} MB.")
    # Handed bytes, it would first try them as a file's name.
    feed = feedparser.parse(io.BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    for item in feed.entries:
        when = item.get("published_parsed") or item.get("updated_parsed")
        published = strftime("%Y-%m-%dT%H:%M:%SZ", when) if when else None
        yield Entry(item.get("link", ""), without_markup(item.get("title", "")) or None, published)
    if feed.bozo and not FEED_END.search(content.replace(b"\0", b"")):
        raise SniffTestError("bad_table", f"The feed is cut short after entry {len(feed.entries)}.")


def read_sitemap(stream: IO[bytes]) -> Iterator[Entry]:
    from lxml import etree

    parser: Any = etree.XMLPullParser(tag=("{*}url", "{*}sitemap"), resolve_entities=False)
    try:
        while block := stream.read(BLOCK_BYTES):
            if stream.tell() > SITEMAP_BYTES:
                raise SniffTestError("too_large", f"The sitemap is over {SITEMAP_BYTES // 10**6} MB.")
            parser.feed(block)
            for _, element in parser.read_events():
                date = element.findtext("{*}news/{*}publication_date") or element.findtext("{*}lastmod") or ""
                url, title = element.findtext("{*}loc", ""), element.findtext("{*}news/{*}title")
                yield Entry(url, title, date.strip() or None, element.tag.endswith("sitemap"))
                element.getparent().remove(element)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise SniffTestError("bad_table", f"The sitemap is broken or cut short: {error.msg}.") from None


READERS = {"feed": read_feed, "sitemap": read_sitemap}
