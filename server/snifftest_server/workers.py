"""Runs one function in worker processes that are killed at a deadline.

Each worker has a pipe of its own. The usual pools share one, so a worker that dies can take the rest with it.
"""

import multiprocessing
import signal
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from queue import SimpleQueue
from time import monotonic
from typing import Any

from snifftest.errors import SniffTestError
from snifftest_server import limits


class WorkerPool:
    """`function` is "module:name", so that only the workers pay for importing it. Thread-safe."""

    def __init__(self, function: str, count: int) -> None:
        self._workers = [_Worker(function) for _ in range(count)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        # A thread for each worker serves the callers in the order of their arrival, as a lock would not.
        self._feeders = ThreadPoolExecutor(count)

    def run(self, *arguments: object) -> Any:
        return self._feeders.submit(self._feed, arguments, monotonic()).result()

    def close(self) -> None:
        self._feeders.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def _feed(self, arguments: tuple[object, ...], queued_at: float) -> Any:
        if monotonic() - queued_at > limits.QUEUE_SECONDS:
            raise SniffTestError("busy", "Too many pages are waiting to be read. Try again shortly.")
        worker = self._idle.get()
        try:
            return worker.run(arguments)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, function: str) -> None:
        self._function = function
        self._start()

    def run(self, arguments: tuple[object, ...]) -> Any:
        if not self._process.is_alive():
            self._restart()
        try:
            outcome = self._exchange(arguments)
        except TimeoutError:
            self._restart()
            raise SniffTestError(
                "too_complex", f"The page took more than {limits.EXTRACT_SECONDS:g} seconds to read."
            ) from None
        except (EOFError, OSError):
            self._restart()
            raise SniffTestError("worker_died", "The process that was reading the page died.") from None
        if isinstance(outcome, SniffTestError):
            raise outcome
        return outcome

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # Forking a process that has threads is not safe.
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(self._function, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self._ready = False

    def _restart(self) -> None:
        self.stop()
        self._start()

    def _exchange(self, arguments: tuple[object, ...]) -> Any:
        self._ready = self._ready or self._pipe.recv()  # Starting up does not count towards the deadline.
        self._pipe.send(arguments)
        if not self._pipe.poll(limits.EXTRACT_SECONDS):
            raise TimeoutError
        return self._pipe.recv()


def _work(name: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent decides.
    warnings.simplefilter("ignore")  # What the libraries say of a page is of no use to its reader.
    function = resolve_name(name)
    with suppress(EOFError, OSError):  # The parent has gone.
        pipe.send(True)
        while True:
            arguments = pipe.recv()
            try:
                outcome = function(*arguments)
            except SniffTestError as error:
                outcome = error
            except Exception as error:
                # Its message may quote the page, which must stay out of the logs.
                outcome = SniffTestError(
                    "unreadable", f"The page could not be read ({type(error).__name__})."
                )
            pipe.send(outcome)
