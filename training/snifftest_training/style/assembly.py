"""Cross-validation: scores each row with a model that never saw its outlet."""

from collections import defaultdict
from collections.abc import Callable
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray

from snifftest.verdict import Thresholds
from snifftest_training.evaluation.figures import Figures
from snifftest_training.scored import Scored
from snifftest_training.style.examples import Examples
from snifftest_training.style.scores import Floats, Weights, cross_entropy, log_probabilities
from snifftest_training.style.solver import Problem
from snifftest_training.style.sources import FOLDS
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import reader_weights, row_weights

ITERATIONS_PER_POINT = 10


class Curves:
    """The loss and accuracy as one fold is fitted."""

    def __init__(self, examples: Examples, held: NDArray[np.bool_], tuning: Tuning) -> None:
        self.history: dict[str, list[float]] = defaultdict(list)
        self._examples, self._held, self._weights = examples, held, row_weights(examples, tuning)
        self._iterations = count()

    def watch(self, weights: Weights) -> None:
        if (iteration := next(self._iterations)) % ITERATIONS_PER_POINT:
            return
        self.history["epoch"].append(iteration + 1)
        scores = weights.scores(self._examples.titles, self._examples.texts)
        is_right = log_probabilities(scores).argmax(axis=1) == self._examples.classes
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
    articles = [vars(article) for article in compress(examples.articles, held)]
    figures = Scored("", articles, probabilities.astype(float), thresholds).figures()

    flagged = 1 - probabilities[:, 0] >= thresholds["flagged"]
    shares = reader_weights(examples.source_sizes)[held]
    for lean in ("left", "center", "right"):
        if (rows := ((examples.column("lean") == lean) & (examples.classes == 0))[held]).any():
            figures[f"false_alarms_{lean}"] = float(flagged[rows].mean())
            figures[f"false_alarms_{lean}_by_outlet"] = float(np.average(flagged[rows], weights=shares[rows]))
    return figures
