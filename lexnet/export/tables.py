"""The co-occurrence network as Arrow tables, from either store."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexnet.folder.counts import PAIRS
from lexnet.graph.embedded import EmbeddedStore
from lexnet.graph.schema import CO_OCCURS, WORD_MEASURES
from lexnet.graph.store import outdated_measures
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range


@dataclass(frozen=True)
class Tables:
    words: pa.Table
    """The `name` and the other properties of each word."""

    edges: Iterable[pa.Table]
    """Batches of `source` and `target`, which are rows of `words`, and `count`. Read them once."""


@contextmanager
def open_tables(workspace: Workspace, min_count: int, limit: int | None) -> Iterator[Tables]:
    """Yield the edges of at least `min_count` among the `limit` words of greatest strength."""
    check_range("--min-count", min_count, 1)
    check_range("--limit", limit, 1)
    with workspace.reading() as store:
        snapshot = workspace.snapshot() if workspace.record() else None
        if snapshot:  # The folder is far quicker to read than a Neo4j.
            store = EmbeddedStore(snapshot)
        words = store.words().combine_chunks()
        if outdated_measures(store.network()):  # A table cannot say which corpus they measured.
            for name in WORD_MEASURES.properties:
                empty = pa.nulls(len(words), words[name].type)
                words = words.set_column(words.column_names.index(name), name, empty)
        if limit is not None:
            order = [("strength", "descending"), ("name", "ascending")]
            words = words.sort_by(order).slice(0, limit).sort_by("name")
        names = words["name"].combine_chunks()
        if min_count > 1 or limit is not None:
            yield _without_lone_words(Tables(words, store.edges(names, names, min_count)))
        else:
            edges = snapshot.relationships(CO_OCCURS) if snapshot else store.edges(names, names)
            yield Tables(words, edges)


def _without_lone_words(tables: Tables) -> Tables:
    edges = pa.concat_tables(tables.edges)
    source, target, count = (column.to_numpy() for column in edges.columns)
    has_edge = np.zeros(len(tables.words), bool)
    has_edge[source] = has_edge[target] = True
    row = np.cumsum(has_edge, dtype=np.int32) - 1
    edges = pa.table([row[source], row[target], count], PAIRS.names)
    return Tables(tables.words.filter(has_edge), [edges])
