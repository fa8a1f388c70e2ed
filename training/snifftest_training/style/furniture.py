"""Finds the parts of a body that belong to the site rather than the story, and pastes them elsewhere."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from snifftest_training.style.spelling import FURNITURE

MIN_REPEATS = 4
MAX_CHARACTERS = 300
MAX_LABEL_WORDS = 6
MAX_PASTED = 3

_PASSAGE_BREAK = re.compile(r'(\n\s*|(?<=[a-z]{3}[.!?]) +|(?<=[.!?]["”]) +)')
_NOT_LETTERS = re.compile(r"[^a-z]+")
_CUE = re.compile(FURNITURE)
_BYLINE = re.compile(r"\s*(?:By|BY|by|Written by) [A-Z][\w.]* [A-Z][^.!?]*$")
_DATELINE = re.compile(r"\s*[A-Z][A-Z .]{3,25}(?:, [A-Z][\w. ]{1,15})?(?: \([^)]{2,20}\))? ?[-–—]+ ?")


def separate_furniture(texts: Sequence[str], sources: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """Gives each text without its furniture, and the distinct furniture of each source that has any."""
    repeats = Counter(
        key for text in texts for key in {_key(passage) for passage in _PASSAGE_BREAK.split(text)[::2]}
    )
    stories = []
    found: dict[str, dict[str, None]] = {}
    for text, source in zip(texts, sources, strict=True):
        dateline = _DATELINE.match(text)
        parts = ["\n", *_PASSAGE_BREAK.split(text[dateline.end() if dateline else 0 :]), "\n"]
        story: list[str] = []
        furniture = [dateline[0]] if dateline else []
        for before, passage, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            whole_line = before.startswith("\n") and after.startswith("\n")
            (furniture if _is_furniture(passage, whole_line, repeats) else story).append(passage)
        stories.append(" ".join(story))
        if furniture:
            found.setdefault(source, {}).update(dict.fromkeys(furniture))
    return stories, [list(passages) for passages in found.values()]


def paste_furniture(text: str, furniture: Sequence[Sequence[str]], chance: random.Random) -> str:
    """Draws the source first, so that a large outlet's footer is no likelier than a small one's."""

    def some() -> list[str]:
        return [chance.choice(chance.choice(furniture)) for _ in range(chance.randint(0, MAX_PASTED))]

    return "\n".join([*some(), text, *some()]) if furniture else text


def _is_furniture(passage: str, whole_line: bool, repeats: Counter[int]) -> bool:
    if not passage.strip():
        return False
    is_label = whole_line and len(passage.split()) <= MAX_LABEL_WORDS and passage.rstrip()[-1].isalnum()
    # Short sentences recur by chance: "Why?", "He said."
    is_repeated = repeats[_key(passage)] >= MIN_REPEATS and passage.count(" ") >= 3
    has_cue = len(passage) <= MAX_CHARACTERS and (_CUE.search(passage.lower()) or _BYLINE.match(passage))
    return is_label or is_repeated or bool(has_cue)


def _key(passage: str) -> int:
    return hash(_NOT_LETTERS.sub("", passage.lower()))
