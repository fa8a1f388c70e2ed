"""Shares a score out among sentences, and picks the weightiest. Its twin is classifier/style/evidence.ts."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import merge
from itertools import islice, pairwise
from typing import Any

import numpy as np
import re2

from snifftest.features.style.prose import Prose
from snifftest.features.style.runs import Ids, Weights, cut, sizes_of, sums_by
from snifftest.features.style.scanner import Tokens
from snifftest.features.style.tokens import Splitter
from snifftest.result import Evidence
from snifftest.words import WORD


def word_weights(tokens: Tokens, numbers: Ids, features: Ids, uses: Ids, contributions: Weights) -> Weights:
    """A feature's uses share its contribution. A pair's goes to its second word."""
    shares = contributions / np.maximum(uses, 1)
    of_feature, of_token = np.empty(features.max() + 2), np.empty(numbers.shape)
    of_feature[-1] = 0  # For unknown ones.
    for row, (start, end) in enumerate(pairwise([0, *tokens.lengths().cumsum().tolist()])):
        of_feature.put(features[row], shares[row])
        of_token[:, start:end] = of_feature.take(numbers[:, start:end])
    return sums_by(tokens.places, of_token.sum(axis=0), len(tokens.words.starts))


class Passages:
    """The passages that may be shown: whole sentences of the article, without the page's furniture."""

    def __init__(self, splitter: Splitter, spelling: Mapping[str, Any], constants: Mapping[str, Any]) -> None:
        self._constants = constants
        self._splitter = splitter
        self._furniture = re2.compile(spelling["furniture"].encode())  # `re` is slow on so many branches.

    def of_headline(self, title: str, weight: float) -> Iterator[Evidence]:
        words = list(islice(WORD.finditer(title), self._splitter.headline(title).count(" ") + 1))
        of_letters = sum(self._splitter.fold(word[0]).isalpha() for word in words)
        if of_letters >= self._constants["min_evidence_words"]:
            start, end = words[0].start(), words[-1].end()
            yield Evidence(field="title", start=start, end=end, text=title[start:end], weight=weight)

    def of_texts(self, prose: Prose, weights: Weights) -> Iterator[Iterator[Evidence]]:
        """Each text's passages, the strongest first."""
        words, longest = prose.words, self._constants["max_evidence_words"]
        is_first = prose.starts_line | np.roll(prose.ends_sentence, 1)
        firsts = cut(np.flatnonzero(is_first), len(weights), longest)
        sizes = sizes_of(firsts, len(weights))
        lasts, sums = firsts + sizes - 1, np.add.reduceat(weights, firsts)
        is_whole = prose.ends_sentence[lasts] | (sizes == longest)
        of_letters = np.add.reduceat(prose.is_letters, firsts, dtype=np.intp)
        shown = np.flatnonzero(is_whole & (of_letters >= self._constants["min_evidence_words"]))

        texts = words.leaders.searchsorted(firsts[shown]) - 1
        shown = shown[np.lexsort((-np.abs(sums[shown]), texts))]
        starts, ends = words.starts[firsts[shown]].tolist(), words.ends[lasts[shown]].tolist()
        found = list(zip(starts, ends, sums[shown].tolist(), strict=True))
        bounds = pairwise(texts.searchsorted(np.arange(len(words.leaders) + 1)).tolist())
        for (first, last), origin in zip(bounds, words.origins().tolist(), strict=True):
            yield _passages(words.line, origin, found[first:last])

    def strongest(self, *ranked: Iterable[Evidence]) -> list[Evidence]:
        """A few passages each way, the strongest first."""
        constants = self._constants
        chosen: dict[str, Evidence] = {}
        least, room = constants["min_evidence_weight"], [constants["evidence_each_way"]] * 2
        for passage in merge(*ranked, key=lambda passage: -abs(passage["weight"])):
            weight = passage["weight"]
            if abs(weight) < least or not any(room):
                break
            if room[weight > 0] and passage["text"] not in chosen and not self._is_furniture(passage):
                chosen[passage["text"]] = passage
                room[weight > 0] -= 1
                least = max(least, constants["min_share_of_strongest"] * abs(weight))
        return list(chosen.values())

    def _is_furniture(self, passage: Evidence) -> bool:
        if passage["field"] == "title":
            return False
        plain = " ".join(map(self._splitter.fold, passage["text"].split())).lower()
        return self._furniture.search(plain.encode()) is not None


def _passages(line: str, origin: int, found: list[tuple[int, int, float]]) -> Iterator[Evidence]:
    for start, end, weight in found:
        text = line[start:end]
        yield {"field": "text", "start": start - origin, "end": end - origin, "text": text, "weight": weight}
