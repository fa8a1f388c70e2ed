"""Turns each run of non-space characters into token ids. Its twin is classifier/style/tokens.ts.

Text is folded to ASCII before any pattern sees it, so Python and JavaScript agree whichever version of
Unicode each of them knows.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snifftest.words import first_words

Ids = NDArray[np.int32]

START = 0
"""The token that leads each article."""
NAME, RARE_WORD, SHOUT = "<name>", "<word>", "<shout>"
CACHED_WORDS = 100_000
MAX_CACHED_CHARACTERS = 30


class Splitter:
    """Cuts a run such as `“Don’t,”` into pieces: words as they were typed, and marks such as `<open>`."""

    def __init__(self, spelling: Mapping[str, Any], constants: Mapping[str, Any]) -> None:
        self._constants = constants
        self.patterns: list[str] = [pattern for pattern, _ in spelling["rules"]]
        self.folded_characters: Iterable[str] = spelling["fold"]
        # ASCII is listed too, since a character that is not costs an exception.
        self._fold = {code: code for code in range(128)} | str.maketrans(spelling["fold"])
        self._marks: list[str | None] = [None, *(mark for _, mark in spelling["rules"])]
        # An empty group says which rule matched. One around the rule would make each try slower.
        self._piece = re.compile("|".join(f"(?:{pattern})()" for pattern in self.patterns), re.ASCII)
        self._outlet_suffix = re.compile(spelling["outlet_suffix"])

    def fold(self, word: str) -> str:
        return self._to_ascii(word)[: self._constants["max_word_characters"]]

    def pieces(self, word: str) -> list[str]:
        word = self.fold(word)
        if word.isalpha():
            return [word]
        return [self._marks[found.lastindex or 0] or found[0] for found in self._piece.finditer(word)]

    def headline(self, title: str) -> str:
        """The title's words up to the outlet's name. Capitals throughout are house style, not shouting."""
        words = first_words(title, self._constants["max_title_words"])
        line = self._to_ascii(" ".join(words))[: self._constants["max_title_characters"]]
        while found := self._outlet_suffix.match(line):
            line = found[1]
        return line.lower() if line.isupper() else line

    def _to_ascii(self, text: str) -> str:
        return text if text.isascii() else text.translate(self._fold).encode("ascii", "ignore").decode()


class WordCache(dict[str, str]):
    """Maps a word to its token ids, as a character each. Most words recur."""

    def __init__(self, splitter: Splitter, tokens_of: Callable[[str], str]) -> None:
        self._pieces_of, self._tokens_of = splitter.pieces, tokens_of

    def __missing__(self, word: str) -> str:
        packed = "".join(map(self._tokens_of, self._pieces_of(word)))
        if len(word) <= MAX_CACHED_CHARACTERS:
            if len(self) >= CACHED_WORDS:
                self.clear()
            self[word] = packed
        return packed


class Tokeniser:
    """Only common words keep their identity. Every name is one token, so that no name can sway a verdict."""

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.constants: Mapping[str, Any] = vocabulary["constants"]
        self.splitter = Splitter(vocabulary["spelling"], self.constants)
        plain = ["", *vocabulary["marks"], *vocabulary["words"]]
        self.tokens: list[str] = plain + vocabulary["also_names"]
        self.ids = {token: number for number, token in enumerate(self.tokens)}
        self.last_plain_word = len(plain) - 1
        self.ids.update({word: self.ids[token] for word, token in vocabulary["read_as"].items()})
        self.name, self.rare_word, self.shout = (self.ids[mark] for mark in (NAME, RARE_WORD, SHOUT))
        self.is_case_blind: bool = self.constants["case_blind"]
        self.in_text = WordCache(
            self.splitter, self._blind_tokens if self.is_case_blind else self._text_token
        )
        self.in_title = WordCache(self.splitter, self._title_tokens)

    def _text_token(self, piece: str) -> str:
        if token := self.ids.get(piece):
            return chr(token)
        token = self.ids.get(piece.lower())
        if not piece[0].isupper():
            return chr(token or self.rare_word)
        return chr(self.shout if token and self._is_shouted(piece, token) else self.name)

    def _blind_tokens(self, piece: str) -> str:
        if piece[0].isupper():
            return self._title_tokens(piece)
        return chr(self.ids.get(piece.lower(), self.rare_word))

    def _title_tokens(self, piece: str) -> str:
        """Blind to initial capitals, which in a headline are house style."""
        token = self.ids.get(piece.lower(), self.name)
        shown = chr(token if token <= self.last_plain_word else self.name)
        return shown + chr(self.shout) if self._is_shouted(piece, token) else shown

    def _is_shouted(self, piece: str, token: int) -> bool:
        is_plain_word = token != self.name and token <= self.last_plain_word
        return is_plain_word and len(piece) >= self.constants["min_shout_letters"] and piece.isupper()
