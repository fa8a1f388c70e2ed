"""Encoded rows, served in batches of like length so that little work is spent on padding."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from snifftest.features import Inputs
from snifftest.features.sequence import PADDING

Batch = tuple[dict[str, NDArray[np.int32]], NDArray[np.float32]]

# Length says something about the class, so lengths are blurred to keep batches mixed and new each epoch.
LENGTH_BLUR = 0.25


class Batches:
    def __init__(self, rows: Sequence[Inputs], targets: Sequence[bool], size: int) -> None:
        self._rows = rows
        self._lengths = np.array([max(map(len, row.values())) for row in rows])
        self._count = -(-len(rows) // size)
        self._targets = np.array(targets, np.float32)

    def __len__(self) -> int:
        return self._count

    def epoch(self, generator: np.random.Generator) -> Iterator[Batch]:
        blurred = self._lengths * generator.uniform(1 - LENGTH_BLUR, 1 + LENGTH_BLUR, len(self._rows))
        groups = np.array_split(blurred.argsort(), self._count)
        for index in generator.permutation(self._count):
            group = groups[index]
            yield {name: self._pad(name, group) for name in self._rows[0]}, self._targets[group]

    def _pad(self, name: str, group: NDArray[np.intp]) -> NDArray[np.int32]:
        padded = np.full((len(group), self._lengths[group].max()), PADDING, np.int32)
        for line, row in zip(padded, group, strict=True):
            ids = self._rows[row][name]
            line[: len(ids)] = ids
        return padded
