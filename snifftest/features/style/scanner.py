"""Tokenises many texts as arrays: several times as fast as a word at a time, and with the same result.

Nine words in ten are plain: listed, or letters with no capital but the first, and with perhaps a usual mark
on either side. Those are read here. The tokeniser reads the rest, and says which token each mark is.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from string import ascii_letters, ascii_lowercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snifftest.features.style.lexicon import NUMBERS, WIDTH, Found, Letters, Lexicon
from snifftest.features.style.tokens import START, Ids, Tokeniser, WordCache
from snifftest.words import SPACES, head

Places = NDArray[np.intp]

OPENERS, STOPS, CLOSERS = "\"'(", ",.!?:;", "\"')"
_NO_TOKEN = -1
_LEADER = " x "  # A stand-in word before each article, which becomes its START.
_FIRST_BYTES = np.tri(WIDTH + 1, WIDTH, -1, np.uint8) * np.uint8(255)


class Tokens(NamedTuple):
    """Of one or more articles, end to end. Each begins with START, which counts as a word."""

    ids: Ids
    sizes: Ids
    """How many ids each word has."""

    def only(self, kept: NDArray[np.bool_]) -> "Tokens":
        ends = kept.cumsum(dtype=np.int32).take(self.sizes.cumsum() - 1)
        return Tokens(self.ids.compress(kept), np.diff(ends, prepend=np.int32(0)))

    def word_of_each(self) -> Places:
        """For a lone article. START is word -1."""
        return np.arange(-1, len(self.sizes) - 1).repeat(self.sizes)


class Scanner:
    def __init__(self, tokeniser: Tokeniser, max_words: int) -> None:
        self._tokeniser, self._max_words = tokeniser, max_words
        self._lexicon = Lexicon(tokeniser)
        # After more letters than any rule spells out, a full stop is a mark of its own.
        self._spelled_out = re.findall("[A-Za-z]+", " ".join(tokeniser.splitter.patterns))
        self._longest_abbreviation = max(map(len, self._spelled_out))

        self._as_byte = np.full(1 << 16, ord("*"), np.uint8)
        for character in (*ascii_letters, *OPENERS, *STOPS, *CLOSERS, *tokeniser.splitter.folded_characters):
            if len(folded := tokeniser.splitter.fold(character)) == 1:
                self._as_byte[ord(character)] = ord(folded)
        self._as_byte[list(map(ord, digits))] = ord("0")
        self._as_byte[list(map(ord, SPACES))] = ord(" ")

        self._openers, self._stops, self._closers = np.full((3, 256), _NO_TOKEN, np.int32)
        for mark in OPENERS:
            self._openers[ord(mark)] = ord(tokeniser.in_text[f"{mark}word"][0])
        for tokens, marks in ((self._stops, STOPS), (self._closers, CLOSERS)):
            for mark in marks:
                tokens[ord(mark)] = ord(tokeniser.in_text[f"word{mark}"][-1])

    def texts(self, texts: Sequence[str]) -> Tokens:
        return self._scan(texts, self._max_words, self._lexicon.in_text, self._tokeniser.in_text)

    def titles(self, titles: Sequence[str]) -> Tokens:
        headlines = [self._tokeniser.splitter.headline(title) for title in titles]
        max_words = self._tokeniser.constants["max_title_words"]
        return self._scan(headlines, max_words, self._lexicon.in_title, self._tokeniser.in_title)

    def misread_word(self, words: Iterable[str]) -> str | None:
        """One that the tokeniser reads otherwise: among these, and those that its rules spell out."""
        marked = (
            f"{before}{word}{after}"
            for word in [*self._spelled_out, *NUMBERS, "word", "Word"]
            for before in ("", *OPENERS)
            for after in ("", *STOPS, *CLOSERS, '."')
        )
        probes = list(dict.fromkeys(chain(words, marked)))
        ids = self.texts(probes).ids
        for word, found in zip(probes, np.split(ids, np.flatnonzero(ids == START)[1:]), strict=True):
            if found[1:].tolist() != [*map(ord, self._tokeniser.in_text[word])]:
                return word
        return None

    def _scan(
        self, texts: Sequence[str], max_words: int, look_up: Callable[[Letters], Found], others: WordCache
    ) -> Tokens:
        heads = [head(text, max_words) for text in texts]
        line = f"{_LEADER}{_LEADER.join(heads)}{' ' * WIDTH}"
        text = self._as_byte.take(
            np.frombuffer(line.encode("utf-32-le", "surrogatepass"), "<i4"), mode="clip"
        )
        starts, ends, leaders = _find_words(text, [len(_LEADER) + len(each) for each in heads], max_words)

        pieces, is_plain = self._read_plain(text, starts, ends, look_up)
        odd = np.flatnonzero(~is_plain)
        pieces[leaders, 1], pieces[odd] = START, _NO_TOKEN
        is_piece = pieces != _NO_TOKEN
        sizes = np.bitwise_count(is_piece.view(np.uint32).ravel()).astype(np.int32)  # A fast sum of rows.

        spans = zip(starts[odd].tolist(), ends[odd].tolist(), strict=True)
        packed = [others[line[start:end]] for start, end in spans]
        sizes[odd] = np.fromiter(map(len, packed), np.int32)

        in_plain_word = is_plain.repeat(sizes)
        ids = np.empty(len(in_plain_word), np.int32)
        ids[in_plain_word] = pieces.compress(is_piece.ravel())
        ids[~in_plain_word] = np.frombuffer("".join(packed).encode("utf-32-le"), "<i4")
        return Tokens(ids, sizes)

    def _read_plain(
        self, text: Letters, starts: Places, ends: Places, look_up: Callable[[Letters], Found]
    ) -> tuple[Ids, NDArray[np.bool_]]:
        """For each word its opener, letters, stop and closer as tokens, and whether it is plain."""
        openers, closers = self._openers.take(text.take(starts)), self._closers.take(text.take(ends - 1))
        starts, ends = starts + (openers != _NO_TOKEN), ends - (closers != _NO_TOKEN)
        last = text.take(ends - 1)
        stops = self._stops.take(last)
        lengths = ends - (stops != _NO_TOKEN) - starts

        # Row n is the WIDTH bytes from byte n on, so one lookup fetches a whole word.
        windows: NDArray[np.void] = np.ndarray(len(text) - WIDTH + 1, f"V{WIDTH}", text, strides=(1,))
        kept = _FIRST_BYTES.take(lengths, axis=0, mode="clip")
        letters = windows[starts].view(np.uint8).reshape(kept.shape) & kept

        strays = (letters - ord("a") >= len(ascii_lowercase)) & kept
        strays[:, 0] &= letters[:, 0] - ord("A") >= len(ascii_lowercase)
        halves = strays.view(np.uint64)
        words, is_listed = look_up(letters)
        is_plain = (is_listed | (halves[:, 0] | halves[:, 1] == 0)) & (lengths > 0) & (lengths < WIDTH)
        is_plain &= (last != ord(".")) | (lengths > self._longest_abbreviation)
        return np.stack([openers, words, stops, closers], axis=1), is_plain


def _find_words(
    text: Letters, article_lengths: Sequence[int], max_words: int
) -> tuple[Places, Places, Places]:
    """Where each article's first words start and end, and which words are the articles' leaders."""
    is_ink = text != ord(" ")
    starts, ends = (np.flatnonzero(is_ink[1:] != is_ink[:-1]) + 1).reshape(-1, 2).T
    leaders = starts.searchsorted(np.cumsum([0, *article_lengths]))
    counts = np.diff(leaders)
    if counts.max() <= 1 + max_words:
        return starts, ends, leaders[:-1]
    places = np.arange(len(starts)) - leaders[:-1].repeat(counts)
    kept = places <= max_words
    return starts[kept], ends[kept], np.flatnonzero(places[kept] == 0)
