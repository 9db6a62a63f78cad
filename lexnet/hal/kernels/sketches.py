"""Rule out most pairs of words before their Euclidean distance is computed. Nothing is lost.

Put the columns into groups. A vector's *sketch* is its length within each group, and two vectors
are at least as far apart as their sketches. A pair can be skipped if that bound already exceeds
both the threshold and each word's *limit*, a gap within which its nearest words are known to lie.

Frequent context words get a group each, and rare ones share. A coarse sketch is tried on all
pairs, by matrix products, and finer ones on those that remain. For a large corpus, about one pair
in 200 passes them all.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.compiled import kernel
from lexnet.hal.kernels.blocks import spans
from lexnet.hal.kernels.distances import Pairs, Points, pair_gaps
from lexnet.hal.kernels.products import dot_rows
from lexnet.hal.settings import Settings
from lexnet.workers import Workers

COARSE_GROUPS = 128
FINE_GROUPS = (512, 1792)
"""Multiples of `products.STEP`."""

FEWEST_VALUES = 200
"""If the sparser vector of the average pair has fewer, it is faster to estimate all pairs."""

MOST_PASSING = 0.15
"""If a greater share of the work passes the sketches, it is faster to estimate all pairs."""

_MARGIN = 1e-4
"""More than a bound can be off by in single precision, as a share of the two squared lengths."""

_FINE_LENGTH = 32_000
"""A fine sketch is scaled to this length and rounded up, so that products fit 32-bit integers."""

_GUESSED_AMONG = 4096
_SPARE_GUESSES = 5
_TILE_ROWS = 1024
_TRIALS, _TRIAL_ROWS = 16, 16
_BITS = 64

Singles = NDArray[np.float32]


class Sketches(NamedTuple):
    coarse: Singles
    fine: tuple[NDArray[np.int16], ...]
    fine_units: Singles
    """What 1 stands for in each row of `fine`."""

    squares: Singles
    """Each vector's squared length, less the margin."""


def sketches_may_help(points: Points, settings: Settings) -> bool:
    """Tell whether sketches could save time. PPMI is spread too evenly to be bounded by them."""
    sizes, earlier_rows = np.diff(points.ends), np.arange(len(points.base))
    are_long = sizes @ earlier_rows >= FEWEST_VALUES * earlier_rows.sum()
    return bool(are_long) and points.euclidean and settings.normalization != "ppmi"


def sketch(
    vectors: csr_array, points: Points, wanted: NDArray[np.bool_], k: int, workers: Workers
) -> tuple[Sketches, NDArray[np.float64]]:
    """Return the sketches, and for each word a gap within which `k` of the `wanted` rows lie."""
    count = len(points.base)
    weights = vectors[::16].sum(axis=0, dtype=float)
    coarse, *fine = (_groups(weights, size) for size in (COARSE_GROUPS, *FINE_GROUPS))
    sketches = Sketches(
        np.empty((count, COARSE_GROUPS), np.float32),
        tuple(np.empty((count, size), np.int16) for size in FINE_GROUPS),
        (np.sqrt(np.nan_to_num(points.base, nan=1)) / _FINE_LENGTH).astype(np.float32),
        (points.base * (1 - _MARGIN)).astype(np.float32),
    )
    sums = np.empty_like(sketches.coarse)

    def fill(_: None, block: tuple[int, int]) -> None:
        rows = slice(*block)
        sums[rows], squares = _fold(points, *block, coarse, COARSE_GROUPS)
        sketches.coarse[rows] = np.sqrt(squares)
        for groups, into in zip(fine, sketches.fine, strict=True):
            lengths = np.sqrt(_fold(points, *block, groups, into.shape[1])[1], dtype=np.float32)
            into[rows] = np.ceil(lengths / sketches.fine_units[rows, None])

    list(workers.map_shared(fill, None, spans(count, 256)))
    sums /= np.sqrt(np.bincount(coarse, minlength=COARSE_GROUPS).clip(1))
    return sketches, _limits(points, sums, np.flatnonzero(wanted & points.usable), k, workers)


def few_pass(sketches: Sketches, points: Points, limits: NDArray[np.float64]) -> bool:
    """Try the sketches on some rows. A pair's work is the number of values in its later row."""
    count, sizes, passing, whole = len(limits), np.diff(points.ends), 0, 0
    for start in np.linspace(0, count, _TRIALS, endpoint=False, dtype=int).tolist():
        stop = min(count, start + _TRIAL_ROWS)
        passing += sizes[passing_pairs(sketches, start, stop, limits[start:])[1]].sum()
        whole += (points.ends[-1] - points.ends[start + 1 : stop + 1]).sum()
    return passing <= MOST_PASSING * whole


def passing_pairs(sketches: Sketches, start: int, stop: int, limits: NDArray[np.float64]) -> Pairs:
    """Return, in order, the pairs of a row of the block and a later row that may be within a limit.

    `limits` begin with that of `start`.
    """
    singles, found = limits.astype(np.float32), []
    units, squares = sketches.fine_units[start:], sketches.squares[start:]
    for first in range(start, len(sketches.squares), _TILE_ROWS):
        products = sketches.coarse[first : first + _TILE_ROWS] @ sketches.coarse[start:stop].T
        pairs = _sift_all(products, squares, singles, first - start)
        for fine in sketches.fine:
            pairs = _sift(pairs, fine[start:], units, squares, singles)
        found.append(pairs + start)
    pairs = np.concatenate(found)
    earlier, later = pairs[np.argsort((pairs[:, 0] - start).astype(np.uint16), kind="stable")].T
    return earlier.copy(), later.copy()


def _groups(weights: NDArray[np.float64], count: int) -> NDArray[np.uint32]:
    """Put the columns into `count` groups of equal weight. A heavier column stands alone."""
    order = np.argsort(-weights, kind="stable")
    weights = weights[order] + 1e-30
    remaining = np.cumsum(weights[::-1])[::-1][:count]
    share = (remaining / (count - np.arange(len(remaining)))).min()
    groups = np.empty(len(order), np.uint32)
    groups[order] = (np.ceil(np.cumsum(np.minimum(weights / share, 1))) - 1).clip(0, count - 1)
    return groups


def _limits(
    points: Points, projections: Singles, wanted: NDArray[np.intp], k: int, workers: Workers
) -> NDArray[np.float64]:
    """Guess each word's nearest among the first `wanted` rows, and return the `k`th exact gap."""
    count, among, guesses = len(points.base), wanted[:_GUESSED_AMONG], k + _SPARE_GUESSES
    if len(among) <= guesses:
        return np.full(count, np.inf)
    others, halves = projections[among].T, (points.base[among] / 2).astype(np.float32)

    def guess(_: None, block: tuple[int, int]) -> NDArray[np.intp]:
        apart = halves - projections[slice(*block)] @ others
        return among[np.argpartition(apart, guesses)[:, :guesses]]

    rows = np.concatenate(list(workers.map_shared(guess, None, spans(count, 128))), axis=None)
    words = np.repeat(np.arange(count), guesses)
    gaps = pair_gaps(points, words, rows, workers)
    gaps[np.isnan(gaps) | (words == rows)] = np.inf
    return np.sort(gaps.reshape(count, guesses))[:, k - 1]


@kernel
def _fold(
    points: Points, start: int, stop: int, groups: NDArray[np.uint32], count: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the sum of some rows' values in each group, and the sum of their squares."""
    sums, squares = np.zeros((stop - start, count)), np.zeros((stop - start, count))
    for row in range(stop - start):
        for cell in range(points.ends[start + row], points.ends[start + row + 1]):
            group = groups[np.uint32(points.columns[np.uint64(cell)])]
            value = np.float64(points.values[np.uint64(cell)])
            sums[row, group] += value
            squares[row, group] += value * value
    return sums, squares


@kernel
def _sift_all(
    products: Singles, squares: Singles, limits: Singles, first: int
) -> NDArray[np.int32]:
    """Return the pairs that pass. `products` has a row for each word from `first` on."""
    pairs, size = np.empty((products.size, 2), np.int32), 0
    lanes = products.shape[1]
    passes = np.zeros(lanes + _BITS, np.uint8)
    for row in range(len(products)):
        b = first + row
        square, limit = squares[b], limits[b]
        for a in range(lanes):
            bound = squares[a] + square - products[row, a] - products[row, a]
            passes[a] = ((bound <= limits[a]) | (bound <= limit)) & (a < b)
        for start in range(0, lanes, _BITS):
            bits = np.int64(0)
            for bit in range(_BITS):
                bits |= np.int64(passes[np.uint64(start + bit)] != 0) << bit
            while bits:
                pairs[size, 0], pairs[size, 1] = start + trailing_zeros(bits), b
                size += 1
                bits &= bits - 1
    return pairs[:size]


@kernel
def _sift(
    pairs: NDArray[np.int32],
    fine: NDArray[np.int16],
    units: Singles,
    squares: Singles,
    limits: Singles,
) -> NDArray[np.int32]:
    """Keep, in place, the pairs that pass a fine sketch."""
    size = 0
    for pair in range(len(pairs)):
        a, b = np.uint32(pairs[pair, 0]), np.uint32(pairs[pair, 1])
        bound = squares[a] + squares[b] - 2.0 * dot_rows(fine, a, b) * units[a] * units[b]
        pairs[size, 0], pairs[size, 1] = a, b
        size += bound <= max(limits[a], limits[b])
    return pairs[:size]
