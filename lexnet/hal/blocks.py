"""Large sparse matrices, a block of rows at a time."""

import numpy as np
from scipy.sparse import csr_array


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """Cut `range(count)` into runs of `size`.

    >>> spans(5, 2)
    [(0, 2), (2, 4), (4, 5)]
    """
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def split(matrix: csr_array) -> list[csr_array]:
    """Cut a matrix into blocks of rows."""
    return [matrix[start:stop] for start, stop in spans(matrix.shape[0], 256)]


def stack(blocks: list[csr_array]) -> csr_array:
    """Join blocks of rows, and empty the list on the way, so that memory never holds them twice."""
    ends = np.cumsum(np.concatenate([[0], *(np.diff(block.indptr) for block in blocks)]))
    values = np.empty(ends[-1], blocks[0].dtype)
    columns = np.empty(ends[-1], np.int32)
    stop, width = ends[-1], blocks[0].shape[1]
    while blocks:
        block = blocks.pop()
        values[stop - block.nnz : stop] = block.data
        columns[stop - block.nnz : stop] = block.indices
        stop -= block.nnz
    # scipy widens the columns to match the ends.
    ends = ends.astype(np.int32 if ends[-1] < 2**31 else np.int64)
    return csr_array((values, columns, ends), shape=(len(ends) - 1, width))
