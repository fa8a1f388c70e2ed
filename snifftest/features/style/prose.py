"""What evidence and signs need to know of the words as they were typed."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from snifftest.features.style.memory import WordMemory
from snifftest.features.style.runs import Flags
from snifftest.features.style.scanner import Words
from snifftest.features.style.tokens import Splitter


class Prose(NamedTuple):
    """A flag of each kind for each word."""

    words: Words
    is_leader: Flags
    is_visible: Flags
    """Some, such as emoji, fold to nothing."""
    is_letters: Flags
    ends_sentence: Flags
    starts_line: Flags
    """A line that breaks off before a capital is a heading, byline or button."""


class ProseReader:
    def __init__(self, splitter: Splitter, spelling: Mapping[str, Any]) -> None:
        self._fold, self._sentence_end = splitter.fold, re.compile(spelling["sentence_end"])
        self._traits = WordMemory(self._traits_of)

    def read(self, words: Words) -> Prose:
        traits = self._traits.tokens(words).ids
        is_visible, is_letters, is_lower, ends_sentence = (traits & bit > 0 for bit in (1, 2, 4, 8))
        ends_sentence[:-1] &= ~is_lower[1:]
        is_leader = np.zeros(len(traits), bool)
        is_leader[words.leaders] = True
        starts_line = words.follow_new_line() & ~is_lower | is_leader | np.roll(is_leader, 1)
        return Prose(words, is_leader, is_visible, is_letters, ends_sentence, starts_line)

    def _traits_of(self, word: str) -> str:
        """Four flags, as the bits of one id."""
        word = self._fold(word)
        is_letters = word.isalpha()
        may_end = not is_letters and self._sentence_end.search(word) is not None
        return chr(bool(word) + 2 * is_letters + 4 * word[:1].islower() + 8 * may_end)
