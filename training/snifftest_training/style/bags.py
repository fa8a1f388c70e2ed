"""Fits the weights that score a whole article: to its label and grade, as satire, and as a calm scam."""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from snifftest.result import LABELS
from snifftest_training.style.examples import Examples
from snifftest_training.style.solver import Floats, Problem, Weights, cross_entropy
from snifftest_training.style.tuning import Tuning
from snifftest_training.style.weighting import (
    balanced,
    damped,
    grade_shares,
    label_weights,
    scam_lesson,
    without_satire,
    written_pairs,
)

OWN_SCORE_ROWS = 2
"""An unlabelled story's own score counts as much as this many of its outlet's stories."""
ITERATIONS_PER_POINT = 10


class Bags(NamedTuple):
    suspicion: list[Weights]
    """By the labels, and by the grades if there are any. They teach different things."""
    satire: Weights | None
    """Against all the rest."""
    scam: Weights | None
    """Written scams and propaganda against honest texts. Mixed with the rest, they would be outvoted."""


class BagFitter:
    def __init__(self, examples: Examples, tuning: Tuning) -> None:
        self._examples, self._tuning = examples, tuning
        self._weights, self._is_suspect = label_weights(examples, tuning), (examples.classes > 0) * 1.0
        self._shares = without_satire(examples, self._weights)
        self._is_scam, self._scam_shares = scam_lesson(examples, self._shares, tuning)
        self.history: dict[str, list[float]] = defaultdict(list)

    def fit(self, rows: NDArray[np.bool_]) -> Bags:
        """The first fit that leaves rows out is the one that `history` records."""
        examples, tuning = self._examples, self._tuning
        watch = None if self.history or rows.all() else self._recorder(rows)
        by_label = self._problem(self._is_suspect, self._shares * rows, tuning.label_shrinkage).solve(watch)
        if (guessed := examples.column("is_guessed") & rows).any():
            targets = np.where(guessed, self._guesses(by_label, guessed), self._is_suspect)
            shares = self._shares * rows + tuning.guessed_weight * damped(examples, guessed, tuning)
            by_label = self._problem(targets, shares, tuning.label_shrinkage).solve()
        suspicion, satire, scam = [by_label], None, None
        if (shares := grade_shares(examples, tuning) * rows).any():
            suspicion.append(self._problem(examples.column("grade"), shares, tuning.grade_shrinkage).solve())
        if (is_satire := examples.classes == LABELS.index("satire")).any():
            shares = balanced(examples, self._weights, tuning.satire_weight) * rows
            satire = self._problem(is_satire * 1.0, shares, tuning.label_shrinkage).solve()
        if (written_pairs(examples)[0] & rows).any():
            scam = self._problem(self._is_scam, self._scam_shares * rows, tuning.label_shrinkage).solve()
        return Bags(suspicion, satire, scam)

    def _problem(self, targets: Floats, shares: Floats, shrinkage: float) -> Problem:
        examples = self._examples
        return Problem(examples.fitted, targets, shares, examples.feature_vectors, shrinkage, self._tuning)

    def _guesses(self, teacher: Weights, guessed: NDArray[np.bool_]) -> Floats:
        """An outlet's average is a surer label than one story's score, and teaches that subjects differ."""
        scores, sources = teacher.scores(self._examples.fitted), self._examples.sources
        totals, sizes = (np.bincount(sources, each)[sources] for each in (scores * guessed, guessed))
        guesses: Floats = expit((totals + OWN_SCORE_ROWS * scores) / (sizes + OWN_SCORE_ROWS))
        return guesses

    def _recorder(self, fitted: NDArray[np.bool_]) -> Callable[[Weights], None]:
        iterations = count()

        def record(weights: Weights) -> None:
            if (iteration := next(iterations)) % ITERATIONS_PER_POINT:
                return
            self.history["epoch"].append(iteration + 1)
            scores = weights.scores(self._examples.validated)
            for prefix, rows in (("", fitted), ("val_", ~fitted)):
                shares = self._shares * rows / (self._shares[rows].sum() or 1)
                self.history[f"{prefix}loss"].append(cross_entropy(scores, self._is_suspect, shares)[0])
                self.history[f"{prefix}accuracy"].append(float(shares @ ((scores > 0) == self._is_suspect)))

        return record
