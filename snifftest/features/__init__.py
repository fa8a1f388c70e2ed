"""Featurisers turn an article into a network's inputs. Training and serving share them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.result import Evidence, Sign

Inputs = dict[str, NDArray[np.int32]]
"""The ids for each named input of the network. Never empty."""

Outputs = dict[str, NDArray[np.float32]]

KINDS = ("style", "sequence")


class Explanation(NamedTuple):
    evidence: list[Evidence]
    signs: list[Sign]


class Encoded(NamedTuple):
    inputs: Inputs
    """With a row for each article. Padding changes no output."""
    is_whole: list[bool]
    """Whether each text was read to its end."""
    explain: Callable[[Outputs], list[Explanation]] | None = None
    """Turns the network's outputs into each article's evidence and signs."""


class Featuriser(ABC):
    batch_characters = 0
    """How much text to read at once. Zero where the network takes one article at a time."""

    @abstractmethod
    def read(self, titles: Sequence[str], texts: Sequence[str], explain: bool = True) -> Encoded: ...

    def encode(self, title: str, text: str) -> Inputs:
        """One article's inputs, without the batch axis."""
        return {name: rows[0] for name, rows in self.read([title], [text]).inputs.items()}


def load_featuriser(vocabulary: Mapping[str, Any]) -> Featuriser:
    """Builds the featuriser that a vocabulary.json names. Each kind is a package with a `load` function."""
    if vocabulary["kind"] not in KINDS:
        raise SniffTestError("bad_model", f"This release has no featuriser named {vocabulary['kind']!r}.")
    featuriser: Featuriser = import_module(f"{__name__}.{vocabulary['kind']}").load(vocabulary)
    return featuriser
