"""Shows progress, once a run has lasted long enough to need it."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 0.5


def with_progress(items: Iterable[T]) -> Iterator[T]:
    remaining = iter(items)
    show_at = monotonic() + QUIET_SECONDS
    for count, item in enumerate(remaining, 1):
        yield item
        if monotonic() > show_at:
            from tqdm import tqdm  # Importing it takes as long as scoring a small table.

            interval = 0.2 if sys.stderr.isatty() else 10  # A log keeps every update.
            yield from tqdm(remaining, initial=count, unit=" rows", mininterval=interval, miniters=1)
            return
