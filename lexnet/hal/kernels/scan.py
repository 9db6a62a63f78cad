"""One block of words against the lexicon, reduced to neighborhoods as it is computed.

Gaps are first estimated in single precision, with a bound on their error. A pair that the bound
cannot place on one side of the threshold is computed again exactly.
"""

from inspect import unwrap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexnet.compiled import Index, helper, inlined, kernel
from lexnet.hal.kernels.distances import Pairs, Points, exact_gap, to_distances
from lexnet.hal.kernels.lanes import LANES, RELATIVE_ERROR, RUN, add_run
from lexnet.hal.settings import EUCLIDEAN_SCALE

_DOUBLE_ERROR = 1e-11
"""More than the exact gap itself can be off by, as a share of its terms."""

_TRUSTED = 1000
"""An estimate goes into ARC only if it is this many times its greatest possible error."""

_TILE_ROWS, _STRIP_COLUMNS = 256, 640
"""So many rows meet one strip of the panel after another, which then fits the processor's cache."""

_SHORT_ROW = 200
"""Values. A shorter row is not worth cutting into strips."""


class Findings(NamedTuple):
    """What is known so far about some words' neighborhoods."""

    ncount: NDArray[np.int64]
    total: NDArray[np.float64]
    """The sum of the neighbors' distances, or of their similarities."""

    gaps: NDArray[np.float64]
    """Shape (words, 2, k): lower bounds of the gaps to the nearest words, in two lists.

    The first list is for rows outside `ScanRules.in_subset`, and the second for rows inside it.
    """

    rows: NDArray[np.int32]
    """The words that those gaps lead to, or -1."""

    @classmethod
    def empty(cls, limits: NDArray[np.float64], k: int) -> "Findings":
        """Start findings whose lists will take no gap above `limits`, of shape (words, 2)."""
        gaps = np.repeat(limits[:, :, None], k, axis=2)
        rows = np.full(gaps.shape, -1, np.int32)
        return cls(np.zeros(len(limits), np.int64), np.zeros(len(limits)), gaps, rows)


class ScanRules(NamedTuple):
    """What a scan looks for."""

    threshold: float
    similarity: bool
    in_subset: NDArray[np.uint8]
    """For each row of the lexicon, which of the two lists of nearest words it goes into."""


@kernel
def scan(
    lexicon: Points,
    words: Points,
    start: int,
    stop: int,
    own_rows: NDArray[np.int64],
    mutual: bool,
    rules: ScanRules,
    panel: NDArray[np.float32],
    findings: Findings,
) -> None:
    """Compare `words[start:stop]` with the lexicon, where they have `own_rows` (or -1).

    The first entry of `findings` is for `start`. If `mutual`, the words are the lexicon's own:
    each is compared only with later rows, and the pair counts for both. Otherwise the gaps to the
    nearest words are exact. The `panel` must be empty.
    """
    radius = threshold_gap(rules, lexicon)
    gaps, lows = np.empty(LANES, np.float64), np.empty(LANES, np.float64)
    # The gap up to which a pair matters to each lane's word, for each of its two lists.
    limits = np.empty((2, LANES), np.float64)
    # Columns that no lane uses share the panel's last row, which then stays in the cache.
    rows = np.full(words.width, words.width, np.int32)
    overlaps, cells = np.empty((_TILE_ROWS, LANES)), np.empty(_TILE_ROWS, np.int64)
    for first in range(start, stop, LANES):
        count = min(LANES, stop - first)
        _spread(words, first, count, panel, rows)
        limits[:] = np.inf
        earliest = first + 1 if mutual else 0
        for b in range(earliest, len(lexicon.base)):
            place = (b - earliest) % _TILE_ROWS
            if place == 0:
                _overlaps(panel, rows, lexicon, b, cells, overlaps)
            _estimate(words, first, count, overlaps[place], lexicon, b, gaps, lows)
            kind, b_entry = np.int64(rules.in_subset[b]), b - start
            b_limit = (
                max(findings.gaps[b_entry, 0, -1], findings.gaps[b_entry, 1, -1]) if mutual else -1
            )
            for lane in range(count):
                a, gap, low = first + lane, gaps[lane], lows[lane]
                if not (low <= limits[kind, lane] or low <= b_limit):
                    continue
                if b == own_rows[a] or (mutual and b < a):
                    continue
                a_entry, error = a - start, gap - low
                doubtful = low <= radius and (gap + error >= radius or gap < _TRUSTED * error)
                if doubtful or (not mutual and low <= findings.gaps[a_entry, kind, -1]):
                    exact = exact_gap(words, a, panel[:, lane], lexicon, b)
                    gap, low = exact if doubtful else gap, low if mutual else exact

                if low <= findings.gaps[a_entry, kind, -1]:
                    offer(findings.gaps, findings.rows, a_entry, kind, low, b)
                limits[kind, lane] = max(radius, findings.gaps[a_entry, kind, -1])
                if mutual and low <= findings.gaps[b_entry, rules.in_subset[a], -1]:
                    offer(
                        findings.gaps, findings.rows, b_entry, np.int64(rules.in_subset[a]), low, a
                    )

                value = EUCLIDEAN_SCALE * np.sqrt(gap) if lexicon.euclidean else gap
                if value < rules.threshold:
                    if rules.similarity:
                        value = _similarity(value, lexicon.euclidean, lexicon.cityblock)
                    findings.ncount[a_entry] += 1
                    findings.total[a_entry] += value
                    if mutual:
                        findings.ncount[b_entry] += 1
                        findings.total[b_entry] += value


def note_pairs(
    points: Points,
    rules: ScanRules,
    findings: Findings,
    pairs: Pairs,
    gaps: NDArray[np.float64],
) -> None:
    """Count pairs of the lexicon, whose gaps are exact, for both of their words."""
    distances = to_distances(gaps, points)
    are_neighbors = distances < rules.threshold
    values = (to_similarities(distances, points) if rules.similarity else distances)[are_neighbors]
    inside = rules.in_subset.astype(np.int64)
    for words, others in (pairs, pairs[::-1]):
        # A word outside the subset needs only one list, whose last gap is then a tight limit.
        kinds = np.where(inside[words], inside[others], inside.max())
        np.add.at(findings.ncount, words[are_neighbors], 1)
        np.add.at(findings.total, words[are_neighbors], values)
        _offer_all(findings.gaps, findings.rows, words, kinds, gaps, others)


@kernel
def threshold_gap(rules: ScanRules, points: Points) -> float:
    return (rules.threshold / EUCLIDEAN_SCALE) ** 2 if points.euclidean else rules.threshold


@helper
def _overlaps(
    panel: NDArray[np.float32],
    rows: NDArray[np.int32],
    lexicon: Points,
    first: int,
    cells: NDArray[np.int64],
    overlaps: NDArray[np.float64],
) -> None:
    """Fill in the overlap of each lane with each row of a tile. `cells` is room to work in."""
    columns, values, cityblock = lexicon.columns, lexicon.values, lexicon.cityblock
    count = min(len(cells), len(lexicon.base) - first)
    overlaps[:] = 0
    for place in range(count):
        cells[place] = lexicon.ends[first + place]
    for strip in range(0, lexicon.width, _STRIP_COLUMNS):
        for place in range(count):
            cell, end = cells[place], lexicon.ends[first + place + 1]
            is_short = end - lexicon.ends[first + place] < _SHORT_ROW
            while cell < end and (is_short or columns[cell] < strip + _STRIP_COLUMNS):
                last = min(cell + RUN, end)
                add_run(overlaps[place], panel, rows, columns, values, cell, last, cityblock)
                cell = last
            cells[place] = cell


@inlined
def _estimate(
    words: Points,
    first: int,
    count: int,
    overlaps: NDArray[np.float64],
    lexicon: Points,
    b: int,
    gaps: NDArray[np.float64],
    lows: NDArray[np.float64],
) -> None:
    """Fill in the gap from row `b` to each lane's word, and the least that it can really be."""
    base, scale, centering = lexicon.base[b], lexicon.scale[b], lexicon.centering[b]
    for lane in range(count):
        a = np.uint64(first + lane)
        whole = words.base[a] + base + words.centering[a] * centering
        shared = 2 * overlaps[lane] * (words.scale[a] * scale)
        gaps[lane] = whole - shared
        lows[lane] = whole - shared - (RELATIVE_ERROR * shared + _DOUBLE_ERROR * whole)


@helper
def _similarity(distance: float, euclidean: bool, cityblock: bool) -> float:
    if euclidean:
        return 1 / (1 + distance / EUCLIDEAN_SCALE)
    return 1 / (1 + distance) if cityblock else 1 - distance


def to_similarities(distances: NDArray[np.float64], points: Points) -> NDArray[np.float64]:
    """Return HiDEx's similarities: the cosine, the correlation, or 1 / (1 + unscaled distance)."""
    plain = unwrap(_similarity)  # Uncompiled, it takes whole arrays.
    return np.asarray(plain(distances, points.euclidean, points.cityblock))


@helper
def _spread(
    words: Points, first: int, count: int, panel: NDArray[np.float32], rows: NDArray[np.int32]
) -> None:
    for column in range(words.width):
        if rows[column] == column:
            panel[column], rows[column] = 0, words.width
    for lane in range(count):
        for cell in range(words.ends[first + lane], words.ends[first + lane + 1]):
            column = words.columns[cell]
            panel[column, lane], rows[column] = words.values[cell], column


@helper
def offer(
    gaps: NDArray[np.float64],
    rows: NDArray[np.int32],
    word: int,
    kind: Index,
    gap: float,
    row: Index,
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


@kernel
def _offer_all(
    lists: NDArray[np.float64],
    rows: NDArray[np.int32],
    words: NDArray[np.int32],
    kinds: NDArray[np.int64],
    gaps: NDArray[np.float64],
    others: NDArray[np.int32],
) -> None:
    for at, gap in enumerate(gaps):
        offer(lists, rows, int(words[at]), kinds[at], gap, np.int64(others[at]))


@kernel
def merge(findings: Findings, part: Findings, start: int) -> None:
    """Add `part`, whose first entry is for the word at `start`, to `findings`."""
    for word in range(len(part.ncount)):
        findings.ncount[start + word] += part.ncount[word]
        findings.total[start + word] += part.total[word]
        for kind in range(2):
            for place in range(part.rows.shape[2]):
                gap, row = part.gaps[word, kind, place], np.int64(part.rows[word, kind, place])
                if row < 0:
                    break
                offer(findings.gaps, findings.rows, start + word, kind, gap, row)
