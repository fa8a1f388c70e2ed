"""The featuriser of the published recipes: cleaned words, in order, as ids."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from snifftest.features import Encoded, Featuriser
from snifftest.features.sequence.tokeniser import Tokeniser

PADDING, UNKNOWN, FIRST_WORD = 0, 1, 2


class SequenceFeaturiser(Featuriser):
    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self._tokeniser = Tokeniser(vocabulary)
        self._ids = {word: index for index, word in enumerate(vocabulary["words"], FIRST_WORD)}
        self._buckets: int = vocabulary["buckets"]
        self._padded_length: int = vocabulary["length"] if vocabulary["padded"] else 0

    def read(self, titles: Sequence[str], texts: Sequence[str], explain: bool = True) -> Encoded:
        ((words_of, is_whole),) = map(self._tokeniser.read, titles, texts)
        inputs = {name: self.encode_words(words)[np.newaxis] for name, words in words_of.items()}
        return Encoded(inputs, [is_whole])

    def encode_words(self, words: Sequence[str]) -> NDArray[np.int32]:
        ids = self.look_up(words)
        if not self._padded_length:
            return np.array(ids or [UNKNOWN], np.int32)  # A recurrent layer needs at least one step.
        padded = np.full(self._padded_length, PADDING, np.int32)
        padded[: len(ids)] = ids
        return padded

    def look_up(self, words: Sequence[str]) -> list[int]:
        if buckets := self._buckets:
            return [FIRST_WORD + crc32(word.encode()) % buckets for word in words]
        known = self._ids
        return [known.get(word, UNKNOWN) for word in words]


load = SequenceFeaturiser
