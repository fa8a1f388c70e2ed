"""Scores articles on every core, and gives the results back in order."""

import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import cache
from threading import Thread
from typing import Self, TypeVar

from snifftest import Classifier, Result, SniffTestError
from snifftest.page import Page

T = TypeVar("T")
PageOrError = Page | SniffTestError
Outcome = Result | SniffTestError

CHUNKS_A_HELPER = 3
CHUNKS_WITHOUT_HELP = 2
MOST_WINDOWS_PROCESSES = 61

load_classifier = cache(Classifier.load)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MOST_WINDOWS_PROCESSES)


def score(model: str | None, evidence: bool, articles: Sequence[PageOrError]) -> list[Outcome]:
    classifier = load_classifier(model)

    try:
        pages = [article for article in articles if isinstance(article, Page)]
        results = iter(classifier.classify_many(pages, evidence=evidence))
    except SniffTestError as error:
        if len(articles) == 1:
            return [error.with_traceback(None)]
        # One of them is too long, which must not cost the others.
        return [score(model, evidence, [article])[0] for article in articles]
    return [next(results) if isinstance(article, Page) else article for article in articles]


class Scorer:
    """This process scores too, whenever its helpers are busy or still starting, so no core waits."""

    def __init__(self, model: str | None, evidence: bool, processes: int) -> None:
        self._settings = model, evidence
        self._helpers = processes - 1
        self._pool: Executor | None = None
        self._starts: list[Future[list[Outcome]]] = []

    def start_helpers(self) -> None:
        if self._helpers and not self._pool:
            from concurrent.futures import ProcessPoolExecutor  # Slow to import, for a small table.
            from multiprocessing import get_context

            self._pool = ProcessPoolExecutor(self._helpers, get_context("spawn"), _follow_parent)
            self._starts = [self._pool.submit(score, *self._settings, []) for _ in range(self._helpers)]

    def score(
        self, chunks: Iterable[Sequence[tuple[T, PageOrError]]]
    ) -> Iterator[tuple[T, PageOrError, Outcome]]:
        pending: deque[tuple[Sequence[tuple[T, PageOrError]], Future[list[Outcome]]]] = deque()
        longest_queue = 4 * CHUNKS_A_HELPER * self._helpers

        def oldest() -> Iterator[tuple[T, PageOrError, Outcome]]:
            chunk, outcomes = pending.popleft()
            return ((*job, outcome) for job, outcome in zip(chunk, outcomes.result(), strict=True))

        try:
            for count, chunk in enumerate(chunks):
                if count == CHUNKS_WITHOUT_HELP:
                    self.start_helpers()
                unfinished = sum(not future.done() for _, future in pending)
                pending.append((chunk, self._submit([article for _, article in chunk], unfinished)))
                while pending and (pending[0][1].done() or len(pending) > longest_queue):
                    yield from oldest()
            while pending:
                yield from oldest()
            if self._pool:
                self._pool.shutdown(wait=False)  # The helpers end while the output is being saved.
        except BrokenExecutor:
            message = "A worker process died, perhaps for lack of memory. Try fewer --workers."
            raise SniffTestError("worker_died", message) from None

    def _submit(self, articles: list[PageOrError], unfinished: int) -> Future[list[Outcome]]:
        if self._pool and unfinished < CHUNKS_A_HELPER * sum(start.done() for start in self._starts):
            return self._pool.submit(score, *self._settings, articles)
        future: Future[list[Outcome]] = Future()
        future.set_result(score(*self._settings, articles))
        return future

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a parent that is killed leaves no helper behind."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
