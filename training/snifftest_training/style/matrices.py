"""Counts features into sparse matrices, with a row for each article."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from snifftest.chunks import chunked
from snifftest.features.style.featuriser import StyleFeaturiser
from snifftest.features.style.ngrams import NgramTable
from snifftest.features.style.scanner import Tokens
from snifftest.features.style.tokens import Ids

Scan = Callable[[Sequence[str]], Tokens]


def in_batches(scan: Scan, texts: Iterable[str]) -> Iterator[Ids]:
    return (scan(batch).ids for batch in chunked(texts, StyleFeaturiser.batch_characters, len))


def count_uses(scan: Scan, table: NgramTable, texts: Iterable[str]) -> csr_array:
    blocks = []
    for features, uses in map(table.count, in_batches(scan, texts)):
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
