"""Reads titles and texts as features, and explains a score. Its twin is classifier/style/index.ts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.features import Encoded, Explanation, Featuriser, Inputs, Outputs
from snifftest.features.style.evidence import Passages, word_weights
from snifftest.features.style.ngrams import KEY_BASE, QUOTED, NgramTable, keys_of
from snifftest.features.style.scanner import Places, Scanner, Tokens
from snifftest.features.style.sentences import Layout, SentenceFinder
from snifftest.features.style.signs import SignMarker, Word
from snifftest.features.style.tokens import START, Ids, Tokeniser
from snifftest.result import Evidence, Field, Sign, SignName
from snifftest.words import WORD, first_words, goes_on_after, head

OWN_WORDS, IN_QUOTES, IN_HEADLINE = range(3)


class Read(NamedTuple):
    """Titles or texts, end to end."""

    tokens: Tokens
    keys: Ids
    numbers: Ids


class StyleFeaturiser(Featuriser):
    """A bag of features for the title, and another for the text. Format 1 models read no more."""

    batch_characters = 300_000  # More gains nothing, and needs more padding.

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.tokeniser = Tokeniser(vocabulary)
        self.constants = self.tokeniser.constants
        self.max_words: int = vocabulary["max_words"]
        self.scanner = Scanner(self.tokeniser, self.max_words)
        self.title_table = NgramTable(vocabulary["title_features"])
        self.text_table = NgramTable(vocabulary["text_features"])
        self._passages = Passages(self.tokeniser.splitter, vocabulary["spelling"], self.constants)

    def titles(self, titles: Sequence[str]) -> Read:
        return self._look_up(self.scanner.titles(titles), self.title_table)

    def texts(self, texts: Sequence[str]) -> Read:
        return self._look_up(self.scanner.texts(texts), self.text_table)

    def read(self, titles: Sequence[str], texts: Sequence[str], explain: bool = True) -> Encoded:
        return self._bags(titles, texts, self.titles(titles), self.texts(texts))

    def reads_whole(self, text: str) -> bool:
        return not goes_on_after(text, self.max_words)

    def check(self, articles: Sequence[tuple[str, str]]) -> None:
        words = (word for _, text in articles for word in first_words(text, self.max_words))
        if word := self.scanner.misread_word(words):
            message = f"Python and the browser would read {word!r} differently. See the rules in spelling.py."
            raise SniffTestError("export_mismatch", message)

    def _look_up(self, tokens: Tokens, table: NgramTable) -> Read:
        keys = keys_of(tokens.ids, self.constants["max_quote_tokens"])
        return Read(tokens, keys, table.numbers(keys))

    def _bags(self, titles: Sequence[str], texts: Sequence[str], headlines: Read, bodies: Read) -> Encoded:
        title, title_uses = self.title_table.count(headlines.tokens.ids, headlines.numbers)
        text, text_uses = self.text_table.count(bodies.tokens.ids, bodies.numbers)

        def explain(outputs: Outputs) -> Explanation:
            of_title, of_text = np.split(outputs["contributions"][0], [title.size])
            words = first_words(texts[0], self.max_words)
            candidates: list[Evidence] = [
                *self._passages.of_headline(titles[0], sum(of_title.tolist())),
                *self._passages.of_text(
                    texts[0], words, word_weights(bodies.tokens, bodies.numbers, of_text)
                ),
            ]
            return Explanation(self._passages.strongest(candidates), [])

        inputs = {"title": title, "title_uses": title_uses, "text": text, "text_uses": text_uses}
        return Encoded(inputs, explain)


class SentenceFeaturiser(StyleFeaturiser):
    """The bags; the features in order, for the worst passage; and each sentence apart, for the signs."""

    batch_characters = 100_000

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        super().__init__(vocabulary)
        self.finder = SentenceFinder(self.tokeniser)
        self._thresholds: Mapping[SignName, float | None] = vocabulary["signs"]
        self._marker = SignMarker(self.tokeniser.splitter, self.constants)

    def read(self, titles: Sequence[str], texts: Sequence[str], explain: bool = True) -> Encoded:
        """Signs cost more than all the rest, so their part of the network gets blanks unless wanted."""
        headlines, bodies = self.titles(titles), self.texts(texts)
        bags, explain_bags = self._bags(titles, texts, headlines, bodies)
        inputs = bags | _in_rows(bodies, self.constants["chunk_tokens"])
        if not self._thresholds:
            return Encoded(inputs, explain_bags)
        if not explain:
            return Encoded(inputs | _blanks(len(texts), self.constants))

        # The headline is one more sentence, at the end.
        starts, size = (
            self.finder.starts(bodies.tokens.ids),
            min(len(headlines.tokens.ids), self.finder.longest),
        )
        lengths = np.append(np.diff(starts, append=len(bodies.tokens.ids)), size)
        layout = self.lay_out(lengths, np.array([len(lengths)]))
        ids = np.append(bodies.tokens.ids, headlines.tokens.ids[:size])
        voices = np.append(voices_of(bodies.keys), np.full(size, IN_HEADLINE, np.int32))
        numbers = np.hstack([bodies.numbers, self.text_table.numbers(headlines.keys[:, :size])])
        inputs |= reader_inputs(layout, ids, voices)
        inputs["sign_words"], inputs["sign_pairs"] = map(layout.spread, token_features(numbers))

        def explain_all(outputs: Outputs) -> Explanation:
            assert explain_bags
            scores, weights = outputs["signs"][0], outputs["word_signs"][0][layout.places]
            in_title, in_text = (
                _words(titles[0], self.constants["max_title_words"]),
                _words(texts[0], self.max_words),
            )
            # The scanner never saw the title's words that fold to nothing, such as emoji.
            seen = (
                np.flatnonzero([True, *(bool(self.tokeniser.splitter.fold(word[0])) for word in in_title)])
                - 1
            )
            of_title, of_text = seen[headlines.tokens.word_of_each()[:size] + 1], bodies.tokens.word_of_each()
            signs = [
                *self._signs(
                    "title",
                    in_title,
                    of_title,
                    [0],
                    scores[-1:],
                    weights[len(of_text) :],
                    voices_of(headlines.keys),
                ),
                *self._signs("text", in_text, of_text, starts.tolist(), scores[:-1], weights, voices),
            ]
            return explain_bags(outputs)._replace(signs=signs)

        return Encoded(inputs, explain_all)

    def lay_out(self, lengths: Places, counts: Places) -> Layout:
        return Layout(lengths, counts, self.constants["chunk_tokens"], self.constants["sentence_chunks"])

    def _look_up(self, tokens: Tokens, table: NgramTable) -> Read:
        """A run of capitals is one shout, and a name of any length is one name."""
        shouts = np.flatnonzero(tokens.ids == self.tokeniser.shout)
        kept = np.ones(len(tokens.ids), bool)
        if len(shouts) > 1:
            articles = np.flatnonzero(tokens.ids == START).searchsorted(shouts)
            kept[shouts[:-1]] = (np.diff(shouts) > self.constants["shout_reach"]) | (np.diff(articles) > 0)
        is_name = tokens.ids == self.tokeniser.name
        kept[1:] &= ~(is_name[1:] & is_name[:-1])
        return super()._look_up(tokens.only(kept), table)

    def _signs(
        self,
        field: Field,
        words: Sequence[Word],
        word_of_token: Places,
        starts: list[int],
        scores: NDArray[np.float32],
        weights: NDArray[np.float32],
        is_quoted: Ids,
    ) -> Iterator[Sign]:
        names, ends = list(self._thresholds), [*starts[1:], len(word_of_token)]
        least = [np.inf if threshold is None else threshold for threshold in self._thresholds.values()]
        for sentence, sign in np.argwhere(scores >= least).tolist():
            tokens = slice(max(1, starts[sentence]), ends[sentence])
            own, pull = word_of_token[tokens], weights[tokens, sign]
            if len(own) and (names[sign] == "sourced" or self._marker.is_warning(pull, is_quoted[tokens])):
                by_word = np.bincount(own - own[0], pull).tolist()
                yield self._marker.mark(names[sign], field, words[own[0] : own[-1] + 1], by_word)


def voices_of(keys: Ids) -> Ids:
    voices: Ids = (keys[1] >= QUOTED * KEY_BASE).astype(np.int32)
    return voices


def token_features(numbers: Ids) -> tuple[Ids, Ids]:
    """Each token in its voice, or else alone; and with the token before it. Zero where it is unknown."""
    alone, voiced, paired = np.maximum(numbers, 0)
    return np.maximum(alone, voiced), paired  # A voice's keys come after all others.


def reader_inputs(layout: Layout, ids: Ids, voices: Ids) -> Inputs:
    return {
        "sign_tokens": layout.spread(ids),
        "sign_voices": layout.spread(voices),
        "sign_sentences": layout.chunks,
        "sign_lengths": layout.lengths,
    }


def _in_rows(bodies: Read, chunk_tokens: int) -> Inputs:
    lengths = np.diff(np.flatnonzero(bodies.tokens.ids == START), append=len(bodies.tokens.ids))
    filled = np.arange((lengths.max() // chunk_tokens + 1) * chunk_tokens) < lengths[:, None]
    words, pairs = np.zeros((2, *filled.shape), np.int32)
    words[filled], pairs[filled] = token_features(bodies.numbers)
    return {"words": words, "pairs": pairs}


def _blanks(rows: int, constants: Mapping[str, Any]) -> Inputs:
    widths = dict.fromkeys(("tokens", "voices", "words", "pairs"), constants["chunk_tokens"])
    widths |= {"sentences": constants["sentence_chunks"], "lengths": 1}
    return {f"sign_{name}": np.zeros((rows, width), np.int32) for name, width in widths.items()}


def _words(text: str, count: int) -> list[Word]:
    return list(islice(WORD.finditer(head(text, count)), count))
