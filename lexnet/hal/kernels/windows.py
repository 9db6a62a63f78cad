"""Weighted counts of the context words behind and ahead of each word.

The text is read a stretch at a time. In a stretch, each word's occurrences are visited together,
so that its row is summed in the processor's cache and then stored sparse.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.compiled import Index, helper, kernel
from lexnet.hal.kernels.blocks import BLOCK_ROWS, compact, spans
from lexnet.hal.kernels.prefetch import prefetch
from lexnet.hal.kernels.sampling import PairBits
from lexnet.hal.settings import Window
from lexnet.memory import release_unused
from lexnet.workers import Workers

WordIds = tuple[NDArray[np.int32], NDArray[np.integer]]
"""Whole documents: each token's word (-1 if it only keeps its place), and where each one ends."""

_Places = NDArray[np.uint16 | np.uint32]

STRETCH_TOKENS = 24_000_000
_RELEASE_BLOCKS = 64
"""After so many, the memory of the blocks that they replaced goes back to the system."""

_GROUP = 64
"""Cells that are tested for 0 at once, as the bits of one integer."""


@dataclass(frozen=True)
class WindowCounts:
    blocks: list[csr_array]
    """Runs of rows, one for each word. The columns are the context words behind, then ahead."""

    co_occurring: PairBits | None
    """Which rows shared a window."""


class _Stretch(NamedTuple):
    """Text whose documents are a window apart, with an index of where each row's word stands."""

    rows: _Places
    """Each token's row, or the number of rows if it has none."""

    columns: _Places
    """Each token's context word, or the number of context words if it is none."""

    positions: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Row r's word stands at `positions[starts[r] : starts[r + 1]]`."""


def count_windows(
    batches: Iterable[WordIds],
    words: NDArray[np.integer],
    context: NDArray[np.integer],
    window: Window,
    *,
    note_pairs: bool = False,
    workers: Workers | None = None,
) -> WindowCounts:
    """Count the `context` words around each of the `words`. No window crosses a document's end.

    With `note_pairs`, also record which of the `words` co-occur, context words or not.

    >>> text = [(np.array([0, 1, 0], np.int32), np.array([3]))]
    >>> both = np.array([0, 1])
    >>> count_windows(text, both, both, Window((2, 1), (2, 1))).blocks[0].toarray()
    array([[1, 2, 1, 2],
           [2, 0, 2, 0]], dtype=uint8)
    """
    local = Workers(workers.count if workers else None)  # The blocks change in place.
    behind, ahead = np.array(window.behind, float), np.array(window.ahead, float)
    width, ranges = 2 * len(context), spans(len(words), BLOCK_ROWS)
    blocks = [csr_array((stop - start, width)) for start, stop in ranges]
    co_occurring = [
        np.zeros((stop - start, (stop + 7) // 8 * note_pairs), np.uint8) for start, stop in ranges
    ]

    def add(stretch: _Stretch, number: int) -> None:
        (start, stop), old = ranges[number], blocks[number]
        if note_pairs:
            seen = _seen_near(stretch, start, stop, window.reach)
            co_occurring[number] |= np.packbits(seen, 1, "little")
        sums, columns, ends = _add_windows(
            stretch, start, behind, ahead, width, old.data.astype(float), old.indices, old.indptr
        )
        blocks[number] = csr_array((compact(sums), columns.copy(), ends), shape=old.shape)

    placed = local.map_shared(_placed, (words, context, window.reach), batches)
    for rows, columns in _stretches(placed):
        stretch = _Stretch(rows, columns, *_index(rows, len(words)))
        for done, _ in enumerate(local.map_shared(add, stretch, range(len(blocks))), 1):
            if done % _RELEASE_BLOCKS == 0:
                release_unused()
        del rows, columns, stretch
        release_unused()
    return WindowCounts(blocks, co_occurring if note_pairs else None)


def _placed(
    shared: tuple[NDArray[np.integer], NDArray[np.integer], int], batch: WordIds
) -> _Places:
    """Return a `_Stretch`'s rows and columns, with empty places before and after each document."""
    (words, context, reach), (ids, document_ends) = shared, batch
    ids = np.insert(ids, np.repeat(np.union1d([0], document_ends), reach), -1)
    kind = np.uint16 if max(len(words), len(context)) < 2**16 else np.uint32
    # The last entry answers for -1.
    size = max(ids.max(initial=0), words.max(), context.max()) + 2
    places: _Places = np.empty((2, size), kind)
    for place, chosen in zip(places, (words, context), strict=True):
        place[:] = len(chosen)
        place[chosen] = np.arange(len(chosen))
    return places.take(ids, axis=1)


def _stretches(batches: Iterable[_Places]) -> Iterator[_Places]:
    pieces: list[_Places] = []
    for batch in batches:
        pieces.append(batch)
        if sum(piece.shape[1] for piece in pieces) >= STRETCH_TOKENS:
            yield _joined(pieces)
    if pieces:
        yield _joined(pieces)


def _joined(pieces: list[_Places]) -> _Places:
    joined = np.hstack(pieces)
    pieces.clear()
    return joined


@kernel
def _index(rows: _Places, count: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Sort the positions by row, by counting."""
    starts = np.zeros(count + 3, np.int64)
    for row in rows:
        starts[np.int64(row) + 2] += 1
    for row in range(count + 2):
        starts[row + 1] += starts[row]
    positions = np.empty(len(rows), np.int32)
    for position in range(len(rows)):
        slot = np.int64(rows[position]) + 1
        positions[starts[slot]] = position
        starts[slot] += 1
    return positions, starts


@kernel
def _add_windows(
    text: _Stretch,
    first_row: int,
    behind: NDArray[np.float64],
    ahead: NDArray[np.float64],
    width: int,
    old_sums: NDArray[np.float64],
    old_columns: NDArray[np.int32],
    old_ends: NDArray[np.int32],
) -> tuple[NDArray[np.float64], NDArray[np.int32], NDArray[np.int32]]:
    """Return a block of sparse rows with the windows of `text` added."""
    count, half = len(old_ends) - 1, width // 2
    occurrences = text.starts[first_row + count] - text.starts[first_row]
    room = min(count * width, len(old_sums) + occurrences * (len(behind) + len(ahead)))
    sums, columns = np.empty(room, np.float64), np.empty(room, np.int32)
    ends = np.zeros(count + 1, np.int32)
    # Each side has a spare cell for the tokens that are not context words, and padding.
    backward, forward = np.zeros(half + _GROUP, np.float64), np.zeros(half + _GROUP, np.float64)
    size: Index = np.int64(0)
    for r in range(count):
        for cell in range(old_ends[r], old_ends[r + 1]):
            if old_columns[cell] < half:
                backward[old_columns[cell]] = old_sums[cell]
            else:
                forward[old_columns[cell] - half] = old_sums[cell]
        for slot in range(text.starts[first_row + r], text.starts[first_row + r + 1]):
            position = _visit(text.positions, slot, text.columns)
            # Unsigned indices spare numba its test for negative ones.
            for gap in range(len(behind)):
                backward[np.uint32(text.columns[np.uint32(position - 1 - gap)])] += behind[gap]
            for gap in range(len(ahead)):
                forward[np.uint32(text.columns[np.uint32(position + 1 + gap)])] += ahead[gap]
        backward[half] = forward[half] = 0
        size = _drain(backward, np.int64(0), sums, columns, size)
        size = _drain(forward, half, sums, columns, size)
        ends[r + 1] = size
    return sums[:size], columns[:size], ends


@helper
def _visit(positions: NDArray[np.int32], slot: int, tokens: _Places) -> int:
    """Return an occurrence's position, and prefetch the tokens around a later one."""
    later = positions[min(slot + 12, len(positions) - 1)]
    prefetch(tokens, later - 10)
    prefetch(tokens, later + 10)
    return int(positions[slot])


@helper
def _drain(
    cells: NDArray[np.float64],
    first_column: Index,
    sums: NDArray[np.float64],
    columns: NDArray[np.int32],
    size: Index,
) -> Index:
    """Move the cells that are not 0 to the end of a sparse row, and return its new size."""
    for start in range(0, len(cells) - _GROUP, _GROUP):
        filled = np.int64(0)
        for bit in range(_GROUP):
            filled |= np.int64(cells[np.uint64(start + bit)] != 0) << bit
        while filled:
            cell = start + trailing_zeros(filled)
            sums[size], columns[size], cells[cell] = cells[cell], first_column + cell, 0
            size += 1
            filled &= filled - 1
    return size


@kernel
def _seen_near(text: _Stretch, start: int, stop: int, reach: int) -> NDArray[np.uint8]:
    """Flag, for each row of a block, the earlier rows whose words stand within `reach` of it."""
    seen = np.zeros((stop - start, stop), np.uint8)
    for row in range(start, stop):
        flags = seen[row - start]
        for slot in range(text.starts[row], text.starts[row + 1]):
            position = _visit(text.positions, slot, text.rows)
            for near in range(position - reach, position + reach + 1):
                flags[np.uint32(min(int(text.rows[np.uint32(near)]), row))] = 1
        flags[row] = 0
    return seen
