"""Learns from outlets that have no rating, by giving each article its outlet's average score.

An average over many stories is a far surer label than one story's score, and holding the stories to it
teaches the model that their different subjects do not matter.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.special import softmax

from snifftest.errors import SniffTestError
from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest.tables import ARTICLE_ROLES, read_table
from snifftest_training.style.examples import Examples, Guessed, feature_matrix
from snifftest_training.style.furniture import separate_furniture
from snifftest_training.style.solver import Weights

OWN_SCORE_ROWS = 2
"""A story's own score counts as much as this many of its outlet's stories."""


def read_unlabelled(path: Path) -> list[Mapping[str, str]]:
    roles = {"title": ARTICLE_ROLES["title"], "text": ARTICLE_ROLES["text"], "outlet": ("outlet",)}
    rows: list[Mapping[str, str]] = []
    for row in read_table(path, roles=roles, needs=("text",)):
        if row.error:
            raise row.error
        if row.fields.get("outlet") and row.fields.get("text"):
            rows.append(row.fields)
    if not rows:
        raise SniffTestError("bad_data", f"{path.name}: no row has both text and an `outlet`.")
    return rows


def guess_by_outlet(rows: Sequence[Mapping[str, str]], examples: Examples, teacher: Weights) -> Guessed:
    outlets = [row["outlet"] for row in rows]
    stories, _ = separate_furniture([row["text"] for row in rows], outlets)
    featuriser = StyleFeaturiser(examples.vocabulary)
    inputs = [
        featuriser.encode(row.get("title", ""), story) for row, story in zip(rows, stories, strict=True)
    ]
    titles = feature_matrix(
        [(each["title"], each["title_uses"]) for each in inputs], len(featuriser.title_table)
    )
    texts = feature_matrix([(each["text"], each["text_uses"]) for each in inputs], len(featuriser.text_table))

    scores = teacher.scores(titles, texts)
    _, outlet, sizes = np.unique(outlets, return_inverse=True, return_counts=True)
    totals = np.stack([np.bincount(outlet, column) for column in scores.T], axis=1)
    blended = (totals[outlet] + OWN_SCORE_ROWS * scores) / (sizes[outlet, None] + OWN_SCORE_ROWS)
    return Guessed(titles, texts, softmax(np.pad(blended, ((0, 0), (1, 0))), axis=1), sizes[outlet])
