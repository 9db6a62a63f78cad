"""NCount, ARC, BSD and the nearest words (Shaoul and Westbury, 2006).

NCount and the nearest words are those of double precision, whatever the blocks and the workers.
"""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.hal.kernels.blocks import spans
from lexnet.hal.kernels.distances import (
    Pairs,
    Points,
    as_points,
    grouped_gaps,
    pair_gaps,
    to_distances,
)
from lexnet.hal.kernels.lanes import empty_panel
from lexnet.hal.kernels.scan import (
    Findings,
    ScanRules,
    merge,
    note_pairs,
    scan,
    threshold_gap,
    to_similarities,
)
from lexnet.hal.kernels.sketches import Sketches, few_pass, passing_pairs, sketch, sketches_may_help
from lexnet.hal.measures import Nearest, Neighborhoods
from lexnet.hal.settings import Settings
from lexnet.memory import release_unused
from lexnet.progress import progress
from lexnet.workers import ALL_CORES, Workers

BLOCK_ROWS = 256
PART_ROWS = 512
"""A few words meet the lexicon in parts of this size, so it is never in memory as a whole."""

_SPARE = 4
"""Candidates kept beyond the nearest, so that single precision seldom leaves the last in doubt."""


class Vectors(Protocol):
    """A `csr_array`, or anything that can make a run of its rows."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, rows: slice) -> csr_array: ...


def measure_lexicon(
    vectors: csr_array,
    settings: Settings,
    threshold: float,
    in_subset: NDArray[np.bool_] | None = None,
    workers: Workers = ALL_CORES,
) -> Neighborhoods:
    """Measure every word against every other. It is fastest with the fullest rows first.

    Each of the words `in_subset` also gets its nearest among those.
    """
    points = as_points(vectors, settings.metric)
    count, k = len(points.base), settings.nearest
    rules = _rules(count, settings, threshold, in_subset)
    with progress(f"Measuring the neighborhoods of {count:,} words", count**2) as advance:
        limits = np.full(count, np.inf)
        if sketches_may_help(points, settings):
            wanted = rules.in_subset == rules.in_subset.max()
            sketches, limits = sketch(vectors, points, wanted, k, workers.local)
            release_unused()
            if few_pass(sketches, points, np.maximum(limits, threshold_gap(rules, points))):
                findings = _no_findings(count, rules, k, limits)
                _compare_passing(points, sketches, rules, findings, workers, advance)
                subset = _in_subset(findings.gaps[:, 1], findings.rows[:, 1], rules)
                return _summarize(points, findings, rules, _both_lists(findings, k), subset)
            del sketches
        findings = _no_findings(count, rules, k + _SPARE, limits)
        _scan_mutually(points, rules, findings, workers, advance)

    lists = [_both_lists(findings, k + _SPARE), (findings.gaps[:, 1], findings.rows[:, 1])]
    (overall, among), doubts = _confirm(points, lists, k, workers)
    if len(again := np.flatnonzero(doubts)):
        words = as_points(vectors[again], settings.metric)
        exact = _scan_exactly(vectors, words, again, rules, settings, workers)
        overall[0][again], overall[1][again] = _both_lists(exact, k)
        among[0][again], among[1][again] = exact.gaps[:, 1], exact.rows[:, 1]
    return _summarize(points, findings, rules, overall, _in_subset(*among, rules))


def measure_words(
    vectors: Vectors,
    words: csr_array,
    own_rows: NDArray[np.integer],
    settings: Settings,
    threshold: float,
    workers: Workers = ALL_CORES,
) -> Neighborhoods:
    """Measure some `words` against the lexicon's `vectors`, where they have `own_rows` (or -1)."""
    points = as_points(words, settings.metric)
    rules = _rules(vectors.shape[0], settings, threshold, None)
    findings = _scan_exactly(vectors, points, own_rows, rules, settings, workers)
    lists = _both_lists(findings, settings.nearest)
    return _summarize(points, findings, rules, lists, lists)


_Lists = tuple[NDArray[np.float64], NDArray[np.int32]]

_Task = tuple[int, int, NDArray[np.float64]]
"""A block's start and stop, and the gaps that still matter to the words that it will meet."""


def _rules(
    count: int, settings: Settings, threshold: float, in_subset: NDArray[np.bool_] | None
) -> ScanRules:
    kinds = np.ones(count, np.uint8) if in_subset is None else in_subset.astype(np.uint8)
    return ScanRules(max(0.0, float(threshold)), settings.arc == "similarity", kinds)


def _no_findings(
    count: int, rules: ScanRules, k: int, limits: NDArray[np.float64] | float = np.inf
) -> Findings:
    """Start empty findings. A list that no row belongs in is closed, so that pairs can skip it."""
    is_open = np.bincount(rules.in_subset, minlength=2) > 0
    return Findings.empty(np.where(is_open, np.broadcast_to(limits, count)[:, None], -np.inf), k)


def _blocks(count: int, advance: Callable[[float], None]) -> Iterator[tuple[int, int]]:
    """Yield blocks of rows, and advance by the work of comparing each with all later rows."""
    for start, stop in spans(count, BLOCK_ROWS):
        yield start, stop
        advance((count - start) ** 2 - (count - stop) ** 2)


def _compare_passing(
    points: Points,
    sketches: Sketches,
    rules: ScanRules,
    findings: Findings,
    workers: Workers,
    advance: Callable[[float], None],
) -> None:
    """Fill in the `findings` with the exact gaps of the pairs that pass the sketches."""
    # A row beyond the subset's nearest is beyond the nearest of all rows too.
    worst, radius = findings.gaps[:, rules.in_subset.max(), -1], threshold_gap(rules, points)
    blocks = _blocks(len(worst), advance)
    tasks = ((start, stop, np.maximum(worst[start:], radius)) for start, stop in blocks)
    for pairs, gaps in workers.map_shared(_pairs_within, (points, sketches), tasks):
        note_pairs(points, rules, findings, pairs, gaps)


def _pairs_within(
    shared: tuple[Points, Sketches], task: _Task
) -> tuple[Pairs, NDArray[np.float64]]:
    (points, sketches), (start, stop, limits) = shared, task
    first, second = pairs = passing_pairs(sketches, start, stop, limits)
    gaps = grouped_gaps(points, pairs)
    # The margin keeps a neighbor whose distance is rounded to just under the threshold.
    kept = gaps <= np.maximum(limits[first - start], limits[second - start]) * (1 + 1e-9)
    return (first[kept], second[kept]), gaps[kept]


def _scan_mutually(
    points: Points,
    rules: ScanRules,
    findings: Findings,
    workers: Workers,
    advance: Callable[[float], None],
) -> None:
    """Fill in the `findings` from estimates of all pairs."""
    count, _, k = findings.gaps.shape
    # A task gets each word's worst gap so far, and skips farther pairs. Results do not change.
    tasks = (
        (start, stop, findings.gaps[start:, :, -1].copy())
        for start, stop in _blocks(count, advance)
    )
    for part in workers.map_shared(_mutual_block, (points, rules, k), tasks):
        merge(findings, part, count - len(part.ncount))


def _mutual_block(shared: tuple[Points, ScanRules, int], task: _Task) -> Findings:
    (points, rules, k), (start, stop, limits) = shared, task
    part, own_rows = Findings.empty(limits, k), np.arange(stop, dtype=np.int64)
    scan(points, points, start, stop, own_rows, True, rules, empty_panel(points.width), part)
    return part


def _scan_exactly(
    vectors: Vectors,
    words: Points,
    own_rows: NDArray[np.integer],
    rules: ScanRules,
    settings: Settings,
    workers: Workers,
) -> Findings:
    count, k = len(own_rows), settings.nearest

    def scan_part(_: None, task: _Task) -> Findings:
        start, stop, limits = task
        lexicon, part = as_points(vectors[start:stop], settings.metric), Findings.empty(limits, k)
        own = own_rows.astype(np.int64) - start
        own_rules = rules._replace(in_subset=rules.in_subset[start:stop])
        scan(lexicon, words, 0, count, own, False, own_rules, empty_panel(words.width), part)
        part.rows[part.rows >= 0] += start
        return part

    findings, parts = _no_findings(count, rules, k), spans(vectors.shape[0], PART_ROWS)
    # The first parts meet no limits, and so need many exact gaps. Those of full rows cost most.
    parts = parts[len(parts) // 6 :] + parts[: len(parts) // 6]
    tasks = ((start, stop, findings.gaps[:, :, -1].copy()) for start, stop in parts)
    for part in workers.local.map_shared(scan_part, None, tasks):
        merge(findings, part, 0)
    return findings


def _both_lists(findings: Findings, k: int) -> _Lists:
    shape = (len(findings.rows), 2 * findings.rows.shape[2])
    return _best(findings.gaps.reshape(shape), findings.rows.reshape(shape), k)


def _in_subset(gaps: NDArray[np.float64], rows: NDArray[np.int32], rules: ScanRules) -> _Lists:
    """Empty the lists of the words outside the subset."""
    return gaps, np.where(rules.in_subset[:, None], rows, np.int32(-1))


def _best(gaps: NDArray[np.float64], rows: NDArray[np.int32], k: int) -> _Lists:
    gaps = np.where(rows < 0, np.inf, gaps)
    order = np.lexsort((rows, gaps))[:, :k]
    return np.take_along_axis(gaps, order, 1), np.take_along_axis(rows, order, 1)


def _confirm(
    points: Points, candidates: list[_Lists], k: int, workers: Workers
) -> tuple[list[_Lists], NDArray[np.bool_]]:
    """Rank candidates by their exact gaps, and flag the words whose lists may lack a nearer one."""
    bounds, rows = map(np.stack, zip(*candidates, strict=True))
    found, exact, count = rows >= 0, np.zeros(rows.shape), len(points.base)
    ends = np.nonzero(found)[1], rows[found].astype(np.int64)
    pairs, places = np.unique(np.minimum(*ends) * count + np.maximum(*ends), return_inverse=True)
    exact[found] = pair_gaps(points, *np.divmod(pairs, count), workers)[places]
    best = [_best(*each, k) for each in zip(exact, rows, strict=True)]
    last = np.stack([gaps[:, -1] for gaps, _ in best])
    return best, np.logical_or(*(found[..., -1] & (bounds[..., -1] <= last)))


def _summarize(
    words: Points, findings: Findings, rules: ScanRules, overall: _Lists, among: _Lists
) -> Neighborhoods:
    nearest, nearest_in_subset = (
        Nearest(rows, to_distances(np.where(rows < 0, np.nan, gaps), words))
        for gaps, rows in (overall, among)
    )
    closest = nearest.distances[:, 0]
    alone = to_similarities(closest, words) if rules.similarity else closest
    with np.errstate(invalid="ignore"):
        arc = np.where(findings.ncount > 0, findings.total / findings.ncount, alone)
        bsd = np.nansum(nearest.distances, axis=1) / (nearest.rows >= 0).sum(axis=1)
    ncount = np.where(words.usable, findings.ncount, np.nan)
    return Neighborhoods(ncount, arc, bsd, nearest, nearest_in_subset)
