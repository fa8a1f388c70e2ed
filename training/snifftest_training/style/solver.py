"""Fits the linear model's weights.

The loss is convex, so L-BFGS over sparse matrices reaches its minimum in seconds, with no learning rate and
no luck. That is what makes cross-validation affordable in every run.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack

from snifftest_training.style.examples import Examples
from snifftest_training.style.scores import Floats, Weights, cross_entropy, product
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import damped, row_weights

BIAS_SCALE = 0.1  # About the size of a common feature, which keeps the problem well conditioned.


class Problem:
    """The loss on some of the rows, as a function of one flat vector."""

    def __init__(self, examples: Examples, rows: NDArray[np.bool_], tuning: Tuning) -> None:
        self._vectors = examples.vectors * np.float32(tuning.vector_scale)
        self._tuning = tuning
        self._titles, self._stories, self._pasted = (
            matrix[rows] for matrix in (examples.titles, examples.stories, examples.pasted)
        )
        self._classes = examples.classes[rows]
        self._weights = row_weights(examples, tuning)[rows]
        self._weights /= self._weights.sum()
        self._title_scales = self._scales(self._titles) * tuning.title_scale
        self._text_scales = self._scales(self._stories)
        self.size = 2 * (len(self._title_scales) + len(self._text_scales) + self._vectors.shape[1] + 1)
        self._targets, self._shares = np.eye(3)[self._classes], self._weights
        if guessed := examples.guessed:
            weights = damped(guessed.source_sizes, tuning)
            self._titles = vstack([self._titles, guessed.titles], "csr")
            self._stories = vstack([self._stories, guessed.stories], "csr")
            self._targets = np.concatenate([self._targets, guessed.probabilities])
            self._shares = np.concatenate([self._weights, weights * tuning.guessed_weight / weights.sum()])

    def solve(self, watch: Callable[[Weights], object]) -> Weights:
        """Calls `watch` after each iteration."""
        found = minimize(
            self.loss,
            np.zeros(self.size),
            jac=True,
            method="L-BFGS-B",
            callback=lambda vector: watch(self._unpack(vector)),
            options={"maxiter": self._tuning.iterations, "gtol": 1e-9},
        )
        return self._unpack(found.x)

    def loss(self, vector: Floats) -> tuple[float, Floats]:
        tuning, weights = self._tuning, self._unpack(vector)
        untitled = product(self._stories, weights.text) + weights.bias
        scores = untitled + product(self._titles, weights.title)
        loss, slopes = cross_entropy(scores, self._targets, self._shares * (1 - tuning.untitled_share))
        untitled_loss, untitled_slopes = cross_entropy(
            untitled, self._targets, self._shares * tuning.untitled_share
        )

        shifts = product(self._pasted, weights.text)
        shift_slopes = 2 * tuning.consistency * self._weights[:, None] * shifts

        story_slopes = slopes + untitled_slopes
        title_gradient = self._title_scales * product(self._titles.T, slopes)
        text_gradient = self._text_scales * (
            product(self._stories.T, story_slopes) + product(self._pasted.T, shift_slopes)
        )
        meaning_gradient = self._vectors.T @ text_gradient[: len(self._vectors)].astype(np.float32)
        bias_gradient = story_slopes.sum(axis=0, keepdims=True) * BIAS_SCALE
        gradient = np.concatenate([title_gradient, text_gradient, meaning_gradient, bias_gradient]).ravel()
        gradient[:-2] += tuning.shrinkage * vector[:-2]
        loss += untitled_loss
        loss += np.sum(shift_slopes * shifts) / 2 + tuning.shrinkage * (vector[:-2] @ vector[:-2]) / 2
        return loss, gradient

    def _unpack(self, vector: Floats) -> Weights:
        sizes = np.cumsum([len(self._title_scales), len(self._text_scales), self._vectors.shape[1]])
        title, text, meaning, bias = np.split(vector.reshape(-1, 2).astype(np.float32), sizes)
        # Words of like meaning share part of their weight. It folds into their own, so it ships free.
        text[: len(self._vectors)] += self._vectors @ meaning
        return Weights(title * self._title_scales, text * self._text_scales, bias[0] * BIAS_SCALE)

    def _scales(self, matrix: csr_array) -> Floats:
        """Shrinks a feature less if it is rare, and if one class plainly favours it (naive Bayes scaling)."""
        by_class = matrix.T @ (np.eye(3)[self._classes] * self._weights[:, None])
        shares = by_class / (by_class.sum(axis=0) + 1e-12)
        smoothed = shares + 0.1 / len(shares)
        contrast = np.abs(np.log(smoothed[:, 1:] / smoothed[:, :1])) + 0.2
        rarity = 1 + np.log((1 + matrix.shape[0]) / (1 + np.bincount(matrix.indices, minlength=len(shares))))
        scales = contrast**self._tuning.contrast_power * rarity[:, None] ** self._tuning.rarity_power
        normalised: Floats = scales / np.sqrt(shares[:, 0] @ scales**2 + 1e-12)
        return normalised.astype(np.float32)
