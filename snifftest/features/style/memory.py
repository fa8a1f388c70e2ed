"""Remembers how each word was read, since most recur, and looks many up at once."""

from collections.abc import Callable

import numpy as np

from snifftest.features.style.runs import Flags, Ids, Places, owners_of, starts_of
from snifftest.features.style.scanner import WIDTH, Tokens, Words, hashes
from snifftest.features.style.tokens import START
from snifftest.lock import LOCK

SLOT_BITS = 20
ENTRY_BYTES = 32
MOST_BYTES = 20_000_000

ReadSome = Callable[[Words], tuple[Flags, Ids, Places]]
"""Gives which words it read, their ids end to end, and how many each has."""


class WordMemory:
    """`read` gives a word's ids, as a character each. `read_some` is first offered all new words at once.

    A word's hash picks a slot, which names an entry: the halves of its key, and its ids' place and number.
    """

    def __init__(self, read: Callable[[str], str], read_some: ReadSome | None = None) -> None:
        self._read, self._read_some = read, read_some
        self._forget()

    def tokens(self, words: Words) -> Tokens:
        keys = words.keys(words.starts, words.ends - words.starts)
        slots = (hashes(keys) >> 64 - SLOT_BITS).view(np.int64)
        with LOCK:
            if len(self._entries) + len(self._ids) > MOST_BYTES:
                self._forget()
            numbers = self._slots.take(slots)
            found = np.frombuffer(self._entries, np.int64).reshape(-1, 4).take(numbers, axis=0)
            new = np.flatnonzero((found[:, 0] != keys[:, 0]) | (found[:, 1] != keys[:, 1]))
            if len(new):
                found[new] = np.column_stack([keys.take(new, axis=0), *self._learn(words.only(new))])
                new = new[words.ends[new] - words.starts[new] < WIDTH]  # A longer word's key is not its own.
                first = len(self._entries) // ENTRY_BYTES
                self._entries += found.take(new, axis=0).tobytes()
                self._slots[slots[new]] = np.arange(first, first + len(new))
            firsts, sizes = found[:, 2], found[:, 3]
            firsts[words.leaders], sizes[words.leaders] = 0, 1
            places = owners_of(sizes)
            where = (firsts - starts_of(sizes)).take(places) + np.arange(len(places))
            return Tokens(np.frombuffer(self._ids, "<i4").take(where), places, words)

    def _learn(self, words: Words) -> tuple[Places, Places]:
        """Keeps each word's ids, and gives their place and number."""
        firsts, sizes = np.empty((2, len(words.starts)), np.intp)
        left = np.arange(len(sizes))
        if self._read_some:
            is_read, ids, counts = self._read_some(words)
            firsts[is_read], sizes[is_read] = self._keep(ids.astype("<i4").tobytes(), counts), counts
            left = left[~is_read]
        spellings = words.only(left).spellings()
        read = {word: self._read(word) for word in set(spellings)}
        packed = [*map(read.__getitem__, spellings)]
        sizes[left] = counts = np.fromiter(map(len, packed), np.intp)
        firsts[left] = self._keep("".join(packed).encode("utf-32-le"), counts)
        return firsts, sizes

    def _keep(self, ids: bytes, sizes: Places) -> Places:
        firsts = len(self._ids) // 4 + starts_of(sizes)
        self._ids += ids
        return firsts

    def _forget(self) -> None:
        """Entry 0 fits no word, and id 0 is that of the leaders."""
        self._slots = np.zeros(1 << SLOT_BITS, np.int32)
        self._entries, self._ids = bytearray(ENTRY_BYTES), bytearray(START.to_bytes(4, "little"))
