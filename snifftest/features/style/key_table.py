"""Finds many integer keys at once, as a dictionary would one by one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.integer[Any]]

GOLDEN_RATIO = 0x9E3779B97F4A7C15
_SHARED_SLOT = -1


class KeyTable:
    """A hash finds most keys ten times as fast as a binary search. The search settles shared slots."""

    def __init__(self, sorted_keys: Keys) -> None:
        self.keys = sorted_keys
        self._slot_bits = len(sorted_keys).bit_length() + 3
        slots, places = self._slots_of(sorted_keys), np.arange(len(sorted_keys), dtype=np.int32)
        self._by_slot = np.zeros(1 << self._slot_bits, np.int32)
        self._by_slot[slots] = places
        self._by_slot[slots[self._by_slot[slots] != places]] = _SHARED_SLOT

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """Each key's place among the sorted ones, and whether it is there at all."""
        places = self._by_slot.take(self._slots_of(keys))
        shared = np.flatnonzero(places == _SHARED_SLOT)
        places.put(shared, self.keys[:-1].searchsorted(keys.take(shared)))
        return places, self.keys.take(places) == keys

    def _slots_of(self, keys: Keys) -> Keys:
        """Fibonacci hashing."""
        bits = 8 * keys.itemsize
        slots: NDArray[Any] = keys.view(f"u{keys.itemsize}") * (GOLDEN_RATIO >> (64 - bits))
        slots >>= bits - self._slot_bits
        return slots.view(f"i{keys.itemsize}")
