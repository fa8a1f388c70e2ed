"""Splits text at white space. Its twin is extension/src/classifier/words.ts."""

import re

# Soft hyphens, zero-width characters and direction marks: no reader sees them, so no verdict may.
INVISIBLE = re.compile("[\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")

WORD = re.compile(r"\S+")
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))  # The last is U+3000.

# Bounds the work on text with little white space, yet leaves room for any real spacing.
MAX_CHARACTERS_PER_WORD = 100


def head(text: str, count: int) -> str:
    """The part of the text in which its first words are looked for."""
    return text[: count * MAX_CHARACTERS_PER_WORD]


def first_words(text: str, count: int) -> list[str]:
    words = head(text, count).split(None, count)
    del words[count:]
    return words
