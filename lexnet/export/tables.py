"""The co-occurrence network as Arrow tables, from either store."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexnet.graph.embedded import EmbeddedStore
from lexnet.graph.schema import WORD_MEASURES
from lexnet.graph.store import outdated_measures
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range

EDGES = pa.schema({"source": pa.string(), "target": pa.string(), "count": pa.int64()})

_BATCH_ROWS = 250_000


@dataclass(frozen=True)
class Tables:
    words: pa.Table
    """The `name` and the other properties of each word."""

    edges: Iterable[pa.Table]
    """Batches of `source` and `target`, which are rows of `words`, and `count`. Read them once."""

    def named_edges(self, names: pa.Array | pa.ChunkedArray) -> Iterator[pa.Table]:
        """Yield batches of `EDGES`, in which each word is spelled as in `names`."""
        for edges in self.edges:
            for batch in filter(len, edges.to_batches(_BATCH_ROWS)):
                ends = [names.take(batch[end]) for end in ("source", "target")]
                yield pa.table([*ends, batch["count"]], schema=EDGES)


@contextmanager
def open_tables(workspace: Workspace, min_count: int, limit: int | None) -> Iterator[Tables]:
    """Yield the edges of at least `min_count` among the `limit` words of greatest strength."""
    check_range("--min-count", min_count, 1)
    check_range("--limit", limit, 1)
    with workspace.reading() as store:
        if workspace.uri and workspace.record():  # The folder is far quicker to read.
            store = EmbeddedStore(workspace.snapshot())
        words = store.words().combine_chunks()
        if outdated_measures(store.network()):  # A table cannot say which corpus they measured.
            for name in WORD_MEASURES.properties:
                empty = pa.nulls(len(words), words[name].type)
                words = words.set_column(words.column_names.index(name), name, empty)
        if limit is not None:
            order = [("strength", "descending"), ("name", "ascending")]
            words = words.sort_by(order).slice(0, limit).sort_by("name")
        names = words["name"].combine_chunks()
        tables = Tables(words, store.edges(names, names, min_count))
        yield tables if min_count == 1 and limit is None else _without_lone_words(tables)


def _without_lone_words(tables: Tables) -> Tables:
    edges = pa.concat_tables(tables.edges)
    source, target, count = (column.to_numpy() for column in edges.columns)
    has_edge = np.zeros(len(tables.words), bool)
    has_edge[source] = has_edge[target] = True
    row = np.cumsum(has_edge, dtype=np.int32) - 1
    edges = pa.table([row[source], row[target], count], EDGES.names)
    return Tables(tables.words.filter(has_edge), [edges])
