"""Arithmetic on runs of items that lie end to end in one array: articles, sentences, a word's tokens."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Places = NDArray[np.intp]
Flags = NDArray[np.bool_]
Weights = NDArray[np.floating[Any]]


def sizes_of(starts: Places, total: int) -> Places:
    sizes = np.empty_like(starts)
    sizes[:-1], sizes[-1:] = starts[1:], total
    return sizes - starts


def starts_of(sizes: Places) -> Places:
    starts: Places = sizes.cumsum() - sizes
    return starts


def owners_of(sizes: Places) -> Places:
    """The run that each item is in."""
    return np.arange(len(sizes)).repeat(sizes)


def sums_by(owners: Places, values: Weights, count: int = 0) -> Weights:
    sums: NDArray[Any] = np.bincount(owners, values, count)
    return sums


def ranges(starts: Places | int, sizes: Places) -> Places:
    """`range(start, start + size)` for each, end to end."""
    places: Places = (starts - starts_of(sizes)).repeat(sizes)
    places += np.arange(len(places))
    return places


def cut(starts: Places, total: int, longest: int) -> Places:
    """The starts of the runs, and of the further parts that long ones are cut into."""
    parts = (sizes_of(starts, total) - 1) // longest + 1
    return starts.repeat(parts) + longest * ranges(0, parts)


def in_rows(values: Ids, sizes: Places, width: int) -> Ids:
    """A row for each run, padded with zeros."""
    rows = np.zeros((len(sizes), width), np.int32)
    rows[np.arange(width, dtype=np.int32) < sizes.astype(np.int32)[:, None]] = values
    return rows
