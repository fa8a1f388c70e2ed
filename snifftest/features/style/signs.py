"""Turns the network's scores for a sentence into signs. Its twin is classifier/style/signs.ts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.tokens import Ids, Splitter
from snifftest.result import Field, Sign, SignName

Word = re.Match[str]


class SignMarker:
    def __init__(self, splitter: Splitter, constants: Mapping[str, Any]) -> None:
        self._fold, self._constants = splitter.fold, constants

    def is_warning(self, weights: NDArray[np.float32], is_quoted: Ids) -> bool:
        """A warning must rest on the sentence's words, and more on the writer's own than on quoted ones."""
        pull = weights.clip(min=0)
        return bool(
            weights.sum() >= self._constants["min_warning_weight"] and 2 * pull @ is_quoted <= pull.sum()
        )

    def mark(self, sign: SignName, field: Field, words: Sequence[Word], weights: Sequence[float]) -> Sign:
        """`weights` says how far each word of the sentence points to the sign."""
        ranked = sorted(range(len(words)), key=lambda place: -weights[place])
        line = next(line for line in self._lines(words) if ranked[0] in line)
        least = self._constants["min_share_of_best_word"] * weights[ranked[0]]
        deciding = [place for place in ranked if place in line and weights[place] > max(0, least)]
        start, end = words[line[0]].start(), words[line[-1]].end()
        return {
            "sign": sign,
            "field": field,
            "start": start,
            "end": end,
            "text": words[0].string[start:end],
            "words": sorted(
                self._letters(words[place]) for place in deciding[: self._constants["max_sign_words"]]
            ),
        }

    def _lines(self, words: Sequence[Word]) -> Iterator[range]:
        """A heading or a byline has no full stop, and so runs on into the sentence after it."""
        first = 0
        for place in range(1, len(words)):
            word = words[place]
            if (
                "\n" in word.string[words[place - 1].end() : word.start()]
                and not self._fold(word[0])[:1].islower()
            ):
                yield range(first, place)
                first = place
        yield range(first, len(words))

    def _letters(self, word: Word) -> list[int]:
        """The word without the marks around it."""
        places = [place for place, each in enumerate(word[0], word.start()) if self._fold(each).isalnum()]
        return [places[0], places[-1] + 1] if places else list(word.span())
