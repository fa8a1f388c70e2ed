"""Counts the features of titles and texts, and explains a score. Its twin is classifier/style/index.ts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features import Encoded, Featuriser
from snifftest.features.style.evidence import Sentences, strongest, word_weights
from snifftest.features.style.ngrams import NgramTable
from snifftest.features.style.scanner import Scanner
from snifftest.features.style.tokens import Tokeniser
from snifftest.result import Evidence
from snifftest.words import first_words


class StyleFeaturiser(Featuriser):
    batch_characters = 300_000  # More gains nothing, and needs more padding.

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.tokeniser = Tokeniser(vocabulary)
        self._max_words: int = vocabulary["max_words"]
        self.scanner = Scanner(self.tokeniser, self._max_words)
        self.title_table = NgramTable(vocabulary["title_features"])
        self.text_table = NgramTable(vocabulary["text_features"])
        self._sentences = Sentences(self.tokeniser.splitter, vocabulary["spelling"])

    def read(self, titles: Sequence[str], texts: Sequence[str]) -> Encoded:
        bodies = self.scanner.texts(texts)
        title, title_uses = self.title_table.count(self.scanner.titles(titles).ids)
        text, text_uses = self.text_table.count(bodies.ids)

        def explain(contributions: NDArray[np.float32]) -> list[Evidence]:
            of_title, of_text = np.split(contributions, [title.size])
            words = first_words(texts[0], self._max_words)
            candidates = [
                *self._sentences.of_headline(titles[0], sum(of_title.tolist())),
                *self._sentences.of_text(texts[0], words, word_weights(bodies, self.text_table, of_text)),
            ]
            return strongest(candidates, self._sentences.is_furniture)

        return Encoded(
            {"title": title, "title_uses": title_uses, "text": text, "text_uses": text_uses}, explain
        )
