"""From probabilities to a verdict. Its twin is extension/src/classifier/verdict.ts."""

from typing import TypedDict

from snifftest.result import Probabilities, Verdict


class Thresholds(TypedDict):
    """Bounds on suspicion, which is 1 - p(reliable). Between them the verdict is "unsure"."""

    reliable: float
    flagged: float


def decide(probabilities: Probabilities, thresholds: Thresholds) -> Verdict:
    suspicion = 1 - probabilities["reliable"]
    if suspicion <= thresholds["reliable"]:
        return "reliable"
    if suspicion >= thresholds["flagged"]:
        return "satire" if probabilities["satire"] > probabilities["unreliable"] else "unreliable"
    return "unsure"
