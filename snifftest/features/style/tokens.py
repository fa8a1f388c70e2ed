"""Turns each run of non-space characters into token ids. Its twin is classifier/style/tokens.ts.

Text is folded to ASCII before any pattern sees it, so Python and JavaScript agree whichever version of
Unicode each of them knows.
"""

import re
from collections.abc import Mapping
from typing import Any

from snifftest.words import first_words

START = 0
"""The token that leads each article."""
NAME, RARE_WORD, SHOUT = "<name>", "<word>", "<shout>"


class Splitter:
    """Cuts a run such as `“Don’t,”` into pieces: words as they were typed, and marks such as `<open>`."""

    def __init__(self, spelling: Mapping[str, Any], constants: Mapping[str, Any]) -> None:
        self._constants = constants
        self.folds: dict[str, str] = {chr(code): chr(code) for code in range(128)} | spelling["fold"]
        """Any other character is dropped."""
        self._translation = str.maketrans(self.folds)
        self._marks: list[str | None] = [None, *(mark for _, mark in spelling["rules"])]
        # An empty group says which rule matched. One around the rule would make each try slower.
        self.rules = "|".join(f"(?:{pattern})()" for pattern, _ in spelling["rules"])
        self._piece = re.compile(self.rules, re.ASCII)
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
        if text.isascii():
            return text
        return text.translate(self._translation).encode("ascii", "ignore").decode()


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

    def in_text(self, word: str) -> str:
        """The word's token ids, as a character each."""
        return "".join(map(self._of_piece, self.splitter.pieces(word)))

    def in_title(self, word: str) -> str:
        """Blind to initial capitals, which in a headline are house style."""
        return "".join(map(self._as_capitalised, self.splitter.pieces(word)))

    def _of_piece(self, piece: str) -> str:
        if not self.is_case_blind and (token := self.ids.get(piece)):
            return chr(token)
        if not piece[0].isupper():
            return chr(self.ids.get(piece.lower(), self.rare_word))
        packed = self._as_capitalised(piece)
        return packed if self.is_case_blind else packed[1:] or chr(self.name)

    def _as_capitalised(self, piece: str) -> str:
        token = self.ids.get(piece.lower(), self.name)
        if token == self.name or token > self.last_plain_word:
            return chr(self.name)
        is_shouted = piece.isupper() and len(piece) >= self.constants["min_shout_letters"]
        return chr(token) + chr(self.shout) if is_shouted else chr(token)
