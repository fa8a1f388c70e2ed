"""What `classify` and `extract` share: reading each SOURCE, and reporting on each in turn."""

import argparse
import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from snifftest.errors import SniffTestError
from snifftest_cli.options import add_allow_host_option
from snifftest_server import limits, walls
from snifftest_server.page import Page

if TYPE_CHECKING:
    from snifftest_server.reader import PageReader

URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
HTML_NAME = re.compile(r"\.[xs]?html?(\.gz)?$", re.IGNORECASE)
TABLE_NAME = re.compile(r"\.(csv|tsv|jsonl?|xlsx|parquet)(\.gz)?$", re.IGNORECASE)
# After any byte-order mark. NULs are let through for UTF-16.
HTML_START = re.compile(rb"[\x00\s\x80-\xff]*<\x00?[!?a-zA-Z]")
OTHER_DOCUMENT_START = re.compile(rb"\{\\rtf|From: <Saved by|MIME-Version:|bplist00")
# They would let a page's text move the cursor or retitle the terminal.
CONTROLS = re.compile(r"\x1b\[[\d;]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a URL, an .html or .txt article (gzip too), or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each source")
    add_allow_host_option(parser)


def report_on_sources(
    options: argparse.Namespace,
    examine: Callable[[Page], Mapping[str, Any]],
    describe: Callable[[Page, Any], str],
) -> int:
    """Prints what `examine` finds in each source, as JSON or in `describe`'s words. Gives the exit status."""
    status = 0
    with _Sources(options.allow_host) as sources:
        for number, source in enumerate(options.sources):
            try:
                page = sources.read(source)
                found = examine(page)
            except SniffTestError as error:
                if error.code == "bad_model":
                    raise
                status = 1
                if options.json:
                    print(json.dumps({"source": source, "error": error.to_dict()}))
                else:
                    _show(f"snifftest: {source}: {error}", sys.stderr)
                continue
            if options.json:
                print(json.dumps({"source": source, **found}))
                continue
            if len(options.sources) > 1:
                _show(f"\n==> {source} <==" if number else f"==> {source} <==", sys.stdout)
            _show(describe(page, found), sys.stdout)
    return status


class _Sources(ExitStack):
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


def _show(text: str, stream: IO[str]) -> None:
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="replace")  # Windows would write a file in its code page.
    print(CONTROLS.sub("", text), file=stream)
