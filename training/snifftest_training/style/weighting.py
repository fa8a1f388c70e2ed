"""How much each row counts: in fitting, and in calibrating."""

import numpy as np
from numpy.typing import NDArray

from snifftest_training.style.examples import Examples
from snifftest_training.style.scores import Floats
from snifftest_training.style.tuning import Tuning

UNDAMPED_ROWS = 6
ROWS_PER_SOURCE = 20


def damped(source_sizes: NDArray[np.intp], tuning: Tuning) -> Floats:
    weights: Floats = np.maximum(source_sizes / UNDAMPED_ROWS, 1) ** -tuning.source_damping
    return weights


def row_weights(examples: Examples, tuning: Tuning) -> Floats:
    weights = damped(examples.source_sizes, tuning)
    weights[np.isin(examples.column("collection"), tuning.patchy_collections)] *= tuning.patchy_weight
    weights[examples.column("basis") == "article"] *= tuning.rated_story_weight
    weights[examples.folds < 0] *= tuning.unknown_outlet_weight
    totals = np.bincount(examples.classes, weights, minlength=3)[examples.classes]
    balanced: Floats = weights / totals * np.array([1, 1, tuning.satire_weight])[examples.classes]
    return balanced


def reader_weights(source_sizes: NDArray[np.intp]) -> Floats:
    """A reader meets many outlets, so none counts for more than a handful of articles."""
    return np.minimum(1, ROWS_PER_SOURCE / source_sizes)
