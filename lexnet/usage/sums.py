"""Adds up a table of counts from each shard, and keeps the sum for the whole corpus on disk.

The sum is kept for as long as the base of the network's totals is. Shards that were added since
it was made are read beside it, so an ingest costs what it adds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from lexnet.folding import folded
from lexnet.progress import log
from lexnet.usage.arrays import Array, Groups, encode
from lexnet.usage.subcorpus import Part, Subcorpus

Columns = dict[str, Array]
"""A table. Its column `key` ascends without repeats. In `part` it names one that has the row."""

_WORTH_A_NOTICE = 20_000_000
"""Words."""


@dataclass(frozen=True)
class SumKind:
    name: str
    version: str | None
    """None for a sum that is not kept."""

    counts: tuple[str, ...]
    """The columns to add up. The others come from the row that has the most of the first."""

    of_part: Callable[[Part], Columns]


def tables(corpus: Subcorpus, kind: SumKind) -> Iterator[Columns]:
    """Yield tables that add up to the subcorpus's. Look a few keys up in each of them."""
    covered, stored = _stored(corpus, kind)
    if covered:
        yield stored
    yield from _of_parts(corpus.parts, covered, kind)


def summed(corpus: Subcorpus, kind: SumKind) -> Columns:
    """Return the subcorpus's table."""
    return _sum(tables(corpus, kind), kind.counts)


def added_up(table: Columns, counts: Sequence[str]) -> Columns:
    """Make one row of those that have the same key, and put the rows in order."""
    groups = Groups(table["key"])
    rows = groups.best(table[counts[0]])
    return {name: groups.sums(it) if name in counts else it[rows] for name, it in table.items()}


def concatenated(each: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([table[name] for table in each]) for name in each[0]}


def selected(table: Columns, rows: Array) -> Columns:
    return {name: column[rows] for name, column in table.items()}


def _sum(each: Iterable[Columns], counts: Sequence[str]) -> Columns:
    def merge(some: list[Columns]) -> Columns:
        return added_up(concatenated(some), counts) if some[1:] else some[0]

    return folded(each, merge, lambda table: len(table["key"]))


def _of_parts(parts: Sequence[Part], first: int, kind: SumKind) -> Iterator[Columns]:
    for number, part in enumerate(parts[first:], first):
        table = kind.of_part(part)
        yield table | {"part": np.full(len(table["key"]), number, np.int32)}


def _stored(corpus: Subcorpus, kind: SumKind) -> tuple[int, Columns]:
    """Return how many of the first parts the stored sum covers, and that sum."""
    manifest, ids = corpus.indexes.manifest, [part.shard.id for part in corpus.parts]
    is_whole = all(part.documents is None for part in corpus.parts)
    if not (kind.version and is_whole and 1 < len(ids) == len(manifest.text_shards)):
        return 0, {}
    if kind.name not in corpus.sums:
        # The second key serves when a shard of the first one's sum has been replaced.
        for key in (manifest.base or manifest.totals, manifest.totals):
            name = f"{kind.name}-sums/{key}-{kind.version}"
            table = corpus.indexes.whole(name, partial(_make, corpus, kind)).all()
            covered = table.pop("shards").arrow.to_pylist()
            if covered == ids[: len(covered)]:
                corpus.sums[kind.name] = len(covered), table
                break
    found: tuple[int, Columns] = corpus.sums.get(kind.name, (0, {}))
    return found


def _make(corpus: Subcorpus, kind: SumKind) -> bytes:
    if corpus.shard_words > _WORTH_A_NOTICE:
        log.info("Adding up the %s...", kind.name)
    table = _sum(_of_parts(corpus.parts, 0, kind), kind.counts)
    return encode(table | {"shards": pa.array([part.shard.id for part in corpus.parts])})
