"""Turns out-of-fold scores into honest probabilities and thresholds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from snifftest.verdict import Thresholds
from snifftest_training.style.scores import Floats, Weights, cross_entropy, log_probabilities
from snifftest_training.style.tuning import Tuning

NEVER = -200.0
"""The score of a class that the data lacks. In single precision its odds are exactly 0."""


@dataclass(frozen=True)
class Calibration:
    slopes: Floats
    offsets: Floats

    def applied_to(self, weights: Weights) -> Weights:
        return Weights(
            weights.title * self.slopes, weights.text * self.slopes, weights.bias * self.slopes + self.offsets
        )

    def probabilities(self, scores: Floats) -> Floats:
        return np.exp(log_probabilities(scores * self.slopes + self.offsets))


def calibrate(scores: Floats, classes: NDArray[np.intp], weights: Floats, tuning: Tuning) -> Calibration:
    """Platt scaling, with reliable and the rest weighted equally."""
    is_seen = np.isin([1, 2], classes)
    rest = np.array([1 - tuning.satire_share, tuning.satire_share]) * is_seen
    weights = weights / np.bincount(classes, weights)[classes] * np.array([1, *rest / rest.sum()])[classes]
    # The pull toward no change matters only when a small set is perfectly separable.
    unchanged, pull = np.array([1.0, 1, 0, 0]), 1 / len(classes)

    def loss(vector: Floats) -> float:
        fit, _ = cross_entropy(scores * vector[:2] + vector[2:], np.eye(3)[classes], weights)
        return fit + pull * float(np.sum((vector - unchanged) ** 2))

    found = minimize(loss, unchanged, bounds=[(0.1, None)] * 2 + [(None, None)] * 2).x
    return Calibration(found[:2] * is_seen, np.where(is_seen, found[2:], NEVER))


def choose_thresholds(
    suspicion: Floats, classes: NDArray[np.intp], weights: Floats, tuning: Tuning
) -> Thresholds:
    def quantile(rows: NDArray[np.bool_], share: float) -> float:
        return float(np.quantile(suspicion[rows], share, weights=weights[rows], method="inverted_cdf"))

    clear = quantile(classes == 1 if (classes == 1).any() else classes > 0, tuning.wrongly_cleared)
    flag = quantile(classes == 0, 1 - tuning.false_alarms)
    # However easy the data, a verdict never goes against the odds.
    return {"reliable": round(min(clear, 0.4), 3), "flagged": round(max(flag, 0.6), 3)}
