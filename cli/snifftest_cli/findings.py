"""Chooses what to say of a result, in the popup's own words. Its twin is view/snifftest_view/findings.js."""

from collections import defaultdict
from typing import NamedTuple

from snifftest import Result, data
from snifftest.result import Advice, Outlet

WORDING = data.load("wording")
CALM_GROUPS = ("sourced", "toward")


class Message(NamedTuple):
    title: str
    message: str


class Sentence(NamedTuple):
    """`words` are the deciding words, by offsets in `text`."""

    text: str
    words: list[tuple[int, int]]


def lead(result: Result) -> Message:
    """The sentence that gives the advice and its ground, or else why there is none."""
    if result["ground"] == "outlet" and result["outlet"]:
        return outlet_lead(result["advice"], result["outlet"])
    key = "declared" if result["ground"] == "declared" else f"writing:{writing_key(result)}"
    words = WORDING["advice"][result["advice"]].get(key)
    return Message(**words) if words else why_unscored(result)


def outlet_lead(advice: Advice, outlet: Outlet) -> Message:
    words = WORDING["advice"][advice][f"outlet:{'imitates' if outlet['imitates'] else outlet['standing']}"]
    values = {**outlet, "source": outlet["lists"][0]["name"] if outlet["lists"] else ""}
    return Message(words["title"].format_map(values), words["message"].format_map(values))


def why_unscored(result: Result) -> Message:
    return Message(WORDING["reasons"][result["reason"]], WORDING["nextSteps"][result["reason"]])


def writing_key(result: Result) -> str:
    """The verdict, unless it would deny the warning signs that are listed under it."""
    return (
        "signs" if result["verdict"] in ("reliable", "unsure") and _has_warning(result) else result["verdict"]
    )


def groups(result: Result) -> dict[str, list[Sentence]]:
    """The signs by name: warnings first, and the commonest first.

    Evidence stands in where they leave a verdict unexplained.
    """
    found: dict[str, list[Sentence]] = defaultdict(list)
    for sign in result["signs"]:
        words = [(start - sign["start"], end - sign["start"]) for start, end in sign["words"]]
        found[sign["sign"]].append(Sentence(sign["text"], words))
    needs_away = result["verdict"] != "reliable" and not _has_warning(result)
    for item in sorted(result["evidence"], key=lambda item: -abs(item["weight"])):
        if needs_away if item["weight"] > 0 else not result["signs"]:
            found["away" if item["weight"] > 0 else "toward"].append(Sentence(item["text"], []))
    return dict(sorted(found.items(), key=lambda group: (group[0] in CALM_GROUPS, -len(group[1]))))


def _has_warning(result: Result) -> bool:
    return any(sign["sign"] not in CALM_GROUPS for sign in result["signs"])
