"""Gathers a site's articles into its row. Memory grows with the sites, and hardly with the articles."""

import math
from bisect import insort
from collections import Counter
from textwrap import shorten
from typing import Any, NamedTuple

from snifftest import Result, SniffTestError
from snifftest.outlets.address import is_platform
from snifftest.page import Page
from snifftest.result import Outlet
from snifftest_cli.batch.columns import listings
from snifftest_cli.findings import CALM_GROUPS, Sentence, groups, writing_key

FEWEST_ARTICLES = 3
STORIES_AT_EACH_END = 3
SENTENCES_OF_A_GROUP = 3
COMMONEST_SIGNS = 3
SUREST = 1e-4
# The spread of log odds within a site. A few articles that happen to agree must not look certain.
USUAL_SPREAD = 1.4
USUAL_SPREAD_WEIGHT = 2

COLUMNS: dict[str, type] = {
    "site": str,
    "articles": int,
    "suspicion": float,
    "suspicion_low": float,
    "suspicion_high": float,
    "flagged": float,
    "signs": str,
    "standing": str,
    "imitates": str,
    "lists": str,
    "most_suspect_title": str,
    "most_suspect_url": str,
    "least_suspect_title": str,
    "least_suspect_url": str,
    "unread": int,
    "note": str,
}


class Story(NamedTuple):
    suspicion: float
    title: str
    url: str | None
    verdict: str
    groups: dict[str, tuple[int, list[Sentence]]]
    """For each sign, how many sentences show it, and the first few."""


class Interval(NamedTuple):
    middle: float
    low: float
    high: float


class Site:
    def __init__(self, name: str, outlet: Outlet | None, *, is_claim: bool = False) -> None:
        self.name = name
        self.outlet = outlet
        self.stories: list[Story] = []
        """The most and the least suspect, the most first."""
        self.unread: Counter[str] = Counter()
        self.obstacle = ""
        """Why no stories were found at its address."""
        self._is_claim = is_claim
        self._log_odds: dict[int, float] = {}
        self._flagged = 0
        self._signs: Counter[str] = Counter()

    def add(self, article: Page | SniffTestError, outcome: Result | SniffTestError) -> None:
        if isinstance(outcome, SniffTestError):
            self.unread[outcome.code] += 1
        elif not outcome["probabilities"]:
            self.unread[str(outcome["reason"])] += 1
        # A story that was collected twice is no more evidence.
        elif (
            isinstance(article, Page)
            and (key := hash((article.url, article.title, article.text))) not in self._log_odds
        ):
            suspicion = 1 - outcome["probabilities"]["reliable"]
            self._log_odds[key] = _log_odds(suspicion)
            self._flagged += outcome["verdict"] in ("unreliable", "satire")
            self._signs.update(sorted({sign["sign"] for sign in outcome["signs"]}.difference(CALM_GROUPS)))
            insort(self.stories, _story(suspicion, article, outcome), key=lambda story: -story.suspicion)
            del self.stories[STORIES_AT_EACH_END:-STORIES_AT_EACH_END]

    @property
    def articles(self) -> int:
        return len(self._log_odds)

    @property
    def suspicion(self) -> Interval | None:
        """The mean log odds and its 95% interval, as probabilities."""
        if (count := self.articles) < FEWEST_ARTICLES:
            return None
        mean = math.fsum(self._log_odds.values()) / count
        squares = math.fsum((value - mean) ** 2 for value in self._log_odds.values())
        freedom = count - 1 + USUAL_SPREAD_WEIGHT
        variance = (squares + USUAL_SPREAD_WEIGHT * USUAL_SPREAD**2) / freedom
        student_t = 1.96 + 2.4 / freedom + 3 / freedom**2  # Within 0.03, without SciPy.
        reach = student_t * math.sqrt(variance / count)
        return Interval(*(round(1 / (1 + math.exp(-odds)), 4) for odds in (mean, mean - reach, mean + reach)))

    @property
    def flagged(self) -> float | None:
        return round(self._flagged / self.articles, 4) if self.articles else None

    @property
    def signs(self) -> dict[str, float]:
        """The commonest warning signs, each with the share of articles that show it."""
        return {sign: count / self.articles for sign, count in self._signs.most_common(COMMONEST_SIGNS)}

    @property
    def note(self) -> str:
        notes = [self.obstacle]
        if self.articles < FEWEST_ARTICLES:
            notes.append(f"Too few articles: {FEWEST_ARTICLES} are needed.")
        if self.unread:
            notes.append(
                f"Unread: {', '.join(f'{cause} {count:,}' for cause, count in self.unread.most_common())}."
            )
        if self._is_claim:
            notes.append("The site is what saved pages claim, so the lists were not asked.")
        if is_platform(self.name):
            notes.append("A platform: its articles may come from many publishers.")
        return " ".join(filter(None, notes))

    def record(self) -> dict[str, Any]:
        values: dict[str, Any] = dict.fromkeys(COLUMNS)
        values |= {"site": self.name, "articles": self.articles, "flagged": self.flagged}
        values |= {"unread": self.unread.total(), "note": self.note or None}
        values["signs"] = ", ".join(f"{sign} {share:.0%}" for sign, share in self.signs.items()) or None
        if interval := self.suspicion:
            values |= zip(("suspicion", "suspicion_low", "suspicion_high"), interval, strict=True)
        if self.outlet:
            values |= {"standing": self.outlet["standing"], "imitates": self.outlet["imitates"]}
            values["lists"] = listings(self.outlet)
        for end, story in zip(("most", "least"), self.stories[:1] + self.stories[-1:], strict=False):
            values |= {f"{end}_suspect_title": story.title, f"{end}_suspect_url": story.url}
        return values


def as_score(suspicion: float) -> str:
    return f"{min(max(suspicion, 0.01), 0.99):.2f}"  # Nothing is certain.


def _log_odds(suspicion: float) -> float:
    share = min(max(suspicion, SUREST), 1 - SUREST)
    return math.log(share / (1 - share))


def _story(suspicion: float, page: Page, result: Result) -> Story:
    title = shorten((page.title.strip() or page.text)[:400], 200, placeholder="…")
    found = {
        name: (len(sentences), sentences[:SENTENCES_OF_A_GROUP]) for name, sentences in groups(result).items()
    }
    return Story(suspicion, title, page.url, writing_key(result), found)
