"""Reads a SOURCE of `classify` or `extract`: a URL, a file or standard input."""

import gzip
import io
import re
import sys
import zlib
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest_server import limits, walls

if TYPE_CHECKING:
    from snifftest_server.reader import PageReader

URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
HTML_NAME = re.compile(r"\.[xs]?html?(\.gz)?$", re.IGNORECASE)
TABLE_NAME = re.compile(r"\.(csv|tsv|jsonl?|xlsx|parquet)(\.gz)?$", re.IGNORECASE)
# After any byte-order mark. NULs are let through for UTF-16.
HTML_START = re.compile(rb"[\x00\s\x80-\xff]*<\x00?[!?a-zA-Z]")
OTHER_DOCUMENT_START = re.compile(rb"\{\\rtf|From: <Saved by|MIME-Version:|bplist00")


class Sources(ExitStack):
    """Leaving the `with` block ends the worker process, if one was needed."""

    def __init__(self, allowed_hosts: list[str]) -> None:
        super().__init__()
        self._allowed_hosts = allowed_hosts

    @cached_property
    def _reader(self) -> "PageReader":
        from snifftest_server.reader import PageReader  # Plain text needs no worker process.

        return self.enter_context(PageReader(self._allowed_hosts))

    def read(self, source: str) -> Page:
        if URL.match(source):
            return self._reader.read_url(source)
        if TABLE_NAME.search(source):
            raise SniffTestError("not_text", "This is a table of articles. Use `snifftest batch` for it.")
        content = _read_bytes(source)
        walls.refuse_pdf(content)
        if OTHER_DOCUMENT_START.match(content):
            raise SniffTestError(
                "not_text", "This format is not read. Save it as plain text or as HTML only."
            )
        if HTML_NAME.search(source) or HTML_START.match(content):
            return self._reader.read_html(content)
        from snifftest_cli.plain_text import read_text

        return read_text(content)


def _read_bytes(source: str) -> bytes:
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as stream:
            content = stream.read(limits.PAGE_BYTES + 1)
        limits.check_page_size(len(content))
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.PAGE_BYTES + 1)
    except FileNotFoundError:
        raise SniffTestError("no_such_file", "There is no such file. A link starts with https://.") from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise SniffTestError("unreadable", f"The file cannot be read: {error}") from error
    limits.check_page_size(len(content))
    return content
