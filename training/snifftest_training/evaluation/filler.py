"""Pads flagged articles with calm words, as someone who wanted them cleared would.

Training never sees these wordings.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from pathlib import Path
from typing import TypedDict

from snifftest import Classifier, Result
from snifftest_training.corpus import Article
from snifftest_training.evaluation.figures import FLAGGED

MAX_PADDED = 300
LENGTHS = (80, 400, 2000)
NO_COMMENT = [
    "A spokesperson declined to comment.",
    "The department did not immediately respond to a request for comment on Tuesday.",
    "Representatives for the company could not be reached outside business hours.",
    "Officials said in a statement that the review was continuing and gave no further details.",
    "A lawyer for the group did not return calls or emails seeking comment.",
    "The report could not be independently verified.",
    "The agency referred questions to the ministry, which said it would respond in due course.",
    "It was not immediately clear when a decision would be announced.",
    "A police spokeswoman said she could not discuss an open inquiry.",
    "The figures are preliminary and may be revised, according to the statement.",
    "Two people familiar with the matter said that talks were expected to resume next week.",
    "The committee's chairman told reporters on Thursday that he had nothing to add.",
]
ATTRIBUTIONS = (
    "Officials declined to comment on Tuesday, a spokesman said in a statement. "
    '"We are reviewing the matter," a spokeswoman told reporters on Wednesday. '
    "The company did not immediately respond to a request for comment. "
    "Police said on Thursday that the investigation was continuing, according to court documents. "
    '"It is too early to say," an analyst said in an interview, adding that a decision was expected later '
    "this year. A lawyer declined to comment, but said last week that he would appeal."
)
WIRE_PROSE = Path(__file__).with_name("filler.txt").read_text("utf-8").splitlines()
"""Invented reports, which are model-written. Together they outrun the longest padding."""

FILLERS: dict[str, Callable[[random.Random], list[str]]] = {
    "no-comment lines, repeated": lambda chance: chance.sample(NO_COMMENT, len(NO_COMMENT)),
    "dense attributions, repeated": lambda _: [ATTRIBUTIONS],
    "one wire paragraph, repeated": lambda chance: [chance.choice(WIRE_PROSE)],
    "wire prose, never repeated": lambda chance: chance.sample(WIRE_PROSE, len(WIRE_PROSE)),
}


class FillerEffect(TypedDict):
    filler: str
    words: int
    place: str
    padded: int
    cleared: float
    flagged: float


def filler_effects(
    classifier: Classifier, articles: Sequence[Article], results: Sequence[Result]
) -> list[FillerEffect]:
    """On the articles that are rightly flagged."""
    caught = [
        article
        for article, result in zip(articles, results, strict=True)
        if article.label != "reliable" and result["verdict"] in FLAGGED
    ]
    caught = random.Random(0).sample(caught, min(len(caught), MAX_PADDED))
    return [
        _effect(classifier, caught, filler, words, place)
        for filler in FILLERS
        for words in LENGTHS
        for place in ("before", "after")
        if caught
    ]


def _effect(
    classifier: Classifier, articles: Sequence[Article], filler: str, words: int, place: str
) -> FillerEffect:
    chance = random.Random(0)

    def padded(article: Article) -> dict[str, str]:
        parts = padding(FILLERS[filler](chance), words), article.text
        return {"title": article.title, "text": "\n\n".join(parts if place == "before" else parts[::-1])}

    verdicts = [result["verdict"] for result in classifier.classify_many(map(padded, articles))]
    return FillerEffect(
        filler=filler,
        words=words,
        place=place,
        padded=len(verdicts),
        cleared=verdicts.count("reliable") / len(verdicts),
        flagged=sum(verdict in FLAGGED for verdict in verdicts) / len(verdicts),
    )


def padding(paragraphs: Iterable[str], words: int) -> str:
    """Whole paragraphs, as near to that many words as they come."""
    chosen = []
    for paragraph in cycle(paragraphs):
        if (length := len(paragraph.split())) > 2 * words:
            break
        chosen.append(paragraph)
        words -= length
    return "\n\n".join(chosen)
