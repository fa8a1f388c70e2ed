"""Shares a score out among sentences, and picks the weightiest. Its twin is classifier/style/evidence.ts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.ngrams import UNKNOWN
from snifftest.features.style.scanner import Tokens
from snifftest.features.style.tokens import Ids, Splitter
from snifftest.result import Evidence
from snifftest.words import WORD


def word_weights(body: Tokens, numbers: Ids, contributions: NDArray[np.float32]) -> list[float]:
    """A feature's uses share its contribution. A pair's goes to its second word."""
    known = numbers != UNKNOWN
    _, feature, uses = np.unique(numbers[known], return_inverse=True, return_counts=True)
    words = body.word_of_each()[known.nonzero()[1]] + 1
    weights: list[float] = np.bincount(
        words, contributions[feature] / uses[feature], len(body.sizes)
    ).tolist()
    return weights[1:]  # The first is START's.


class Passages:
    """The passages that may be shown: whole sentences of the article, without the page's furniture."""

    def __init__(self, splitter: Splitter, spelling: Mapping[str, Any], constants: Mapping[str, Any]) -> None:
        self._constants = constants
        self._splitter = splitter
        self._sentence_end = re.compile(spelling["sentence_end"])
        self._furniture = re.compile(spelling["furniture"])

    def of_headline(self, title: str, weight: float) -> Iterator[Evidence]:
        words = list(islice(WORD.finditer(title), self._splitter.headline(title).count(" ") + 1))
        if (
            sum(self._splitter.fold(word[0]).isalpha() for word in words)
            >= self._constants["min_evidence_words"]
        ):
            start, end = words[0].start(), words[-1].end()
            yield Evidence(field="title", start=start, end=end, text=title[start:end], weight=weight)

    def of_text(self, text: str, words: Sequence[str], weights: Sequence[float]) -> Iterator[Evidence]:
        folded = [*map(self._splitter.fold, words), ""]
        longest = self._constants["max_evidence_words"]
        first = start = end = 0
        for last, word in enumerate(words):
            place = text.find(word, end)
            # A line that breaks off before a capital is a heading, byline or button.
            if last == first or ("\n" in text[end:place] and not folded[last][:1].islower()):
                first, start = last, place
            end = place + len(word)
            if last + 1 - first == longest or (
                not word.isalpha() and self._ends_sentence(folded[last], folded[last + 1])
            ):
                if sum(map(str.isalpha, folded[first : last + 1])) >= self._constants["min_evidence_words"]:
                    weight = sum(weights[first : last + 1])
                    yield Evidence(field="text", start=start, end=end, text=text[start:end], weight=weight)
                first = last + 1

    def _is_furniture(self, passage: Evidence) -> bool:
        plain = " ".join(map(self._splitter.fold, passage["text"].split())).lower()
        return passage["field"] == "text" and self._furniture.search(plain) is not None

    def _ends_sentence(self, word: str, next_word: str) -> bool:
        return not next_word[:1].islower() and self._sentence_end.search(word) is not None

    def strongest(self, candidates: Sequence[Evidence]) -> list[Evidence]:
        """A few passages each way, the strongest first."""
        constants = self._constants
        chosen: list[Evidence] = []
        for passage in sorted(candidates, key=lambda passage: -abs(passage["weight"])):
            floor = constants["min_share_of_strongest"] * abs(chosen[0]["weight"]) if chosen else 0
            if abs(passage["weight"]) < max(constants["min_evidence_weight"], floor):
                break
            same_way = sum(other["weight"] * passage["weight"] > 0 for other in chosen)
            is_new = all(other["text"] != passage["text"] for other in chosen)
            if same_way < constants["evidence_each_way"] and is_new and not self._is_furniture(passage):
                chosen.append(passage)
        return chosen
