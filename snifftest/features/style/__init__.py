"""The default recipe's features: which common words and pairs an article uses, and in which sentences."""

from collections.abc import Mapping
from typing import Any

from snifftest import data
from snifftest.features.style.bags import StyleFeaturiser
from snifftest.features.style.featuriser import SentenceFeaturiser


def load(vocabulary: Mapping[str, Any]) -> StyleFeaturiser:
    if "constants" in vocabulary:
        return SentenceFeaturiser(vocabulary)
    renamed = {"also_names": vocabulary["namesakes"], "read_as": vocabulary["ties"]}
    return StyleFeaturiser({**vocabulary, **renamed, "constants": data.load("format_1_constants")})
