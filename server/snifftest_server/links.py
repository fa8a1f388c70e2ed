"""The links that the server is asked for. A page is fetched once for all who want it, and remembered for a
short while, and no one site may hold all the places."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock

from cachetools import TTLCache

from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest_server import limits
from snifftest_server.fetch import finish
from snifftest_server.fetch.guard import site_at
from snifftest_server.reader import PageReader


@dataclass
class _Flight:
    site: str
    """Where its redirects have led so far."""
    requests: int = 0
    page: Future[Page] = field(default_factory=Future)


class Links:
    """Thread-safe. Failures are not remembered."""

    def __init__(self, reader: PageReader, cache_seconds: int) -> None:
        self._reader = reader
        self._pages: TTLCache[str, Page] = TTLCache(limits.CACHE_CHARACTERS, cache_seconds, getsizeof=_size)
        self._flights: dict[str, _Flight] = {}
        self._lock = Lock()

    def read(self, url: str) -> Page:
        url = url.partition("#")[0]
        with self._lock:
            if page := self._pages.get(url):
                return page
            flight = self._flights.get(url) or _Flight(site_at(url))
            if sum(each.requests for each in self._flights.values()) >= limits.LINKS_AT_ONCE:
                raise SniffTestError("busy", "Too many links are being fetched. Try again shortly.")
            self._check_room(flight.site, 1)
            self._flights[url] = flight
            flight.requests += 1
            is_first = flight.requests == 1
        if is_first:
            self._fly(url, flight)
        return flight.page.result()

    def _fly(self, url: str, flight: _Flight) -> None:
        def move(onward: str) -> None:
            with self._lock:
                if (site := site_at(onward)) != flight.site:
                    self._check_room(site, flight.requests)
                    flight.site = site

        try:
            page = finish(self._reader.visit(url), move)
            with self._lock, suppress(ValueError):  # One page that is larger than the whole cache.
                self._pages[url] = page
            flight.page.set_result(page)
        except Exception as error:
            flight.page.set_exception(error)
        finally:
            with self._lock:
                del self._flights[url]

    def _check_room(self, site: str, arriving: int) -> None:
        waiting = sum(flight.requests for flight in self._flights.values() if flight.site == site)
        if waiting + arriving > limits.LINKS_TO_ONE_SITE:
            raise SniffTestError("busy", "Too many requests are waiting for this site. Try again shortly.")


def _size(page: Page) -> int:
    # Room for the key too, so that empty pages cannot pile up.
    return len(page.title) + len(page.text) + limits.URL_CHARACTERS
