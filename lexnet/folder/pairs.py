"""Pairs of names that are mapped into memory, and found from either end."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.files import json_bytes, read_json
from lexnet.folder.counts import Integers, pair_keys, split_keys
from lexnet.folder.mapped import NamedRows, named_ends
from lexnet.numeric import ranges

BATCH_ROWS = 1 << 20

_MAX_PASSES = 16
"""Sorting by target reads all pairs once for each part. Past this, the parts grow instead."""


class Pairs:
    """A `source` and a `target`, which are rows of `sources` and `targets`, and other columns.

    They are stored twice, as sparse rows: once in the order of the sources, and once in that of
    the targets. So all pairs of one name lie together. A column that is not of integers is stored
    as places in a list of its distinct values.
    """

    def __init__(self, path: Path, sources: NamedRows, targets: NamedRows) -> None:
        self.sources, self.targets = sources, targets
        self.columns = {
            name: None if values is None else pa.array(values)
            for name, values in read_json(path / "columns.json").items()
        }
        self._by_source, self._by_target = _Rows(path, "source"), _Rows(path, "target")

    @staticmethod
    def write(tables: Iterable[pa.Table], schema: pa.Schema, path: Path) -> None:
        """Store pairs that come sorted by source and then by target, in a new folder.

        Columns that are not of integers must be dictionary encoded, and share one dictionary.
        """
        path.mkdir()
        columns: dict[str, list[object] | None] = {
            it.name: None if pa.types.is_integer(it.type) else [] for it in list(schema)[2:]
        }
        degrees = {end: np.zeros(1, np.int64) for end in ("source", "target")}
        batches = (batch for table in tables for batch in table.to_batches(BATCH_ROWS))
        for number, batch in enumerate(filter(len, batches)):
            for end, degree in degrees.items():
                degrees[end] = np.bincount(batch[end].to_numpy(), minlength=len(degree))
                degrees[end][: len(degree)] += degree
            arrays = [batch["target"].to_numpy()]
            for name, values in columns.items():
                if values is not None:
                    values[:] = batch[name].dictionary.to_pylist()
                arrays.append((batch[name] if values is None else batch[name].indices).to_numpy())
            is_wide = max(int(np.abs(array).max()) for array in arrays) >= 2**31
            part = np.stack(
                arrays, axis=1, dtype=np.int64 if is_wide else np.int32, casting="unsafe"
            )
            np.save(path / f"source-{number}.npy", part)
        (path / "columns.json").write_bytes(json_bytes(columns))
        for end, degree in degrees.items():
            np.save(path / f"{end}.npy", np.insert(np.cumsum(degree), 0, 0))
        _write_by_target(path)

    def __len__(self) -> int:
        return int(self._by_source.starts[-1])

    def batches(self) -> Iterator[pa.Table]:
        """Yield all pairs in order, with their ends as rows. There is at least one batch."""
        if not len(self):
            yield self._table(np.empty(0, np.int32), self._no_records)
        for sources, records in self._by_source.parts():
            yield self._table(sources, records)

    def named(self) -> pa.Table:
        """Return all pairs, with their ends as names."""
        return self.with_names(pa.concat_tables(self.batches()))

    def touching(self, names: pa.Array) -> pa.Table:
        """Return the pairs that have one of `names` at either end, with their ends as names."""
        sources, targets = self.sources.rows(names), self.targets.rows(names)
        firsts, outgoing = self._by_source.of(sources, self._no_records)
        lasts, incoming = self._by_target.of(targets, self._no_records)
        is_new = ~np.isin(incoming[:, 0], sources)
        lasts, incoming = lasts[is_new], incoming[is_new]
        firsts = np.concatenate([firsts, incoming[:, 0]])
        incoming[:, 0] = lasts
        return self.with_names(self._table(firsts, np.concatenate([outgoing, incoming])))

    def values(self, pairs: pa.Table, column: str) -> NDArray[np.int64]:
        """Look up a column for pairs whose ends are names. A pair that is not there gets 0."""
        sources, targets = (
            _rows(self.sources, pairs["source"]),
            _rows(self.targets, pairs["target"]),
        )
        return self._by_source.values(sources, targets, 1 + list(self.columns).index(column))

    def between(self, pairs: pa.Table) -> pa.Table:
        """Return all that is stored of some distinct pairs, whose ends are names."""
        sources = _rows(self.sources, pairs["source"])
        targets = _rows(self.targets, pairs["target"])
        found = [self._table(sources[:0], self._no_records)]
        for part, asked, low, high in self._by_source.spans(sources):
            first, last = (_bisect(part[:, 0], low, high, targets[asked] - n) for n in (1, 0))
            places, owners = ranges(first, last + 1), np.repeat(asked, last + 1 - first)
            is_found = part[places, 0] == targets[owners]
            found.append(self._table(sources[owners[is_found]], part[places[is_found]]))
        return pa.concat_tables(found)

    def with_names(self, pairs: pa.Table) -> pa.Table:
        """Turn the rows at both ends of some of these pairs into names."""
        return named_ends(pairs, self.sources.names, self.targets.names)

    @property
    def _no_records(self) -> Integers:
        return np.empty((0, 1 + len(self.columns)), np.int32)

    def _table(self, sources: Integers, records: Integers) -> pa.Table:
        table = {"source": sources.astype(np.int32), "target": records[:, 0].astype(np.int32)}
        for (name, values), stored in zip(self.columns.items(), records.T[1:], strict=True):
            numbers = stored.astype(np.int64)
            table[name] = numbers if values is None else values.take(numbers)
        return pa.table(table)


class _Rows:
    """The pairs in the order of one end. A record is the other end, and then the other columns."""

    def __init__(self, path: Path, end: str) -> None:
        self.starts = np.asarray(np.load(path / f"{end}.npy", mmap_mode="r"))
        """For each row of that end, the place of its first record."""

        files = (path / f"{end}-{number}.npy" for number in range(len([*path.glob(f"{end}-*")])))
        self._parts = [np.asarray(np.load(file, mmap_mode="r")) for file in files]
        self._bounds = np.cumsum([0, *map(len, self._parts)])

    def parts(self) -> Iterator[tuple[Integers, Integers]]:
        """Yield all records, a part at a time, with the row that each belongs to."""
        for part, (start, stop) in zip(self._parts, pairwise(self._bounds), strict=True):
            first, last = np.searchsorted(self.starts, [start, stop - 1], "right") - 1
            sizes = np.diff(np.clip(self.starts[first : last + 2], start, stop))
            yield np.repeat(np.arange(first, last + 1, dtype=np.int32), sizes), part

    def of(self, rows: Integers, nothing: Integers) -> tuple[Integers, Integers]:
        """Return the records of some ascending rows, with the row that each belongs to."""
        rows = rows[(rows >= 0) & (rows < len(self.starts) - 1)]
        starts, stops = self.starts[rows], self.starts[rows + 1]
        places = ranges(starts, stops)
        cuts = pairwise(np.searchsorted(places, self._bounds))
        records = [
            part.take(places[start:stop] - offset, axis=0)
            for part, offset, (start, stop) in zip(self._parts, self._bounds, cuts, strict=False)
            if start < stop
        ]
        return np.repeat(rows, stops - starts), np.concatenate([nothing, *records])

    def values(self, rows: Integers, others: Integers, column: int) -> NDArray[np.int64]:
        """Return a column of the records that join `rows` to `others`, or 0 where none does."""
        values = np.zeros(len(rows), np.int64)
        for part, asked, low, high in self.spans(rows):
            places = _bisect(part[:, 0], low, high, others[asked])
            is_found = part[places, 0] == others[asked]
            values[asked[is_found]] = part[places[is_found], column]
        return values

    def spans(self, rows: Integers) -> Iterator[tuple[Integers, Integers, Integers, Integers]]:
        """Yield each part, the places of those `rows` that it holds, and their starts and stops."""
        known = np.flatnonzero((rows >= 0) & (rows < len(self.starts) - 1))
        starts, stops = self.starts[rows[known]], self.starts[rows[known] + 1]
        for part, (first, end) in zip(self._parts, pairwise(self._bounds), strict=True):
            low, high = np.maximum(starts, first) - first, np.minimum(stops, end) - first
            here = np.flatnonzero(low < high)
            yield part, known[here], low[here], high[here]


def _bisect(ordered: Integers, low: Integers, high: Integers, wanted: Integers) -> Integers:
    """In each range of `ordered`, find the last place that is not above `wanted`, or the first."""
    sizes = high - low
    while (halves := sizes >> 1).any():
        low = low + halves * (ordered[low + halves] <= wanted)
        sizes = sizes - halves
    return low


def _rows(table: NamedRows, names: pa.ChunkedArray) -> NDArray[np.int64]:
    """Return `table.rows(names)`, with one search for each distinct name."""
    encoded = names.combine_chunks().dictionary_encode()
    return np.asarray(table.rows(encoded.dictionary)[encoded.indices.to_numpy()])


def _write_by_target(path: Path) -> None:
    """Sort the stored pairs by target, a range of targets at a time."""
    by_source, starts = _Rows(path, "source"), np.load(path / "target.npy")
    size = max(BATCH_ROWS * 3 // 4, starts[-1] // _MAX_PASSES)  # Two are in memory at once.
    firsts = np.unique(np.searchsorted(starts, np.arange(0, starts[-1], size), "right") - 1)

    def write(number: int, first: int, stop: int) -> None:
        targets, found = [], []
        for sources, part in by_source.parts():
            places = np.flatnonzero((part[:, 0] >= first) & (part[:, 0] < stop))
            found.append(records := part.take(places, axis=0))
            targets.append(records[:, 0].astype(np.int32))
            records[:, 0] = sources[places]
        records = np.concatenate(found)
        del found
        keys = pair_keys(np.concatenate(targets), np.arange(len(records), dtype=np.int32))
        keys.sort()  # Several times as fast as a stable argsort.
        np.save(path / f"target-{number}.npy", records.take(split_keys(keys)[1], axis=0))

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(write, range(len(firsts)), firsts, [*firsts[1:], len(starts)]))
