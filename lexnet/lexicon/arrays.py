"""The compact forms in which vectors and pairs of words are shipped: folders of `.npy` files."""

from dataclasses import dataclass, fields
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexnet.numeric import ranges

SHIPPED = Path(__file__).parent / "data" / "meaning"

_RISING = ("starts", "columns", "vector", "lemma")
"""These arrays mostly rise, so they are stored as differences, which make a smaller wheel."""

_SCANS = 100
"""After so many scans for a column, sorting a table by column is the quicker way."""

Array = NDArray[Any]
Floats = Array
Ids = Array


@dataclass(frozen=True, eq=False)
class Arrays:
    """Named arrays, each in a file. Most are mapped, so a search reads only what it uses."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = {}
        for field in fields(cls):
            array = np.asarray(np.load(folder / f"{field.name}.npy", mmap_mode="r"))
            arrays[field.name] = array.cumsum(dtype=array.dtype) if field.name in _RISING else array
        return cls(**arrays)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for field in fields(self):
            array = np.ascontiguousarray(getattr(self, field.name))
            if field.name in _RISING:
                array = np.diff(array, prepend=array[:1] * 0)
            np.save(folder / f"{field.name}.npy", array)


@dataclass(frozen=True, eq=False)
class Codes(Arrays):
    """Vectors of length 1, by product quantization (Jégou, Douze and Schmid, 2011).

    A vector is its cell's center plus one entry of a codebook for each slice of its dimensions.
    """

    cells: Array
    codes: Array
    """A byte for each vector and slice."""

    centers: Array
    """In 256ths."""

    codebooks: Floats
    """Indexed by slice, code and dimension, in half precision."""

    def __len__(self) -> int:
        return len(self.cells)

    def decode(self, rows: Ids) -> Floats:
        entries = self._codebooks.reshape(-1, self.codebooks.shape[2])
        vectors: Floats = entries.take(self._entries(rows), axis=0).reshape(
            -1, self.centers.shape[1]
        )
        vectors += self._centers.take(self.cells[rows], axis=0)
        vectors *= 1 / np.sqrt(np.vecdot(vectors, vectors))[:, None]
        return vectors

    def search(self, query: Floats, effort: int, allowed: Array | None) -> tuple[Ids, Floats]:
        """Return about `effort` allowed rows from the nearest cells, and their rough cosines."""
        of_cell = self._centers @ query
        nearest_first, (starts, members) = np.argsort(-of_cell), self._by_cell
        sizes = np.diff(starts)
        if allowed is not None:
            sizes = np.bincount(self.cells[allowed], minlength=len(sizes))
        enough = np.searchsorted(sizes[nearest_first].cumsum(), effort) + 1
        rows = members[spans(starts, nearest_first[:enough])[0]]
        rows = rows if allowed is None else rows[allowed[rows]]
        of_entry = self._codebooks @ query.reshape(len(self.codebooks), -1, 1)
        residuals = np.einsum("ij->i", of_entry.take(self._entries(rows), mode="clip"))
        return rows, of_cell[self.cells[rows]] + residuals

    @cached_property
    def _centers(self) -> Floats:
        return self.centers * np.float32(1 / 256)

    @cached_property
    def _codebooks(self) -> Floats:
        return self.codebooks.astype(np.float32)

    @cached_property
    def _by_cell(self) -> tuple[Ids, Ids]:
        return grouped(self.cells, len(self.centers))

    def _entries(self, rows: Ids) -> Ids:
        """Return the rows' places among the entries of all codebooks."""
        firsts = 256 * np.arange(len(self.codebooks), dtype=np.uint16)
        entries: Ids = self.codes.take(rows, axis=0) + firsts
        return entries


@dataclass(frozen=True, eq=False)
class Pairs(Arrays):
    """A sparse table with a row for each word, and a column for each of the commonest words."""

    starts: Array
    columns: Array
    values: Array
    """From 1 to 255."""

    def row(self, word: int) -> tuple[Ids, Floats]:
        """Return the columns of a word's row, and their values from 0 to 1."""
        places = slice(self.starts[word], self.starts[word + 1])
        return self.columns[places], self.values[places] / np.float32(255)

    def column(self, word: int) -> tuple[Ids, Floats]:
        """Return the rows that have a word's column, and their values from 0 to 1."""
        if next(self._calls) >= _SCANS:
            return self._transposed.row(word)
        places = np.flatnonzero(self.columns == word).astype(self.starts.dtype)
        rows = np.searchsorted(self.starts, places, "right") - 1
        return rows, self.values[places] / np.float32(255)

    @cached_property
    def _calls(self) -> "count[int]":
        return count()

    @cached_property
    def _transposed(self) -> "Pairs":
        starts, places = grouped(self.columns, 1 << 16)
        return Pairs(starts, owners(self.starts)[places], self.values[places])


class Runs:
    """Values that lie in runs, one run for each of `count` owners. The owners ascend.

    >>> Runs(np.array([0, 0, 2]), 3).combine(np.add, np.array([1, 2, 4])).tolist()
    [3.0, 0.0, 4.0]
    """

    def __init__(self, owners: Ids, count: int) -> None:
        self.sizes = np.bincount(owners, minlength=count)
        self._filled = np.flatnonzero(self.sizes)
        self._starts = (self.sizes.cumsum() - self.sizes)[self._filled]

    def combine(self, by: np.ufunc, values: Array) -> Floats:
        """Combine the values of each run. An empty one gives 0."""
        combined = np.zeros((len(self.sizes), *values.shape[1:]), np.float32)
        combined[self._filled] = by.reduceat(values, self._starts)
        return combined


def grouped(keys: Array, size: int) -> tuple[Ids, Ids]:
    """Return where each key's places start, and all places in the order of their keys.

    >>> grouped(np.array([1, 0, 1]), 3)
    (array([0, 1, 3, 3]), array([1, 0, 2]))
    """
    return np.append(0, np.bincount(keys, minlength=size).cumsum()), np.argsort(keys, kind="stable")


def owners(starts: Array) -> Ids:
    """Return the row of each place.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def spans(starts: Array, rows: Ids) -> tuple[Ids, Ids]:
    """Return the places from `starts[row]` to `starts[row + 1]`, and the index of each one's row.

    >>> spans(np.array([0, 2, 2, 5]), np.array([2, 0]))
    (array([2, 3, 4, 0, 1]), array([0, 0, 0, 1, 1]))
    """
    first, last = starts[rows], starts[rows + 1]
    return ranges(first, last), np.repeat(np.arange(len(rows)), last - first)


def highest(scores: Array, limit: int) -> Ids:
    """Return the places of the highest scores above 0, best first. The earlier wins a tie.

    >>> highest(np.array([1, 0, 3, 1]), 2)
    array([2, 0])
    """
    places = np.flatnonzero(scores > 0)
    if len(places) > limit:
        places = places[scores[places] >= np.partition(scores[places], -limit)[-limit]]
    return places[np.argsort(-scores[places], kind="stable")[:limit]]
