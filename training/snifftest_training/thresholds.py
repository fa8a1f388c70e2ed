"""Chooses the two thresholds of a model, for every recipe."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.verdict import Thresholds

# However easy the data, a verdict never goes against the odds.
ALWAYS_UNSURE = 0.4, 0.6


def choose_thresholds(
    suspicion: NDArray[np.floating[Any]],
    classes: NDArray[np.intp],
    weights: NDArray[np.float64] | None = None,
    *,
    false_alarms: float,
    wrongly_cleared: float,
) -> Thresholds:
    """On these rows, about these shares at most of the reliable are flagged and of the unreliable cleared.

    The rows must not have been fitted. `classes` are places in `LABELS`.
    """

    def quantile(rows: NDArray[np.bool_], share: float) -> float:
        if weights is None:
            return float(np.quantile(suspicion[rows], share))
        return float(np.quantile(suspicion[rows], share, weights=weights[rows], method="inverted_cdf"))

    low, high = ALWAYS_UNSURE
    reliable, unreliable = classes == 0, classes == 1
    if reliable.any() and not reliable.all():
        low = min(low, quantile(unreliable if unreliable.any() else ~reliable, wrongly_cleared))
        high = max(high, quantile(reliable, 1 - false_alarms))
    return {"reliable": low, "flagged": high}
