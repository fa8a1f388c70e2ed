"""Finds the article of each row: its own text, its saved page, or else the page that it links to."""

import argparse
import pickle
import shutil
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any, cast

from snifftest import SniffTestError
from snifftest.page import Page
from snifftest_cli.batch.scoring import PageOrError
from snifftest_cli.options import add_allow_host_option, whole_number
from snifftest_server.page_error import PageError
from snifftest_tables import Row
from snifftest_tables.grid import LINK
from snifftest_tables.table import SavedPage

if TYPE_CHECKING:
    from snifftest_cli.batch.journal import Journal
    from snifftest_cli.batch.links import Links
    from snifftest_server.reader import PageReader

CONNECTIONS = 16
ROWS_AHEAD_OF_A_WORKER = 4

Found = tuple[Row, PageOrError | str]
"""A row with its article, or with the link that will give it."""


def add_fetching_options(parser: argparse.ArgumentParser) -> None:
    add_allow_host_option(parser)
    parser.add_argument(
        "--per-host",
        type=whole_number(1, CONNECTIONS),
        default=2,
        metavar="N",
        help="connections to one site (default: %(default)s)",
    )
    parser.add_argument(
        "--delay-ms",
        type=whole_number(0, 600_000),
        default=250,
        metavar="N",
        help="least time from one request to the next on each of them (default: %(default)s)",
    )


class Fetching(ExitStack):
    """Write `options.out` inside the `with` block: the fetched pages are kept beside it until that ends well.

    Its parts are slow to import and most tables need none, so each is made when it is first used.
    """

    def __init__(self, options: argparse.Namespace, processes: int) -> None:
        super().__init__()
        self.allowed_hosts: list[str] = options.allow_host
        self._options = options
        self._workers = min(processes, CONNECTIONS)
        out = Path(options.out)
        self._journal_path = out.parent / f".{out.name[-60:]}.fetched"
        self._pages_kept: int | None = None
        self.push(self._tidy)

    @cached_property
    def reader(self) -> "PageReader":
        from snifftest_server.reader import PageReader

        return self.enter_context(PageReader(self.allowed_hosts, self._workers))

    @cached_property
    def links(self) -> "Links":
        from snifftest_cli.batch.journal import Journal
        from snifftest_cli.batch.links import Links
        from snifftest_cli.batch.polite import Crawler

        journal = self.enter_context(closing(Journal(self._journal_path)))
        self.callback(self._count_pages, journal)
        if kept := len(journal):
            print(f"Going on from an earlier run, which fetched {kept:,} links.", file=sys.stderr)
        options = self._options
        crawler = Crawler(self.allowed_hosts, CONNECTIONS, options.per_host, options.delay_ms / 1000)
        return Links(self.enter_context(closing(crawler)), journal)

    @cached_property
    def downloads(self) -> Path:
        """A folder for this run. Its name is fixed, so that the next run removes what a killed one left."""
        self.links  # noqa: B018  Its journal turns away a second run, whose files must stay.
        folder = self._journal_path.with_suffix(".downloads")
        folder.mkdir(mode=0o700, exist_ok=True)
        self.callback(shutil.rmtree, folder, ignore_errors=True)
        return folder

    def articles(self, rows: Iterable[Row]) -> Iterator[tuple[Row, PageOrError]]:
        """In the order of the rows. Those behind a link wait on disk, so that every site is at work."""
        backlog = _Backlog(self)

        def oldest() -> tuple[Row, PageOrError]:
            row, found = backlog.take()
            return row, cast(PageOrError, self.links.outcome(found)) if isinstance(found, str) else found

        for row, found in self._without_fetching(rows):
            if isinstance(found, str):
                self.links.request(found, found, self.reader.visit)
            elif not backlog.first:
                yield row, found
                continue
            backlog.put((row, found))
            while backlog.first and (
                not isinstance(link := backlog.first[1], str) or self.links.has_arrived(link)
            ):
                yield oldest()
        while backlog.first:
            yield oldest()

    def _without_fetching(self, rows: Iterable[Row]) -> Iterator[Found]:
        ahead: deque[Future[Found] | Found] = deque()

        def oldest() -> Found:
            found = ahead.popleft()
            return found.result() if isinstance(found, Future) else found

        with ThreadPoolExecutor(self._workers + 1) as threads:
            for row in rows:
                if row.page and not row.error:
                    ahead.append(threads.submit(_extract, self.reader, row, row.page))
                else:
                    ahead.append((row, link_to_fetch(row).partition("#")[0] or row.error or _own_page(row)))
                while ahead and (
                    isinstance(ahead[0], tuple) or len(ahead) > ROWS_AHEAD_OF_A_WORKER * self._workers
                ):
                    yield oldest()
            while ahead:
                yield oldest()

    def _count_pages(self, journal: "Journal") -> None:
        self._pages_kept = len(journal)

    def _tidy(self, failure: type[BaseException] | None, *_: Any) -> None:
        if not failure or self._pages_kept == 0:
            for suffix in ("", "-wal"):
                Path(f"{self._journal_path}{suffix}").unlink(missing_ok=True)
        elif self._pages_kept:
            print(
                f"{self._pages_kept:,} links are kept in {self._journal_path}. Run again to go on.",
                file=sys.stderr,
            )


class _Backlog:
    """A queue in a file that has no name, and so cannot be left behind."""

    def __init__(self, stack: ExitStack) -> None:
        self.first: Found | None = None
        self._stack = stack
        self._start = self._end = 0

    @cached_property
    def _file(self) -> IO[bytes]:
        return self._stack.enter_context(TemporaryFile())

    def put(self, found: Found) -> None:
        if self.first is None:
            self.first = found
        else:
            self._file.seek(self._end)
            self._end += self._file.write(pickle.dumps(found))

    def take(self) -> Found:
        found, self.first = cast(Found, self.first), None
        if self._start < self._end:
            self._file.seek(self._start)
            self.first = pickle.load(self._file)
            self._start = self._file.tell()
        else:
            self._start = self._end = 0
        return found


def address_of(row: Row) -> str:
    url = row.fields.get("url", "").strip()
    return (
        f"https://{url}"
        if url and LINK.fullmatch(url) and not url.lower().startswith(("http:", "https:"))
        else url
    )


def link_to_fetch(row: Row) -> str:
    return "" if row.error or row.page or row.fields.get("text", "").strip() else address_of(row)


def weigh(job: tuple[Row, PageOrError]) -> int:
    """A fetched page may be much longer than its row."""
    row, article = job
    return max(row.weight, len(article.text) if isinstance(article, Page) else 0)


def _own_page(row: Row) -> Page:
    return Page(row.fields.get("title", ""), row.fields.get("text", ""), url=address_of(row) or None)


def _extract(reader: "PageReader", row: Row, saved: SavedPage) -> Found:
    try:
        return row, reader.read_html(saved.html, saved.charset, address_of(row) or None)
    except SniffTestError as error:
        return row, PageError.at(address_of(row), error)
