"""Its twin is classifier/style/index.ts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.features import Inputs
from snifftest.features.style.evidence import Sentences, strongest, word_weights
from snifftest.features.style.ngrams import NgramTable, tokens_of
from snifftest.features.style.tokens import Tokeniser
from snifftest.result import Evidence
from snifftest.words import first_words


class StyleFeaturiser:
    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.tokeniser = Tokeniser(vocabulary)
        self.title_table = NgramTable(vocabulary["title_features"])
        self.text_table = NgramTable(vocabulary["text_features"])
        self._max_words: int = vocabulary["max_words"]
        self._sentences = Sentences(self.tokeniser.splitter, vocabulary["spelling"])

    def encode(self, title: str, text: str) -> Inputs:
        return {name: rows[0] for name, rows in self.encode_many([title], [text]).items()}

    def encode_many(self, titles: Sequence[str], texts: Sequence[str]) -> Inputs:
        """A padded row for each article. The padding changes no output."""
        headlines = map(self.tokeniser.splitter.headline, titles)
        bodies = (first_words(text, self._max_words) for text in texts)
        title, title_uses = self.title_table.count(tokens_of(headlines, self.tokeniser.in_title))
        text, text_uses = self.text_table.count(tokens_of(bodies, self.tokeniser.in_text))
        return {"title": title, "title_uses": title_uses, "text": text, "text_uses": text_uses}

    def explain(self, title: str, text: str, contributions: NDArray[np.float32]) -> list[Evidence]:
        """`contributions` has a value for each feature that `encode` gave, the title's first."""
        headline, words = self.tokeniser.splitter.headline(title), first_words(text, self._max_words)
        in_title, used = word_weights(headline, self.tokeniser.in_title, self.title_table, contributions)
        in_text, _ = word_weights(words, self.tokeniser.in_text, self.text_table, contributions[used:])
        candidates = [
            *self._sentences.of_headline(title, in_title),
            *self._sentences.of_text(text, words, in_text),
        ]
        return strongest(candidates, self._sentences.is_furniture)
