"""Counts what came of the rows."""

from collections import Counter
from typing import get_args

from snifftest import SniffTestError
from snifftest.result import Verdict
from snifftest_cli.batch.scoring import Outcome


class Summary:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self._first_messages: dict[str, str] = {}

    def count(self, outcome: Outcome) -> None:
        if isinstance(outcome, SniffTestError):
            self.errors[outcome.code] += 1
            self._first_messages.setdefault(outcome.code, outcome.message)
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
        lines += [f"The first {code}: {message}" for code, message in self._first_messages.items()]
        return "\n".join(lines)
