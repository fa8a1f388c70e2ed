"""Turns the network's scores for sentences into signs. Its twin is classifier/style/signs.ts."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from snifftest.features.style.prose import Prose
from snifftest.features.style.runs import (
    Ids,
    Places,
    Weights,
    owners_of,
    ranges,
    sizes_of,
    starts_of,
    sums_by,
)
from snifftest.features.style.tokens import Splitter
from snifftest.result import Field, Sign, SignName


class Sentences(NamedTuple):
    """Of one field of many articles, end to end. The last three have a row for each token."""

    field: Field
    prose: Prose
    starts: Places
    scores: Weights
    """For each sentence and sign."""
    word_places: Places
    is_quoted: Ids
    weights: Weights
    """How far the token points to each sign."""


class SignMarker:
    def __init__(
        self, splitter: Splitter, thresholds: Mapping[SignName, float | None], constants: Mapping[str, Any]
    ) -> None:
        self._folds, self._constants = splitter.folds, constants
        self._names = list(thresholds)
        self._least = np.array([np.inf if least is None else least for least in thresholds.values()])
        self._is_warning = np.array([name != "sourced" for name in thresholds])

    def mark(self, sentences: Sentences) -> Iterator[tuple[int, Sign]]:
        """Each sign, with the number of its article."""
        signs, sizes, places, weights = self._weigh_words(sentences)
        words, lines = sentences.prose.words, sentences.prose.starts_line.cumsum()[places]
        owners, firsts = owners_of(sizes), starts_of(sizes)
        ranked = np.lexsort((-weights, owners))
        best = ranked[firsts]
        # A heading or a byline has no full stop, and so runs on into the sentence after it.
        in_line = lines == lines[best][owners]
        least = (self._constants["min_share_of_best_word"] * weights[best]).clip(min=0)
        deciding = ranked[(in_line & (weights > least[owners]))[ranked]]
        counts = np.bincount(owners[deciding], minlength=len(sizes))
        deciding = places[np.sort(deciding[ranges(0, counts) < self._constants["max_sign_words"]])]
        spans = zip(words.starts[deciding].tolist(), words.ends[deciding].tolist(), strict=True)

        shown = np.bincount(owners[in_line], minlength=len(sizes))
        first_words = places[in_line][starts_of(shown)]
        articles = words.leaders.searchsorted(first_words) - 1
        columns = (
            articles,
            words.origins()[articles],
            signs,
            counts.clip(max=self._constants["max_sign_words"]),
        )
        bounds = words.starts[first_words], words.ends[first_words + shown - 1]
        for article, origin, sign, count, start, end in np.stack([*columns, *bounds], axis=1).tolist():
            found: Sign = {
                "sign": self._names[sign],
                "field": sentences.field,
                "start": start - origin,
                "end": end - origin,
                "text": words.line[start:end],
                "words": [self._letters(words.line, origin, *next(spans)) for _ in range(count)],
            }
            yield article, found

    def _weigh_words(self, sentences: Sentences) -> tuple[Places, Places, Places, Weights]:
        """The signs found and the number of words in each; then those words' places and weights."""
        found, signs = np.nonzero(sentences.scores >= self._least)
        word_places, starts = sentences.word_places, sentences.starts[found]
        ends = starts + sizes_of(sentences.starts, len(word_places))[found]
        starts += np.isin(word_places[starts], sentences.prose.words.leaders)
        tokens, owners = ranges(starts, ends - starts), owners_of(ends - starts)
        pulls = sentences.weights[tokens, signs[owners]]

        # A warning must rest on the sentence's words, and more on the writer's own than on quoted ones.
        total = sums_by(owners, pulls, len(found))
        own = sums_by(owners, pulls.clip(min=0) * (1 - 2 * sentences.is_quoted[tokens]), len(found))
        is_earned = (total >= self._constants["min_warning_weight"]) & (own >= 0)
        is_kept = (starts < ends) & (is_earned | ~self._is_warning[signs])

        firsts = word_places[starts[is_kept]]
        sizes = word_places[ends[is_kept] - 1] + 1 - firsts
        of_kept = is_kept[owners]
        shifts = (starts_of(sizes) - firsts).repeat((ends - starts)[is_kept])
        weights = sums_by(word_places[tokens[of_kept]] + shifts, pulls[of_kept])
        return signs[is_kept], sizes, ranges(firsts, sizes), weights

    def _letters(self, line: str, origin: int, start: int, end: int) -> list[int]:
        """The word without the marks around it."""
        first, last = start, end - 1
        while first < end and not self._folds.get(line[first], "").isalnum():
            first += 1
        while last > first and not self._folds.get(line[last], "").isalnum():
            last -= 1
        return [first - origin, last + 1 - origin] if first < end else [start - origin, end - origin]
