"""Runs one function in worker processes that are killed at a deadline.

Each worker has pipes of its own. The usual pools share theirs, so one death can take the rest with it.
"""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Timer
from time import monotonic
from typing import IO, Any, cast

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
        # -P, or a file in the user's folder could stand in for a module.
        self._command = [sys.executable, "-P", "-m", "snifftest_server.worker", function]
        self._start()

    def run(self, arguments: tuple[object, ...]) -> Any:
        if self._process.poll() is not None:
            self._restart()
        start = monotonic()
        try:
            outcome = self._exchange(arguments)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._restart()
            if monotonic() - start < limits.EXTRACT_SECONDS:
                raise SniffTestError("worker_died", "The process that was reading the page died.") from None
            raise SniffTestError(
                "too_complex", f"The page took more than {limits.EXTRACT_SECONDS:g} seconds to read."
            ) from None
        if isinstance(outcome, SniffTestError):
            raise outcome
        return outcome

    def stop(self) -> None:
        with suppress(OSError), self._process:  # Leaving closes the pipes, which may be broken.
            self._process.kill()
        self._process.wait()

    def _start(self) -> None:
        # In a session of its own, a signal meant for the server does not cut its last requests short.
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._is_ready = False

    def _restart(self) -> None:
        self.stop()
        self._start()

    def _exchange(self, arguments: tuple[object, ...]) -> Any:
        jobs, answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._is_ready = self._is_ready or pickle.load(answers)  # Starting up is outside the deadline.
        deadline = Timer(limits.EXTRACT_SECONDS, self._process.kill)
        deadline.start()
        try:
            pickle.dump(arguments, jobs)
            jobs.flush()
            return pickle.load(answers)
        finally:
            deadline.cancel()
