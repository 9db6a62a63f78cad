"""Named arrays in one memory-mapped file, and the arithmetic on arrays that indexes need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import shake_128
from operator import mul
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.errors import NetworkError
from lexnet.numeric import Array as Array
from lexnet.numeric import ranges

Flags = NDArray[np.bool_]

NOTHING: Array = np.empty(0, np.int64)

_READING = pa.ipc.IpcReadOptions(use_threads=False)

_BYTE_WEIGHTS: list[int] = np.frombuffer(shake_128(b"lexnet").digest(8 * 512), "<u8").tolist()
"""A random number for each byte of the longest word."""


class Strings:
    """A column of strings, of which only those asked for are decoded."""

    def __init__(self, arrow: pa.Array) -> None:
        self.arrow = arrow
        _, offsets, data = arrow.buffers()
        self.offsets, self.data = memoryview(offsets).cast("i"), memoryview(data or b"")

    def __len__(self) -> int:
        return len(self.arrow)

    def __getitem__(self, row: int) -> str:
        return self.data[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()

    def take(self, rows: Array) -> pa.Array:
        return self.arrow.take(rows)

    def joined(self, rows: Array) -> tuple[bytes, Array]:
        """Return the UTF-8 of some rows, one after another, and where each one stops in it."""
        offsets, data = self._arrays
        stops = offsets[1:].take(rows)
        sizes = stops - offsets.take(rows)
        ends = sizes.cumsum()
        places = (stops - ends).repeat(sizes)
        return data.take(places + np.arange(len(places))).tobytes(), ends

    @cached_property
    def _arrays(self) -> tuple[Array, Array]:
        return np.asarray(self.offsets), np.asarray(self.data)


class MappedArrays:
    """The arrays of a file that `encode` made. A subclass declares them as attributes."""

    def __init__(self, path: Path) -> None:
        try:
            with pa.memory_map(str(path)) as file:
                self._columns = pa.ipc.open_file(file.read_buffer(), options=_READING).get_batch(0)
        except (OSError, pa.ArrowInvalid) as error:
            raise NetworkError(
                f"{path} cannot be read. If another command just changed the network, try again."
            ) from error

    def all(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._columns.schema.names}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        values = self._columns.column(name).values
        array = Strings(values) if values.type == pa.string() else values.to_numpy()
        setattr(self, name, array)
        return array


def encode(arrays: Mapping[str, Array | pa.Array]) -> bytes:
    """Return an Arrow file of one row, in which each cell is one of the arrays."""
    cells = {
        name: pa.LargeListArray.from_arrays([0, len(array)], pa.array(array))
        for name, array in arrays.items()
    }
    row, sink = pa.record_batch(cells), pa.BufferOutputStream()
    with pa.ipc.new_file(sink, row.schema) as writer:
        writer.write_batch(row)
    return bytes(sink.getvalue().to_pybytes())


def narrowed(numbers: Array) -> Array:
    """Return row numbers in two bytes each if they fit, with room to add 1, or else in four."""
    return numbers.astype(np.uint16 if numbers.max(initial=0) < 0xFFFF else np.int32)


def bytes_of(strings: pa.Array) -> Array:
    """Return the UTF-8 of all the strings, one after another."""
    laid_out = Strings(strings)
    start, stop = (laid_out.offsets[strings.offset + row] for row in (0, len(strings)))
    return np.frombuffer(laid_out.data[start:stop], np.uint8)


def word_key(word: str) -> int:
    """Return the 60-bit hash that stands for a word in every shard. It is a multiple of 8."""
    weighted = map(mul, word.encode(errors="replace"), _BYTE_WEIGHTS)
    return sum(weighted) % 2**64 >> 4 << 3


def word_keys(words: pa.Array) -> Array:
    """Return the `word_key` of each word.

    >>> word_keys(pa.array(["", "é", "heart"])).tolist() == [0, word_key("é"), word_key("heart")]
    True
    """
    sizes = pc.binary_length(words).to_numpy()
    letters = bytes_of(words)
    weights = np.array([*_BYTE_WEIGHTS, 0], np.uint64).take(ranges(0 * sizes, sizes), mode="clip")
    before = np.insert(np.cumsum(letters * weights), 0, 0)[np.insert(np.cumsum(sizes), 0, 0)]
    return np.asarray(np.diff(before) >> np.uint64(4) << np.uint64(3)).astype(np.int64)


def combine_keys(first: Array, second: Array) -> Array:
    """Hash two arrays of keys into one. The order matters."""
    return np.asarray((first ^ (first >> 31)) * 0x2545F4914F6CDD1D + second)


def group_starts(groups: Array, size: int) -> Array:
    """Return where each of `size` groups would start if sorted, and then where the last ends.

    >>> group_starts(np.array([2, 0, 2]), 3).tolist()
    [0, 1, 1, 3]
    """
    return np.insert(np.cumsum(np.bincount(groups, minlength=size)), 0, 0).astype(np.int32)


def stable_order(groups: Array) -> Array:
    """Return `np.argsort(groups, kind="stable")` for 31-bit integers, several times as fast."""
    return np.sort(groups.astype(np.int64) << 32 | np.arange(len(groups))).astype(np.int32)


def distinct(values: Array) -> Array:
    """Return the distinct values in order. Sorting is quicker than `np.unique`'s hash table."""
    values = np.sort(values)
    return values[run_starts(values)]


def rows_by_value(values: Array) -> Iterator[tuple[int, Array]]:
    """Yield each distinct value, of 31 bits, with the rows that have it.

    >>> [(value, rows.tolist()) for value, rows in rows_by_value(np.array([5, 2, 5]))]
    [(2, [1]), (5, [0, 2])]
    """
    order = stable_order(values)
    starts = run_starts(values[order])
    return zip(values[order[starts]].tolist(), np.split(order, starts[1:]), strict=False)


def run_starts(values: Array) -> Array:
    """Return the places at which a run of equal values starts."""
    return np.flatnonzero(
        np.concatenate([np.ones(len(values[:1]), bool), values[1:] != values[:-1]])
    )


def look_up(keys: Array, wanted: Array) -> tuple[Array, Flags]:
    """Return the place of each wanted key among the sorted `keys`, and whether it is there."""
    if not len(keys):
        return np.zeros(wanted.shape, np.int64), np.zeros(wanted.shape, bool)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return places, keys[places] == wanted


def lowest(values: Array, size: int) -> Array:
    """Return the rows of the `size` lowest values, and of those that tie with them, in order."""
    if len(values) <= size:
        return np.arange(len(values))
    return np.flatnonzero(values <= np.partition(values, size - 1)[size - 1])


class Groups:
    """The rows of an array that have the same key."""

    def __init__(self, keys: Array) -> None:
        self._order = np.argsort(keys)
        self._starts = run_starts(keys[self._order])
        self.sizes: Array = np.diff(self._starts, append=len(keys))
        self.firsts: Array = np.minimum.reduceat(self._order, self._starts)
        """The first row of each group."""

        self.keys: Array = keys[self.firsts]
        """In ascending order."""

    def sums(self, values: Array) -> Array:
        return np.add.reduceat(values[self._order], self._starts, dtype=np.int64)

    def best(self, values: Array) -> Array:
        """Return the row of each group's top value, which has 31 bits. Ties go to the first."""
        packed = values[self._order].astype(np.int64) << 32 | ~self._order & 0xFFFFFFFF
        return np.asarray(~np.maximum.reduceat(packed, self._starts) & 0xFFFFFFFF)

    def numbers(self) -> Array:
        """Return the group of each row."""
        numbers = np.empty_like(self._order)
        numbers[self._order] = np.repeat(np.arange(len(self.keys)), self.sizes)
        return numbers


def joined(rows: Iterable[Sequence[Array]]) -> list[Array]:
    """Concatenate the first arrays of all the rows, then the second ones, and so on."""
    return [np.concatenate(column) for column in zip(*rows, strict=True)]
