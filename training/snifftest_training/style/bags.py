"""Fits the weights that score a whole article: to its label, to its grade, and to whether it is satire."""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from snifftest_training.style.examples import Examples
from snifftest_training.style.solver import Floats, Problem, Weights, cross_entropy
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import damped, grade_shares, label_shares

OWN_SCORE_ROWS = 2
"""An unlabelled story's own score counts as much as this many of its outlet's stories."""
ITERATIONS_PER_POINT = 10


class Bags(NamedTuple):
    suspicion: list[Weights]
    """By the labels, and by the grades if there are any. They teach different things."""
    satire: Weights | None
    """Against unreliable."""


class BagFitter:
    def __init__(self, examples: Examples, tuning: Tuning) -> None:
        self._examples, self._tuning = examples, tuning
        self._label_shares, self._grade_shares = (
            label_shares(examples, tuning),
            grade_shares(examples, tuning),
        )
        self._targets, self._shares = (examples.classes > 0).astype(float), self._label_shares
        self.history: dict[str, list[float]] = defaultdict(list)
        if (guessed := examples.column("is_guessed")).any():
            self._guess_by_outlet(guessed)

    def fit(self, rows: NDArray[np.bool_]) -> Bags:
        """The first fit that leaves rows out is the one that `history` records."""
        tuning, classes = self._tuning, self._examples.classes
        watch = None if self.history or rows.all() else self._recorder(rows)
        suspicion = [self._problem(self._targets, self._shares * rows, tuning.label_shrinkage).solve(watch)]
        if self._grade_shares.any():
            grades = self._examples.column("grade")
            suspicion.append(self._problem(grades, self._grade_shares * rows, tuning.grade_shrinkage).solve())
        if not np.isin([1, 2], classes).all():
            return Bags(suspicion, None)
        shares = self._label_shares * rows * (classes > 0) / np.where(classes == 2, tuning.satire_weight, 1)
        return Bags(suspicion, self._problem((classes == 2) * 1.0, shares, tuning.label_shrinkage).solve())

    def _problem(self, targets: Floats, shares: Floats, shrinkage: float) -> Problem:
        examples = self._examples
        return Problem(examples.fitted, targets, shares, examples.feature_vectors, shrinkage, self._tuning)

    def _guess_by_outlet(self, guessed: NDArray[np.bool_]) -> None:
        """An outlet's average is a surer label than one story's score, and teaches that subjects differ."""
        examples, tuning = self._examples, self._tuning
        scores = (
            self._problem(self._targets, self._shares, tuning.label_shrinkage).solve().scores(examples.fitted)
        )
        totals, sizes = (
            np.bincount(examples.sources, each)[examples.sources] for each in (scores * guessed, guessed)
        )
        self._targets[guessed] = expit((totals + OWN_SCORE_ROWS * scores) / (sizes + OWN_SCORE_ROWS))[guessed]
        self._shares = self._shares + tuning.guessed_weight * damped(examples, guessed, tuning)

    def _recorder(self, fitted: NDArray[np.bool_]) -> Callable[[Weights], None]:
        iterations = count()

        def record(weights: Weights) -> None:
            if (iteration := next(iterations)) % ITERATIONS_PER_POINT:
                return
            self.history["epoch"].append(iteration + 1)
            scores = weights.scores(self._examples.validated)
            for prefix, rows in (("", fitted), ("val_", ~fitted)):
                shares = self._label_shares * rows / (self._label_shares[rows].sum() or 1)
                self.history[f"{prefix}loss"].append(cross_entropy(scores, self._targets, shares)[0])
                self.history[f"{prefix}accuracy"].append(float(shares @ ((scores > 0) == self._targets)))

        return record
