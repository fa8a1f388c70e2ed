"""Counts the known features of a field, for many articles at once. Its twin is classifier/style/ngrams.ts."""

from collections.abc import Sequence

import numpy as np

from snifftest.features.style.key_table import Keys, KeyTable
from snifftest.features.style.runs import Ids, in_rows, sizes_of
from snifftest.features.style.tokens import START

KEY_BASE = 1 << 15
"""A pair's key is first * KEY_BASE + second. A lone token's key is its id."""

OPEN_QUOTE, CLOSE_QUOTE = 1, 2
OWN_VOICE, QUOTED = KEY_BASE - 2, KEY_BASE - 1
"""Each token also pairs with one of these, since quoting a loaded word differs from using it."""

UNKNOWN = -1
BAG_STEP = 64
"""LiteRT adds up this many numbers side by side. In whole steps, padding changes not even a last digit."""

_VOICES = OWN_VOICE * KEY_BASE


def keys_of(tokens: Ids, max_quote_tokens: int) -> Ids:
    """Three rows: each token alone, in its voice, and paired with the token before it."""
    marks = (tokens <= CLOSE_QUOTE).nonzero()[0]
    spans = sizes_of(marks, len(tokens))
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
        self.keys: Keys = np.array([START, *gaps], np.int32).cumsum(dtype=np.int32)
        self._table = KeyTable(self.keys)
        self._alone, self._voiced = self._from(0, KEY_BASE), self._from(_VOICES, 2 * KEY_BASE)

    def __len__(self) -> int:
        return len(self.keys)

    def numbers(self, keys: Ids) -> Ids:
        numbers, known = self._table.find(keys)
        return numbers | -(~known).view(np.int8)  # UNKNOWN has every bit set.

    def numbers_of_rows(self, keys: Ids) -> Ids:
        """The same for the rows of `keys_of`, of which only the pairs need a search."""
        alone, voiced, paired = keys
        return np.stack(
            [self._alone.take(alone), self._voiced.take(voiced - _VOICES, mode="clip"), self.numbers(paired)]
        )

    def count(self, tokens: Ids, numbers: Ids) -> tuple[Ids, Ids]:
        """A row for each article: its features in rising order, and the uses of each, padded with zeros."""
        starts = np.flatnonzero(tokens == START)
        # Each article counts in a range of its own. Narrow integers sort twice as fast.
        bits = len(self).bit_length()
        dtype = np.int32 if len(starts) << bits < 2**31 else np.int64
        row_starts: Keys = np.arange(0, len(starts) << bits, 1 << bits, dtype)
        found = (numbers | row_starts.repeat(sizes_of(starts, len(tokens)))).ravel()
        found.sort()
        found = found[found.searchsorted(dtype(START)) :]  # UNKNOWN stayed negative.
        firsts = np.flatnonzero(np.append(True, found[1:] != found[:-1]))
        found, uses = found.take(firsts), sizes_of(firsts, len(found))

        sizes = sizes_of(found.searchsorted(row_starts), len(found))
        width = -(-sizes.max() // BAG_STEP) * BAG_STEP
        features = (found & (1 << bits) - 1).astype(np.int32, copy=False)
        return in_rows(features, sizes, width), in_rows(uses.astype(np.int32), sizes, width)

    def _from(self, first: int, count: int) -> Ids:
        """The number of each key in a range."""
        numbers = np.full(count, UNKNOWN, np.int32)
        listed = np.arange(*self.keys.searchsorted(np.array([first, first + count], np.int32)))
        numbers[self.keys[listed] - first] = listed
        return numbers
