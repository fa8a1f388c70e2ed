"""Finds what gives the label away without reading the article: a word, a column or a habit of format.

Each is measured by balanced accuracy for one class against the rest, on which chance gets 50%.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snifftest_training.reports.explore.tokens import Tokens

GIVES_AWAY = 0.9
# With fewer rows, some word among thousands would look telling by chance.
FEWEST_ROWS = 20
# A marker is in this much of one class, and this many times rarer in the others.
MARKER_SHARE = 0.1
MARKER_RATIO = 30
MOST_WORDS = 5
BINS = 20


@dataclass(frozen=True)
class Leak:
    kind: str
    name: str
    accuracy: float
    detail: str

    @property
    def subject(self) -> str:
        return f"The {self.name}" if self.kind == "habit" else f'The {self.kind} "{self.name}"'

    @property
    def gives_away(self) -> bool:
        return self.accuracy >= GIVES_AWAY


def sides(labels: pd.Series) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    for label in sorted(labels.unique()):
        members = (labels == label).to_numpy()
        if FEWEST_ROWS <= members.sum() <= len(members) - FEWEST_ROWS:
            yield label, members


def word_leaks(field: str, tokens: Tokens, labels: pd.Series) -> Iterator[Leak]:
    presence = tokens.presence()
    for label, members in sides(labels):
        rows = members.astype(np.int32) @ presence
        inside, outside = rows / members.sum(), (~members).astype(np.int32) @ presence / (~members).sum()
        accuracy = (inside + 1 - outside) / 2
        marks = (rows >= FEWEST_ROWS) & (inside >= MARKER_SHARE) & (inside >= MARKER_RATIO * outside)
        found = np.flatnonzero(marks | (accuracy >= GIVES_AWAY))
        for word in found[np.argsort(-accuracy[found], kind="stable")][:MOST_WORDS]:
            detail = f"is in {inside[word]:.1%} of {label} {field}s and {outside[word]:.1%} of the others"
            kind = "word" if tokens.is_word[word] else "mark"
            yield Leak(kind, tokens.forms[word], float(accuracy[word]), detail)


def value_leak(kind: str, name: str, values: pd.Series, labels: pd.Series) -> Iterator[Leak]:
    """Guesses each row's side from the other rows with its value, so that unique values earn nothing."""
    values = binned(values)
    codes, _ = pd.factorize(values)
    scores = []
    for label, members in sides(labels):
        inside = (np.bincount(codes, members)[codes] - members) / members.sum()
        outside = (np.bincount(codes, ~members)[codes] - ~members) / (~members).sum()
        guess = (np.sign(inside - outside) + 1) / 2
        accuracy = (guess[members].mean() + 1 - guess[~members].mean()) / 2
        scores.append((round(float(accuracy), 9), label == "reliable", label))
    if scores and max(scores)[0] >= GIVES_AWAY:
        accuracy, _, label = max(scores)
        members = (labels == label).to_numpy()
        shares = [values[side].value_counts(normalize=True) for side in (members, ~members)]
        lead = shares[0].sub(shares[1], fill_value=0)
        typical = [f'"{value[:60]}"' if value else "empty" for value in (lead.idxmax(), lead.idxmin())]
        detail = f"tends to be {typical[0]} for {label} articles and {typical[1]} for the others"
        yield Leak(kind, name, accuracy, detail)


def binned(values: pd.Series) -> pd.Series:
    """Numbers leak by their range, as ids do when one class was collected after the other."""
    numbers = pd.to_numeric(values, errors="coerce").astype(float)
    numbers = numbers.where(np.isfinite(numbers))
    if numbers.notna().mean() < 0.5 or numbers.nunique() <= BINS:
        return values.astype(str)
    groups = numbers.groupby(np.ceil(numbers.rank(pct=True) * BINS))
    low, high = (groups.transform(end).map("{:.10g}".format) for end in ("min", "max"))
    return low.where(low == high, low + " to " + high).where(numbers.notna(), "")
