"""Chooses the words and pairs that the model may know. Labels play no part in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import Any

import numpy as np

from snifftest.features.style.bags import Read
from snifftest.features.style.featuriser import SentenceFeaturiser
from snifftest.features.style.tokens import Splitter
from snifftest.words import first_words
from snifftest_training.style.counterparts import ALSO_NAMES, read_as
from snifftest_training.style.matrices import in_batches
from snifftest_training.style.spelling import CONSTANTS, MARKS, spelling

BEFORE_A_CAPITAL = frozenset({".", "!", "?", ":", "...", "<open>", "<close>"})
# Shares of a word's mid-sentence uses that are in lower case. Under the first it is only a name.
ONLY_A_NAME, OFTEN_A_NAME = 0.05, 0.15
MAX_WORDS, MAX_ALSO_NAMES = 30_000, 2_000  # Together they stay under the featuriser's KEY_BASE.


@dataclass(frozen=True)
class Limits:
    max_words: int
    max_features: int
    min_sources: int
    """A feature that few sources use tells who wrote, not how."""


def learn_vocabulary(
    titles: Sequence[str], texts: Sequence[str], sources: Sequence[str], limits: Limits
) -> dict[str, Any]:
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, source in enumerate(sources):
        rows_of[source].append(row)
    groups = list(rows_of.values())

    vocabulary = {
        "kind": "style",
        "max_words": limits.max_words,
        "constants": CONSTANTS,
        "spelling": spelling(),
        "marks": MARKS,
        **_learn_words(([texts[row] for row in rows] for rows in groups), limits),
        "title_features": [],
        "text_features": [],
        "signs": {},
    }
    featuriser = SentenceFeaturiser(vocabulary)
    headlines = (in_batches(featuriser.titles, (titles[row] for row in rows)) for rows in groups)
    bodies = (in_batches(featuriser.texts, (texts[row] for row in rows)) for rows in groups)
    return vocabulary | {
        # Headlines are short, so their words reach fewer sources.
        "title_features": _widespread(headlines, max(1, limits.min_sources // 3), limits.max_features // 5),
        "text_features": _widespread(bodies, limits.min_sources, limits.max_features),
    }


def _learn_words(texts_by_source: Iterable[list[str]], limits: Limits) -> dict[str, Any]:
    """Keeps the words that are mostly written in lower case."""
    pieces_of = cache(Splitter(spelling(), CONSTANTS).pieces)
    spread, mid_sentence = Counter[str](), Counter[str]()
    for texts in texts_by_source:
        own: set[str] = set()
        for text in texts:
            pieces = [*chain.from_iterable(map(pieces_of, first_words(text, limits.max_words)))]
            own.update(pieces)
            mid_sentence.update(
                [piece for before, piece in pairwise(pieces) if before not in BEFORE_A_CAPITAL]
            )
        spread.update(own)

    standing_in = read_as()
    common = [word for word in spread if word[0].islower() and word.islower() and word not in standing_in]
    common = [word for word in common if spread[word] >= limits.min_sources]
    common.sort(key=lambda word: (-spread[word], word))
    words, also_names = ["i", "i'm", "i've", "i'd", "i'll"], []
    for word in [word for word in common if word not in words]:
        forms = (word, word.capitalize(), word.upper())
        lower_share = mid_sentence[word] / (1 + sum(mid_sentence[form] for form in forms))
        if lower_share >= OFTEN_A_NAME and word not in ALSO_NAMES:
            words.append(word)
        elif lower_share >= ONLY_A_NAME:
            also_names.append(word)
    words, also_names = words[:MAX_WORDS], also_names[:MAX_ALSO_NAMES]
    known = {*MARKS, *words, *also_names}
    known_read_as = {word: token for word, token in standing_in.items() if token in known}
    return {"words": words, "also_names": also_names, "read_as": known_read_as}


def _widespread(by_source: Iterable[Iterable[Read]], min_sources: int, most: int) -> list[int]:
    """The keys that the most sources use, in the form that `NgramTable` reads."""
    used = [np.unique(np.hstack([batch.keys for batch in batches])) for batches in by_source]
    keys, sources = np.unique(np.concatenate(used), return_counts=True)
    wanted = (keys > 0) & (sources >= min_sources)
    keys, sources = keys[wanted], sources[wanted]
    kept = np.sort(keys[np.argsort(-sources, kind="stable")[:most]])
    return [int(gap) for gap in np.diff(kept, prepend=0)]
