"""The four metrics, in double precision.

Vectors are sparse and never negative, so each metric follows from one sum over the columns that
two vectors share, their *overlap*, and from three numbers a vector:

    gap(a, b) = base[a] + base[b] + centering[a] centering[b] - 2 overlap(a, b) scale[a] scale[b]

| Metric      | Overlap     | base | scale       | centering         | Distance  |
|-------------|-------------|------|-------------|-------------------|-----------|
| euclidean   | Σ ab        | Σ a² | 1           | 0                 | 10 √gap   |
| cityblock   | Σ min(a, b) | Σ a  | 1           | 0                 | gap       |
| cosine      | Σ ab        | 1/2  | 1 / √(2Σa²) | 0                 | gap       |
| correlation | Σ ab        | 1/2  | 1 / √(2 SS) | Σ a / √(width SS) | gap       |

SS is the sum of squares about the vector's mean.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.compiled import Index, helper, inlined, kernel
from lexnet.hal.kernels.blocks import compact, spans
from lexnet.hal.kernels.prefetch import prefetch
from lexnet.hal.settings import EUCLIDEAN_SCALE, Metric
from lexnet.workers import ALL_CORES, Workers

_ROUNDING = 1e-13
"""A gap below this share of its terms is rounding error, and counts as 0."""

_BLOCK_PAIRS = 50_000

Pairs = tuple[NDArray[np.int32], NDArray[np.int32]]


class Points(NamedTuple):
    """Sparse vectors under a metric, in a form that compiled code can read."""

    values: NDArray[np.float32]
    columns: NDArray[np.int32]
    ends: NDArray[np.int64]
    width: int
    base: NDArray[np.float64]
    """NaN for a vector that is not `usable`, so that all its distances are NaN."""

    scale: NDArray[np.float64]
    centering: NDArray[np.float64]
    cityblock: bool
    euclidean: bool

    @property
    def usable(self) -> NDArray[np.bool_]:
        """Which vectors have distances: not all zero and, for a correlation, not constant."""
        return ~np.isnan(self.base)


def as_points(vectors: csr_array, metric: Metric) -> Points:
    """Prepare vectors, whose columns are in order within each row, for a metric."""
    values, ends = np.asarray(vectors.data, np.float32), vectors.indptr.astype(np.int64)
    sums, squares = _moments(values, ends)
    width, ones = vectors.shape[1], np.ones(len(sums))
    spread = squares - sums**2 / width if metric == "correlation" else squares
    spread = np.where(spread > 1e-9 * squares, spread, np.nan)
    base, scale, centering = {
        "euclidean": (squares, ones, 0 * ones),
        "cityblock": (sums, ones, 0 * ones),
        "cosine": (ones / 2, 1 / np.sqrt(2 * spread), 0 * ones),
        "correlation": (ones / 2, 1 / np.sqrt(2 * spread), sums / np.sqrt(width * spread)),
    }[metric]
    base = np.where(np.isnan(spread), np.nan, base)
    columns = np.asarray(vectors.indices, np.int32)
    cityblock, euclidean = metric == "cityblock", metric == "euclidean"
    return Points(values, columns, ends, int(width), base, scale, centering, cityblock, euclidean)


def pair_distances(
    points: Points,
    first: NDArray[np.integer],
    second: NDArray[np.integer],
    workers: Workers = ALL_CORES,
) -> NDArray[np.float64]:
    """Return the distance between each row in `first` and its partner in `second`."""
    gaps = pair_gaps(points, first, second, workers)
    return to_distances(gaps, points)


def pair_gaps(
    points: Points,
    first: NDArray[np.integer],
    second: NDArray[np.integer],
    workers: Workers = ALL_CORES,
) -> NDArray[np.float64]:
    """Return the gap of each pair. It is the same to the last bit whichever row comes first."""
    # The fuller vector is spread out once for all of its pairs, and the sparser one is walked.
    sizes = np.diff(points.ends)
    swap = sizes[first] < sizes[second]
    fuller = np.where(swap, second, first).astype(np.int32)
    sparser = np.where(swap, first, second).astype(np.int32)
    order = np.argsort(compact(fuller), kind="stable")  # 16 bits are sorted by counting.
    parts = [order[start:stop] for start, stop in spans(len(order), _BLOCK_PAIRS)]
    tasks = ((fuller[part], sparser[part]) for part in parts)
    # Sending the vectors to a cluster would take longer than this work does.
    results = workers.local.map_shared(grouped_gaps, points, tasks)
    gaps = np.empty(len(order))
    for part, result in zip(parts, results, strict=True):
        gaps[part] = result
    return gaps


def to_distances(gaps: NDArray[np.float64], points: Points) -> NDArray[np.float64]:
    """Turn gaps into the distances that users see."""
    return EUCLIDEAN_SCALE * np.sqrt(gaps) if points.euclidean else gaps


@kernel
def grouped_gaps(points: Points, pairs: Pairs) -> NDArray[np.float64]:
    """Return the gap of each pair. Pairs with the same first row should follow each other."""
    first, second = pairs
    gaps, dense = np.empty(len(first), np.float64), np.zeros(points.width, np.float32)
    values, columns, ends, cityblock = points.values, points.columns, points.ends, points.cityblock
    # Each sum keeps its order, and so its last bit. Four at once keep the processor busy.
    # A slot has a pair (or -1), the next cell of the pair's second row, and the overlap so far.
    slots, cells, overlaps = np.full(4, -1), np.zeros(4, np.int64), np.zeros(4)
    waiting, a = 0, np.int64(-1)
    while True:
        steps, busy = np.int64(points.width), -1
        for slot in range(4):
            if slots[slot] < 0 and waiting < len(first) and first[waiting] == a:
                slots[slot], cells[slot], overlaps[slot] = waiting, ends[second[waiting]], 0
                waiting += 1
                soon = ends[second[min(waiting + 1, len(first) - 1)]]
                for line in range(soon, soon + 96, 16):
                    prefetch(values, line)
                    prefetch(columns, line)
            if slots[slot] >= 0:
                steps, busy = min(steps, ends[second[slots[slot]] + 1] - cells[slot]), slot
        if busy < 0:
            if waiting == len(first):
                return gaps
            a = np.int64(first[waiting])
            dense[:] = 0
            for cell in range(np.uint64(ends[a]), np.uint64(ends[a + 1])):
                dense[np.uint32(columns[cell])] = values[cell]
            continue
        for slot in range(4):
            if slots[slot] < 0:  # It repeats another's work, which is thrown away.
                cells[slot] = cells[busy]
        i, j = np.uint64(cells[0]), np.uint64(cells[1])
        k, m = np.uint64(cells[2]), np.uint64(cells[3])
        p, q, r, s = overlaps[0], overlaps[1], overlaps[2], overlaps[3]
        for step in range(np.uint64(steps)):
            p += _term(dense[np.uint32(columns[i + step])], values[i + step], cityblock)
            q += _term(dense[np.uint32(columns[j + step])], values[j + step], cityblock)
            r += _term(dense[np.uint32(columns[k + step])], values[k + step], cityblock)
            s += _term(dense[np.uint32(columns[m + step])], values[m + step], cityblock)
        overlaps[0], overlaps[1], overlaps[2], overlaps[3] = p, q, r, s
        for slot in range(4):
            cells[slot] += steps
            pair = slots[slot]
            if pair >= 0 and cells[slot] == ends[second[pair] + 1]:
                gaps[pair] = _gap(points, a, points, np.int64(second[pair]), overlaps[slot])
                slots[slot] = -1


@inlined
def _term(x: np.float32, y: np.float32, cityblock: bool) -> np.float64:
    return np.float64(min(x, y)) if cityblock else np.float64(x) * np.float64(y)


@helper
def exact_gap(
    these: Points, a: Index, dense: NDArray[np.float32], those: Points, b: Index
) -> float:
    """Return the gap from vector `a`, which is spread out in `dense`, to vector `b`."""
    overlap = 0.0
    for cell in range(np.uint64(those.ends[b]), np.uint64(those.ends[b + 1])):
        x = dense[np.uint32(those.columns[cell])]
        overlap += _term(x, those.values[cell], those.cityblock)
    return _gap(these, a, those, b, overlap)


@helper
def _gap(these: Points, a: Index, those: Points, b: Index, overlap: float) -> float:
    whole = these.base[a] + those.base[b] + these.centering[a] * those.centering[b]
    gap = whole - 2 * overlap * (these.scale[a] * those.scale[b])
    return 0.0 if gap < _ROUNDING * whole else gap


@kernel
def _moments(
    values: NDArray[np.float32], ends: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    sums, squares = np.empty(len(ends) - 1, np.float64), np.empty(len(ends) - 1, np.float64)
    for row in range(len(sums)):
        total, square = 0.0, 0.0
        for cell in range(ends[row], ends[row + 1]):
            value = np.float64(values[np.uint64(cell)])
            total += value
            square += value * value
        sums[row], squares[row] = total, square
    return sums, squares
