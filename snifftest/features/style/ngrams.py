"""Finds the known tokens and token pairs of a field. Its twin is classifier/style/ngrams.ts."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.tokens import WordCache

Ids = NDArray[np.int32]

KEY_BASE = 1 << 15
"""A pair's key is first * KEY_BASE + second. A lone token's key is its id."""

_END = np.iinfo(np.int32).max


def tokens_of(words: Iterable[str], cache: WordCache) -> Ids:
    return np.frombuffer(b"".join(map(cache.__getitem__, words)), np.uint16).astype(np.int32)


def keys_of(tokens: Ids) -> Ids:
    """Each token, then each pair. A token makes no pair with itself, so one name reads like three."""
    first, second = tokens[:-1], tokens[1:]
    return np.concatenate((tokens, (first * KEY_BASE + second) * (first != second)), dtype=np.int32)


class NgramTable:
    """Numbers the known keys from 1. The vocabulary holds them sorted, as the gaps between them."""

    def __init__(self, gaps: Sequence[int]) -> None:
        self._keys = np.concatenate(([0], np.cumsum(gaps), [_END])).astype(np.int32)

    def __len__(self) -> int:
        return len(self._keys) - 1

    def numbers(self, keys: Ids) -> Ids:
        """Gives 0 for an unknown key."""
        places = self._keys.searchsorted(keys)
        return np.multiply(places, self._keys[places] == keys, dtype=np.int32)

    def present(self, tokens: Ids) -> Ids:
        """The distinct known features in rising order, after a 0 that keeps the vector from being empty."""
        keys = np.concatenate((keys_of(tokens), (0,)), dtype=np.int32)
        keys.sort()
        places = self._keys.searchsorted(keys)
        wanted = self._keys[places] == keys
        wanted[1:] &= keys[1:] != keys[:-1]
        found: Ids = places[wanted].astype(np.int32)
        return found
