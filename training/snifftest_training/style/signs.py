"""Learns the signs, as weights and by the reader, and chooses how sure each must be to be shown."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.featuriser import SentenceFeaturiser
from snifftest_training.evaluation.figures import Figures
from snifftest_training.style.assembly import by_token
from snifftest_training.style.calibration import RAISES, regress
from snifftest_training.style.examples import Examples
from snifftest_training.style.excerpts import Excerpts
from snifftest_training.style.network import SIGN_SHARES, SIGNS, WARNING_SIGNS, Parameters
from snifftest_training.style.sign_reader import ReaderTraining
from snifftest_training.style.solver import Floats, Problem
from snifftest_training.style.tuning import Tuning

FEWEST_SHOWN = 20
"""Fewer sentences than these say nothing of a sign's precision."""
LONGEST_ODDS = np.log(2)
"""However easy the data, no sign is shown at worse odds than two to one against."""


class SignFitter:
    def __init__(self, examples: Examples, tuning: Tuning) -> None:
        self._examples, self._tuning = examples, tuning
        self._featuriser = SentenceFeaturiser(examples.vocabulary)
        self._excerpts = Excerpts(examples.stories, self._featuriser)
        self._read, self._weighed = np.full((2, *self._excerpts.signs.shape), np.nan)

    def fit(self, stories: NDArray[np.bool_]) -> Parameters:
        """Keeps the scores of the stories that are left out, for `calibrate`."""
        excerpts, examples, tuning = self._excerpts, self._examples, self._tuning
        fitted = stories[excerpts.stories]
        weights = [
            Problem(
                excerpts.rows, signs, fitted * 1.0, examples.feature_vectors, tuning.sign_shrinkage, tuning
            ).solve()
            for signs in excerpts.signs.T
        ]
        training = ReaderTraining(excerpts, examples.token_vectors, tuning)
        reader = training.fit(np.unique(excerpts.stories[fitted]))
        if not fitted.all():
            held = excerpts.rows[~fitted]
            self._weighed[~fitted] = np.stack([each.scores(held) - each.bias for each in weights], axis=1)
            for rows, scores in training.score(np.unique(excerpts.stories[~fitted])):
                self._read[rows] = scores
        table = by_token(np.column_stack([each.text for each in weights]), self._featuriser)
        return {"sign_weights/embeddings": table, **reader}

    def calibrate(self, text_scores: Floats) -> tuple[Parameters, dict[str, float | None], Figures]:
        """How the scores add up, each sign's threshold, and the figures that these give out of fold."""
        held, written = (
            ~np.isnan(self._read[:, 0]),
            self._examples.column("is_written")[self._excerpts.stories],
        )
        if (held & ~written).any():  # Written examples are clearer than what readers meet.
            held &= ~written
        truth = self._excerpts.signs[held]
        of_texts, evenly = text_scores[self._excerpts.stories][held], np.ones(len(truth))
        mixes, scores = np.zeros((len(SIGN_SHARES), len(SIGNS))), np.zeros(truth.shape)
        for sign in range(len(SIGNS)):
            readings = np.column_stack([self._read[held, sign], self._weighed[held, sign], of_texts])
            mixes[:, sign] = regress(readings, truth[:, sign], evenly, [RAISES, RAISES, (None, None)])
            scores[:, sign] = readings @ mixes[:-1, sign] + mixes[-1, sign]
        thresholds = choose_sign_thresholds(scores, truth, self._tuning)
        names = (f"sign_odds/{name}" for name in SIGN_SHARES)
        return dict(zip(names, mixes, strict=True)), thresholds, _figures(scores, truth, thresholds)


def choose_sign_thresholds(scores: Floats, truth: Floats, tuning: Tuning) -> dict[str, float | None]:
    """The warnings share one bar, raised for any that falls short alone. `sourced` errs equally each way."""
    warnings = len(WARNING_SIGNS)
    shared = _lowest_bar(scores[:, :warnings].ravel(), truth[:, :warnings].ravel(), tuning.warning_precision)
    even = float(np.quantile(scores[:, -1], 1 - truth[:, -1].mean()))
    thresholds: dict[str, float | None] = {}
    for sign, name in enumerate(SIGNS):
        bar = max(shared, -LONGEST_ODDS) if sign < warnings else np.clip(even, -LONGEST_ODDS, LONGEST_ODDS)
        shown = scores[:, sign] >= bar
        least = _lowest_bar(scores[shown, sign], truth[shown, sign], tuning.least_precision)
        bar = least if least > scores[shown, sign].min(initial=1e9) else bar
        thresholds[name] = round(float(bar), 3) if np.isfinite(bar) else None
    return thresholds


def _lowest_bar(scores: Floats, truth: Floats, precision: float) -> float:
    order, shown = np.argsort(-scores), np.arange(1, len(scores) + 1)
    good = order[(truth[order].cumsum() >= precision * shown) & (shown >= FEWEST_SHOWN)]
    return float(scores[good[-1]]) if len(good) else np.inf


def _figures(
    scores: Floats, truth: Floats, thresholds: Mapping[str, float | None]
) -> dict[str, float | None]:
    shown = scores >= [np.inf if bar is None else bar for bar in thresholds.values()]
    groups = {sign: [place] for place, sign in enumerate(SIGNS)} | {
        "warning_signs": [*range(len(WARNING_SIGNS))]
    }
    return {
        f"{name}_{figure}": float((shown * truth)[:, places].sum() / total)
        if (total := whole[:, places].sum())
        else None
        for name, places in groups.items()
        for figure, whole in (("precision", shown), ("recall", truth))
    }
