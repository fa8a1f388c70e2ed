"""Turns out-of-fold readings into one score, honest probabilities, a floor and thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logit, softmax

from snifftest.verdict import Thresholds
from snifftest_training.style.examples import Examples
from snifftest_training.style.solver import Floats, cross_entropy
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import (
    balanced,
    grade_shares,
    reader_weights,
    without_satire,
    written_pairs,
)
from snifftest_training.thresholds import choose_thresholds

Bound = tuple[float | None, float | None]

NEVER = -200.0
"""The score of what the data lacks. In single precision its odds are exactly 0."""
RAISES: Bound = (0, None)
FLOOR_MARGIN = 0.05
FLOOR_ROUNDS = 5


@dataclass(frozen=True)
class Calibration:
    kernel: Floats
    """The weights of the title, the text and the worst passage: in the score, and the floor's two lines."""
    bias: Floats
    satire: Floats
    """Satire's log odds against reliable: the slopes of its own bag and of suspicion's, and the offset."""
    scam_offset: float
    thresholds: Thresholds
    probabilities: Floats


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


def blend(readings: Floats, examples: Examples, tuning: Tuning) -> Floats:
    """The slopes that best give both the labels and the grades."""
    graded = tuning.graded_weight * grade_shares(examples, tuning) * (examples.folds >= 0)
    targets = np.concatenate([examples.classes > 0, examples.column("grade")])
    shares = np.concatenate([without_satire(examples, reader_weights(examples)), graded])
    return regress(np.tile(readings, (2, 1)), targets, shares)[:-1]


def calibrate(
    readings: Floats, satire: Floats, scam: Floats, examples: Examples, tuning: Tuning
) -> Calibration:
    """`readings` has the scores of the title, the text and the worst passage."""
    weights, of_article = reader_weights(examples), readings @ [1, 1, 0]
    of_satire = np.column_stack([satire, of_article])
    scale, offset, *satire_line = _platt_scaling(of_article, of_satire, examples, tuning)
    score, satire_score = scale * of_article + offset, of_satire @ satire_line[:-1] + satire_line[-1]
    # The floor hears only what filler cannot dilute.
    whole, floor = scale * np.array([[1, 1, 0], [1, 0, 1]])
    passage, steepness = readings @ floor, np.array(tuning.floor_slopes)

    def judged(lifts: Floats, scam_offset: float) -> tuple[Floats, Thresholds]:
        lifted = np.maximum(score, (np.outer(passage, steepness) + lifts).min(axis=1))
        odds = np.column_stack([0 * score, np.logaddexp(lifted, scam + scam_offset), satire_score])
        probabilities, used = softmax(odds, axis=1), weights > 0
        rates = {"false_alarms": tuning.false_alarms, "wrongly_cleared": tuning.wrongly_cleared}
        chosen = choose_thresholds(1 - probabilities[used, 0], examples.classes[used], weights[used], **rates)
        return probabilities, {
            "reliable": round(chosen["reliable"], 3),
            "flagged": round(chosen["flagged"], 3),
        }

    lifts = np.full(2, NEVER)
    scam_offset = _scam_offset(scam, judged(lifts, NEVER)[1], examples, tuning)
    probabilities, thresholds = judged(lifts, scam_offset)  # The scam score's false alarms count too.
    if (flagged := (1 - probabilities[:, 0] >= thresholds["flagged"]) & (weights > 0)).any():
        mildest = np.quantile(
            passage[flagged], tuning.floor_misses, weights=weights[flagged], method="inverted_cdf"
        )
        for _ in range(FLOOR_ROUNDS):  # The floor lets the threshold rise, which raises the floor.
            lifts = logit(max(thresholds["reliable"], 1e-3)) + FLOOR_MARGIN - mildest * steepness
            probabilities, thresholds = judged(lifts, scam_offset)
    kernel, bias = np.column_stack([whole, np.outer(floor, steepness)]), np.array([offset, *lifts])
    return Calibration(
        kernel, bias, np.array(satire_line), scam_offset, thresholds, probabilities.astype("f4")
    )


def _scam_offset(scores: Floats, thresholds: Thresholds, examples: Examples, tuning: Tuning) -> float:
    """No labels say how common scams are, so their odds are set by how many look-alikes they may flag."""
    scams, look_alikes = written_pairs(examples)
    honest = scores[
        look_alikes if look_alikes.any() else reader_weights(examples) * (examples.classes == 0) > 0
    ]
    return (
        float(logit(thresholds["flagged"]) - np.quantile(honest, 1 - tuning.look_alike_alarms))
        if scams.any()
        else NEVER
    )


def _platt_scaling(score: Floats, of_satire: Floats, examples: Examples, tuning: Tuning) -> Floats:
    """A slope and an offset for unreliable, then two slopes and an offset for satire.

    Reliable and the rest weigh the same.
    """
    shares = balanced(examples, reader_weights(examples), tuning.satire_share / (1 - tuning.satire_share))
    used = shares > 0
    classes, score, of_satire = examples.classes[used], score[used], of_satire[used]
    shares = shares[used] / np.bincount(classes > 0, shares[used])[(classes > 0) * 1] / 2
    lacking = NEVER * ~np.isin([1, 2], classes)
    unchanged, pull = np.array([1.0, 0, 1, 0, 0]), 1 / len(classes)  # It matters only to a small, easy set.

    def loss(line: Floats) -> float:
        scores = np.column_stack([line[0] * score + line[1], of_satire @ line[2:4] + line[4]]) + lacking
        logs = log_softmax(np.pad(scores, [(0, 0), (1, 0)]), axis=1)[np.arange(len(classes)), classes]
        return float(pull * np.sum((line - unchanged) ** 2) - shares @ logs)

    free, rising = (None, None), (0.1, None)
    line: Floats = minimize(loss, unchanged, bounds=[rising, free, rising, free, free]).x
    line[[1, 4]] += lacking
    return line
