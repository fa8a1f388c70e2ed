"""From the readings to one piece of advice."""

from snifftest.result import Advice, Verdict


def advise(verdict: Verdict) -> Advice:
    return "warning" if verdict == "unreliable" else "satire" if verdict == "satire" else "none"
