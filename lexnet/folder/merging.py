"""Sums the tables of many shards. Memory follows the vocabulary; the pairs spill to disk."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.folder.counts import PAIRS, pair_keys, sorted_places, sum_by

ROWS_IN_MEMORY = 1_500_000

_MOST_BUCKETS = 64
"""Each shard adds to every bucket's open file. Past this many, the buckets grow instead."""


class MergedNames:
    """The sum of tables that have a `name` column and columns of counts.

    `table` is that sum, sorted by name. `rows(i)` tells where the rows of the i-th table went.
    """

    def __init__(self, tables: Iterable[pa.Table], schema: pa.Schema, spill: Path) -> None:
        self._spill = spill
        self._offsets = [0]
        total = schema.empty_table()
        with spill.open("wb") as file:
            waiting: list[pa.Table] = []
            for table in tables:
                waiting.append(table)
                self._offsets.append(self._offsets[-1] + len(table))
                # Each fold hashes the whole total again, so it waits for more new rows.
                if sum(map(len, waiting)) > max(ROWS_IN_MEMORY, 2 * len(total)):
                    total, ids = _fold(total, waiting)
                    file.write(ids.tobytes())
                    waiting = []
            total, ids = _fold(total, waiting)
            file.write(ids.tobytes())
        self._places = sorted_places(total["name"].combine_chunks())[1]
        self.table = total.take(np.argsort(self._places))

    def rows(self, index: int) -> NDArray[np.int32]:
        start, stop = self._offsets[index : index + 2]
        return self._places[np.fromfile(self._spill, np.int32, stop - start, offset=4 * start)]


def _fold(total: pa.Table, tables: list[pa.Table]) -> tuple[pa.Table, NDArray[np.int32]]:
    """Add tables to the total, whose rows keep their places. Return the new rows' places too."""
    joined = pa.concat_tables([total, *tables])
    encoded = joined["name"].combine_chunks().dictionary_encode()
    ids, size = encoded.indices.to_numpy(), len(encoded.dictionary)
    sums = [sum_by(ids, column.to_numpy(), size) for column in joined.columns[1:]]
    return pa.table([encoded.dictionary, *sums], schema=total.schema), ids[len(total) :]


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
    load = np.zeros(len(sources.table), np.int64)
    for index, table in enumerate(tables(["source"])):
        rows = sources.rows(index)
        load[rows] += np.bincount(table["source"].to_numpy(), minlength=len(rows))
    size = max(ROWS_IN_MEMORY, load.sum() // _MOST_BUCKETS)
    firsts = np.flatnonzero(np.diff(np.cumsum(load) // size, prepend=-1))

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
