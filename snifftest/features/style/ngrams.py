"""Counts the known features of a field, for many articles at once. Its twin is classifier/style/ngrams.ts."""

from collections.abc import Sequence

import numpy as np

from snifftest.features.style.key_table import Keys, KeyTable
from snifftest.features.style.tokens import START, Ids

KEY_BASE = 1 << 15
"""A pair's key is first * KEY_BASE + second. A lone token's key is its id."""

OPEN_QUOTE, CLOSE_QUOTE = 1, 2
OWN_VOICE, QUOTED = KEY_BASE - 2, KEY_BASE - 1
"""Each token also pairs with one of these, since quoting a loaded word differs from using it."""

UNKNOWN = -1


def keys_of(tokens: Ids, max_quote_tokens: int) -> Ids:
    """Three rows: each token alone, in its voice, and paired with the token before it."""
    marks = (tokens <= CLOSE_QUOTE).nonzero()[0]
    spans = np.append(marks[1:], len(tokens)) - marks
    # A quotation that runs on for longer has probably lost its closing mark.
    quoted = np.minimum(spans, max_quote_tokens) * (tokens[marks] == OPEN_QUOTE)
    voices = np.tile(np.array([QUOTED, OWN_VOICE], np.int32), len(marks))

    keys = np.zeros((3, len(tokens)), np.int32)
    keys[1] = voices.repeat(np.stack((quoted, spans - quoted), axis=1).ravel())
    keys[2, 1:] = tokens[:-1]
    keys *= KEY_BASE
    keys += tokens
    starts = marks[tokens[marks] == START]
    keys[1:, starts] = UNKNOWN
    keys[2, starts[starts + 1 < len(tokens)] + 1] = UNKNOWN
    return keys


class NgramTable:
    """Numbers the known keys from 1. The vocabulary holds them sorted, as the gaps between them."""

    def __init__(self, gaps: Sequence[int]) -> None:
        # START's feature, 0, has no weight, and keeps the inputs from being empty.
        self._keys = KeyTable(np.cumsum([START, *gaps], dtype=np.int32))

    @property
    def keys(self) -> Keys:
        return self._keys.keys

    def __len__(self) -> int:
        return len(self._keys)

    def numbers(self, keys: Ids) -> Ids:
        numbers, known = self._keys.find(keys)
        numbers[~known] = UNKNOWN
        return numbers

    def count(self, tokens: Ids, numbers: Ids) -> tuple[Ids, Ids]:
        """A row for each article: its features in rising order, and the uses of each, padded with zeros."""
        known = numbers != UNKNOWN
        starts = np.flatnonzero(tokens == START)
        # Each article counts in a range of its own. Narrow integers sort twice as fast.
        width = np.int32 if (len(starts) + 1) * len(self) < 2**31 else np.int64
        row_starts: Keys = np.arange(0, (len(starts) + 1) * len(self), len(self), dtype=width)
        placed = numbers + row_starts[:-1].repeat(np.diff(starts, append=len(tokens)))
        found = placed.compress(known.ravel())
        found.sort()
        ends = np.append((found[1:] != found[:-1]).nonzero()[0], len(found) - 1)
        found, counts = found.take(ends), np.diff(ends, prepend=-1)

        bounds = found.searchsorted(row_starts)
        lengths = np.diff(bounds)
        filled = np.arange(lengths.max()) < lengths[:, None]
        features, uses = np.zeros((2, *filled.shape), np.int32)
        features[filled], uses[filled] = found - row_starts[:-1].repeat(lengths), counts
        return features, uses
