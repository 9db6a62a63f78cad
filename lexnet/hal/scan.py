"""One block of words against the lexicon, reduced to neighborhoods as it is computed.

Gaps are first estimated in single precision, with a bound on their error. A pair that the bound
cannot place on one side of the threshold is computed again exactly.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from lexnet.hal.distances import EUCLIDEAN_SCALE, Points, exact_gap
from lexnet.hal.lanes import LANES, RELATIVE_ERROR, RUN, add_run

_TRUSTED = 1000
"""An estimate goes into ARC only if it is this many times its greatest possible error."""


class Tally(NamedTuple):
    """What is known so far about some words' neighborhoods."""

    ncount: NDArray[np.int64]
    total: NDArray[np.float64]
    """The sum of the neighbors' distances, or of their similarities."""

    gaps: NDArray[np.float64]
    """Shape (words, 2, k): lower bounds of the gaps to the nearest unmarked and marked words."""

    rows: NDArray[np.int32]
    """The words that those gaps lead to, or -1."""

    @classmethod
    def empty(cls, limits: NDArray[np.float64], k: int) -> "Tally":
        """Start a tally whose lists will take no gap above `limits`, of shape (words, 2)."""
        gaps = np.repeat(limits[:, :, None], k, axis=2)
        rows = np.full(gaps.shape, -1, np.int32)
        return cls(np.zeros(len(limits), np.int64), np.zeros(len(limits)), gaps, rows)


class Rules(NamedTuple):
    """What a scan looks for."""

    threshold: float
    similarity: bool
    marked: NDArray[np.uint8]
    """For each row of the lexicon, which of the two lists of nearest words it goes into."""


@njit(cache=True, nogil=True)
def scan(
    lexicon: Points,
    words: Points,
    start: int,
    stop: int,
    own_rows: NDArray[np.int64],
    mutual: bool,
    rules: Rules,
    panel: NDArray[np.float32],
    tally: Tally,
) -> None:
    """Compare `words[start:stop]` with the lexicon, where they have `own_rows` (or -1).

    The tally's first entry is for `start`. If `mutual`, the words are the lexicon's own: each meets
    only later rows, and the pair is tallied for both. Otherwise the nearest words' gaps are exact.
    """
    radius = (rules.threshold / EUCLIDEAN_SCALE) ** 2 if lexicon.euclidean else rules.threshold
    overlaps, lows = np.empty(LANES, np.float64), np.empty(LANES, np.float64)
    limits = np.empty((2, LANES), np.float64)
    for first in range(start, stop, LANES):
        count = min(LANES, stop - first)
        base, gain, lean = words.base[first:], words.gain[first:], words.lean[first:]
        _spread(words, first, count, panel)
        for lane in range(count):
            for kind in range(2):
                limits[kind, lane] = max(radius, tally.gaps[first + lane - start, kind, -1])

        for b in range(first + 1 if mutual else 0, len(lexicon.base)):
            overlaps[:] = 0
            end = lexicon.ends[b + 1]
            for cell in range(lexicon.ends[b], end, RUN):
                last = min(cell + RUN, end)
                add_run(
                    overlaps, panel, lexicon.columns, lexicon.values, cell, last, words.cityblock
                )

            kind, b_base, b_lean = rules.marked[b], lexicon.base[b], lexicon.lean[b]
            b_gain = 2 * lexicon.gain[b]
            b_limit = -1.0
            if mutual:
                b_limit = max(tally.gaps[b - start, 0, -1], tally.gaps[b - start, 1, -1])
            hits = 0
            for lane in range(count):
                whole = base[lane] + b_base + lean[lane] * b_lean
                shared = overlaps[lane] * gain[lane] * b_gain
                overlaps[lane] = whole - shared
                lows[lane] = whole - shared - (RELATIVE_ERROR * shared + 1e-12 * whole)
                hits += (lows[lane] <= limits[kind, lane]) | (lows[lane] <= b_limit)
            if not hits:
                continue

            for lane in range(count):
                a, gap, low = first + lane, overlaps[lane], lows[lane]
                if not (low <= limits[kind, lane] or low <= b_limit):
                    continue
                if b == own_rows[a] or (mutual and b < a):
                    continue
                error = gap - low
                doubtful = low <= radius and (gap + error >= radius or gap < _TRUSTED * error)
                if doubtful or (not mutual and low <= tally.gaps[a - start, kind, -1]):
                    exact = exact_gap(words, a, panel, lane, lexicon, b)
                    gap, low = exact if doubtful else gap, low if mutual else exact
                if low <= tally.gaps[a - start, kind, -1]:
                    _offer(tally.gaps, tally.rows, a - start, np.int64(kind), low, b)
                    limits[kind, lane] = max(radius, tally.gaps[a - start, kind, -1])
                if mutual and low <= tally.gaps[b - start, rules.marked[a], -1]:
                    _offer(tally.gaps, tally.rows, b - start, np.int64(rules.marked[a]), low, a)
                distance = EUCLIDEAN_SCALE * np.sqrt(gap) if lexicon.euclidean else gap
                if distance < rules.threshold:
                    value = distance
                    if rules.similarity:
                        value = _similarity(distance, lexicon.euclidean, lexicon.cityblock)
                    tally.ncount[a - start] += 1
                    tally.total[a - start] += value
                    if mutual:
                        tally.ncount[b - start] += 1
                        tally.total[b - start] += value


@njit(cache=True, nogil=True)
def _similarity(distance: float, euclidean: bool, cityblock: bool) -> float:
    if euclidean:
        return 1 / (1 + distance / EUCLIDEAN_SCALE)
    return 1 / (1 + distance) if cityblock else 1 - distance


def to_similarities(distances: NDArray[np.float64], points: Points) -> NDArray[np.float64]:
    """Return HiDEx's similarities: the cosine, the correlation, or 1 / (1 + unscaled distance)."""
    return np.asarray(_similarity.py_func(distances, points.euclidean, points.cityblock))


@njit(cache=True, nogil=True)
def _spread(words: Points, first: int, count: int, panel: NDArray[np.float32]) -> None:
    panel[:] = 0
    for lane in range(count):
        for cell in range(words.ends[first + lane], words.ends[first + lane + 1]):
            panel[words.columns[cell], lane] = words.values[cell]


@njit(cache=True, nogil=True)
def _offer(
    gaps: NDArray[np.float64], rows: NDArray[np.int32], word: int, kind: int, gap: float, row: int
) -> None:
    """Insert `row` into a sorted list, if it belongs there. Of equal gaps, the lower row wins."""
    size = place = gaps.shape[2]
    while place > 0:
        other_gap, other = gaps[word, kind, place - 1], rows[word, kind, place - 1]
        if gap > other_gap or (gap == other_gap and 0 <= other < row):
            break
        if place < size:
            gaps[word, kind, place], rows[word, kind, place] = other_gap, other
        place -= 1
    if place < size:
        gaps[word, kind, place], rows[word, kind, place] = gap, row


@njit(cache=True, nogil=True)
def merge(tally: Tally, part: Tally, start: int) -> None:
    """Add `part`, whose first entry is for the word at `start`, to `tally`."""
    for word in range(len(part.ncount)):
        tally.ncount[start + word] += part.ncount[word]
        tally.total[start + word] += part.total[word]
        for kind in range(2):
            for place in range(part.rows.shape[2]):
                gap, row = part.gaps[word, kind, place], np.int64(part.rows[word, kind, place])
                if row < 0:
                    break
                _offer(tally.gaps, tally.rows, start + word, kind, gap, row)
