"""Remembers for a short while the page that a URL gave."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock

from cachetools import TTLCache

from snifftest.page import Page
from snifftest_server import limits


def cached(read_url: Callable[[str], Page], seconds: int) -> Callable[[str], Page]:
    """Failures are not remembered."""
    pages: TTLCache[str, Page] = TTLCache(limits.CACHE_CHARACTERS, seconds, getsizeof=_size)
    lock = Lock()

    def read(url: str) -> Page:
        url = url.partition("#")[0]
        with lock:
            page = pages.get(url)
        if page is None:
            page = read_url(url)
            with lock, suppress(ValueError):  # One page that is larger than the whole cache.
                pages[url] = page
        return page

    return read if seconds else read_url


def _size(page: Page) -> int:
    # Room for the key too, so that empty pages cannot pile up.
    return len(page.title) + len(page.text) + limits.URL_CHARACTERS
