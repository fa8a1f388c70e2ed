"""Counts features into sparse matrices, with a row for each article."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from snifftest.chunks import chunked
from snifftest.features.style.bags import Read, StyleFeaturiser
from snifftest.features.style.ngrams import NgramTable

Reader = Callable[[Sequence[str]], Read]


def in_batches(read: Reader, texts: Iterable[str]) -> Iterator[Read]:
    return map(read, chunked(texts, StyleFeaturiser.batch_characters, len))


def count_uses(read: Reader, table: NgramTable, texts: Iterable[str]) -> csr_array:
    blocks = []
    for batch in in_batches(read, texts):
        features, uses = table.count(batch.tokens.ids, batch.numbers)
        filled = uses > 0
        starts = np.append(0, filled.sum(axis=1)).cumsum(dtype=np.int32)
        blocks.append(csr_array((uses[filled], features[filled], starts), shape=(len(uses), len(table))))
    return vstack(blocks, "csr")


def root_shares(uses: csr_array, of: csr_array | None = None) -> csr_array:
    """The root of each feature's share of all the uses in its row, or in that row of `of`."""
    totals = (uses if of is None else of).sum(axis=1)
    values = np.sqrt(uses.data / totals.repeat(np.diff(uses.indptr)), dtype=np.float32)
    # The filler would tell the length, which does not carry over to new outlets.
    values[uses.indices == 0] = 0
    return csr_array((values, uses.indices, uses.indptr), shape=uses.shape)
