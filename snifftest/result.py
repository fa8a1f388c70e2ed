"""The result that every interface gives, as plain JSON-ready dictionaries."""

from typing import Literal, TypedDict

Label = Literal["reliable", "unreliable", "satire"]
Verdict = Literal["reliable", "unreliable", "satire", "unsure", "unscored"]
Reason = Literal["too_short", "not_english", "not_article"]
Field = Literal["title", "text"]
SignName = Literal["loaded", "conspiracy", "alarm", "pressure", "miracle", "vague", "sourced"]
Caveat = Literal["too_long", "more_pages", "unsure_story"]
Declared = Literal["sponsored", "satire", "opinion", "factcheck"]
Standing = Literal["unreliable", "impostor", "satire", "state", "partisan", "mixed", "credible"]
Advice = Literal["warning", "satire", "caution", "credible", "none"]
Ground = Literal["outlet", "declared", "writing"]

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


class Sign(TypedDict):
    """A sentence that shows a sign. `words` are the deciding words, by offsets in the same field."""

    sign: SignName
    field: Field
    start: int
    end: int
    text: str
    words: list[list[int]]


class Listing(TypedDict):
    """What one list says of a site. `dispute` is where to object, or None for the reader's own lists."""

    name: str
    says: str
    date: str
    standing: Standing | None
    dispute: str | None


class Outlet(TypedDict):
    """`lists` begins with the entry that gave the standing, unless the address alone shows an impostor."""

    site: str
    standing: Standing | None
    imitates: str | None
    lists: list[Listing]


class Writing(TypedDict):
    """What the model makes of the words alone."""

    verdict: Verdict
    reason: Reason | None
    probabilities: Probabilities | None
    evidence: list[Evidence]
    model: str
    signs: list[Sign]
    caveats: list[Caveat]


class Result(Writing):
    """`ground` is the reading that the advice rests on, and None when the advice is "none"."""

    advice: Advice
    ground: Ground | None
    outlet: Outlet | None
    declared: list[Declared]
