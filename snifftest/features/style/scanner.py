"""Finds the words of many texts at once, as arrays."""

from collections.abc import Sequence
from string import digits
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.key_table import GOLDEN_RATIO
from snifftest.features.style.runs import Flags, Ids, Places, ranges, sizes_of, starts_of
from snifftest.features.style.tokens import Splitter
from snifftest.words import SPACES, head

WIDTH = 16
"""The bytes of a word's key."""

_LEADER = " x "
_SPACE, _NEW_LINE = 0, 1
_FIRST_BYTES = (np.tri(WIDTH + 1, WIDTH, -1, np.uint8) * np.uint8(255)).view(np.int64)


class Words(NamedTuple):
    """Of one or more texts, end to end in `line`. Each text is led by a stand-in word, read as START."""

    line: str
    codes: NDArray[np.uint8]
    """A byte for each character: the ASCII that it folds to, where that is one visible character."""
    starts: Places
    ends: Places
    leaders: Places
    is_whole: list[bool]
    """Whether each text has no words but these."""

    def only(self, places: Places) -> "Words":
        """Some of the words, with no regard to their texts."""
        return Words(self.line, self.codes, self.starts[places], self.ends[places], places[:0], [])

    def spellings(self) -> list[str]:
        line = self.line
        return [line[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    def keys(self, starts: Places, lengths: Places) -> NDArray[np.int64]:
        """The codes of each span, cut or padded with zeros to `WIDTH`, as a row of two numbers."""
        # Row n is the bytes from n on, so one lookup fetches a whole word.
        windows: NDArray[np.void] = np.ndarray(len(self.codes) - WIDTH + 1, f"V{WIDTH}", self.codes, 0, (1,))
        return windows[starts].view(np.int64).reshape(-1, 2) & _FIRST_BYTES.take(lengths, axis=0, mode="clip")

    def origins(self) -> Places:
        """Where each text starts in the line."""
        return self.ends[self.leaders] + 1

    def follow_new_line(self) -> Flags:
        follows = np.zeros(len(self.starts) + 1, bool)
        follows[self.starts.searchsorted(np.flatnonzero(self.codes == _NEW_LINE))] = True
        return follows[:-1]


class Tokens(NamedTuple):
    ids: Ids
    places: Places
    """Each token's place among the words."""
    words: Words

    def only(self, kept: Flags) -> "Tokens":
        where = np.flatnonzero(kept)
        return Tokens(self.ids.take(where), self.places.take(where), self.words)

    def first(self, most: int) -> "Tokens":
        """At most so many of each text."""
        if (lengths := self.lengths()).max() <= most:
            return self
        words = self.words._replace(is_whole=((lengths <= most) & self.words.is_whole).tolist())
        return self._replace(words=words).only(ranges(0, lengths) < most)

    def lengths(self) -> Places:
        """The number of tokens in each text."""
        return sizes_of(self.places.searchsorted(self.words.leaders), len(self.ids))


class Scanner:
    def __init__(self, splitter: Splitter) -> None:
        # Characters share a code only if they fold alike, so words with the same key are read alike.
        code_of = {chr(code): code for code in range(_NEW_LINE + 1, 128)} | {"": 128}
        self._codes = np.full(1 << 16, code_of[""], np.uint8)
        for character, folded in splitter.folds.items():
            self._codes[ord(character)] = code_of.setdefault(folded, _NEW_LINE + 1 + len(code_of))
        self._codes[[*map(ord, digits)]] = code_of["0"]  # No rule tells one digit from another.
        self._codes[[*map(ord, SPACES)]] = _SPACE
        self._codes[ord("\n")] = _NEW_LINE

    def words(self, texts: Sequence[str], most: int) -> Words:
        heads = [head(text, most) for text in texts]
        line = _LEADER.join(["", *heads[:-1], heads[-1] + " " * WIDTH])
        codes = self._codes.take(np.frombuffer(line.encode("utf-32-le", "surrogatepass"), "<i4"), mode="clip")
        is_ink = codes > _NEW_LINE
        edges = np.flatnonzero(is_ink[1:] != is_ink[:-1])
        starts, ends = edges[::2] + 1, edges[1::2] + 1
        leaders = starts.searchsorted(starts_of(np.fromiter(map(len, heads), np.intp) + len(_LEADER)))
        counts = sizes_of(leaders, len(starts))
        is_whole = [
            size <= 1 + most and not text[len(start) :].strip()
            for size, text, start in zip(counts.tolist(), texts, heads, strict=True)
        ]
        if not all(is_whole):
            counts = counts.clip(max=1 + most)
            kept = ranges(leaders, counts)
            starts, ends, leaders = starts[kept], ends[kept], starts_of(counts)
        return Words(line, codes, starts, ends, leaders, is_whole)


def hashes(keys: NDArray[Any]) -> NDArray[np.uint64]:
    first, second = keys.view(np.uint64).reshape(-1, 2).T
    mixed: NDArray[np.uint64] = (first * GOLDEN_RATIO + second) * GOLDEN_RATIO
    return mixed
