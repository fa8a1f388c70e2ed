"""Says when a model must stay silent. Its twin is extension/src/classifier/gate.ts."""

from collections.abc import Sequence
from itertools import islice
from math import ceil
from typing import NotRequired, TypedDict

from snifftest.result import Reason
from snifftest.words import INVISIBLE, first_words


class GateSettings(TypedDict):
    min_words: int
    sample_words: int
    english_words: list[str]
    min_english_share: float
    min_words_for_language: int
    max_name_share: NotRequired[float]


class Gate:
    def __init__(self, settings: GateSettings, fields: Sequence[str]) -> None:
        self._min_words, self._sample_words = settings["min_words"], settings["sample_words"]
        self._min_share, self._min_for_language = (
            settings["min_english_share"],
            settings["min_words_for_language"],
        )
        self._max_name_share = settings.get("max_name_share", 1)
        self._reads_text = "text" in fields
        self._english = frozenset(
            form for word in settings["english_words"] for form in (word, word.capitalize(), word.upper())
        )

    def reason_for_silence(self, title: str, text: str) -> Reason | None:
        words = first_words(text, self._sample_words)
        judged = words if self._reads_text else first_words(title, self._sample_words)
        if not self._may_be_english(words or judged):
            # Results and rolls of names have too few small words to show a language.
            names = sum("A" <= word[0] <= "Z" or "0" <= word[0] <= "9" for word in words)
            return "not_article" if names > self._max_name_share * len(words) else "not_english"
        if len(judged) < self._min_words:
            return "too_short"
        return None

    def _may_be_english(self, words: list[str]) -> bool:
        if len(words) >= self._min_for_language:
            return self._has_english_words(words) or self._has_english_words(_visible(words).split())
        visible = _visible(words)
        # Too few words to count, as in scripts without spaces: only another script is telling.
        return 2 * len(visible.encode("ascii", "ignore")) >= len(visible)

    def _has_english_words(self, words: list[str]) -> bool:
        needed = ceil(self._min_share * len(words))
        return len([*islice(filter(self._english.__contains__, words), needed)]) == needed


def _visible(words: list[str]) -> str:
    return INVISIBLE.sub("", " ".join(words))
