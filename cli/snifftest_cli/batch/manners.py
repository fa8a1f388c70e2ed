"""What a site's answers ask of a crawler: the rules in its robots.txt, and whether to try again."""

from protego import Protego
from requests import Response

from snifftest import SniffTestError
from snifftest_server.fetch import AGENT, read_start
from snifftest_server.fetch.guard import origin_of
from snifftest_server.page_error import PageError

ROBOTS_BYTES = 512_000
TRIES = {"timeout": 2, "unknown_host": 2, "fetch_failed": 3, "worker_died": 2, "busy": 3}
SERVER_ERROR_TRIES = 3
PAUSE_TRIES = 5


def asks_for_a_pause(error: PageError) -> bool:
    return error.status == 429 or error.retry_after is not None


def tries_for(error: PageError) -> int:
    """More than one for a failure that may pass."""
    if asks_for_a_pause(error):
        return PAUSE_TRIES
    if error.status:
        return SERVER_ERROR_TRIES if error.status >= 500 or error.status == 408 else 1
    return TRIES.get(error.code, 1)


def read_robots(response: Response) -> Protego:
    return Protego.parse(read_start(ROBOTS_BYTES, response).content.decode("utf-8-sig", "replace"))


class Robots:
    """As in RFC 9309, a site with no such file allows everything, and one that cannot give it nothing."""

    def __init__(self, origin: str, answer: Protego | PageError) -> None:
        self._rules = answer if isinstance(answer, Protego) else Protego.parse("")
        self._failure = answer if isinstance(answer, PageError) and not _is_absent(origin, answer) else None
        self.sitemaps = list(self._rules.sitemaps)
        rate = self._rules.request_rate(AGENT)
        spacing = rate.seconds / rate.requests if rate and rate.requests else 0
        self.delay = max(0, self._rules.crawl_delay(AGENT) or 0, spacing)

    def refusal(self, url: str) -> SniffTestError | None:
        if self._failure and self._failure.status:
            return SniffTestError("site_error", f"The site's robots.txt could not be read. {self._failure}")
        if self._failure or self._rules.can_fetch(url, AGENT):
            return self._failure
        return SniffTestError("robots_disallowed", "The site's robots.txt disallows this page.")


def _is_absent(origin: str, error: PageError) -> bool:
    has_answered = bool(error.status) or error.code == "too_many_redirects" or origin_of(error.url) != origin
    return has_answered and tries_for(error) == 1
