"""From the three readings to one piece of advice. Its twin is extension/src/outlets/advice.ts."""

from functools import cache

from snifftest import data
from snifftest.result import Advice, Declared, Ground, Standing, Verdict


@cache
def advise(
    verdict: Verdict, standing: Standing | None, declared: tuple[Declared, ...] = ()
) -> tuple[Advice, Ground | None]:
    """The first rule that fits. Give the verdict "unscored" where only the outlet is known."""
    for rule in data.load("advice"):
        if (
            standing in rule.get("standing", [standing])
            and verdict in rule.get("verdict", [verdict])
            and ("declared" not in rule or rule["declared"] in declared)
        ):
            return rule["advice"], rule["ground"]
    return "none", None
