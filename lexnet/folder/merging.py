"""Sums the tables of many shards. Memory follows the vocabulary; the pairs spill to disk."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.folder.counts import PAIRS, numbered, pair_keys, sum_by
from lexnet.folding import folded
from lexnet.numeric import ranges

ROWS_IN_MEMORY = 1_500_000

_MOST_BUCKETS = 64
"""Each shard adds to every bucket's open file. Past this many, the buckets grow instead."""

_NAMES_AT_ONCE = 50_000
"""A hash table of so many stays in the processor's cache, which makes it three times as fast."""

_SAMPLES = 64
"""The end of each range of names is chosen from a sample of so many."""


class MergedNames:
    """The sum of tables that are sorted by a `name` column, and have columns of counts.

    `table` is that sum, sorted too. `rows(i)` tells where the rows of the i-th table went.
    """

    def __init__(self, tables: Iterable[pa.Table], schema: pa.Schema, spill: Path) -> None:
        self._spill = spill
        self._offsets = [0]
        self._numbers = np.empty(0, np.int32)
        """For each row of the sum so far, the lasting number by which the spill knows its name."""

        with spill.open("wb") as file:
            stream = chain([schema.empty_table()], tables)
            self.table = folded(stream, partial(self._merge, file), len)
        self._places = np.empty_like(self._numbers)
        self._places[self._numbers] = np.arange(len(self.table))

    def rows(self, index: int) -> NDArray[np.int32]:
        start, stop = self._offsets[index : index + 2]
        return self._places[np.fromfile(self._spill, np.int32, stop - start, offset=4 * start)]

    def _merge(self, spill: BinaryIO, tables: list[pa.Table]) -> pa.Table:
        """Add tables to the first, which is the sum so far, and spill their names' numbers."""
        names, rows = _numbered([table["name"].combine_chunks() for table in tables])
        known, numbers = len(self._numbers), np.full(len(names), -1, np.int32)
        numbers[rows[:known]] = self._numbers
        numbers[numbers < 0] = np.arange(known, len(names))
        self._numbers = numbers
        spill.write(numbers[rows[known:]].data)
        for table in tables[1:]:
            self._offsets.append(self._offsets[-1] + len(table))
        joined = pa.concat_tables(tables)
        sums = [sum_by(rows, column.to_numpy(), len(names)) for column in joined.columns[1:]]
        return pa.table([names, *sums], schema=joined.schema)


def _numbered(lists: list[pa.Array]) -> tuple[pa.Array, NDArray[np.intp]]:
    """Return `numbered` of sorted lists in a row, working on one range of names at a time."""
    joined = pa.concat_arrays(lists)
    sample = joined.take(np.arange(0, len(joined), 1 + _NAMES_AT_ONCE // _SAMPLES)).sort()
    firsts = sample.take(np.arange(_SAMPLES, len(sample), _SAMPLES))
    cuts = np.array([[0, *pc.search_sorted(each, firsts).to_pylist(), len(each)] for each in lists])
    cuts += (np.cumsum(cuts[:, -1]) - cuts[:, -1])[:, None]
    parts, rows, count = [], np.empty(len(joined), np.intp), 0
    for starts, stops in pairwise(cuts.T):
        places = ranges(starts, stops)
        names, numbers = numbered(joined.take(places))
        rows[places] = count + numbers
        parts.append(names)
        count += len(names)
    return pa.concat_arrays(parts), rows


def bucket_pairs(
    tables: Callable[[list[str]], Iterable[pa.Table]],
    sources: MergedNames,
    targets: MergedNames,
    spill: Path,
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64]]]:
    """Yield the keys and counts of all shards' `PAIRS`, for one range of sources after another.

    `tables` reads the named columns of each shard. Both a shard's names and the merged names are
    sorted, so renumbering keeps a shard's pairs in order.
    """
    step = 1 + ROWS_IN_MEMORY // 4096
    samples = (
        sources.rows(index)[table["source"].to_numpy()[::step]]
        for index, table in enumerate(tables(["source"]))
    )
    sample = np.sort(np.concatenate([[0], *samples]))
    firsts = np.unique(sample[:: max(ROWS_IN_MEMORY // step, len(sample) // _MOST_BUCKETS)])

    buckets = [spill.with_name(f"{spill.name}-{first}") for first in firsts]
    with ExitStack() as stack:
        files = [stack.enter_context(bucket.open("wb")) for bucket in buckets]
        for index, table in enumerate(tables(PAIRS.names)):
            source = sources.rows(index).take(table["source"].to_numpy())
            target = targets.rows(index).take(table["target"].to_numpy())
            pairs = np.column_stack([pair_keys(source, target), table["count"].to_numpy()])
            parts = np.split(pairs, np.searchsorted(source, firsts[1:]))
            for file, part in zip(files, parts, strict=False):
                file.write(part.data)

    for bucket in buckets:
        keys, counts = np.fromfile(bucket, np.int64).reshape(-1, 2).T
        bucket.unlink()
        yield keys, counts
