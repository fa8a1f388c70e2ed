"""Turns each run of non-space characters into token ids. Its twin is classifier/style/tokens.ts.

Text is folded to ASCII before any pattern sees it, so Python and JavaScript agree whichever version of
Unicode each of them knows.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from snifftest.words import first_words

NAME, RARE_WORD, SHOUT = "<name>", "<word>", "<shout>"
MIN_SHOUT_LETTERS = 3
LONGEST_ABBREVIATION = len("Sept.")
MAX_WORD_CHARACTERS = 200
MAX_TITLE_WORDS = 50
MAX_TITLE_CHARACTERS = 400
CACHED_WORDS = 300_000
MAX_CACHED_CHARACTERS = 30


class Splitter:
    """Cuts a run such as `“Don’t,”` into pieces: words as they were typed, and marks such as `<open>`."""

    def __init__(self, spelling: Mapping[str, Any]) -> None:
        self._fold = str.maketrans(spelling["fold"])
        self._marks: list[str | None] = [None, *(mark for _, mark in spelling["rules"])]
        self._piece = re.compile("|".join(f"({pattern})" for pattern, _ in spelling["rules"]))
        self._outlet_suffix = re.compile(spelling["outlet_suffix"])

    def fold(self, word: str) -> str:
        return self._to_ascii(word)[:MAX_WORD_CHARACTERS]

    def pieces(self, word: str) -> list[str]:
        word = self.fold(word)
        if word.isalpha():
            return [word]
        # A shortcut for the commonest case. No abbreviation is this long.
        if len(word) > LONGEST_ABBREVIATION and word[-1] in ",." and word[:-1].isalpha():
            return [word[:-1], word[-1]]
        return [self._marks[found.lastindex or 0] or found[0] for found in self._piece.finditer(word)]

    def headline(self, title: str) -> list[str]:
        """The title's words up to the outlet's name. Capitals throughout are house style, not shouting."""
        line = self._to_ascii(" ".join(first_words(title, MAX_TITLE_WORDS)))[:MAX_TITLE_CHARACTERS]
        while found := self._outlet_suffix.match(line):
            line = found[1]
        return (line.lower() if line.isupper() else line).split(" ")

    def _to_ascii(self, text: str) -> str:
        return text if text.isascii() else text.translate(self._fold).encode("ascii", "ignore").decode()


class WordCache(dict[str, str]):
    """Maps a word to its token ids, as a character each. Most words recur, and a hit never leaves C."""

    def __init__(self, splitter: Splitter, tokens_of: Callable[[str], str]) -> None:
        self._pieces_of, self._tokens_of = splitter.pieces, tokens_of

    def __missing__(self, word: str) -> str:
        if word.isalpha() and word.isascii():
            packed = self._tokens_of(word[:MAX_WORD_CHARACTERS])
        else:
            packed = "".join(map(self._tokens_of, self._pieces_of(word)))
        if len(word) <= MAX_CACHED_CHARACTERS:
            if len(self) >= CACHED_WORDS:
                self.clear()
            self[word] = packed
        return packed


class Tokeniser:
    """Only common words keep their identity. Every name is one token, so that no name can sway a verdict."""

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.splitter = Splitter(vocabulary["spelling"])
        plain = ["", *vocabulary["marks"], *vocabulary["words"]]
        self.tokens: list[str] = plain + vocabulary["namesakes"]
        self.ids = {token: number for number, token in enumerate(self.tokens)}
        self._last_plain_word = len(plain) - 1
        self.ids.update({word: self.ids[token] for word, token in vocabulary["ties"].items()})
        self._name, self._rare_word, self._shout = (self.ids[mark] for mark in (NAME, RARE_WORD, SHOUT))
        self.in_text = WordCache(self.splitter, self._text_token)
        self.in_text.update({word: chr(self.ids[word]) for word in vocabulary["words"]})
        self.in_title = WordCache(self.splitter, self._title_tokens)

    def _text_token(self, piece: str) -> str:
        if token := self.ids.get(piece):
            return chr(token)
        token = self.ids.get(piece.lower())
        if not piece[0].isupper():
            return chr(token or self._rare_word)
        return chr(self._shout if token and self._is_shouted(piece, token) else self._name)

    def _title_tokens(self, piece: str) -> str:
        """Blind to initial capitals, which in a headline are house style."""
        token = self.ids.get(piece.lower(), self._name)
        shown = chr(token if token <= self._last_plain_word else self._name)
        return shown + chr(self._shout) if self._is_shouted(piece, token) else shown

    def _is_shouted(self, piece: str, token: int) -> bool:
        is_plain_word = token != self._name and token <= self._last_plain_word
        return is_plain_word and len(piece) >= MIN_SHOUT_LETTERS and piece.isupper()
