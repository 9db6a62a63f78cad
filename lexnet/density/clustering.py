"""Each word's local clustering coefficient (Watts and Strogatz, 1998), counted exactly."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.compiled import inlined, kernel
from lexnet.workers import Workers

HUB_BYTES_PER_EDGE = 4
"""The edges among the words of highest degree, the hubs, are held as bits in this much memory."""

_PARTS = 64

_Lists = tuple[NDArray[np.int64], NDArray[np.int32]]
"""Where each word's list ends, and the lists."""


def degree_and_clustering(
    sources: NDArray[np.int32], targets: NDArray[np.int32], words: int, workers: Workers
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return each word's neighbors, and the share of their pairs that have an edge too.

    Each edge is given once. The share is NaN for a word with fewer than two neighbors.

    >>> ends = np.array([[0, 0, 0, 1], [1, 2, 3, 2]])
    >>> degree_and_clustering(*ends, 4, Workers())[1].round(2)
    array([0.33, 1.  , 1.  ,  nan])
    """
    degree = np.bincount(sources, minlength=words) + np.bincount(targets, minlength=words)
    rank = np.argsort(np.argsort(-degree, kind="stable")).astype(np.int32)
    ends = rank[sources], rank[targets]
    cells = np.maximum(*ends), np.minimum(*ends)
    del ends
    matrix = csr_array((np.ones(len(sources), bool), cells), (words, words))
    del cells
    both, earlier = _lists(matrix + matrix.T), _lists(matrix)
    hubs = min(words, int((8 * HUB_BYTES_PER_EDGE * len(sources)) ** 0.5))
    graph, triangles = (both, earlier, _as_bits(earlier, hubs)), np.zeros(words)
    parts = workers.local.map_shared(_triangles, graph, range(_PARTS))
    for first, part in enumerate(parts):
        triangles[first::_PARTS] = part
    with np.errstate(invalid="ignore"):
        return degree, triangles[rank] / (degree * (degree - 1) / 2)


def _lists(matrix: csr_array) -> _Lists:
    return np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32)


@kernel
def _as_bits(lists: _Lists, hubs: int) -> NDArray[np.uint64]:
    (ends, others), bits = lists, np.zeros((hubs, hubs // 64 + 1), np.uint64)
    for hub in range(hubs):
        for other in others[ends[hub] : ends[hub + 1]]:
            bits[hub, other >> 6] |= np.uint64(1) << np.uint64(other & 63)
    return bits


@kernel
def _triangles(graph: tuple[_Lists, _Lists, NDArray[np.uint64]], first: int) -> NDArray[np.int64]:
    """Count the edges among the neighbors of some words, each from its end of lower degree."""
    (ends, neighbors), (earlier_ends, earlier), of_hub = graph
    words, hubs, one = range(first, len(ends) - 1, _PARTS), len(of_hub), np.uint64(1)
    triangles, own = np.zeros(len(words), np.int64), np.zeros(len(ends) // 64 + 1, np.uint64)
    for place, word in enumerate(words):
        around, count = neighbors[ends[word] : ends[word + 1]], np.uint64(0)
        for neighbor in around:
            own[neighbor >> 6] |= one << np.uint64(neighbor & 63)
        for neighbor in around:
            if neighbor < hubs:
                bits = of_hub[neighbor]
                for cell in range(np.uint64((neighbor >> 6) + 1)):
                    count += _bit_count(bits[cell] & own[cell])
            else:
                for other in earlier[earlier_ends[neighbor] : earlier_ends[neighbor + 1]]:
                    count += own[np.uint32(other >> 6)] >> np.uint64(other & 63) & one
        for neighbor in around:
            own[neighbor >> 6] = 0
        triangles[place] = count
    return triangles


@inlined
def _bit_count(x: np.uint64) -> np.uint64:
    """LLVM knows this idiom, and turns it into the processor's own instruction."""
    x -= x >> np.uint64(1) & np.uint64(0x5555555555555555)
    x = (x & np.uint64(0x3333333333333333)) + (x >> np.uint64(2) & np.uint64(0x3333333333333333))
    x = (x + (x >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return x * np.uint64(0x0101010101010101) >> np.uint64(56)
