"""Changes a model's n-gram weights to suit new rows, while its scores on its own corpus stay put.

The corpus is not at hand, so the model folder keeps an outline of it: how its features vary, alone and
together. From that follows how far a change of weights would move its scores, which the change must pay for.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from sklearn.utils.extmath import randomized_svd

from snifftest_training.style.solver import Floats, cross_entropy

COMMON_FEATURES = 4000
DIRECTIONS = 48

# The price of a squared move in the corpus's log odds, in units of one new row's loss.
SHIFT_PRICE = 20_000.0
"""Of a whole class, or along one of the directions. Rows of one label would otherwise move every score."""
SCATTER_PRICE = 5000.0
"""Of single articles, through each feature alone."""
WEIGHT_PRICE = 0.03
"""Of a squared change of weight, which alone holds back the rarest features."""
FULL_SAY = 500
"""More rows than this share the weight of this many, so that no table outvotes the corpus."""


class Outline(NamedTuple):
    means: NDArray[np.float16]
    """Of each feature, in reliable articles and in the rest."""
    deviations: NDArray[np.float16]
    common: NDArray[np.intp]
    directions: NDArray[np.float16]
    """Along which the `common` features vary most, each as long as its standard deviation."""

    @classmethod
    def of(cls, features: sparse.csr_array, classes: NDArray[np.intp]) -> "Outline":
        means = np.stack([features[rows].mean(axis=0) for rows in (classes == 0, classes > 0)])
        squares = features.power(2).mean(axis=0)
        common = np.argsort(-squares, kind="stable")[:COMMON_FEATURES]
        _, sizes, directions = randomized_svd(features[:, common], DIRECTIONS, random_state=0)
        return cls(
            means.astype(np.float16),
            np.sqrt((squares - features.mean(axis=0) ** 2).clip(min=0)).astype(np.float16),
            common,
            (directions * sizes[:, None] / np.sqrt(len(classes))).astype(np.float16),
        )

    def renumbered(self, numbers: NDArray[np.intp]) -> "Outline":
        """For another vocabulary, given the number here of each of its features, or the blank's, 0."""
        places = np.full(len(self.deviations), -1)
        places[self.common] = np.arange(len(self.common))
        common = np.flatnonzero(places[numbers] >= 0)
        deviations = np.where(numbers > 0, self.deviations[numbers], 1)  # One unknown here may be common.
        return Outline(
            self.means[:, numbers], deviations, common, self.directions[:, places[numbers[common]]]
        )


def weight_changes(
    features: sparse.csr_array, scores: Floats, targets: NDArray[np.bool_], outline: Outline
) -> Floats:
    """`scores` are the log odds that the model now gives the rows' `targets` of being true."""
    changes = np.zeros(features.shape[1])
    if not len(used := np.unique(features.indices)):
        return changes
    scales = (SCATTER_PRICE * outline.deviations[used].astype(float) ** 2 + WEIGHT_PRICE) ** -0.5
    directions = np.zeros((len(outline.directions), features.shape[1]), np.float32)
    directions[:, outline.common] = outline.directions
    shifts = np.vstack([outline.means, directions])[:, used] * scales * np.sqrt(SHIFT_PRICE)
    axes, sizes, _ = np.linalg.svd(shifts.T, full_matrices=False)
    shrinking = 1 - (1 + sizes**2) ** -0.5

    def shrunk(point: Floats) -> Floats:
        """In these terms the whole price is a plain sum of squares."""
        along: Floats = axes @ (shrinking * (point @ axes))
        return point - along

    columns, shares = features[:, used], np.full(len(targets), min(1, FULL_SAY / len(targets)))

    def loss(point: Floats) -> tuple[float, Floats]:
        fit, slopes = cross_entropy(
            scores + columns @ (scales * shrunk(point)), targets.astype(float), shares
        )
        return fit + float(point @ point) / 2, shrunk(scales * (columns.T @ slopes)) + point

    best = minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    changes[used] = scales * shrunk(best)
    return changes
