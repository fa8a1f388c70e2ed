"""Cleaning steps. A model folder lists them as data, so that Python and TypeScript run the same ones."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any
from unicodedata import normalize

from snifftest.errors import SniffTestError

Step = Mapping[str, Any]
Cleaner = Callable[[str], str]


def _compile(step: Step) -> Cleaner:
    match step:
        case {"op": "lower"}:
            return str.lower
        case {"op": "decompose"}:
            return partial(normalize, "NFD")
        case {"op": "replace", "pattern": pattern, "by": by}:
            return partial(re.compile(pattern, re.ASCII).sub, by)  # ASCII gives \b JavaScript's meaning.
        case {"op": "drop", "words": words}:
            dropped = frozenset(words)
            return lambda word: "" if word in dropped else word
        case {"op": "stem"}:
            from nltk.stem.porter import PorterStemmer  # Slow to import, and few recipes stem.

            # Porter's own version is frozen, so no NLTK release can change what a model sees.
            return partial(PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem, to_lowercase=False)
    raise SniffTestError("bad_model", f"This release has no cleaning step {step.get('op')!r}.")


def chain(steps: Sequence[Step]) -> Cleaner:
    cleaners = [_compile(step) for step in steps]

    def clean(text: str) -> str:
        for cleaner in cleaners:
            text = cleaner(text)
        return text

    return clean
