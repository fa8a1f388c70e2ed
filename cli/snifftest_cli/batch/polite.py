"""Runs many errands at once as a good citizen: by each site's robots.txt, at its pace, and not for ever."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property, partial
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter
from pathlib import Path
from threading import Condition, RLock, Thread
from time import monotonic
from typing import Any, TypeVar

from cachetools import TTLCache
from protego import Protego
from requests import Response

from snifftest import SniffTestError
from snifftest_cli.batch.manners import Robots, asks_for_a_pause, read_robots, tries_for
from snifftest_server import limits
from snifftest_server.fetch import Chain, Errand, Origin, save
from snifftest_server.fetch.guard import check_url, host_of, origin_of
from snifftest_server.page_error import PageError

T = TypeVar("T")

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 300
LOST_IN_A_ROW = 10
ROBOTS_KEPT = 10_000
ROBOTS_SECONDS = 24 * 3600


@dataclass
class _Job:
    url: str
    start: Callable[[str], Errand[Any]]
    done: Callable[[Any], None]
    obeys_robots: bool = True
    failures: int = 0

    @cached_property
    def errand(self) -> Errand[Any]:  # Made late, since a million may be waiting.
        return self.start(self.url)


@dataclass
class _Host:
    waiting: deque[_Job] = field(default_factory=deque)
    lanes: int = 0
    not_before: float = 0
    crawl_delay: float = 0
    lost_in_a_row: int = 0
    last_good_url: str | None = None
    given_up: SniffTestError | None = None


class Crawler:
    """Each host has a few lanes that work through its requests, a redirect's too. A lane that waits holds no
    thread, so no site holds up another, and the order of the links does not matter."""

    def __init__(self, allowed_hosts: Collection[str], connections: int, lanes: int, delay: float) -> None:
        self._allowed_hosts = allowed_hosts
        self._lanes = lanes
        self._delay = delay
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._robots: TTLCache[str, Robots] = TTLCache(ROBOTS_KEPT, ROBOTS_SECONDS)
        self._awaiting_robots: dict[str, deque[_Job]] = {}
        # When each lane goes on, and any job that it is to try again.
        self._turns: list[tuple[float, int, _Host, _Job | None]] = []
        self._order = count()
        self._closed = False
        self._fault: Exception | None = None
        self._lock = RLock()
        self._turn_added, self._turn_ended = Condition(self._lock), Condition(self._lock)
        for _ in range(connections):
            Thread(target=self._work, daemon=True).start()  # A daemon does not hold up Ctrl-C.

    def submit(
        self, url: str, start: Callable[[str], Errand[T]], done: Callable[[T | PageError], None]
    ) -> None:
        """`done` is called in any thread, but for one errand at a time."""
        with self._lock:
            self._admit(_Job(url, start, done))

    def download(self, url: str, destination: Path, largest: int = limits.DOWNLOAD_BYTES) -> Origin:
        """Waits for the file, or raises PageError."""
        outcomes: list[Origin | PageError] = []
        self.submit(
            url, self._chain(partial(save, destination, largest), limits.DOWNLOAD_SECONDS), outcomes.append
        )
        self.wait(lambda: bool(outcomes))
        if isinstance(outcomes[0], PageError):
            raise outcomes[0]
        return outcomes[0]

    def wait(self, until: Callable[[], bool]) -> None:
        with self._lock:
            # In short spells, since Windows notices Ctrl-C only between them.
            while not self._turn_ended.wait_for(lambda: self._fault or until(), 0.5):
                pass
            if self._fault:
                raise self._fault

    def sitemaps(self, url: str) -> list[str]:
        """Those that the robots.txt of a site just visited names."""
        with self._lock:
            robots = self._robots.get(origin_of(url))
        return robots.sitemaps if robots else []

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._turn_added.notify_all()

    def _chain(
        self, read: Callable[[Response], T], seconds: float | None = None
    ) -> Callable[[str], Chain[T]]:
        return lambda url: Chain(url, self._allowed_hosts, read, seconds)

    def _admit(self, job: _Job, *, first: bool = False) -> None:
        try:
            check_url(job.url)
        except SniffTestError as error:
            return self._fail(job, error)
        origin, host = origin_of(job.url), self._hosts[host_of(job.url)]
        if host.given_up:
            return self._fail(job, host.given_up)
        if job.obeys_robots:
            if (robots := self._robots.get(origin)) is None:
                return self._await_robots(origin, job)
            if refusal := robots.refusal(job.url):
                return self._fail(job, refusal)
        (host.waiting.appendleft if first else host.waiting.append)(job)
        if host.lanes < self._lanes:
            host.lanes += 1
            self._add_turn(monotonic(), host)
        return None

    def _advance(self, job: _Job, outcome: object) -> None:
        if outcome is None:
            job.url, job.failures = job.errand.url, 0
            self._admit(job, first=True)
        else:
            job.done(outcome)

    def _fail(self, job: _Job, error: SniffTestError) -> None:
        try:
            outcome = job.errand.settle(PageError.at(job.errand.url, error))
        except PageError as last:
            outcome = PageError.at(last.url, last)
        self._advance(job, outcome)

    def _await_robots(self, origin: str, job: _Job) -> None:
        jobs = self._awaiting_robots.setdefault(origin, deque())
        jobs.append(job)
        if len(jobs) == 1:
            start, done = self._chain(read_robots), partial(self._keep_robots, origin)
            self._admit(_Job(f"{origin}/robots.txt", start, done, obeys_robots=False), first=True)

    def _keep_robots(self, origin: str, answer: Protego | PageError) -> None:
        robots = self._robots[origin] = Robots(origin, answer)
        host = self._hosts[host_of(origin)]
        host.crawl_delay = max(host.crawl_delay, robots.delay)
        self._pause(host, robots.delay)
        jobs = self._awaiting_robots.pop(origin)
        while jobs:  # So that each that fails is let go at once.
            self._admit(jobs.popleft())

    def _work(self) -> None:
        try:
            while turn := self._next_turn():
                self._take_turn(*turn)
        except Exception as fault:
            with self._lock:
                self._fault = fault

    def _add_turn(self, when: float, host: _Host, job: _Job | None = None) -> None:
        heappush(self._turns, (when, next(self._order), host, job))
        self._turn_added.notify()

    def _next_turn(self) -> tuple[_Host, _Job] | None:
        with self._lock:
            while not self._closed:
                now = monotonic()
                if not self._turns or self._turns[0][0] > now:
                    self._turn_added.wait(self._turns[0][0] - now if self._turns else None)
                    continue
                _, _, host, job = heappop(self._turns)
                self._turn_added.notify()  # Another thread takes over the wait for the next.
                if job and host.given_up:
                    self._admit(job)  # To be turned away.
                if host.given_up or not (job or host.waiting):
                    host.lanes -= 1
                elif host.not_before > now:
                    self._add_turn(host.not_before, host, job)
                else:
                    host.not_before = now + host.crawl_delay
                    return host, job or host.waiting.popleft()
        return None

    def _take_turn(self, host: _Host, job: _Job) -> None:
        rested = monotonic() + self._delay
        try:
            outcome = job.errand.step()
        except PageError as error:
            outcome = error
        with self._lock:
            if self._closed:
                return
            if not isinstance(outcome, PageError):
                host.lost_in_a_row = 0
                if outcome is not None and job.obeys_robots:
                    host.last_good_url = job.url
                self._advance(job, outcome)
            elif (pause := self._pause_after(outcome, host, job)) is not None:
                self._add_turn(max(rested, monotonic() + pause), host, job)
                return
            else:
                self._lose(outcome, host, job)
            self._add_turn(rested, host)
            self._turn_ended.notify_all()

    def _pause_after(self, error: PageError, host: _Host, job: _Job) -> float | None:
        """None if the job is not to be tried again."""
        pause = FIRST_PAUSE * 2**job.failures if error.retry_after is None else error.retry_after
        job.failures += 1
        if asks_for_a_pause(error):
            self._pause(host, pause)
        return pause if job.failures < tries_for(error) and not host.given_up else None

    def _pause(self, host: _Host, seconds: float) -> None:
        if seconds <= LONGEST_PAUSE:
            host.not_before = max(host.not_before, monotonic() + seconds)
        else:
            message = f"The site asks for a pause of {seconds / 60:,.0f} minutes or more. Try it again later."
            self._give_up(host, SniffTestError("site_error", message))

    def _lose(self, error: PageError, host: _Host, job: _Job) -> None:
        self._fail(job, host.given_up or error)
        if tries_for(error) == 1:
            host.lost_in_a_row = 0
            return
        host.lost_in_a_row += 1
        # Neighbouring links often fail together, and must not condemn the rest of their site.
        host.waiting.rotate(len(host.waiting) * 3 // 8)
        if host.lost_in_a_row % LOST_IN_A_ROW == 0 and host.waiting:
            self._give_up_unless_alive(host, error)

    def _give_up_unless_alive(self, host: _Host, error: PageError) -> None:
        """It is alive if it still gives a page that it gave before."""

        def decide(answer: int | PageError) -> None:
            if isinstance(answer, PageError) and tries_for(answer) > 1:
                message = f"The site was given up after {LOST_IN_A_ROW} links in a row had failed. {error}"
                self._give_up(host, SniffTestError(error.code, message))

        if host.last_good_url:
            start = self._chain(attrgetter("status_code"))
            self._admit(_Job(host.last_good_url, start, decide), first=True)
        else:
            decide(error)

    def _give_up(self, host: _Host, error: SniffTestError) -> None:
        host.given_up = error
        while host.waiting:
            self._admit(host.waiting.popleft())
