"""A run's links: each is fetched once, politely, and not again if the run is stopped and repeated."""

import sys
from collections.abc import Callable
from functools import partial
from time import monotonic

from tqdm import tqdm

from snifftest_cli.batch.journal import Journal, Outcome
from snifftest_cli.batch.manners import tries_for
from snifftest_cli.batch.polite import Crawler
from snifftest_server.fetch import Errand
from snifftest_server.page_error import PageError

REPORT_SECONDS = 10
# These may be mended before the next run, and cost no request for the page.
ASKED_AGAIN = ("blocked_address", "robots_disallowed", "tls_error")


class Links:
    def __init__(self, crawler: Crawler, journal: Journal) -> None:
        self.crawler = crawler
        self._journal = journal
        self._pending: set[str] = set()
        self._arrived = 0
        self._reported = monotonic()

    def request(self, key: str, url: str, start: Callable[[str], Errand[Outcome]]) -> None:
        if key not in self._pending and key not in self._journal:
            self._pending.add(key)
            self.crawler.submit(url, start, partial(self._keep, key))

    def has_arrived(self, key: str) -> bool:
        return key not in self._pending

    def outcome(self, key: str) -> Outcome:
        self.crawler.wait(partial(self.has_arrived, key))
        return self._journal.get(key)

    def _keep(self, key: str, outcome: Outcome) -> None:
        may_change = isinstance(outcome, PageError) and (
            tries_for(outcome) > 1 or outcome.code in ASKED_AGAIN
        )
        self._journal.put(key, outcome, lasts=not may_change)
        self._pending.remove(key)
        self._arrived += 1
        # Rows come out in order, so their count may stand still while most links arrive.
        if monotonic() - self._reported > REPORT_SECONDS:
            self._reported = monotonic()
            tqdm.write(
                f"Fetched {self._arrived:,} links, and {len(self._pending):,} are waiting.", sys.stderr
            )
