"""Figures for parts of a table, and how far they would move with other outlets."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from snifftest_training.corpus import Article
from snifftest_training.evaluation.figures import FLAGGED, Outcomes

RESAMPLES = 400
MIN_GROUP_ROWS = 20
MAX_KINDS = 30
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


def breakdowns(articles: Sequence[Article], outcomes: Outcomes) -> dict[str, dict[str, Any]]:
    groupings = {
        "lean": [article.lean for article in articles],
        "year": [_year(article.date) for article in articles],
        "length": [_length(article.text) for article in articles],
    }
    return {name: _by_group(groups, outcomes) for name, groups in groupings.items()}


def _by_group(groups: Sequence[str], outcomes: Outcomes) -> dict[str, Any]:
    column = np.array(groups)
    parts = {
        group: outcomes[column == group]
        for group, rows in sorted(Counter(groups).items())
        if group and rows >= MIN_GROUP_ROWS
    }
    return {
        group: {"rows": len(part.labels), **part.figures(), "counts": part.counts()}
        for group, part in parts.items()
    }


def kind_figures(articles: Sequence[Article], outcomes: Outcomes) -> dict[str, dict[str, Any]]:
    column = np.array([article.kind for article in articles])
    commonest = Counter(article.kind for article in articles if article.kind).most_common(MAX_KINDS)
    return {
        kind: {
            "rows": rows,
            "labels": sorted(set(outcomes.labels[column == kind].tolist())),
            "flagged": float(np.isin(outcomes.verdicts[column == kind], FLAGGED).mean()),
            "cleared": float(np.mean(outcomes.verdicts[column == kind] == "reliable")),
        }
        for kind, rows in sorted(commonest)
    }


def _year(date: str) -> str:
    found = re.search(r"\b(?:19|20)\d\d\b", date)
    return found[0] if found else ""


def _length(text: str) -> str:
    words = len(text.split())
    return next((name for limit, name in LENGTHS if words < limit), "over 999 words")
