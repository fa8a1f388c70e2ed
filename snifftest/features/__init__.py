"""Featurisers turn an article into a network's inputs. Training and serving share them."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.result import Evidence

Inputs = dict[str, NDArray[np.int32]]
"""One vector of ids for each named input of the network, without a batch axis. Never empty."""

KINDS = ("style", "sequence")


class Featuriser(Protocol):
    def encode(self, title: str, text: str) -> Inputs: ...


@runtime_checkable
class BagFeaturiser(Featuriser, Protocol):
    """For a network that adds up its features: it ignores padding, and says what each feature contributed."""

    def encode_many(self, titles: Sequence[str], texts: Sequence[str]) -> Inputs: ...

    def explain(self, title: str, text: str, contributions: NDArray[np.float32]) -> list[Evidence]: ...


def load_featuriser(vocabulary: Mapping[str, Any]) -> Featuriser:
    """Builds the featuriser that a vocabulary.json names. Each kind is a package with a `load` function."""
    if vocabulary["kind"] not in KINDS:
        raise SniffTestError("bad_model", f"This release has no featuriser named {vocabulary['kind']!r}.")
    featuriser: Featuriser = import_module(f"{__name__}.{vocabulary['kind']}").load(vocabulary)
    return featuriser
