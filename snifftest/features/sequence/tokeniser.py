"""Text to cleaned words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from snifftest.features.sequence.steps import chain

CACHED_WORDS = 2**17


class Tokeniser:
    """Runs the text steps, splits at spaces, and runs the word steps, which may empty a word to drop it."""

    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self._sources: Mapping[str, Sequence[str]] = vocabulary["inputs"]
        self._length: int = vocabulary["length"]
        self._longest_word: int = vocabulary["longest_word"]
        self._clean_text = chain(vocabulary["text_steps"])
        self._clean_word = lru_cache(CACHED_WORDS)(chain(vocabulary["word_steps"]))

    def split(self, title: str, text: str) -> dict[str, list[str]]:
        """The words for each input of the network."""
        return self.read(title, text)[0]

    def read(self, title: str, text: str) -> tuple[dict[str, list[str]], bool]:
        """Also whether the text had room. A model of titles never meant to read it, and so has."""
        fields, inputs, has_room = {"title": title, "text": text}, {}, True
        for name, sources in self._sources.items():
            words = self._words(" ".join(fields[field] for field in sources), self._length + 1)
            inputs[name] = words[: self._length]
            has_room &= "text" not in sources or len(words) <= self._length
        return inputs, has_room

    def _words(self, text: str, most: int) -> list[str]:
        raw = self._clean_text(text).split(" ")
        if max(map(len, raw)) > self._longest_word:  # Cutting them bounds the cache and the stemmer's work.
            raw = [word[: self._longest_word] for word in raw]
        return list(islice(filter(None, map(self._clean_word, raw)), most))
