"""Groups items by size, so that memory depends on neither their number nor their length."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

OVERHEAD = 64
"""What even an empty item weighs, in characters."""


def chunked(items: Iterable[T], characters: int, weigh: Callable[[T], int]) -> Iterator[list[T]]:
    chunk: list[T] = []
    size = 0
    for item in items:
        chunk.append(item)
        size += OVERHEAD + weigh(item)
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
