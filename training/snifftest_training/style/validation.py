"""Cross-validation: scores each row with a model that never saw its outlet."""

from collections import defaultdict
from collections.abc import Callable
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray

from snifftest.result import Probabilities
from snifftest.verdict import Thresholds, decide
from snifftest_training.evaluation.figures import Figures, verdict_figures
from snifftest_training.style.calibration import reader_weights
from snifftest_training.style.examples import FOLDS, Examples
from snifftest_training.style.solver import Floats, Problem, Weights, cross_entropy, row_weights
from snifftest_training.style.tuning import Tuning

ITERATIONS_PER_POINT = 10


class Curves:
    """The loss and accuracy as one fold is fitted."""

    def __init__(self, examples: Examples, held: NDArray[np.bool_], tuning: Tuning) -> None:
        self.history: dict[str, list[float]] = defaultdict(list)
        self._examples, self._held, self._weights = examples, held, row_weights(examples, tuning)
        self._iterations = count()

    def watch(self, weights: Weights) -> None:
        if next(self._iterations) % ITERATIONS_PER_POINT:
            return
        scores = weights.scores(self._examples.titles, self._examples.texts)
        is_right = np.pad(scores, ((0, 0), (1, 0))).argmax(axis=1) == self._examples.classes
        for prefix, rows in (("", ~self._held), ("val_", self._held)):
            shares = self._weights * rows / self._weights[rows].sum()
            self.history[f"{prefix}loss"].append(
                cross_entropy(scores, np.eye(3)[self._examples.classes], shares)[0]
            )
            self.history[f"{prefix}accuracy"].append(float(shares @ is_right))


def cross_validate(
    examples: Examples, tuning: Tuning, on_iteration: Callable[[], object]
) -> tuple[Floats, dict[str, list[float]]]:
    """Gives the scores (0 for rows in no fold), and the curves of the first fold."""
    scores = np.zeros((len(examples.classes), 2))
    folds = [held for fold in range(FOLDS) if (held := examples.folds == fold).any()]
    curves = Curves(examples, folds[0], tuning)
    for held in folds:

        def watch(weights: Weights, is_first: bool = held is folds[0]) -> None:
            on_iteration()
            if is_first:
                curves.watch(weights)

        weights = Problem(examples, ~held, tuning).solve(watch)
        scores[held] = weights.scores(examples.titles[held], examples.texts[held])
    return scores, dict(curves.history)


def out_of_fold_figures(examples: Examples, probabilities: Floats, thresholds: Thresholds) -> Figures:
    """`probabilities` has a row for each article that is in a fold."""
    held = examples.folds >= 0
    odds = [
        Probabilities(reliable=row[0], unreliable=row[1], satire=row[2]) for row in probabilities.tolist()
    ]
    results = [{"verdict": decide(row, thresholds), "probabilities": row} for row in odds]
    figures = verdict_figures([vars(article) for article in compress(examples.articles, held)], results)

    flagged = 1 - probabilities[:, 0] >= thresholds["flagged"]
    shares = reader_weights(examples.source_sizes)[held]
    for lean in ("left", "center", "right"):
        if (rows := ((examples.column("lean") == lean) & (examples.classes == 0))[held]).any():
            figures[f"false_alarms_{lean}"] = float(flagged[rows].mean())
            figures[f"false_alarms_{lean}_by_outlet"] = float(np.average(flagged[rows], weights=shares[rows]))
    return figures
