"""How much each row counts: in fitting, in blending and in calibrating."""

import numpy as np
from numpy.typing import NDArray

from snifftest.result import LABELS
from snifftest_training.style.examples import NO_LABEL, Examples
from snifftest_training.style.solver import Floats
from snifftest_training.style.tuning import Tuning

UNDAMPED_ROWS = 6
ROWS_PER_SOURCE = 20


def damped(examples: Examples, rows: NDArray[np.bool_], tuning: Tuning) -> Floats:
    """Sums to 1 over the rows, and is 0 elsewhere."""
    sizes = np.bincount(examples.sources, rows)[examples.sources]
    return _shares(rows * np.maximum(sizes / UNDAMPED_ROWS, 1) ** -tuning.source_damping)


def label_weights(examples: Examples, tuning: Tuning) -> Floats:
    weights = damped(examples, examples.classes != NO_LABEL, tuning)
    weights[np.isin(examples.column("collection"), tuning.patchy_collections)] *= tuning.patchy_weight
    weights[examples.column("basis") == "article"] *= tuning.rated_story_weight
    weights[examples.folds < 0] *= tuning.unknown_outlet_weight
    return weights


def grade_shares(examples: Examples, tuning: Tuning) -> Floats:
    graded = ~np.isnan(examples.column("grade")) & ~examples.column("is_written")
    return damped(examples, graded & (examples.classes != LABELS.index("satire")), tuning)


def written_pairs(examples: Examples) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The suspect written examples, and their honest look-alikes."""
    written, grades = examples.column("is_written"), examples.column("grade")
    return written & (grades > 0.5), written & (grades <= 0.5)


def propaganda_pairs(examples: Examples, tuning: Tuning) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The propaganda, and the reliable rows on its subjects, which keep a subject from being the lesson."""
    reliable, texts = examples.classes == 0, examples.fitted.texts
    propaganda = np.isin(examples.column("collection"), tuning.propaganda_collections) & ~reliable
    if not propaganda.any():
        return propaganda, propaganda
    rarity = np.log(len(reliable) / (1 + np.bincount(texts.indices, minlength=texts.shape[1])))
    likeness = texts @ (rarity**2 * (texts.T @ (_shares(propaganda) - _shares(reliable))))
    return propaganda, reliable & (
        likeness >= np.quantile(likeness[reliable], 1 - tuning.propaganda_look_alikes)
    )


def scam_lesson(examples: Examples, label_shares: Floats, tuning: Tuning) -> tuple[Floats, Floats]:
    """Each row's target and share in fitting the scam score."""
    scams, look_alikes = written_pairs(examples)
    propaganda, same_subjects = propaganda_pairs(examples, tuning)
    of_suspect, of_alike, of_reliable = tuning.scam_shares
    groups = scams, propaganda, look_alikes, same_subjects, label_shares * (examples.classes == 0)
    totals = of_suspect, of_suspect, of_alike, of_alike, of_reliable
    return (scams | propaganda) * 1.0, np.dot(totals, [_shares(group) for group in groups])


def without_satire(examples: Examples, weights: Floats) -> Floats:
    """Satire would blur what tells unreliable from reliable, so it counts only if it is all there is."""
    return balanced(examples, weights, 0 if (examples.classes == LABELS.index("unreliable")).any() else 1)


def reader_weights(examples: Examples) -> Floats:
    """Of the rows that are validated. A reader meets many outlets, so none counts for many articles."""
    rows = (examples.classes != NO_LABEL) & (examples.folds >= 0)
    weights: Floats = (
        rows
        * ROWS_PER_SOURCE
        / np.maximum(np.bincount(examples.sources, rows), ROWS_PER_SOURCE)[examples.sources]
    )
    return weights


def balanced(examples: Examples, weights: Floats, satire_weight: float) -> Floats:
    totals = np.bincount(examples.classes, weights, minlength=NO_LABEL + 1)[examples.classes]
    return _shares(weights / (totals + 1e-12) * np.array([1, 1, satire_weight, 0])[examples.classes])


def _shares(weights: NDArray[np.bool_] | Floats) -> Floats:
    shares: Floats = weights / (weights.sum() or 1)
    return shares
