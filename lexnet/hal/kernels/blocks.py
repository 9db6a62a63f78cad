"""Large sparse matrices, a block of rows at a time."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

BLOCK_ROWS = 64


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """Cut `range(count)` into runs of `size`.

    >>> spans(5, 2)
    [(0, 2), (2, 4), (4, 5)]
    """
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def split(matrix: csr_array) -> list[csr_array]:
    """Cut a matrix into blocks of rows, with their columns in order and no stored 0."""
    blocks = [matrix[start:stop] for start, stop in spans(matrix.shape[0], 256)]
    for block in blocks:
        block.sum_duplicates()
        block.eliminate_zeros()
    return blocks


def stack(blocks: Iterable[csr_array], capacity: int) -> csr_array:
    """Join blocks of rows as they come, in single precision. They hold at most `capacity` values.

    Memory never holds the blocks twice, and the system gives none for what stays unused.
    """
    values, columns = np.empty(capacity, np.float32), np.empty(capacity, np.int32)
    lengths, size, width = [np.zeros(1, int)], 0, 0
    for block in blocks:
        values[size : size + block.nnz] = block.data
        columns[size : size + block.nnz] = block.indices
        lengths.append(np.diff(block.indptr))
        size, width = size + block.nnz, block.shape[1]
    # scipy would widen the columns to match wider ends.
    ends = np.cumsum(np.concatenate(lengths), dtype=np.int32 if size < 2**31 else np.int64)
    return csr_array((values[:size], columns[:size], ends), shape=(len(ends) - 1, width))


def compact(values: NDArray[Any]) -> NDArray[Any]:
    """Return counts in the narrowest type that holds them exactly.

    >>> compact(np.array([3.0, 300.0])).dtype.name, compact(np.array([0.1])).dtype.name
    ('uint16', 'float64')
    """
    narrow = values.astype(np.min_scalar_type(int(values.max(initial=0))))
    return narrow if values.dtype.kind == "u" or np.array_equal(narrow, values) else values.copy()
