"""Shares a score out among sentences, and picks the weightiest. Its twin is classifier/style/evidence.ts."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.ngrams import UNKNOWN, NgramTable, keys_of
from snifftest.features.style.scanner import Tokens
from snifftest.features.style.tokens import Splitter
from snifftest.result import Evidence

EACH_WAY = 3
MIN_WEIGHT = 0.05
MIN_SHARE_OF_STRONGEST = 0.2
MIN_PLAIN_WORDS = 3
MAX_WORDS = 70

_WORD = re.compile(r"\S+")


def word_weights(body: Tokens, table: NgramTable, contributions: NDArray[np.float32]) -> list[float]:
    """A feature's uses share its contribution. A pair's goes to its second word."""
    numbers = table.numbers(keys_of(body.ids))
    known = numbers != UNKNOWN
    _, feature, uses = np.unique(numbers[known], return_inverse=True, return_counts=True)
    words = np.arange(len(body.sizes)).repeat(body.sizes)[known.nonzero()[1]]
    weights: list[float] = np.bincount(
        words, contributions[feature] / uses[feature], len(body.sizes)
    ).tolist()
    return weights[1:]  # The first is START's.


class Sentences:
    """The passages that may be shown: whole sentences of the article, without the page's furniture."""

    def __init__(self, splitter: Splitter, spelling: Mapping[str, Any]) -> None:
        self._splitter = splitter
        self._sentence_end = re.compile(spelling["sentence_end"])
        self._furniture = re.compile(spelling["furniture"])

    def of_headline(self, title: str, weight: float) -> Iterator[Evidence]:
        words = list(islice(_WORD.finditer(title), self._splitter.headline(title).count(" ") + 1))
        if sum(self._splitter.fold(word[0]).isalpha() for word in words) >= MIN_PLAIN_WORDS:
            start, end = words[0].start(), words[-1].end()
            yield Evidence(field="title", start=start, end=end, text=title[start:end], weight=weight)

    def of_text(self, text: str, words: Sequence[str], weights: Sequence[float]) -> Iterator[Evidence]:
        folded = [*map(self._splitter.fold, words), ""]
        first = start = end = 0
        for last, word in enumerate(words):
            place = text.find(word, end)
            # A line that breaks off before a capital is a heading, byline or button.
            if last == first or ("\n" in text[end:place] and not folded[last][:1].islower()):
                first, start = last, place
            end = place + len(word)
            if last + 1 - first == MAX_WORDS or (
                not word.isalpha() and self._ends_sentence(folded[last], folded[last + 1])
            ):
                if sum(map(str.isalpha, folded[first : last + 1])) >= MIN_PLAIN_WORDS:
                    weight = sum(weights[first : last + 1])
                    yield Evidence(field="text", start=start, end=end, text=text[start:end], weight=weight)
                first = last + 1

    def is_furniture(self, passage: Evidence) -> bool:
        plain = " ".join(map(self._splitter.fold, passage["text"].split())).lower()
        return passage["field"] == "text" and self._furniture.search(plain) is not None

    def _ends_sentence(self, word: str, next_word: str) -> bool:
        return not next_word[:1].islower() and self._sentence_end.search(word) is not None


def strongest(candidates: Sequence[Evidence], is_furniture: Callable[[Evidence], bool]) -> list[Evidence]:
    """A few passages each way, the strongest first."""
    chosen: list[Evidence] = []
    for passage in sorted(candidates, key=lambda passage: -abs(passage["weight"])):
        floor = MIN_SHARE_OF_STRONGEST * abs(chosen[0]["weight"]) if chosen else 0
        if abs(passage["weight"]) < max(MIN_WEIGHT, floor):
            break
        same_way = sum(other["weight"] * passage["weight"] > 0 for other in chosen)
        is_new = all(other["text"] != passage["text"] for other in chosen)
        if same_way < EACH_WAY and is_new and not is_furniture(passage):
            chosen.append(passage)
    return chosen
