"""Adds up all of a network's shards, into the base of its totals."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexnet.files import remove
from lexnet.folder import parquet
from lexnet.folder.counts import sum_pairs
from lexnet.folder.layers import FORM_OF, TAGS, Degrees, write_edges, write_forms, write_words
from lexnet.folder.merging import MergedNames, bucket_pairs
from lexnet.folder.shards import read_table
from lexnet.workers import Workers

WORDS = pa.schema({"name": pa.string()} | dict.fromkeys((*TAGS, "shards"), pa.int64()))
FORMS = pa.schema({"name": pa.string(), "frequency": pa.int64(), "shards": pa.int64()})


def write_base(shards: list[Path], path: Path) -> int:
    """Store the sum of some shards as a `Layer`. Return the number of edges seen once."""
    if len(shards) == 1:  # There is nothing to add, and a newcomer's first search waits for this.
        form_of = read_table(shards[0], "form_of")
        form_of = form_of.append_column("shards", _ones(form_of))
        write_forms(path, read_names(shards[0], "forms"), form_of)
        edges = parquet.read_groups(shards[0] / "edges.parquet")
        return _write_graph(path, read_names(shards[0], "words"), edges)

    (spill := path / "spill").mkdir()

    def tables(name: str, columns: list[str]) -> Iterator[pa.Table]:
        return (read_table(shard, name, columns) for shard in shards)

    def merged(name: str, schema: pa.Schema) -> MergedNames:
        return MergedNames((read_names(shard, name) for shard in shards), schema, spill / name)

    def add_up_forms(forms: MergedNames, words: MergedNames) -> None:
        buckets = bucket_pairs(partial(tables, "form_of"), forms, words, spill / "form_of")
        sums = (
            sum_pairs(keys, counts).append_column("shards", sum_pairs(keys)["count"])
            for keys, counts in buckets
        )
        write_forms(path, forms.table, pa.concat_tables([FORM_OF.empty_table(), *sums]))

    # The forms take about as long as the words and edges, so they get a thread of their own.
    with ThreadPoolExecutor(1) as thread:
        forms, words = thread.submit(merged, "forms", FORMS), merged("words", WORDS)
        written = thread.submit(lambda: add_up_forms(forms.result(), words))
        buckets = bucket_pairs(partial(tables, "edges"), words, words, spill / "edges")
        edges = Workers(2).map_shared(lambda _, bucket: sum_pairs(*bucket), None, buckets)
        seen_once = _write_graph(path, words.table, edges)
        written.result()
    remove(spill)
    return seen_once


def _write_graph(path: Path, words: pa.Table, edges: Iterable[pa.Table]) -> int:
    degrees = Degrees(len(words))
    write_edges(path, map(degrees.add, edges))
    write_words(path, words, degrees)
    return degrees.edges_seen_once


def read_names(shard: Path, name: str) -> pa.Table:
    """Read a shard's `WORDS` or `FORMS`."""
    table = read_table(shard, name, (WORDS if name == "words" else FORMS).names[:-1])
    return table.append_column("shards", _ones(table))


def _ones(table: pa.Table) -> pa.Array:
    return pa.array(np.ones(len(table), np.int64))
