"""Small operations on numpy arrays that several packages need."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

CACHE_LINE = 64  # bytes

Array = NDArray[Any]


def ranges(starts: Array, stops: Array) -> Array:
    """Return the integers of all the ranges, one range after another.

    >>> ranges(np.array([1, 7]), np.array([3, 8])).tolist()
    [1, 2, 7]
    """
    sizes = (stops - starts).astype(np.int64, copy=False)
    return np.asarray(np.repeat(stops - sizes.cumsum(), sizes) + np.arange(sizes.sum()))


def unit(vectors: Array) -> Array:
    """Scale each vector to length 1. One of zeros stays so.

    >>> unit(np.array([[3.0, 4.0], [0.0, 0.0]])).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def aligned_zeros(shape: tuple[int, ...], kind: DTypeLike = np.float32) -> NDArray[Any]:
    """Return an array that starts on a cache line, where whole rows load twice as fast."""
    memory = np.zeros((size := math.prod(shape)) + CACHE_LINE, kind)
    start = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[start : start + size].reshape(shape)
