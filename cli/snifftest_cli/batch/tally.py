"""Shows progress, and counts what came of the rows."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar, get_args

from snifftest import SniffTestError
from snifftest.result import Verdict
from snifftest_cli.batch.scoring import Outcome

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


class Tally:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()

    def count(self, outcome: Outcome) -> None:
        if isinstance(outcome, SniffTestError):
            self.errors[outcome.code] += 1
            return
        self.verdicts[outcome["verdict"]] += 1
        if outcome["reason"]:
            self.reasons[outcome["reason"]] += 1

    @property
    def total(self) -> int:
        return self.verdicts.total() + self.errors.total()

    def __str__(self) -> str:
        counts = {verdict: self.verdicts[verdict] for verdict in get_args(Verdict)}
        counts["errors"] = self.errors.total()
        causes = {"unscored": self.reasons, "errors": self.errors}
        lines = []
        for name, count in counts.items():
            detail = ", ".join(f"{cause} {n:,}" for cause, n in causes.get(name, Counter()).most_common())
            lines.append(f"  {name:<11}{count:>9,}  {detail}".rstrip())
        return "\n".join(lines)
