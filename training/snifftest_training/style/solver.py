"""Fits one weight for each feature: of a bag, or of a sentence.

The loss is convex, so L-BFGS over sparse matrices reaches its minimum in seconds, with no learning rate and
no luck. That is what makes cross-validation affordable in every run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from snifftest_training.style.tuning import Tuning

Floats = NDArray[np.floating[Any]]

BIAS_SCALE = 0.1  # About the size of a common feature, which keeps the problem well conditioned.


class Rows:
    """`pasted` has the features that other sites' furniture would add to each text."""

    def __init__(
        self, texts: csr_array, titles: csr_array | None = None, pasted: csr_array | None = None
    ) -> None:
        self.texts = texts
        self.titles = csr_array((texts.shape[0], 1), dtype=np.float32) if titles is None else titles
        self.pasted = csr_array(texts.shape, dtype=np.float32) if pasted is None else pasted

    def __getitem__(self, rows: NDArray[np.bool_]) -> "Rows":
        return Rows(self.texts[rows], self.titles[rows], self.pasted[rows])


@dataclass(frozen=True)
class Weights:
    title: Floats
    text: Floats
    bias: float

    def scores(self, rows: Rows) -> Floats:
        scores: Floats = rows.titles @ self.title + rows.texts @ self.text + self.bias
        return scores


def cross_entropy(scores: Floats, targets: Floats, shares: Floats) -> tuple[float, Floats]:
    """The weighted loss, and its slope along each score."""
    losses = np.logaddexp(0, scores) - targets * scores
    return float(np.sum(shares * losses, dtype=float)), shares * (expit(scores) - targets)


class Problem:
    """The loss as a function of one flat vector. Rows with no share are left out."""

    def __init__(
        self, rows: Rows, targets: Floats, shares: Floats, vectors: Floats, shrinkage: float, tuning: Tuning
    ) -> None:
        used = shares > 0
        self._rows, self._shrinkage, self._tuning = rows[used], shrinkage, tuning
        self._targets, self._shares = targets[used].astype("f4"), (shares[used] / shares.sum()).astype("f4")
        self._vectors = vectors * np.float32(tuning.vector_scale)
        self._title_scales = self._scales(self._rows.titles) * np.float32(tuning.title_scale)
        self._text_scales = self._scales(self._rows.texts)
        mean = float(self._shares @ self._targets)
        self._base_odds = float(np.log((mean + 1e-6) / (1 - mean + 1e-6)))
        self.size = len(self._title_scales) + len(self._text_scales) + vectors.shape[1] + 1

    def solve(self, watch: Callable[[Weights], object] | None = None) -> Weights:
        """Calls `watch` after each iteration."""
        found = minimize(
            self.loss,
            np.zeros(self.size),
            jac=True,
            method="L-BFGS-B",
            callback=(lambda vector: watch(self._unpack(vector))) if watch else None,
            options={"maxiter": self._tuning.iterations, "gtol": 1e-9, "maxcor": 6},
        )
        return self._unpack(found.x)

    def loss(self, vector: Floats) -> tuple[float, Floats]:
        rows, tuning, weights = self._rows, self._tuning, self._unpack(vector)
        untitled = rows.texts @ weights.text + weights.bias
        scores = untitled + rows.titles @ weights.title
        loss, slopes = cross_entropy(scores, self._targets, self._shares * (1 - tuning.untitled_share))
        untitled_loss, untitled_slopes = cross_entropy(
            untitled, self._targets, self._shares * tuning.untitled_share
        )
        shifts = rows.pasted @ weights.text
        shift_slopes = 2 * tuning.consistency * self._shares * shifts

        text_slopes = slopes + untitled_slopes
        title_gradient = self._title_scales * (rows.titles.T @ slopes)
        text_gradient = self._text_scales * (rows.texts.T @ text_slopes + rows.pasted.T @ shift_slopes)
        meaning_gradient = self._vectors.T @ text_gradient[: len(self._vectors)]
        gradient = np.concatenate(
            [title_gradient, text_gradient, meaning_gradient, [text_slopes.sum() * BIAS_SCALE]], dtype=float
        )
        gradient[:-1] += self._shrinkage * vector[:-1]
        penalty = shift_slopes @ shifts + self._shrinkage * (vector[:-1] @ vector[:-1])
        return loss + untitled_loss + float(penalty) / 2, gradient

    def _unpack(self, vector: Floats) -> Weights:
        sizes = np.cumsum([len(self._title_scales), len(self._text_scales), self._vectors.shape[1]])
        title, text, meaning, bias = np.split(vector.astype(np.float32), sizes)
        # Words of like meaning share part of their weight. It folds into their own, so it ships free.
        text[: len(self._vectors)] += self._vectors @ meaning
        offset = self._base_odds + float(bias[0]) * BIAS_SCALE
        return Weights(title * self._title_scales, text * self._text_scales, offset)

    def _scales(self, matrix: csr_array) -> Floats:
        """Shrinks a feature less if it is rare, and if one side plainly favours it (naive Bayes scaling)."""
        by_side = np.stack([matrix.T @ (self._shares * side) for side in (1 - self._targets, self._targets)])
        shares = by_side / (by_side.sum(axis=1, keepdims=True) + 1e-12)
        smoothed = shares + 0.1 / matrix.shape[1]
        contrast = np.abs(np.log(smoothed[1] / smoothed[0])) + 0.2
        rarity = 1 + np.log(
            (1 + matrix.shape[0]) / (1 + np.bincount(matrix.indices, minlength=matrix.shape[1]))
        )
        normalised: Floats = np.sqrt(
            contrast * rarity / (shares[0] @ (contrast * rarity) + 1e-12), dtype="f4"
        )
        normalised[0] = 0  # The feature that stands for blanks.
        return normalised
