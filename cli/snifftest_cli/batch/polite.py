"""Reads many links at once without crowding any one site."""

from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Lock
from time import monotonic
from typing import Generic, TypeVar
from urllib.parse import urlsplit

T = TypeVar("T")

CONNECTIONS = 16


class PoliteQueue(Generic[T]):
    """Each host has a few lanes that work through its links. A link that waits holds no thread, so a long
    run of links to one slow site does not hold up the others."""

    def __init__(self, read: Callable[[str], T], lanes: int, delay: float) -> None:
        from multiprocessing.pool import ThreadPool  # Unlike an executor, it does not hold up Ctrl-C.

        self._read = read
        self._lanes = lanes
        self._delay = delay
        self._waiting: dict[str, deque[tuple[str, Future[T]]]] = {}
        self._open_lanes: Counter[str] = Counter()
        self._lock = Lock()
        self._closed = Event()
        self._threads = ThreadPool(CONNECTIONS)

    def submit(self, url: str) -> Future[T]:
        host = host_of(url)
        future: Future[T] = Future()
        with self._lock:
            self._waiting.setdefault(host, deque()).append((url, future))
            if self._open_lanes[host] < self._lanes:
                self._open_lanes[host] += 1
                self._threads.apply_async(self._run_lane, (host,))
        return future

    def close(self) -> None:
        self._closed.set()
        self._threads.terminate()

    def _run_lane(self, host: str) -> None:
        while not self._closed.is_set() and (job := self._next(host)):
            url, future = job
            started = monotonic()
            try:
                future.set_result(self._read(url))
            except Exception as error:
                future.set_exception(error)
            if host:
                self._closed.wait(started + self._delay - monotonic())

    def _next(self, host: str) -> tuple[str, Future[T]] | None:
        with self._lock:
            if self._waiting[host]:
                return self._waiting[host].popleft()
            self._open_lanes[host] -= 1
            if not self._open_lanes[host]:
                del self._open_lanes[host], self._waiting[host]
            return None


def host_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.").rstrip(".")
    except ValueError:
        return ""
