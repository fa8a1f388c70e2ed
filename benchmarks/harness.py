"""What every benchmark shares: where the data is, how to time, and what a result looks like."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

ROOT = Path(__file__).parent.parent
SHARED = Path(os.environ.get("SNIFFTEST_SHARED", ROOT.parent / "shared"))
CACHE = ROOT / "build" / "benchmarks"


@dataclass(frozen=True)
class Comparison:
    """One row of the table. `ours` and `peer` are costs in `unit`, so a larger ratio is better for us."""

    what: str
    unit: str
    ours: float
    peer: float
    required_ratio: float | None = None

    @property
    def ratio(self) -> float:
        return self.peer / self.ours


def median_seconds(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """Times the jobs in turn, round after round, so that a busy moment costs each of them alike."""
    timings: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, seconds in zip(jobs, timings, strict=True):
            start = perf_counter()
            job()
            seconds.append(perf_counter() - start)
    return [median(seconds) for seconds in timings]
