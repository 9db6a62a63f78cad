"""Adds up the relations of many shards: how often each head governs each dependent."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexnet.folder.counts import numbered
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest, Shard
from lexnet.folder.shards import ShardFiles, read_tokens
from lexnet.folding import folded
from lexnet.usage.arrays import NOTHING, Array, Groups, joined
from lexnet.usage.grammar_index import GRAMMAR
from lexnet.usage.indexes import Indexes, progress_if_slow, words_in
from lexnet.usage.text_index import stream_positions
from lexnet.workers import Workers


class Triples(NamedTuple):
    words: pa.Array
    relations: pa.Array
    head: Array
    dependent: Array
    relation: Array
    """Rows of `words` and of `relations`."""

    count: Array  # type: ignore[assignment]


def count_triples(
    folder: Folder,
    manifest: Manifest,
    shards: Sequence[Shard],
    earlier: Triples | None,
    workers: Workers,
) -> Triples:
    """Add the shards' relations to `earlier`. Words, relations and triples come out sorted."""
    indexes, empty = Indexes(folder, manifest), pa.array([], pa.string())
    indexes.prepare(GRAMMAR, shards, workers)
    first = earlier or Triples(empty, empty, *[NOTHING] * 4)
    each = chain([first], _in_shards(indexes, shards, workers))
    return folded(each, _merged, lambda triples: len(triples.count))


class _Job(NamedTuple):
    """A shard's tokens, and the columns of its `GrammarIndex`."""

    files: ShardFiles
    relations: pa.Array
    roles: Array
    positions: Array
    distances: Array


def _in_shards(indexes: Indexes, shards: Sequence[Shard], workers: Workers) -> Iterator[Triples]:
    def job(shard: Shard) -> _Job:
        files, grammar = ShardFiles.of(indexes.folder.shard(shard)), indexes.open(GRAMMAR, shard)
        columns = grammar.roles, grammar.positions, grammar.distances
        return _Job(files, grammar.relations.arrow, *columns)

    with progress_if_slow("Adding up the relations", sum(map(words_in, shards))) as advance:
        for triples, shard in zip(workers.map(_in_shard, map(job, shards)), shards, strict=True):
            yield triples
            advance(words_in(shard))


def _in_shard(job: _Job) -> Triples:
    tokens = read_tokens(job.files)
    reading_at = np.zeros(len(tokens.ids) + len(tokens.sentence_ends), np.int32)
    reading_at[stream_positions(tokens)] = tokens.ids
    rows = np.flatnonzero(job.roles % 2 == 0)
    heads = job.positions[rows]
    used, ends = np.unique(reading_at[[heads, heads + job.distances[rows]]], return_inverse=True)
    words, ones = (
        tokens.vocabulary["lemma"].take(used).combine_chunks(),
        np.ones(len(rows), np.int8),
    )
    return _merged([Triples(words, job.relations, ends[0], ends[1], job.roles[rows] // 2, ones)])


def _merged(tables: list[Triples]) -> Triples:
    words, word_rows = _united([it.words for it in tables])
    relations, relation_rows = _united([it.relations for it in tables])
    shape = len(words) or 1, len(words) or 1, len(relations) or 1
    keys, counts = joined(
        (
            np.ravel_multi_index((word[it.head], word[it.dependent], relation[it.relation]), shape),
            it.count,
        )
        for it, word, relation in zip(tables, word_rows, relation_rows, strict=True)
    )
    groups = Groups(keys)
    head, dependent, relation = (it.astype(np.int32) for it in np.unravel_index(groups.keys, shape))
    return Triples(words, relations, head, dependent, relation, groups.sums(counts))


def _united(lists: list[pa.Array]) -> tuple[pa.Array, list[Array]]:
    """Return the distinct strings in order, and for each list its strings' rows among them."""
    strings, rows = numbered(pa.concat_arrays(lists))
    return strings, np.split(rows, np.cumsum([len(each) for each in lists])[:-1])
