"""Turns each run of non-space characters into token ids. Its twin is classifier/style/tokens.ts.

Text is folded to ASCII before any pattern sees it, so Python and JavaScript agree whichever version of
Unicode each of them knows.
"""

import re
from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from snifftest.words import first_words

NAME, RARE_WORD, SHOUT = "<name>", "<word>", "<shout>"
MIN_SHOUT_LETTERS = 3
MAX_WORD_CHARACTERS = 200
MAX_TITLE_WORDS = 50
MAX_TITLE_CHARACTERS = 400
CACHED_WORDS = 150_000
MAX_CACHED_CHARACTERS = 30


class Splitter:
    """Cuts a run such as `“Don’t,”` into pieces: words as they were typed, and marks such as `<open>`."""

    def __init__(self, spelling: Mapping[str, Any]) -> None:
        self._fold = str.maketrans(spelling["fold"])
        self._marks: list[str | None] = [None, *(mark for _, mark in spelling["rules"])]
        self._piece = re.compile("|".join(f"({pattern})" for pattern, _ in spelling["rules"]))
        self._outlet_suffix = re.compile(spelling["outlet_suffix"])

    def fold(self, word: str) -> str:
        if not word.isascii():
            word = word.translate(self._fold).encode("ascii", "ignore").decode()
        return word[:MAX_WORD_CHARACTERS]

    def pieces(self, word: str) -> list[str]:
        if word.isalpha() and word.isascii():
            return [word[:MAX_WORD_CHARACTERS]]
        return [
            self._marks[found.lastindex or 0] or found[0] for found in self._piece.finditer(self.fold(word))
        ]

    def headline(self, title: str) -> list[str]:
        """The title's words up to the outlet's name. Capitals throughout are house style, not shouting."""
        line = " ".join(map(self.fold, first_words(title, MAX_TITLE_WORDS)))[:MAX_TITLE_CHARACTERS]
        while found := self._outlet_suffix.match(line):
            line = found[1]
        return (line.lower() if line.isupper() else line).split(" ")


class WordCache(dict[str, bytes]):
    """Maps a word to its packed 16-bit token ids. Most words recur, and a hit never leaves C."""

    def __init__(self, tokens_of: Callable[[str], Sequence[int]]) -> None:
        self._tokens_of = tokens_of

    def __missing__(self, word: str) -> bytes:
        packed = array("H", self._tokens_of(word)).tobytes()
        if len(word) <= MAX_CACHED_CHARACTERS:
            if len(self) >= CACHED_WORDS:
                self.clear()
            self[word] = packed
        return packed


class Tokeniser:
    """Only common words keep their identity. Every name is one token, so that no name can sway a verdict."""

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.splitter = Splitter(vocabulary["spelling"])
        marks, openers, words, namesakes = (
            vocabulary[key] for key in ("marks", "openers", "words", "namesakes")
        )
        self.tokens: list[str] = ["", *marks, *openers, *words, *namesakes]
        self.ids = {token: number for number, token in enumerate(self.tokens)}
        self._last_opener = len(marks) + len(openers)
        self._last_plain_word = self._last_opener + len(words)
        self.ids.update({word: self.ids[token] for word, token in vocabulary["ties"].items()})
        self._name, self._rare_word, self._shout = (self.ids[mark] for mark in (NAME, RARE_WORD, SHOUT))
        self.in_text = WordCache(self._text_tokens)
        self.in_title = WordCache(self._title_tokens)

    def _text_tokens(self, word: str) -> list[int]:
        return [self.ids.get(piece) or self._unlisted(piece) for piece in self.splitter.pieces(word)]

    def _unlisted(self, piece: str) -> int:
        token = self.ids.get(piece.lower())
        if not piece[0].isupper():
            return token or self._rare_word
        if token is None:
            return self._name
        if self._is_shouted(piece, token):
            return self._shout
        if piece.isupper() and len(piece) > 1:
            return self._name
        return token if token <= self._last_opener else self._name

    def _title_tokens(self, word: str) -> list[int]:
        """Blind to initial capitals, which in a headline are house style."""
        tokens = []
        for piece in self.splitter.pieces(word):
            token = self.ids.get(piece.lower(), self._name)
            tokens.append(token if token <= self._last_plain_word else self._name)
            if self._is_shouted(piece, token):
                tokens.append(self._shout)
        return tokens

    def _is_shouted(self, piece: str, token: int) -> bool:
        is_plain_word = token != self._name and token <= self._last_plain_word
        return is_plain_word and len(piece) >= MIN_SHOUT_LETTERS and piece.isupper()
