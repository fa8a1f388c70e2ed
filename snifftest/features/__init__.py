"""Featurisers turn an article into a network's inputs. Training and serving share them."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError

Inputs = dict[str, NDArray[np.int32]]
"""One vector of ids for each named input of the network, without a batch axis. Never empty."""

KINDS = ("style", "sequence")


class Featuriser(Protocol):
    def encode(self, title: str, text: str) -> Inputs: ...


def load_featuriser(vocabulary: Mapping[str, Any]) -> Featuriser:
    """Builds the featuriser that a vocabulary.json names. Each kind is a package with a `load` function."""
    if vocabulary["kind"] not in KINDS:
        raise SniffTestError("bad_model", f"This release has no featuriser named {vocabulary['kind']!r}.")
    featuriser: Featuriser = import_module(f"{__name__}.{vocabulary['kind']}").load(vocabulary)
    return featuriser
