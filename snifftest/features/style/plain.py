"""Reads plain words as arrays, with the tokeniser's result. Most words that are new to the memory are plain.

A plain word is letters with no capital but the first, and with perhaps a usual mark on either side.
"""

import re

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.key_table import KeyTable
from snifftest.features.style.runs import Flags, Ids, Places
from snifftest.features.style.scanner import WIDTH, Words, hashes
from snifftest.features.style.tokens import Tokeniser

OPENERS, STOPS, CLOSERS = "\"'(", ",.!?:;", "\"')"
TO_LOWER_CASE = ord("a") - ord("A")


class PlainReader:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        # After more letters than any rule spells out, a full stop is a mark of its own.
        self._longest_abbreviation = max(map(len, re.findall("[A-Za-z]+", tokeniser.splitter.rules)))
        self._openers, self._stops, self._closers = np.zeros((3, 256), np.int32)
        for mark in OPENERS:
            self._openers[ord(mark)] = ord(tokeniser.in_text(f"{mark}word")[0])
        for tokens, marks in ((self._stops, STOPS), (self._closers, CLOSERS)):
            for mark in marks:
                tokens[ord(mark)] = ord(tokeniser.in_text(f"word{mark}")[-1])
        listed, places = np.unique(hashes(np.array([*tokeniser.ids], f"S{WIDTH}")), return_index=True)
        self._listed, self._ids = KeyTable(listed), np.fromiter(tokeniser.ids.values(), np.int32)[places]

    def read(self, words: Words, are_titles: bool) -> tuple[Flags, Ids, Places]:
        """Which words are plain; then the ids of those, end to end, and how many each has."""
        codes, tokeniser = words.codes, self._tokeniser
        openers, closers = self._openers.take(codes[words.starts]), self._closers.take(codes[words.ends - 1])
        starts, ends = words.starts + (openers > 0), words.ends - (closers > 0)
        last = codes[ends - 1]
        stops = self._stops.take(last)
        lengths = ends - (stops > 0) - starts

        letters: NDArray[np.uint8] = words.keys(starts, lengths).view(np.uint8)
        is_capital = letters[:, 0] - ord("A") < 26
        letters[:, 0] += is_capital * np.uint8(TO_LOWER_CASE)
        lower_case = np.bitwise_count((letters - ord("a") < 26).view(np.uint64))
        least = np.where(last == ord("."), self._longest_abbreviation, 0)
        is_plain = (lower_case[:, 0] + lower_case[:, 1] == lengths) & (lengths > least) & (lengths < WIDTH)
        is_plain &= are_titles | tokeniser.is_case_blind | ~is_capital

        places, is_listed = self._listed.find(hashes(letters))
        ids = self._ids.take(places)
        as_capitalised = np.where(is_listed & (ids <= tokeniser.last_plain_word), ids, tokeniser.name)
        ids = np.where(is_capital | are_titles, as_capitalised, np.where(is_listed, ids, tokeniser.rare_word))
        pieces = np.stack([openers, ids, stops, closers], axis=1).compress(is_plain, axis=0)
        is_piece = pieces > 0
        return is_plain, pieces[is_piece], np.bitwise_count(is_piece.view(np.uint32)[:, 0]).astype(np.intp)
