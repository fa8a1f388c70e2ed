"""Finds the article of each row: its own text, or else the page that it links to."""

from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache

from snifftest import SniffTestError
from snifftest.page import Page
from snifftest_cli.batch.polite import CONNECTIONS, PoliteQueue
from snifftest_cli.batch.scoring import PageOrError
from snifftest_tables import Row
from snifftest_tables.grid import LINK

# How far to read past a link that is still loading, to find links to other sites.
AHEAD_ROWS = 2_000
AHEAD_CHARACTERS = 20_000_000


@dataclass(frozen=True)
class Fetching:
    allowed_hosts: Collection[str]
    per_host: int
    delay: float
    processes: int

    def start(self, stack: ExitStack) -> Callable[[str], Future[PageOrError]]:
        from snifftest_server.reader import PageReader  # Slow to import, and most tables have no need of it.

        reader = stack.enter_context(PageReader(self.allowed_hosts, min(self.processes, CONNECTIONS)))

        def read(url: str) -> PageOrError:
            try:
                return reader.read_url(url)
            except SniffTestError as error:
                return SniffTestError(error.code, error.message)  # Without its causes, which hold the page.

        queue = stack.enter_context(closing(PoliteQueue(read, self.per_host, self.delay)))
        return lru_cache(AHEAD_ROWS)(queue.submit)


def link_to_fetch(row: Row) -> str:
    url = row.fields.get("url", "").strip()
    if not url or row.fields.get("text", "").strip():
        return ""
    return (
        f"https://{url}" if LINK.fullmatch(url) and not url.lower().startswith(("http:", "https:")) else url
    )


def with_articles(rows: Iterable[Row], fetching: Fetching) -> Generator[tuple[Row, PageOrError], None, None]:
    """In the order of the rows, however the pages arrive."""
    ahead: deque[tuple[Row, PageOrError | Future[PageOrError], int]] = deque()
    held = 0
    fetch = None

    def oldest() -> tuple[Row, PageOrError]:
        nonlocal held
        row, article, size = ahead.popleft()
        held -= size
        return row, article.result() if isinstance(article, Future) else article

    def oldest_is_ready() -> bool:
        return not isinstance(article := ahead[0][1], Future) or article.done()

    with ExitStack() as stack:
        for row in rows:
            article: PageOrError | Future[PageOrError]
            if url := link_to_fetch(row):
                fetch = fetch or fetching.start(stack)
                article = fetch(url)
            else:
                article = row.error or Page(row.fields.get("title", ""), row.fields.get("text", ""))
                if not ahead:
                    yield row, article
                    continue
            ahead.append((row, article, size := row.weight))
            held += size
            while ahead and (oldest_is_ready() or len(ahead) > AHEAD_ROWS or held > AHEAD_CHARACTERS):
                yield oldest()
        while ahead:
            yield oldest()


def weigh(job: tuple[Row, PageOrError]) -> int:
    """A fetched page may be much longer than its row."""
    row, article = job
    return max(row.weight, len(article.text) if isinstance(article, Page) else 0)
