"""The result that every interface gives, as plain JSON-ready dictionaries."""

from typing import Literal, TypedDict

Label = Literal["reliable", "unreliable", "satire"]
Verdict = Literal["reliable", "unreliable", "satire", "unsure", "unscored"]
Reason = Literal["too_short", "not_english", "not_article"]
Field = Literal["title", "text"]

LABELS: tuple[Label, ...] = ("reliable", "unreliable", "satire")


class Probabilities(TypedDict):
    reliable: float
    unreliable: float
    satire: float


class Evidence(TypedDict):
    """Offsets count code points of the caller's text. A positive weight points away from reliable."""

    field: Field
    start: int
    end: int
    text: str
    weight: float


class Result(TypedDict):
    verdict: Verdict
    reason: Reason | None
    probabilities: Probabilities | None
    evidence: list[Evidence]
    model: str
