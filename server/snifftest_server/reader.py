"""The one way from a URL or HTML to a Page, for the server and for every command."""

from collections.abc import Collection
from typing import Self

from snifftest.page import Page
from snifftest_server import limits, walls
from snifftest_server.pool import WorkerPool


class PageReader:
    """Thread-safe. Its worker processes end with the `with` block.

    with PageReader() as reader:
        result = reader.read_url(url).classify(Classifier.load())
    """

    def __init__(self, allowed_hosts: Collection[str] = (), workers: int = 1) -> None:
        self._allowed_hosts = allowed_hosts
        self._pool = WorkerPool("snifftest_server.extract:extract", workers)

    def read_url(self, url: str) -> Page:
        from snifftest_server.fetch import fetch  # Slow to import, and of no use for a file.

        download = fetch(url.strip(), self._allowed_hosts)
        return self.read_html(download.content, download.charset)

    def read_html(self, html: str | bytes, charset: str | None = None) -> Page:
        """`charset` is what the site said the bytes are in, if it did."""
        if isinstance(html, bytes):
            walls.refuse_pdf(html)
        limits.check_page_size(len(html))
        page: Page = self._pool.run(html, charset)
        return page

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
