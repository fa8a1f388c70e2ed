"""Changes articles, and measures how the verdicts and scores respond."""

import math
import random
from collections.abc import Sequence
from typing import TypedDict

from snifftest import Classifier, Result
from snifftest.result import Evidence
from snifftest_training.corpus import Article
from snifftest_training.evaluation.edits import Edit
from snifftest_training.evaluation.figures import FLAGGED


class EditEffect(TypedDict):
    touched: int
    changed: float | None
    """The share of the touched articles whose verdict differs."""
    flipped: float | None
    """The share that go from cleared to flagged, or back."""


def edit_effect(
    classifier: Classifier, articles: Sequence[Article], results: Sequence[Result], edit: Edit
) -> EditEffect:
    chance = random.Random(0)
    pairs = []
    for article, result in zip(articles, results, strict=True):
        title, text = edit(article.title, article.text, chance)
        if (title, text) != (article.title, article.text):
            pairs.append({result["verdict"], classifier.classify(text, title, evidence=False)["verdict"]})
    if not pairs:
        return EditEffect(touched=0, changed=None, flipped=None)
    changed = sum(len(pair) > 1 for pair in pairs)
    flipped = sum("reliable" in pair and not pair.isdisjoint(FLAGGED) for pair in pairs)
    return EditEffect(touched=len(pairs), changed=changed / len(pairs), flipped=flipped / len(pairs))


def evidence_ratio(classifier: Classifier, articles: Sequence[Article]) -> float | None:
    """How far the log odds move when one side's evidence is deleted, over as much text deleted at random."""
    chance = random.Random(0)
    by_evidence = by_chance = 0.0
    for article in articles:
        result = classifier.classify(article.text, article.title)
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
