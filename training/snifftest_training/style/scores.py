"""The linear model while it is being fitted: its weights, its scores and their loss."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, sparray
from scipy.special import log_softmax

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Weights:
    """Two columns each: the log odds of unreliable, and of satire, against reliable."""

    title: Floats
    text: Floats
    bias: Floats

    def scores(self, titles: csr_array, texts: csr_array) -> Floats:
        scores: Floats = product(titles, self.title) + product(texts, self.text) + self.bias
        return scores


def product(matrix: sparray, columns: Floats) -> Floats:
    """SciPy multiplies by one column at a time twice as fast as by two at once."""
    return np.stack([matrix @ column for column in np.ascontiguousarray(columns.T, np.float32)], axis=1)


def log_probabilities(scores: Floats) -> Floats:
    """Of reliable, unreliable and satire."""
    logs: Floats = log_softmax(np.pad(scores, ((0, 0), (1, 0))), axis=1)
    return logs


def cross_entropy(scores: Floats, targets: Floats, weights: Floats) -> tuple[float, Floats]:
    """The weighted loss, and its slope along each score."""
    logs = log_probabilities(scores)
    slopes = (np.exp(logs) - targets)[:, 1:] * weights[:, None]
    return float(-weights @ (logs * targets).sum(axis=1)), slopes
