"""Changes articles, and measures how the verdicts and scores respond."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

from snifftest import Classifier, Result
from snifftest.result import Evidence
from snifftest_training.corpus import Article
from snifftest_training.evaluation.edits import FORMS, Edit
from snifftest_training.evaluation.figures import FLAGGED, Outcomes


class EditEffect(TypedDict):
    touched: int
    changed: float | None
    """The share of the touched articles whose verdict differs."""
    flipped: float | None
    """The share that go from cleared to flagged, or back."""


def edit_effect(
    classifier: Classifier, articles: Sequence[Article], results: Sequence[Result], edit: Edit
) -> EditEffect:
    pairs = [
        {before["verdict"], after["verdict"]}
        for before, after in _before_and_after(classifier, articles, results, edit, evidence=False)
    ]
    if not pairs:
        return EditEffect(touched=0, changed=None, flipped=None)
    changed = sum(len(pair) > 1 for pair in pairs)
    flipped = sum("reliable" in pair and not pair.isdisjoint(FLAGGED) for pair in pairs)
    return EditEffect(touched=len(pairs), changed=changed / len(pairs), flipped=flipped / len(pairs))


def sign_changes(
    classifier: Classifier, articles: Sequence[Article], results: Sequence[Result], edit: Edit
) -> dict[str, int]:
    """How many touched articles show signs before or after, and how many of those show other signs."""
    pairs = [
        [sorted((sign["field"], sign["sign"]) for sign in result["signs"]) for result in pair]
        for pair in _before_and_after(classifier, articles, results, edit, evidence=True)
    ]
    return {"touched": sum(map(any, pairs)), "changed": sum(before != after for before, after in pairs)}


def _before_and_after(
    classifier: Classifier,
    articles: Sequence[Article],
    results: Sequence[Result],
    edit: Edit,
    *,
    evidence: bool,
) -> Iterator[tuple[Result, Result]]:
    chance = random.Random(0)
    before, edited = [], []
    for article, result in zip(articles, results, strict=True):
        title, text = edit(article.title, article.text, chance)
        if (title, text) != (article.title, article.text):
            before.append(result)
            edited.append({"title": title, "text": text})
    return zip(before, classifier.classify_many(edited, evidence=evidence), strict=True)


def form_figures(classifier: Classifier, articles: Sequence[Article]) -> dict[str, dict[str, Any]]:
    figures = {}
    for name, form in FORMS.items():
        retyped = ({"title": form(article.title), "text": form(article.text)} for article in articles)
        outcomes = Outcomes.of([*map(vars, articles)], classifier.classify_many(retyped))
        figures[name] = {"rows": len(articles), **outcomes.figures(), "counts": outcomes.counts()}
    return figures


def evidence_ratio(
    classifier: Classifier, articles: Sequence[Article], results: Sequence[Result]
) -> float | None:
    """How far the log odds move when one side's evidence is deleted, over as much text deleted at random."""
    chance = random.Random(0)
    by_evidence = by_chance = 0.0
    for article, result in zip(articles, results, strict=True):
        for sign in (1, -1):
            passages = [passage for passage in result["evidence"] if passage["weight"] * sign > 0]
            if not passages:
                continue
            title, text = _without_evidence(article, passages)
            shortened = _without_random_words(article.text, passages, chance)
            scores = [
                result,
                *classifier.classify_many(
                    [{"title": title, "text": text}, {**vars(article), "text": shortened}]
                ),
            ]
            if all(score["probabilities"] for score in scores):
                before, after_evidence, after_chance = map(_log_odds, scores)
                by_evidence += sign * (before - after_evidence)  # A move the wrong way counts against it.
                by_chance += abs(before - after_chance)
    return by_evidence / by_chance if by_chance else None


def _without_evidence(article: Article, passages: Sequence[Evidence]) -> tuple[str, str]:
    fields = {"title": article.title, "text": article.text}
    for passage in sorted(passages, key=lambda passage: -passage["start"]):
        source = fields[passage["field"]]
        fields[passage["field"]] = source[: passage["start"]] + source[passage["end"] :]
    return fields["title"], fields["text"]


def _without_random_words(text: str, passages: Sequence[Evidence], chance: random.Random) -> str:
    words = text.split()
    for passage in passages:
        count = len(passage["text"].split())
        start = chance.randint(0, max(0, len(words) - count))
        del words[start : start + count]
    return " ".join(words)


def _log_odds(result: Result) -> float:
    assert result["probabilities"]
    odds = result["probabilities"]
    return math.log((odds["unreliable"] + odds["satire"] + 1e-9) / (odds["reliable"] + 1e-9))
