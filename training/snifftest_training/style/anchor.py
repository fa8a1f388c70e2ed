"""Changes a model's n-gram weights to suit new rows, while its scores on its own corpus stay put.

The corpus is not at hand, so the model folder keeps an outline of it: how its features vary, alone and
together. From that follows how far a change of weights would move its scores, which the change must pay for.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.utils.extmath import randomized_svd

Floats = NDArray[np.float64]

COMMON_FEATURES = 4000
DIRECTIONS = 48

# The price of a squared move in the corpus's log odds, in units of one new row's loss.
SHIFT_PRICE = 20_000.0
"""Of a whole class, or along one of the directions. Rows of one label would otherwise move every score."""
SCATTER_PRICE = 3000.0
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


def weight_changes(
    features: sparse.csr_array, scores: Floats, classes: NDArray[np.intp], outline: Outline
) -> Floats:
    """`scores` are the rows' log odds of unreliable and of satire. The result has the same two columns."""
    used = np.unique(features.indices)
    scales = (SCATTER_PRICE * outline.deviations[used, None].astype(float) ** 2 + WEIGHT_PRICE) ** -0.5
    directions = np.zeros((len(outline.directions), features.shape[1]), np.float32)
    directions[:, outline.common] = outline.directions
    shifts = np.vstack([outline.means, directions])[:, used].T * scales * np.sqrt(SHIFT_PRICE)
    axes, sizes, _ = np.linalg.svd(shifts.astype(float), full_matrices=False)
    shrinking = 1 - (1 + sizes[:, None] ** 2) ** -0.5

    def shrunk(point: Floats) -> Floats:
        """In these terms the whole price is a plain sum of squares."""
        along: Floats = axes @ (shrinking * (axes.T @ point))
        return point - along

    columns, targets, say = features[:, used], np.eye(3)[classes], min(1, FULL_SAY / len(classes))

    def loss(vector: Floats) -> tuple[float, Floats]:
        point = vector.reshape(-1, 2)
        logs = log_softmax(np.pad(scores + columns @ (scales * shrunk(point)), [(0, 0), (1, 0)]), axis=1)
        slope = shrunk(scales * (columns.T @ (np.exp(logs) - targets)[:, 1:]))
        return -say * np.sum(targets * logs) + vector @ vector / 2, (say * slope + point).ravel()

    best = minimize(loss, np.zeros(2 * len(used)), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    changes = np.zeros((features.shape[1], 2))
    changes[used] = scales * shrunk(best.reshape(-1, 2))
    return changes
