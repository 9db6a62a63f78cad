"""Weighted counts of the context words behind and ahead of each word.

The text is read a stretch at a time. In a stretch, each word's occurrences are visited together,
so that its row is summed in the processor's cache and then stored sparse.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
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
from lexnet.workers import ALL_CORES, Workers

WordIds = tuple[NDArray[np.int32], NDArray[np.integer]]
"""Whole documents: each token's word (-1 if it only keeps its place), and where each one ends."""

_Places = NDArray[np.uint16 | np.uint32]

STRETCH_TOKENS = 80_000_000
"""A token takes 6 bytes. Each stretch also costs one pass over all the counts so far."""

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

    words: _Places
    """Each token's word. The rows come first, then other context words, and last "any other"."""

    columns: _Places
    """Each word's place among the context words, or their number if it is not one of them."""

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
    workers: Workers = ALL_CORES,
) -> WindowCounts:
    """Count the `context` words around each of the `words`. No window crosses a document's end.

    With `note_pairs`, also record which of the `words` co-occur, context words or not.

    >>> text = [(np.array([0, 1, 0], np.int32), np.array([3]))]
    >>> both = np.array([0, 1])
    >>> count_windows(text, both, both, Window((2, 1), (2, 1))).blocks[0].toarray()
    array([[1, 2, 1, 2],
           [2, 0, 2, 0]], dtype=uint8)
    """
    local = workers.local  # The blocks change in place.
    behind, ahead = np.array(window.behind, float), np.array(window.ahead, float)
    width, ranges = 2 * len(context), spans(len(words), BLOCK_ROWS)
    blocks = [csr_array((stop - start, width)) for start, stop in ranges]
    co_occurring = [
        np.zeros((stop - start, (stop + 7) // 8 * note_pairs), np.uint8) for start, stop in ranges
    ]

    known = np.append(words, np.setdiff1d(context, words))
    kind = np.uint16 if len(known) < 2**16 else np.uint32
    places = np.full(known.max() + 2, len(known), kind)
    places[known] = np.arange(len(known))
    columns: _Places = np.full(len(known) + 1, len(context), kind)
    columns[places[context]] = np.arange(len(context))

    def add(stretch: _Stretch, number: int) -> None:
        (start, stop), old = ranges[number], blocks[number]
        seen = np.zeros((stop - start, stop * note_pairs), np.uint8)
        counted = old.data.astype(float), old.indices, old.indptr
        sums, cells, ends = _add_windows(stretch, start, behind, ahead, width, *counted, seen)
        blocks[number] = csr_array((compact(sums), cells.copy(), ends), shape=old.shape)
        co_occurring[number] |= np.packbits(seen, 1, "little")

    spaced = (
        _spaced(ids, ends.astype(np.int64), places, len(words), window.reach)
        for ids, ends in batches
    )
    for text in _stretches(spaced):
        stretch = _Stretch(text, columns, *_index(text, len(words), local))
        replaces = any(block.nnz for block in blocks)
        # The first block has half of the tokens, and the other threads must not wait for it.
        added = local.map_in_threads(partial(add, stretch), range(len(blocks)))
        for done, _ in enumerate(added, 1):
            if replaces and done % _RELEASE_BLOCKS == 0:
                release_unused()
        del text, stretch, added
        release_unused()
    return WindowCounts(blocks, co_occurring if note_pairs else None)


@kernel
def _spaced(
    ids: NDArray[np.int32], ends: NDArray[np.int64], places: _Places, rows: int, gap: int
) -> _Places:
    """Return the tokens' `places`, with a gap around each document. The last place is "none".

    A document is left out if it has none of the first `rows` places.
    """
    none, start, size = np.uint32(len(places) - 1), 0, gap
    text = np.empty(len(ids) + gap * (len(ends) + 1), places.dtype)
    text[:gap] = places[none]
    for end in ends:
        document, least = text[size : size + end - start + gap], places[none]
        for token, word in enumerate(ids[start:end]):
            document[token] = place = places[min(np.uint32(word), none)]
            least = min(least, place)
        document[end - start :] = places[none]
        start, size = end, size + len(document) * (least < rows)
    return text[:size].copy()


def _stretches(batches: Iterable[_Places]) -> Iterator[_Places]:
    pieces: list[_Places] = []
    for batch in batches:
        pieces.append(batch)
        if sum(map(len, pieces)) >= STRETCH_TOKENS:
            yield _joined(pieces)
    if pieces:
        yield _joined(pieces)


def _joined(pieces: list[_Places]) -> _Places:
    joined = np.hstack(pieces)
    pieces.clear()
    release_unused()
    return joined


def _index(
    words: _Places, count: int, workers: Workers
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Sort the positions by row, by counting. Each worker takes a part of the text."""
    parts = spans(len(words), len(words) // workers.cores + 1)
    slots = np.zeros((len(parts), count), np.int64)

    def fill(positions: NDArray[np.int32]) -> None:
        def fill_part(_: None, part: int) -> None:
            _fill_slots(words, *parts[part], slots[part], positions)

        list(workers.map_shared(fill_part, None, range(len(parts))))

    fill(np.empty(0, np.int32))
    starts = np.append(0, slots.sum(axis=0).cumsum())
    slots[:] = starts[:-1] + slots.cumsum(axis=0) - slots
    fill(positions := np.empty(starts[-1], np.int32))
    return positions, starts


@kernel
def _fill_slots(
    words: _Places, start: int, stop: int, slots: NDArray[np.int64], positions: NDArray[np.int32]
) -> None:
    """Put each token's position into its row's next slot. Without `positions`, only count."""
    for position in range(np.uint64(start), np.uint64(stop)):
        row = words[position]
        if row < len(slots):
            if len(positions):
                positions[np.uint64(slots[row])] = position
            slots[row] += 1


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
    seen: NDArray[np.uint8],
) -> tuple[NDArray[np.float64], NDArray[np.int32], NDArray[np.int32]]:
    """Return a block of sparse rows with the windows of `text` added.

    If `seen` has columns, flag in it the earlier rows whose words share a window with each row's.
    """
    words, column_of = text.words, text.columns
    reach = max(len(behind), len(ahead)) if seen.shape[1] else -1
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
        row, flags = np.uint32(first_row + r), seen[r]
        for slot in range(text.starts[row], text.starts[row + 1]):
            later = text.positions[min(slot + 12, len(text.positions) - 1)]
            prefetch(words, later - 10)
            prefetch(words, later + 10)
            # Unsigned indices spare numba its test for negative ones.
            position = np.int64(text.positions[slot])
            for gap in range(len(behind)):
                backward[column_of[words[np.uint32(position - 1 - gap)]]] += behind[gap]
            for gap in range(len(ahead)):
                forward[column_of[words[np.uint32(position + 1 + gap)]]] += ahead[gap]
            for near in range(position - reach, position + reach + 1):
                flags[min(words[np.uint32(near)], row)] = 1
        flags[row : row + 1] = 0
        backward[half] = forward[half] = 0
        size = _drain(backward, np.int64(0), sums, columns, size)
        size = _drain(forward, half, sums, columns, size)
        ends[r + 1] = size
    return sums[:size], columns[:size], ends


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
