"""Lays the sentences of many articles out for the network. Its twin is classifier/style/sentences.ts.

Each sentence fills whole chunks of tokens, and ends in at least one blank. The network pools each chunk, and
then the chunks of each sentence, so short sentences cost little beside long ones.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from snifftest.features.style.runs import Ids, Places, Weights, cut, ranges, starts_of
from snifftest.features.style.tokens import START, Tokeniser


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
        """An article's START is the first token of its first sentence."""
        follows_stop = np.zeros(len(tokens), bool)
        follows_stop[1:] = self._is_stop.take(tokens[:-1])
        follows_stop[2:] |= follows_stop[1:-1] & self._is_closer.take(tokens[1:-1])
        starts = np.flatnonzero(follows_stop & ~self._is_trailing.take(tokens) | (tokens == START))
        return cut(starts, len(tokens), self.longest)


class Layout:
    """`lengths` has the tokens of each sentence, and `articles` the row that it goes in."""

    def __init__(self, lengths: Places, articles: Places, constants: Mapping[str, Any]) -> None:
        chunk_tokens, sentence_chunks = constants["chunk_tokens"], constants["sentence_chunks"]
        order, counts = articles.argsort(kind="stable"), np.bincount(articles)
        chunks = lengths // chunk_tokens + 1
        before = starts_of(chunks[order])
        first_chunks, columns = np.empty((2, len(order)), np.intp)
        first_chunks[order] = before - before[starts_of(counts)].repeat(counts)
        columns[order] = ranges(0, counts)
        self.cells = articles, columns
        """Where each sentence goes."""

        self._shape = len(counts), int((first_chunks + chunks).max()) * chunk_tokens
        self._places = ranges(articles * self._shape[1] + first_chunks * chunk_tokens, lengths)

        self.lengths = np.zeros((len(counts), counts.max()), np.int32)
        self.lengths[self.cells] = lengths
        steps = np.arange(sentence_chunks)
        by_sentence = np.zeros((*self.lengths.shape, sentence_chunks), np.int32)
        by_sentence[self.cells] = (first_chunks[:, None] + steps + 1) * (steps < chunks[:, None])
        self.chunks = by_sentence.reshape(len(counts), -1)
        """Each sentence's chunks in turn, numbered from 1 and padded with zeros."""

    def spread(self, values: Ids) -> Ids:
        """A value for each token, in its place among the blanks."""
        rows = np.zeros(self._shape, np.int32)
        rows.ravel()[self._places] = values
        return rows

    def gather(self, outputs: Weights) -> Weights:
        """The reverse, for an output with several values a token."""
        return outputs.reshape(-1, outputs.shape[-1]).take(self._places, axis=0)
