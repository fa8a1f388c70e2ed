"""Looks up many words at once."""

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.key_table import GOLDEN_RATIO, Keys, KeyTable
from snifftest.features.style.tokens import Ids, Tokeniser

Letters = NDArray[np.uint8]
Found = tuple[Ids, NDArray[np.bool_]]
"""Each word's token, and whether it is listed. If not, the token holds only if the word is plain."""

WIDTH = 16
"""A word is a row of this many bytes. It ends in a zero, so no longer word can be taken for it."""
NUMBERS = ("0", "00", "000", "0000", "0,000", "00,000", "000,000", "0.0", "00.0", "0:00", "00:00")
"""The usual shapes, since every digit is read as 0."""


class Lexicon:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        ids = tokeniser.ids | {number: ord(tokeniser.in_text[number]) for number in NUMBERS}
        spellings = np.array(list(ids), f"S{WIDTH}")
        is_word = np.strings.isalnum(spellings.astype("S1"))
        keys, places = np.unique(_hashes(spellings[is_word].view(np.uint8)), return_index=True)
        self._listed = KeyTable(keys)
        self._ids = np.fromiter(ids.values(), np.int32)[is_word][places]

    def in_text(self, words: Letters) -> Found:
        if self._tokeniser.is_case_blind:
            ids, is_listed = self._in_lower_case(words)
            plain = np.where(is_listed, ids, self._tokeniser.rare_word)
            return np.where(words[:, 0] < ord("a"), self._common(ids, is_listed), plain), is_listed
        places, is_listed = self._listed.find(_hashes(words))
        unlisted = np.where(words[:, 0] < ord("a"), self._tokeniser.name, self._tokeniser.rare_word)
        return np.where(is_listed, self._ids.take(places), unlisted.astype(np.int32)), is_listed

    def in_title(self, words: Letters) -> Found:
        ids, is_listed = self._in_lower_case(words)
        return self._common(ids, is_listed), is_listed

    def _in_lower_case(self, words: Letters) -> Found:
        lower_case = words.copy()
        lower_case[:, 0] |= ord("a") - ord("A")
        places, is_listed = self._listed.find(_hashes(lower_case))
        return self._ids.take(places), is_listed

    def _common(self, ids: Ids, is_listed: NDArray[np.bool_]) -> Ids:
        return np.where(is_listed & (ids <= self._tokeniser.last_plain_word), ids, self._tokeniser.name)


def _hashes(words: Letters) -> Keys:
    halves = words.view(np.uint64).reshape(-1, 2)
    hashes: Keys = halves[:, 0] + halves[:, 1] * GOLDEN_RATIO
    return hashes
