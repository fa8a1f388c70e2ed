"""Featurisers turn an article into a network's inputs. Training and serving share them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.result import Evidence

Inputs = dict[str, NDArray[np.int32]]
"""The ids for each named input of the network. Never empty."""

KINDS = ("style", "sequence")


class Encoded(NamedTuple):
    inputs: Inputs
    """With a row for each article. Padding changes no output."""
    explain: Callable[[NDArray[np.float32]], list[Evidence]] | None = None
    """For a lone article, turns what the network says each feature contributed into evidence."""


class Featuriser(ABC):
    batch_characters = 0
    """How much text to read at once. Zero where the network takes one article at a time."""

    @abstractmethod
    def read(self, titles: Sequence[str], texts: Sequence[str]) -> Encoded: ...

    def encode(self, title: str, text: str) -> Inputs:
        """One article's inputs, without the batch axis."""
        return {name: rows[0] for name, rows in self.read([title], [text]).inputs.items()}


def load_featuriser(vocabulary: Mapping[str, Any]) -> Featuriser:
    """Builds the featuriser that a vocabulary.json names. Each kind is a package with a `load` function."""
    if vocabulary["kind"] not in KINDS:
        raise SniffTestError("bad_model", f"This release has no featuriser named {vocabulary['kind']!r}.")
    featuriser: Featuriser = import_module(f"{__name__}.{vocabulary['kind']}").load(vocabulary)
    return featuriser
