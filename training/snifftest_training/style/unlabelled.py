"""Learns from outlets that have no rating, by giving each article its outlet's average score.

An average over many stories is a far surer label than one story's score, and holding the stories to it
teaches the model that their different subjects do not matter.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from snifftest.errors import SniffTestError
from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest_tables import ARTICLE_ROLES, read_table
from snifftest_training.style.examples import Examples, Guessed
from snifftest_training.style.furniture import separate_furniture
from snifftest_training.style.matrices import count_uses, root_shares
from snifftest_training.style.scores import Weights, log_probabilities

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
    scanner, headlines = featuriser.scanner, (row.get("title", "") for row in rows)
    titles = root_shares(count_uses(scanner.titles, featuriser.title_table, headlines))
    texts = root_shares(count_uses(scanner.texts, featuriser.text_table, stories))

    scores = teacher.scores(titles, texts)
    _, outlet, sizes = np.unique(outlets, return_inverse=True, return_counts=True)
    totals = np.stack([np.bincount(outlet, column) for column in scores.T], axis=1)
    blended = (totals[outlet] + OWN_SCORE_ROWS * scores) / (sizes[outlet, None] + OWN_SCORE_ROWS)
    return Guessed(titles, texts, np.exp(log_probabilities(blended)), sizes[outlet])
