"""Splits text at white space. Its twin is extension/src/classifier/words.ts."""

import re

from snifftest import data

# Soft hyphens, zero-width characters and direction marks: no reader sees them, so no verdict may.
INVISIBLE = re.compile("[\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")

WORD = re.compile(r"\S+")
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))  # The last is U+3000.

# Averages that no real text nears. They bound the work on one with little white space.
MOST_PER_WORD: dict[str, int] = data.load("per_word")


def head(text: str, count: int) -> str:
    """The part of the text in which its first words are looked for."""
    return text[: count * MOST_PER_WORD["characters"]]


def first_words(text: str, count: int) -> list[str]:
    words = head(text, count).split(None, count)
    del words[count:]
    return words
