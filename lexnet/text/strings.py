"""A hash table of byte strings, in compiled code. Arrow's is slower, and lasts for one call."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.compiled import kernel

Integers = NDArray[np.int32]
Bytes = NDArray[np.uint8]
Keys = NDArray[np.uint64]

PADDING = 16
"""The bytes that must follow the last string, since strings are read eight bytes at a time."""

ABSENT = -1

_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
_MASKS = np.array([(1 << 8 * min(max(size, 0), 8)) - 1 for size in range(-8, 17)], np.uint64)
"""`_MASKS[8 + size]` keeps the first `size` bytes of eight."""

_BYTE = np.uint64(8)
_FIRST_SLOTS = 1 << 18


def buffers(strings: pa.Array) -> tuple[Integers, Bytes]:
    """Return the offsets and the padded bytes of an array of strings."""
    _, offsets, text = strings.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(strings) + 1, 4 * strings.offset).copy()
    return bounds, np.frombuffer(text[: bounds[-1]].to_pybytes() + bytes(PADDING), np.uint8)


class StringTable:
    """Numbers the distinct spans of a text as they appear. `ids` has each span's number."""

    def __init__(self, text: Bytes, starts: Integers, stops: Integers) -> None:
        self._text, self._chunks = text, _chunks(text)
        self.ids = np.empty(len(starts), np.int32)
        size, self._count = min(_FIRST_SLOTS, 4 << len(starts).bit_length()), ABSENT
        while self._count == ABSENT:
            self._slots = np.full(size, ABSENT, np.int32)
            self._spans = np.empty((size // 2, 2), np.int32)
            self._heads = np.empty((size // 2, 2), np.uint64)
            self._count = self._search(self._chunks, starts, stops, self.ids, add=True)
            size *= 4

    @classmethod
    def of(cls, strings: pa.Array) -> "StringTable":
        offsets, text = buffers(strings)
        return cls(text, offsets[:-1], offsets[1:])

    def find(self, strings: pa.Array) -> Integers:
        """Return the number of each string, or `ABSENT`."""
        offsets, text = buffers(strings)
        ids = np.empty(len(strings), np.int32)
        self._search(_chunks(text), offsets[:-1], offsets[1:], ids, add=False)
        return ids

    def strings(self) -> pa.Array:
        """Return the distinct strings, in the order of their numbers."""
        # With the text between them as strings too, the spans are an array as they lie.
        bounds = np.append(self._spans[: self._count], np.int32(len(self._text)))
        parts = [None, pa.py_buffer(bounds), pa.py_buffer(self._text)]
        pieces = pa.Array.from_buffers(pa.string(), len(bounds) - 1, parts)
        return pieces.take(np.arange(0, len(pieces), 2))

    def _search(
        self, chunks: Keys, starts: Integers, stops: Integers, ids: Integers, add: bool
    ) -> int:
        table = self._chunks, self._slots, self._spans, self._heads
        return int(_search(chunks, starts, stops, *table, add, ids))


def _chunks(text: Bytes) -> Keys:
    """The eight bytes at each offset of `text`, as one number."""
    return np.ndarray(len(text) - 7, "<u8", text, strides=1)


@kernel
def _search(
    chunks: Keys,
    starts: Integers,
    stops: Integers,
    known: Keys,
    slots: Integers,
    spans: Integers,
    heads: Keys,
    add: bool,
    ids: Integers,
) -> int:
    """Fill `ids`. Return how many strings were added, or `ABSENT` if they do not fit.

    `chunks` and `known` are the `_chunks` of the strings to find and of the table's own text.
    `heads` holds the first 15 bytes and the size of each string in the table, which tell nearly
    all words apart.
    """
    count, last_slot = 0, np.uintp(len(slots) - 1)
    for index in range(len(ids)):
        start, size = starts[index], stops[index] - starts[index]
        brief = size if size < 15 else 15
        first = chunks[np.uintp(start)] & _MASKS[np.uintp(8 + brief)]
        second = (chunks[np.uintp(start + 8)] & _MASKS[np.uintp(brief)]) << _BYTE | np.uint64(brief)
        code = first * _HASH_FACTOR + second
        for step in range(brief, size):
            code = code * _HASH_FACTOR + (chunks[start + step] & _MASKS[9])
        slot = (code ^ code >> np.uint64(29)) * _HASH_FACTOR >> np.uint64(33) & last_slot
        number = slots[slot]
        while number != ABSENT:
            row = np.uintp(number)
            same = (heads[row, 0] == first) & (heads[row, 1] == second)
            if same and brief == 15:
                other, step = spans[row, 0], brief
                same = spans[row, 1] - other == size
                while same and step < size:
                    same = not (chunks[start + step] ^ known[other + step]) & _MASKS[9]
                    step += 1
            if same:
                break
            slot = (slot + np.uintp(1)) & last_slot
            number = slots[slot]
        if add and number == ABSENT:
            if count == len(heads):
                return ABSENT
            slots[slot] = number = count
            spans[count, 0], spans[count, 1] = start, start + size
            heads[count, 0], heads[count, 1] = first, second
            count += 1
        ids[index] = number
    return count
