"""Shares a score out among sentences, and picks the weightiest. Its twin is classifier/style/evidence.ts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.ngrams import NgramTable, keys_of, tokens_of
from snifftest.features.style.tokens import Splitter, WordCache
from snifftest.result import Evidence

EACH_WAY = 3
MIN_WEIGHT = 0.05
MIN_SHARE_OF_STRONGEST = 0.2
MIN_WORDS = 4
MAX_WORDS = 70

_WORD = re.compile(r"\S+")


def word_weights(
    words: Sequence[str], cache: WordCache, table: NgramTable, contributions: NDArray[np.float32]
) -> tuple[list[float], int]:
    """Gives each word its part of the score, and says how many contributions belong to this field."""
    tokens = tokens_of(words, cache)
    word_of_token = np.repeat(np.arange(len(words)), [len(cache[word]) // 2 for word in words])
    numbers = np.append(table.numbers(keys_of(tokens)), 0)
    present, feature, uses = np.unique(numbers, return_inverse=True, return_counts=True)
    # A feature counts once however often it is used, so its uses share it. A pair goes to its second word.
    shares = (contributions[feature] / uses[feature] * (numbers > 0))[:-1]
    owners = np.concatenate((word_of_token, word_of_token[1:]))
    return np.bincount(owners, shares, len(words)).tolist(), len(present)


class Sentences:
    """The passages that may be shown: whole sentences of the article, without the page's furniture."""

    def __init__(self, splitter: Splitter, spelling: Mapping[str, Any]) -> None:
        self._splitter = splitter
        self._sentence_end = re.compile(spelling["sentence_end"])
        self._furniture = re.compile(spelling["furniture"])

    def of_headline(self, title: str, weights: Sequence[float]) -> Iterator[Evidence]:
        words = list(islice(_WORD.finditer(title), len(weights)))
        if len(words) >= MIN_WORDS:
            start, end = words[0].start(), words[-1].end()
            yield Evidence(field="title", start=start, end=end, text=title[start:end], weight=sum(weights))

    def of_text(self, text: str, words: Sequence[str], weights: Sequence[float]) -> Iterator[Evidence]:
        folded = [*map(self._splitter.fold, words), ""]
        first = start = end = 0
        for last, word in enumerate(words):
            place = text.find(word, end)
            # A line that breaks off before a capital is a heading, byline or button.
            if last == first or ("\n" in text[end:place] and not folded[last][:1].islower()):
                first, start = last, place
            end = place + len(word)
            finished = not folded[last].isalpha() and self._sentence_end.search(folded[last])
            if (finished and not folded[last + 1][:1].islower()) or last + 1 - first == MAX_WORDS:
                if last + 1 - first >= MIN_WORDS:
                    weight = sum(weights[first : last + 1])
                    if abs(weight) >= MIN_WEIGHT and not self._is_furniture(folded[first : last + 1]):
                        yield Evidence(
                            field="text", start=start, end=end, text=text[start:end], weight=weight
                        )
                first = last + 1

    def _is_furniture(self, folded: Sequence[str]) -> bool:
        return self._furniture.search(" ".join(folded).lower()) is not None


def strongest(candidates: Sequence[Evidence]) -> list[Evidence]:
    """A few passages each way, the strongest first."""
    chosen: list[Evidence] = []
    for passage in sorted(candidates, key=lambda passage: -abs(passage["weight"])):
        floor = MIN_SHARE_OF_STRONGEST * abs(chosen[0]["weight"]) if chosen else 0
        if abs(passage["weight"]) < max(MIN_WEIGHT, floor):
            break
        same_way = sum(other["weight"] * passage["weight"] > 0 for other in chosen)
        if same_way < EACH_WAY and all(other["text"] != passage["text"] for other in chosen):
            chosen.append(passage)
    return chosen
