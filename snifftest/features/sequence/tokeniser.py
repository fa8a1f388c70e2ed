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
        fields = {"title": title, "text": text}
        return {
            name: self._words(" ".join(fields[field] for field in sources), self._length)
            for name, sources in self._sources.items()
        }

    def has_room_for(self, text: str) -> bool:
        """A model of titles has, since it was never meant to read the text."""
        if not any("text" in fields for fields in self._sources.values()):
            return True
        return len(self._words(text, self._length + 1)) <= self._length

    def _words(self, text: str, most: int) -> list[str]:
        raw = self._clean_text(text).split(" ")
        if max(map(len, raw)) > self._longest_word:  # Cutting them bounds the cache and the stemmer's work.
            raw = [word[: self._longest_word] for word in raw]
        return list(islice(filter(None, map(self._clean_word, raw)), most))
