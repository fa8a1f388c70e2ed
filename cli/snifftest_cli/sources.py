"""Reads a SOURCE of `classify` or `extract`: a URL, a file or standard input."""

import io
import re
import sys
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest_cli.inputs.kinds import HTML_NAME, URL, kind_of
from snifftest_cli.plain_text import read_text
from snifftest_cli.terminal import show
from snifftest_server import limits, walls
from snifftest_tables.files import ASSUMPTION, TABLE_NAME, decoded, encoding_of, unpacked
from snifftest_tables.read import looks_like_a_table

if TYPE_CHECKING:
    from snifftest_server.reader import PageReader

OTHER_DOCUMENT_START = re.compile(rb"\{\\rtf|From: <Saved by|MIME-Version:|bplist00")
COLLECTIONS = {"feed": "a feed", "sitemap": "a sitemap", "warc": "a WARC file"}


class Sources(ExitStack):
    """Leaving the `with` block ends the worker process, if one was needed."""

    def __init__(self, allowed_hosts: list[str], encoding: str | None) -> None:
        super().__init__()
        self._allowed_hosts = allowed_hosts
        self._encoding = encoding

    @cached_property
    def _reader(self) -> "PageReader":
        from snifftest_server.reader import PageReader  # Plain text needs no worker process.

        return self.enter_context(PageReader(self._allowed_hosts))

    def read(self, source: str) -> Page:
        if URL.match(source):
            return self._read_url(source)
        if TABLE_NAME.search(source):
            raise _for_batch("a table")
        content = _read_bytes(source)
        if (kind := kind_of(content)) in COLLECTIONS:
            raise _for_batch(COLLECTIONS[kind])
        limits.check_page_size(len(content))
        walls.refuse_pdf(content)
        if OTHER_DOCUMENT_START.match(content):
            raise _unread_format()
        is_html = kind == "pages" or HTML_NAME.search(source)
        if is_html and not self._encoding:
            return self._reader.read_html(content)
        encoding = encoding_of(io.BytesIO(content), self._encoding)
        if "\0" in content.decode(encoding or "ascii", "ignore"):
            raise _unread_format()
        text = decoded(content, encoding)
        if is_html:
            return self._reader.read_html(text)
        if looks_like_a_table(text):
            raise _for_batch("a table or a list of links")
        if not encoding:
            show(f"snifftest: {source}: {ASSUMPTION}", sys.stderr)
        return read_text(text)

    def _read_url(self, url: str) -> Page:
        try:
            return self._reader.read_url(url)
        except SniffTestError as error:
            if error.code == "not_html":
                hint = "For a feed, a sitemap or a table, use `snifftest batch`."
                raise SniffTestError(error.code, f"{error} {hint}") from None
            raise


def _unread_format() -> SniffTestError:
    return SniffTestError(
        "not_text", "This is binary data or another format. Save it as plain text or HTML only."
    )


def _for_batch(what: str) -> SniffTestError:
    return SniffTestError("not_text", f"This is {what}, not one article. Use `snifftest batch` for it.")


def _read_bytes(source: str) -> bytes:
    """At most one byte over the limit, which is enough to tell what it is."""
    try:
        if source == "-":
            file = io.BytesIO(sys.stdin.buffer.read(limits.PAGE_BYTES + 1))
        elif Path(source).is_dir():
            raise _for_batch("a folder")
        else:
            with Path(source).open("rb") as stream:  # It may be a pipe.
                file = io.BytesIO(stream.read(limits.PAGE_BYTES + 1))
    except FileNotFoundError:
        raise SniffTestError("no_such_file", "There is no such file. A link starts with https://.") from None
    except (OSError, ValueError) as error:
        raise SniffTestError("unreadable", f"The file cannot be read: {error}") from error
    try:
        with unpacked(file) as stream:
            return stream.read(limits.PAGE_BYTES + 1)
    except SniffTestError as error:
        limits.check_page_size(len(file.getvalue()))  # Then it was we who cut it short.
        raise SniffTestError("unreadable", error.message) from None
