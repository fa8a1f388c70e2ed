"""Reads the words in order and by sentence, beside the bags. Its twin is classifier/style/index.ts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from snifftest.features import Inputs, Outputs
from snifftest.features.style.bags import FindSigns, Read, StyleFeaturiser
from snifftest.features.style.ngrams import KEY_BASE, QUOTED, NgramTable
from snifftest.features.style.prose import Prose
from snifftest.features.style.runs import Ids, Places, in_rows, owners_of, ranges, sizes_of, starts_of
from snifftest.features.style.scanner import Tokens
from snifftest.features.style.sentences import Layout, SentenceFinder
from snifftest.features.style.signs import SignMarker, TokenRows
from snifftest.features.style.tokens import START
from snifftest.result import Sign

IN_HEADLINE = 2
"""A voice, after the writer's own and a quoted one."""


class SentenceFeaturiser(StyleFeaturiser):
    """The bags; the features in order, for the worst passage; and each sentence apart, for the signs."""

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        super().__init__(vocabulary)
        self.finder = SentenceFinder(self.tokeniser)
        self._has_signs = bool(vocabulary["signs"])
        self._marker = SignMarker(self.tokeniser.splitter, vocabulary["signs"], self.constants)

    def lay_out(self, lengths: Places, counts: Places) -> Layout:
        """`lengths` has the tokens of each sentence, and `counts` the sentences of each article."""
        return Layout(lengths, owners_of(counts), self.constants)

    def _beside_bags(
        self, titles: Sequence[str], headlines: Read, bodies: Read, explain: bool
    ) -> tuple[Inputs, FindSigns | None]:
        """Signs cost more than all the rest, so their part of the network gets blanks unless wanted."""
        inputs = _in_order(bodies, self.constants["chunk_tokens"])
        if not self._has_signs:
            return inputs, None
        if not explain:
            return inputs | _blanks(self.constants), None
        of_sentences, find_signs = self._by_sentence(titles, headlines, bodies)
        return inputs | of_sentences, find_signs

    def _by_sentence(self, titles: Sequence[str], headlines: Read, bodies: Read) -> tuple[Inputs, FindSigns]:
        """Each headline is one more sentence, after those of its text."""
        starts, whole_sizes = self.finder.starts(bodies.tokens.ids), headlines.tokens.lengths()
        sizes = whole_sizes.clip(max=self.finder.longest)
        shown = ranges(starts_of(whole_sizes), sizes)
        lengths = np.append(sizes_of(starts, len(bodies.tokens.ids)), sizes)
        articles = np.append((bodies.tokens.ids[starts] == START).cumsum() - 1, np.arange(len(titles)))
        layout = Layout(lengths, articles, self.constants)

        ids, voices = np.append(bodies.tokens.ids, headlines.tokens.ids[shown]), voices_of(bodies.keys)
        numbers = np.hstack([bodies.numbers, self.text_table.numbers_of_rows(headlines.keys[:, shown])])
        inputs = reader_inputs(layout, ids, np.append(voices, np.full(len(shown), IN_HEADLINE, np.int32)))
        inputs["sign_words"], inputs["sign_pairs"] = map(layout.spread, token_features(numbers))

        def find_signs(prose: Prose, outputs: Outputs) -> Iterator[tuple[int, Sign]]:
            scores, title_scores = np.split(outputs["signs"][layout.cells], [len(starts)])
            weights, title_weights = np.split(layout.gather(outputs["word_signs"]), [len(voices)])
            typed, places = self._as_typed(titles, headlines.tokens)
            in_titles = TokenRows(places[shown], voices_of(headlines.keys)[shown], title_weights)
            yield from self._marker.mark("title", typed, starts_of(sizes), title_scores, in_titles)
            in_texts = TokenRows(bodies.tokens.places, voices, weights)
            yield from self._marker.mark("text", prose, starts, scores, in_texts)

        return inputs, find_signs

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
        read = np.flatnonzero(prose.is_visible | prose.is_leader)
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
