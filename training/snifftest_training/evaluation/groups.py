"""Figures for parts of a table, and how far they would move with other outlets."""

import re
from collections.abc import Sequence

import numpy as np

from snifftest_training.corpus import Article
from snifftest_training.evaluation.figures import Figures, Outcomes

RESAMPLES = 400
MIN_GROUP_ROWS = 20
LENGTHS = ((200, "0 to 199 words"), (500, "200 to 499 words"), (1000, "500 to 999 words"))


def intervals(articles: Sequence[Article], outcomes: Outcomes) -> dict[str, tuple[float, float]]:
    """95% intervals. An outlet's articles are alike, so whole outlets are drawn."""
    rows_of: dict[str | int, list[int]] = {}
    for row, article in enumerate(articles):
        rows_of.setdefault(article.outlet or row, []).append(row)
    outlets = [np.array(rows) for rows in rows_of.values()]
    draws = np.random.default_rng(0).integers(len(outlets), size=(RESAMPLES, len(outlets)))
    samples = [outcomes[np.concatenate([outlets[outlet] for outlet in draw])].figures() for draw in draws]
    bounds = {}
    for name in samples[0]:
        if values := [value for sample in samples if (value := sample[name]) is not None]:
            low, high = np.quantile(values, [0.025, 0.975])
            bounds[name] = (float(low), float(high))
    return bounds


def breakdowns(articles: Sequence[Article], outcomes: Outcomes) -> dict[str, dict[str, Figures]]:
    groupings = {
        "lean": [article.lean for article in articles],
        "year": [_year(article.date) for article in articles],
        "length": [_length(article.text) for article in articles],
    }
    return {name: _by_group(groups, outcomes) for name, groups in groupings.items()}


def _by_group(groups: Sequence[str], outcomes: Outcomes) -> dict[str, Figures]:
    column = np.array(groups)
    return {
        group: {"rows": groups.count(group), **outcomes[column == group].figures()}
        for group in sorted(set(groups) - {""})
        if groups.count(group) >= MIN_GROUP_ROWS
    }


def _year(date: str) -> str:
    found = re.search(r"\b(?:19|20)\d\d\b", date)
    return found[0] if found else ""


def _length(text: str) -> str:
    words = len(text.split())
    return next((name for limit, name in LENGTHS if words < limit), "over 999 words")
