"""Adds the order of the words to the bags, and their sentences. Its twin is classifier/style/index.ts."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from snifftest.features import Encoded, Explanation, Inputs, Outputs
from snifftest.features.style.bags import Read as Read
from snifftest.features.style.bags import StyleFeaturiser as StyleFeaturiser
from snifftest.features.style.ngrams import KEY_BASE, QUOTED, NgramTable
from snifftest.features.style.prose import Prose
from snifftest.features.style.runs import Ids, Places, in_rows, owners_of, ranges, sizes_of, starts_of
from snifftest.features.style.scanner import Tokens
from snifftest.features.style.sentences import Layout, SentenceFinder
from snifftest.features.style.signs import Sentences, SignMarker
from snifftest.features.style.tokens import START

IN_HEADLINE = 2
"""A voice, after the writer's own and a quoted one."""


class SentenceFeaturiser(StyleFeaturiser):
    """The bags; the features in order, for the worst passage; and each sentence apart, for the signs."""

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        super().__init__(vocabulary)
        self.finder = SentenceFinder(self.tokeniser)
        self._has_signs = bool(vocabulary["signs"])
        self._marker = SignMarker(self.tokeniser.splitter, vocabulary["signs"], self.constants)

    def read(self, titles: Sequence[str], texts: Sequence[str], explain: bool = True) -> Encoded:
        """Signs cost more than all the rest, so their part of the network gets blanks unless wanted."""
        headlines, bodies = self.titles(titles), self.texts(texts)
        inputs = self._bags(headlines, bodies) | _in_order(bodies, self.constants["chunk_tokens"])
        is_whole = bodies.tokens.words.is_whole
        if not explain:
            return Encoded(inputs | _blanks(self.constants), is_whole)

        # Each headline is one more sentence, after those of its text.
        starts, sizes = self.finder.starts(bodies.tokens.ids), headlines.tokens.lengths()
        shown = sizes.clip(max=self.finder.longest)
        head = ranges(starts_of(sizes), shown)
        lengths = np.append(sizes_of(starts, len(bodies.tokens.ids)), shown)
        articles = np.append((bodies.tokens.ids[starts] == START).cumsum() - 1, np.arange(len(titles)))
        layout = self._layout(lengths, articles)
        ids, voices = np.append(bodies.tokens.ids, headlines.tokens.ids[head]), voices_of(bodies.keys)
        numbers = np.hstack([bodies.numbers, self.text_table.numbers_of_rows(headlines.keys[:, head])])
        if self._has_signs:
            inputs |= reader_inputs(layout, ids, np.append(voices, np.full(len(head), IN_HEADLINE, np.int32)))
            inputs["sign_words"], inputs["sign_pairs"] = map(layout.spread, token_features(numbers))

        def explanations(outputs: Outputs) -> list[Explanation]:
            prose = self._prose.read(bodies.tokens.words)
            found = [Explanation(each, []) for each in self._evidence(titles, bodies, prose, inputs, outputs)]
            if not self._has_signs:
                return found
            scores, weights = outputs["signs"][layout.cells], outputs["word_signs"]
            weights = weights.reshape(-1, weights.shape[-1]).take(layout.places, axis=0)
            typed, places = self._as_typed(titles, headlines.tokens)
            in_titles = Sentences(
                "title",
                typed,
                starts_of(shown),
                scores[len(starts) :],
                places[head],
                voices_of(headlines.keys)[head],
                weights[len(voices) :],
            )
            in_texts = Sentences(
                "text", prose, starts, scores[: len(starts)], bodies.tokens.places, voices, weights
            )
            for article, sign in chain(self._marker.mark(in_titles), self._marker.mark(in_texts)):
                found[article].signs.append(sign)
            return found

        return Encoded(inputs, is_whole, explanations)

    def lay_out(self, lengths: Places, counts: Places) -> Layout:
        return self._layout(lengths, owners_of(counts))

    def _layout(self, lengths: Places, articles: Places) -> Layout:
        return Layout(lengths, articles, self.constants["chunk_tokens"], self.constants["sentence_chunks"])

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

    def _as_typed(self, titles: Sequence[str], tokens: Tokens) -> tuple[Prose, Places]:
        """The titles' own words, and each token's place among them. Headlines lack the invisible ones."""
        prose = self._prose.read(self._scanner.words(titles, self.constants["max_title_words"]))
        is_read = prose.is_visible.copy()
        is_read[prose.words.leaders] = True
        read = np.flatnonzero(is_read)
        shifts = read.searchsorted(prose.words.leaders) - tokens.words.leaders
        return prose, read[tokens.places + shifts.repeat(tokens.lengths())]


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


def _in_order(bodies: Read, chunk_tokens: int) -> Inputs:
    lengths = bodies.tokens.lengths()
    width = (lengths.max() // chunk_tokens + 1) * chunk_tokens
    words, pairs = (in_rows(each, lengths, width) for each in token_features(bodies.numbers))
    return {"words": words, "pairs": pairs}


def _blanks(constants: Mapping[str, Any]) -> Inputs:
    """One row serves any number of articles."""
    widths = dict.fromkeys(("tokens", "voices", "words", "pairs"), constants["chunk_tokens"])
    widths |= {"sentences": constants["sentence_chunks"], "lengths": 1}
    return {f"sign_{name}": np.zeros((1, width), np.int32) for name, width in widths.items()}
