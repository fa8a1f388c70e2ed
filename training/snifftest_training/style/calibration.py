"""Turns out-of-fold readings into one score, honest probabilities, a floor and thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from snifftest.verdict import Thresholds
from snifftest_training.style.examples import Examples
from snifftest_training.style.network import SIGNS, WARNING_SIGNS
from snifftest_training.style.solver import Floats, cross_entropy
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import balanced, grade_shares, reader_weights
from snifftest_training.thresholds import choose_thresholds

Bound = tuple[float | None, float | None]

NEVER = -200.0
"""The score of what the data lacks. In single precision its odds are exactly 0."""
RAISES: Bound = (0, None)
# A warning sign can only raise suspicion, and a debunk only lower it. Anyone can name a source.
SIGN_BOUNDS: dict[str, Bound] = dict.fromkeys(WARNING_SIGNS, RAISES) | {
    "sourced": (0, 0),
    "debunk": (None, 0),
}
FLOOR_MARGIN = 0.05
FLOOR_ROUNDS = 5


@dataclass(frozen=True)
class Calibration:
    kernel: Floats
    """For the title, the text and each clue: its weight in the whole article's score, and in the floor."""
    bias: Floats
    thresholds: Thresholds
    suspicion: Floats


def regress(readings: Floats, targets: Floats, shares: Floats, bounds: Sequence[Bound] = ()) -> Floats:
    """Logistic regression: a slope for each column, and then the offset."""
    used = shares > 0
    columns = np.column_stack([readings[used], np.ones(used.sum())])
    pull = 1 / used.sum()  # It matters only when a small set is perfectly separable.

    def loss(slopes: Floats) -> tuple[float, Floats]:
        fit, errors = cross_entropy(columns @ slopes, targets[used], shares[used] / shares.sum())
        return fit + pull * float(slopes[:-1] @ slopes[:-1]) / 2, errors @ columns + pull * np.append(
            slopes[:-1], 0
        )

    limits = [*(bounds or [RAISES] * readings.shape[1]), (None, None)]
    slopes: Floats = minimize(loss, np.zeros(columns.shape[1]), jac=True, bounds=limits).x
    return slopes


def blend(readings: Floats, examples: Examples, tuning: Tuning, bounds: Sequence[Bound] = ()) -> Floats:
    """The slopes that best give both the labels and the grades."""
    graded = tuning.graded_weight * grade_shares(examples, tuning) * (examples.folds >= 0)
    targets = np.concatenate([examples.classes > 0, examples.column("grade")])
    shares = np.concatenate([_even_shares(examples, tuning), graded])
    return regress(np.tile(readings, (2, 1)), targets, shares, bounds)[:-1]


def calibrate(title: Floats, text: Floats, clues: Floats, examples: Examples, tuning: Tuning) -> Calibration:
    readings, weights = np.column_stack([title, text, clues]), reader_weights(examples)
    bounds = [(0.05, None), *[RAISES] * len(WARNING_SIGNS), *map(SIGN_BOUNDS.__getitem__, SIGNS)]
    slopes = blend(np.column_stack([title + text, clues[:, :-1]]), examples, tuning, bounds[: clues.shape[1]])
    whole = np.array([slopes[0], *slopes, 0])
    scale, offset = regress(
        (readings @ whole)[:, None],
        (examples.classes > 0) * 1.0,
        _even_shares(examples, tuning),
        [(0.1, None)],
    )
    whole *= scale
    score = readings @ whole + offset

    # The floor hears only what filler cannot dilute: the title, the worst passage and each sign's worst.
    floor = tuning.floor_slope * whole * (np.arange(len(whole)) < 2 + len(WARNING_SIGNS))
    floor[1], floor[-1] = 0, floor[0]
    passage = readings @ floor

    def thresholds_for(scores: Floats) -> Thresholds:
        used = weights > 0
        rates = {"false_alarms": tuning.false_alarms, "wrongly_cleared": tuning.wrongly_cleared}
        chosen = choose_thresholds(expit(scores[used]), examples.classes[used], weights[used], **rates)
        return {"reliable": round(chosen["reliable"], 3), "flagged": round(chosen["flagged"], 3)}

    thresholds, lift = thresholds_for(score), NEVER
    if (flagged := (expit(score) >= thresholds["flagged"]) & (weights > 0)).any():
        mildest = np.quantile(
            passage[flagged], tuning.floor_misses, weights=weights[flagged], method="inverted_cdf"
        )
        for _ in range(FLOOR_ROUNDS):  # The floor lets the threshold rise, which raises the floor.
            thresholds = thresholds_for(np.maximum(score, passage + lift))
            lift = logit(max(thresholds["reliable"], 1e-3)) + FLOOR_MARGIN - mildest
    suspicion = expit(np.maximum(score, passage + lift))
    return Calibration(np.column_stack([whole, floor]), np.array([offset, lift]), thresholds, suspicion)


def calibrate_satire(scores: Floats, examples: Examples, tuning: Tuning) -> Floats:
    """The slope and offset of the log odds of satire against unreliable."""
    shares = _even_shares(examples, tuning) * (examples.classes > 0)
    return regress(scores[:, None], (examples.classes == 2) * 1.0, shares)


def _even_shares(examples: Examples, tuning: Tuning) -> Floats:
    """Reliable and the rest weigh the same."""
    shares = balanced(examples, reader_weights(examples), tuning.satire_share / (1 - tuning.satire_share))
    is_rest = (examples.classes > 0).astype(np.intp)
    even: Floats = shares / np.bincount(is_rest, shares)[is_rest] / 2
    return even
