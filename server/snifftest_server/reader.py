"""The one way from a URL or HTML to a Page, for the server and for every command."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Self

from snifftest.page import Page
from snifftest_server import limits, walls
from snifftest_server.pool import WorkerPool

if TYPE_CHECKING:
    from snifftest_server.visit import Visit


class PageReader:
    """Thread-safe. Its worker processes end with the `with` block.

    with PageReader() as reader:
        result = reader.read_url(url).classify(Classifier.load())
    """

    def __init__(self, allowed_hosts: Collection[str] = (), workers: int = 1) -> None:
        self._allowed_hosts = allowed_hosts
        self._pool = WorkerPool("snifftest_server.extract:read", workers)

    def read_url(self, url: str) -> Page:
        """Raises PageError, with a code for each way in which a page can be out of reach."""
        from snifftest_server.fetch import finish  # Slow to import, and of no use for a file.

        return finish(self.visit(url))

    def visit(self, url: str) -> "Visit":
        """`read_url`, one request at a time."""
        from snifftest_server.visit import Visit

        return Visit(url.strip(), self._allowed_hosts, self._extract)

    def read_html(self, html: str | bytes, charset: str | None = None, url: str | None = None) -> Page:
        """Fetches nothing. `charset` is what the site said the bytes are in, if it did."""
        return self._extract(html, charset, url)[0]

    def _extract(self, html: str | bytes, charset: str | None, url: str | None) -> tuple[Page, str | None]:
        if isinstance(html, bytes):
            walls.refuse_pdf(html)
        limits.check_page_size(len(html))
        found: tuple[Page, str | None] = self._pool.run(html, charset, url)
        return found

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
