"""What some shards add to a network's counts or take from them, and its sum since the base."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.folder.base import FORMS, WORDS, read_names
from lexnet.folder.counts import summed
from lexnet.folder.layers import Degrees, Layer, write_edges, write_forms, write_words
from lexnet.folder.mapped import named_ends, numbered_ends
from lexnet.folder.shards import read_table

_ENDS = ("source", "target")


@dataclass(frozen=True)
class Delta:
    """Signed counts, whose pairs have names at their ends. A row stays even if it sums to 0."""

    words: pa.Table
    forms: pa.Table
    form_of: pa.Table
    edges: pa.Table

    @classmethod
    def of_shard(cls, shard: Path, sign: int) -> Delta:
        """Return a shard's counts with the sign 1, or with -1 if it has been dropped."""
        words, forms = read_names(shard, "words"), read_names(shard, "forms")
        form_of = named_ends(read_table(shard, "form_of"), forms["name"], words["name"])
        form_of = form_of.append_column("shards", pa.array(np.ones(len(form_of), np.int64)))
        edges = named_ends(read_table(shard, "edges"), words["name"], words["name"])
        return cls(*(_times(table, sign) for table in (words, forms, form_of, edges)))

    @classmethod
    def of_layer(cls, layer: Layer) -> Delta:
        words, forms = layer.words.table.select(WORDS.names), layer.forms.table.select(FORMS.names)
        return cls(words, forms, layer.form_of.named(), layer.edges.named())

    @classmethod
    def sum(cls, deltas: Iterable[Delta]) -> Delta:
        words, forms, form_of, edges = zip(*(vars(delta).values() for delta in deltas), strict=True)
        return cls(
            summed(words, "name"),
            summed(forms, "name"),
            summed(form_of, *_ENDS),
            summed(edges, *_ENDS),
        )

    def write(self, base: Layer, path: Path) -> int:
        """Store a sum as a `Layer` over `base`. Return the change in the edges seen once."""
        words, forms = self.words["name"], self.forms["name"]
        edges = numbered_ends(self.edges, words, words)
        form_of = numbered_ends(self.form_of, forms, words)
        degrees = Degrees(len(words))
        degrees.add(edges, base.edges.values(self.edges, "count"))
        write_edges(path, [edges])
        write_words(path, self.words, degrees)
        write_forms(path, self.forms, form_of, base.form_of.values(self.form_of, "shards"))
        return degrees.edges_seen_once


@dataclass(frozen=True)
class Step:
    """One change of the counts. It is kept only in memory, for the load that follows it."""

    totals_before: str
    delta: Delta


def _times(table: pa.Table, sign: int) -> pa.Table:
    columns = [it if it.type == pa.string() else pc.multiply(it, sign) for it in table.columns]
    return pa.table(columns, table.column_names)
