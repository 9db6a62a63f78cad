"""Rule out most pairs of words before their Euclidean distance is computed. Nothing is lost.

Put the columns into groups. A vector's *sketch* is its length within each group, and two vectors
are at least as far apart as their sketches. A pair can be skipped if that bound already exceeds
both the threshold and each word's *limit*, a gap within which its nearest words are known to lie.

Frequent context words get a group each, and rare ones share. A coarse sketch is tried on all
pairs, and finer ones on those that remain. For a large corpus, about one pair in 300 passes all.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.compiled import kernel
from lexnet.hal.kernels.blocks import spans
from lexnet.hal.kernels.distances import Pairs, Points, pair_gaps
from lexnet.hal.kernels.lanes import LANES
from lexnet.hal.kernels.products import as_panels, dot_lanes, dot_rows
from lexnet.hal.kernels.scan import offer
from lexnet.hal.settings import Settings
from lexnet.numeric import aligned_zeros
from lexnet.workers import Workers

GROUPS = (192, 640, 1792)
"""In each sketch, the coarsest first. They are multiples of `products.STEP`."""

FEWEST_VALUES = 200
"""If the sparser vector of the average pair has fewer, it is faster to estimate all pairs."""

MOST_PASSING = 0.1
"""If a greater share of the work passes the sketches, it is faster to estimate all pairs."""

_MARGIN = 1e-4
"""More than a bound can be off by in single precision, as a share of the two squared lengths."""

_LENGTH = 32_000
"""A sketch is scaled to this length and rounded up, so that products fit 32-bit integers."""

_GUESSED_AMONG = 12_000
_SPARE_GUESSES = 3
_TILE_ROWS = 256
_TRIALS, _TRIAL_ROWS = 16, 16

Singles = NDArray[np.float32]
Shorts = NDArray[np.int16]


class Sketches(NamedTuple):
    levels: tuple[Shorts, ...]
    """A matrix for each of `GROUPS`, with a row a word."""

    units: Singles
    """What 1 stands for in each row."""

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
    groups = np.column_stack([_groups(weights, size) for size in GROUPS])
    sketches = Sketches(
        tuple(aligned_zeros((count, size), np.int16) for size in GROUPS),
        (np.sqrt(np.nan_to_num(points.base, nan=1)) / _LENGTH).astype(np.float32),
        (points.base * (1 - _MARGIN)).astype(np.float32),
    )
    # A vector's mean in each group is no bound, but it is the better estimate.
    means = np.empty_like(sketches.levels[0])
    roots = np.sqrt(np.bincount(groups[:, 0], minlength=GROUPS[0]).clip(1))

    def fill(_: None, block: tuple[int, int]) -> None:
        rows, (sums, squares) = slice(*block), _fold(points, *block, groups, GROUPS)
        units = sketches.units[rows, None]
        means[rows] = np.rint(sums / roots / units)
        for level, into in enumerate(sketches.levels):
            lengths = np.sqrt(squares[:, level, : into.shape[1]], dtype=np.float32)
            into[rows] = np.ceil(lengths / units)

    list(workers.map_shared(fill, None, spans(count, 64)))
    among = np.flatnonzero(wanted & points.usable)[:_GUESSED_AMONG]
    return sketches, _limits(points, sketches._replace(levels=(means,)), among, k, workers)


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
    sketches = Sketches(
        tuple(level[start:] for level in sketches.levels), *(each[start:] for each in sketches[1:])
    )
    panels = as_panels(sketches.levels[0][: stop - start])
    pairs = _sift(sketches, panels, stop - start, limits.astype(np.float32))
    earlier, later = pairs[np.argsort(pairs[:, 0].astype(np.uint16), kind="stable")].T
    return earlier + start, later + start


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
    points: Points, estimates: Sketches, among: NDArray[np.intp], k: int, workers: Workers
) -> NDArray[np.float64]:
    """Guess each word's nearest `among` some rows, and return the `k`th exact gap."""
    count, guesses = len(points.base), k + _SPARE_GUESSES
    if len(among) <= guesses:
        return np.full(count, np.inf)

    def guess(_: None, block: tuple[int, int]) -> NDArray[np.int32]:
        panels = as_panels(estimates.levels[0][slice(*block)])
        return _guess(estimates, panels, *block, among, guesses)

    rows = np.concatenate(list(workers.map_shared(guess, None, spans(count, 512))), axis=None)
    gaps = pair_gaps(points, np.repeat(np.arange(count), guesses), rows, workers)
    return np.sort(np.nan_to_num(gaps, nan=np.inf).reshape(count, guesses))[:, k - 1]


@kernel
def _fold(
    points: Points, start: int, stop: int, groups: NDArray[np.uint32], sizes: tuple[int, ...]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return some rows' sums in each coarse group, and their squares in each level's groups."""
    sums = np.zeros((stop - start, sizes[0]))
    squares = np.zeros((stop - start, len(sizes), max(sizes)))
    for row in range(stop - start):
        for cell in range(points.ends[start + row], points.ends[start + row + 1]):
            column = np.uint32(points.columns[np.uint64(cell)])
            value = np.float64(points.values[np.uint64(cell)])
            sums[row, groups[column, 0]] += value
            for level in range(len(sizes)):
                squares[row, level, groups[column, level]] += value * value
    return sums, squares


@kernel
def _guess(
    estimates: Sketches, panels: Shorts, start: int, stop: int, among: NDArray[np.intp], count: int
) -> NDArray[np.int32]:
    """Return for each word of a block the `count` other rows that seem nearest to it."""
    (means,), units, squares = estimates
    shape, products = (len(panels) * LANES, 1, count), np.empty(LANES, np.int32)
    gaps, rows = np.full(shape, np.inf), np.full(shape, -1, np.int32)
    seeming, worst, doubled = np.zeros((3, LANES), np.float32)
    for first in range(0, stop - start, LANES):
        panel, lanes = panels[first // LANES], min(LANES, stop - start - first)
        for lane in range(LANES):
            worst[lane] = np.inf if lane < lanes else -np.inf
            doubled[lane] = 2 * units[min(start + first + lane, stop - 1)]
        for b in among:
            dot_lanes(products, panel, means, b)
            square, unit, bits = squares[b], units[b], np.int64(0)
            for lane in range(LANES):
                seeming[lane] = square - np.float32(products[lane]) * doubled[lane] * unit
                bits |= np.int64(seeming[lane] < worst[lane]) << lane
            while bits:
                lane = trailing_zeros(bits)
                bits &= bits - 1
                if start + first + lane != b:
                    offer(gaps, rows, first + lane, np.int64(0), np.float64(seeming[lane]), b)
                    worst[lane] = gaps[first + lane, 0, -1]
    return rows[: stop - start, 0]


@kernel
def _sift(sketches: Sketches, panels: Shorts, count: int, limits: Singles) -> NDArray[np.int32]:
    """Return the pairs that pass every sketch, of one of the first `count` rows and a later one."""
    levels, units, squares = sketches
    found, size = np.empty((count * len(limits) + 1, 2), np.int32), 0
    products = np.empty(LANES, np.int32)
    # A lane without a word has NaN, which passes no test.
    own = np.full((3, len(panels) * LANES), np.nan, np.float32)
    for a in range(count):
        own[0, a], own[1, a], own[2, a] = squares[a], 2 * units[a], limits[a]
    for tile in range(0, len(limits), _TILE_ROWS):
        done = size
        for first in range(0, count, LANES):
            panel = panels[first // LANES]
            for b in range(max(tile, first), min(tile + _TILE_ROWS, len(limits))):
                dot_lanes(products, panel, levels[0], b)
                square, unit, limit, bits = squares[b], units[b], limits[b], np.int64(0)
                for lane in range(LANES):
                    at = np.uint64(first + lane)
                    bound = own[0, at] + square - np.float32(products[lane]) * own[1, at] * unit
                    bits |= np.int64((bound <= own[2, at]) | (bound <= limit)) << lane
                if b - first < LANES:
                    bits &= (1 << b - first) - 1
                while bits:
                    found[size, 0], found[size, 1] = first + trailing_zeros(bits), b
                    size += 1
                    bits &= bits - 1
        for finer in levels[1:]:
            passed, size = size, done
            for pair in range(done, passed):
                i, j = np.uint32(found[pair, 0]), np.uint32(found[pair, 1])
                bound = squares[i] + squares[j] - 2.0 * dot_rows(finer, i, j) * units[i] * units[j]
                found[size, 0], found[size, 1] = i, j
                size += bound <= max(limits[i], limits[j])
    return found[:size]
