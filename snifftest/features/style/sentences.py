"""Lays the sentences of many articles out for the network. Its twin is classifier/style/sentences.ts.

Each sentence fills whole chunks of tokens, and ends in at least one blank. The network pools each chunk, and
then the chunks of each sentence, so short sentences cost little beside long ones.
"""

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.scanner import Places
from snifftest.features.style.tokens import START, Ids, Tokeniser


class SentenceFinder:
    """Goes by punctuation alone, so that no way of wrapping lines can change a sign."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        constants = tokeniser.constants
        self.longest: int = constants["chunk_tokens"] * constants["sentence_chunks"] - 1
        self._is_stop, self._is_closer, self._is_trailing = (
            np.isin(np.arange(len(tokeniser.tokens)), [tokeniser.ids[mark] for mark in constants[name]])
            for name in ("stops", "closers", "trailing_marks")
        )

    def starts(self, tokens: Ids) -> Places:
        """For a lone article, whose START is the first token of its first sentence."""
        follows_stop = np.zeros(len(tokens), bool)
        follows_stop[1:] = self._is_stop.take(tokens[:-1])
        follows_stop[2:] |= follows_stop[1:-1] & self._is_closer.take(tokens[1:-1])
        starts = np.flatnonzero(follows_stop & ~self._is_trailing.take(tokens) | (tokens == START))
        parts = (np.diff(starts, append=len(tokens)) - 1) // self.longest + 1
        return starts.repeat(parts) + self.longest * _places_within(parts)


class Layout:
    """`lengths` has the tokens of each sentence, and `counts` the sentences of each article."""

    def __init__(self, lengths: Places, counts: Places, chunk_tokens: int, sentence_chunks: int) -> None:
        rows, chunks = np.arange(len(counts)).repeat(counts), lengths // chunk_tokens + 1
        before = chunks.cumsum() - chunks
        first_chunks = before - before[counts.cumsum() - counts].repeat(counts)
        self._shape = len(counts), int((first_chunks + chunks).max()) * chunk_tokens
        self.places = (rows * self._shape[1] + first_chunks * chunk_tokens).repeat(lengths)
        self.places += _places_within(lengths)

        steps, filled = np.arange(sentence_chunks), np.arange(counts.max()) < counts[:, None]
        self.lengths = np.zeros(filled.shape, np.int32)
        self.lengths[filled] = lengths
        by_sentence = np.zeros((*filled.shape, sentence_chunks), np.int32)
        by_sentence[filled] = (first_chunks[:, None] + steps + 1) * (steps < chunks[:, None])
        self.chunks = by_sentence.reshape(len(counts), -1)
        """Each sentence's chunks in turn, numbered from 1 and padded with zeros."""

    def spread(self, values: NDArray[np.int32]) -> Ids:
        """A value for each token, in its place among the blanks."""
        rows = np.zeros(self._shape, np.int32)
        rows.put(self.places, values)
        return rows


def _places_within(sizes: Places) -> Places:
    """0 to size - 1 for each size, end to end."""
    places: Places = np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)
    return places
