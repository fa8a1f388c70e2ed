"""Reads titles and texts as bags of features. Its twin is classifier/style/index.ts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from snifftest.features import Encoded, Explanation, Featuriser, Inputs, Outputs
from snifftest.features.style.evidence import Passages, word_weights
from snifftest.features.style.memory import WordMemory
from snifftest.features.style.ngrams import NgramTable, keys_of
from snifftest.features.style.plain import PlainReader
from snifftest.features.style.prose import Prose, ProseReader
from snifftest.features.style.runs import Ids
from snifftest.features.style.scanner import Scanner, Tokens
from snifftest.features.style.tokens import Tokeniser
from snifftest.result import Evidence, Sign
from snifftest.words import MOST_PER_WORD

FindSigns = Callable[[Prose, Outputs], Iterable[tuple[int, Sign]]]
"""Gives each sign with the number of its article."""


class Read(NamedTuple):
    """Titles or texts, end to end."""

    tokens: Tokens
    keys: Ids
    numbers: Ids


class StyleFeaturiser(Featuriser):
    """A bag of features for the title, and another for the text. Format 1 models read no more."""

    batch_characters = 250_000  # More gains nothing, and needs more padding.

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.tokeniser = tokeniser = Tokeniser(vocabulary)
        self.constants = tokeniser.constants
        self.max_words: int = vocabulary["max_words"]
        self.title_table = NgramTable(vocabulary["title_features"])
        self.text_table = NgramTable(vocabulary["text_features"])
        self._scanner = Scanner(tokeniser.splitter)
        read_plain = PlainReader(tokeniser).read
        self._in_title = WordMemory(tokeniser.in_title, partial(read_plain, are_titles=True))
        self._in_text = WordMemory(tokeniser.in_text, partial(read_plain, are_titles=False))
        self._prose = ProseReader(tokeniser.splitter, vocabulary["spelling"])
        self._passages = Passages(tokeniser.splitter, vocabulary["spelling"], self.constants)

    def titles(self, titles: Sequence[str]) -> Read:
        headlines = [*map(self.tokeniser.splitter.headline, titles)]
        words = self._scanner.words(headlines, self.constants["max_title_words"])
        return self._look_up(self._in_title.tokens(words), self.title_table)

    def texts(self, texts: Sequence[str]) -> Read:
        return self._look_up(
            self._in_text.tokens(self._scanner.words(texts, self.max_words)), self.text_table
        )

    def read(self, titles: Sequence[str], texts: Sequence[str], explain: bool = True) -> Encoded:
        headlines, bodies = self.titles(titles), self.texts(texts)
        inputs, find_signs = self._beside_bags(titles, headlines, bodies, explain)
        inputs["title"], inputs["title_uses"] = self.title_table.count(
            headlines.tokens.ids, headlines.numbers
        )
        inputs["text"], inputs["text_uses"] = self.text_table.count(bodies.tokens.ids, bodies.numbers)

        def explanations(outputs: Outputs) -> list[Explanation]:
            prose = self._prose.read(bodies.tokens.words)
            found = [Explanation(each, []) for each in self._evidence(titles, bodies, prose, inputs, outputs)]
            for article, sign in find_signs(prose, outputs) if find_signs else ():
                found[article].signs.append(sign)
            return found

        return Encoded(inputs, bodies.tokens.words.is_whole, explanations if explain else None)

    def _beside_bags(
        self, titles: Sequence[str], headlines: Read, bodies: Read, explain: bool
    ) -> tuple[Inputs, FindSigns | None]:
        return {}, None

    def _look_up(self, tokens: Tokens, table: NgramTable) -> Read:
        tokens = tokens.first(MOST_PER_WORD["tokens"] * self.max_words)
        keys = keys_of(tokens.ids, self.constants["max_quote_tokens"])
        return Read(tokens, keys, table.numbers_of_rows(keys))

    def _evidence(
        self, titles: Sequence[str], bodies: Read, prose: Prose, bags: Inputs, outputs: Outputs
    ) -> list[list[Evidence]]:
        of_titles, of_texts = np.hsplit(outputs["contributions"], [bags["title"].shape[1]])
        # Unlike `sum`, this adds in order, whatever the padding.
        title_weights = of_titles.cumsum(axis=1, dtype=float)[:, -1].tolist()
        in_titles = map(self._passages.of_headline, titles, title_weights)
        weights = word_weights(bodies.tokens, bodies.numbers, bags["text"], bags["text_uses"], of_texts)
        return [*map(self._passages.strongest, in_titles, self._passages.of_texts(prose, weights))]
