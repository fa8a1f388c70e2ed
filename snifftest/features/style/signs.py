"""Turns the network's scores for sentences into signs. Its twin is classifier/style/signs.ts."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from snifftest.features.style.prose import Prose
from snifftest.features.style.runs import (
    Flags,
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


class TokenRows(NamedTuple):
    """A row for each token in one field of many articles."""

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
        self._is_sourced = np.array([name == "sourced" for name in thresholds])

    def mark(
        self, field: Field, prose: Prose, starts: Places, scores: Weights, tokens: TokenRows
    ) -> Iterator[tuple[int, Sign]]:
        """`starts` and `scores` have a row for each sentence. Gives each sign with its article's number."""
        sentences, signs = np.nonzero(scores >= self._least)
        ends = (starts + sizes_of(starts, len(tokens.word_places)))[sentences]
        starts = starts[sentences] + prose.is_leader[tokens.word_places[starts[sentences]]]
        kept = self._are_earned(signs, starts, ends - starts, tokens)
        if not kept.any():
            return
        sizes, places, weights = _by_word(signs[kept], starts[kept], ends[kept], tokens)
        firsts, lasts, counts, deciding = self._choose_words(
            sizes, prose.starts_line.cumsum()[places], weights
        )

        words = prose.words
        articles = words.leaders.searchsorted(places[firsts]) - 1
        spans = zip(
            words.starts[places[deciding]].tolist(), words.ends[places[deciding]].tolist(), strict=True
        )
        bounds = words.origins()[articles], words.starts[places[firsts]], words.ends[places[lasts]]
        rows = np.column_stack([articles, signs[kept], counts, *bounds])
        for article, sign, count, origin, start, end in rows.tolist():
            found: Sign = {
                "sign": self._names[sign],
                "field": field,
                "start": start - origin,
                "end": end - origin,
                "text": words.line[start:end],
                "words": [self._letters(words.line, origin, *span) for span in islice(spans, count)],
            }
            yield article, found

    def _are_earned(self, signs: Places, starts: Places, sizes: Places, tokens: TokenRows) -> Flags:
        """A warning must rest on the sentence's words, and more on the writer's own than on quoted ones."""
        rows, owners = ranges(starts, sizes), owners_of(sizes)
        pulls = tokens.weights[rows, signs[owners]]
        total = sums_by(owners, pulls, len(signs))
        own = sums_by(owners, pulls.clip(min=0) * (1 - 2 * tokens.is_quoted[rows]), len(signs))
        is_warning = (total >= self._constants["min_warning_weight"]) & (own >= 0)
        are_earned: Flags = (sizes > 0) & (is_warning | self._is_sourced[signs])
        return are_earned

    def _choose_words(
        self, sizes: Places, lines: Places, weights: Weights
    ) -> tuple[Places, Places, Places, Places]:
        """Each sign's first and last word to show, and its number of deciding words; then those words."""
        owners, most = owners_of(sizes), self._constants["max_sign_words"]
        ranked = np.lexsort((-weights, owners))
        best = ranked[starts_of(sizes)]
        # A heading or a byline has no full stop, and so runs on into the sentence after it.
        is_shown = lines == lines[best][owners]
        shown = np.bincount(owners[is_shown])
        firsts = np.flatnonzero(is_shown)[starts_of(shown)]
        least = (self._constants["min_share_of_best_word"] * weights[best]).clip(min=0)
        strong = ranked[(is_shown & (weights > least[owners]))[ranked]]
        counts = np.bincount(owners[strong], minlength=len(sizes))
        return firsts, firsts + shown - 1, counts.clip(max=most), np.sort(strong[ranges(0, counts) < most])

    def _letters(self, line: str, origin: int, start: int, end: int) -> list[int]:
        """The word without the marks around it."""
        first, last = start, end - 1
        while first < end and not self._folds.get(line[first], "").isalnum():
            first += 1
        while last > first and not self._folds.get(line[last], "").isalnum():
            last -= 1
        return [first - origin, last + 1 - origin] if first < end else [start - origin, end - origin]


def _by_word(
    signs: Places, starts: Places, ends: Places, tokens: TokenRows
) -> tuple[Places, Places, Weights]:
    """The number of words in each sign's sentence; then those words' places, and how far they point to it."""
    rows, owners = ranges(starts, ends - starts), owners_of(ends - starts)
    firsts = tokens.word_places[starts]
    sizes = tokens.word_places[ends - 1] + 1 - firsts
    words = tokens.word_places[rows] + (starts_of(sizes) - firsts)[owners]
    return sizes, ranges(firsts, sizes), sums_by(words, tokens.weights[rows, signs[owners]])
