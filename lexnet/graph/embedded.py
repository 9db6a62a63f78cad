"""The embedded store: Cypher on a network's folder, run by Ladybug.

A query that starts from named nodes runs on an excerpt: a database in memory that holds only
those nodes and their neighbors. Any other query needs the whole graph, which is kept in memory
if it is small and else in an index.
"""

import re
import threading
import weakref
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexnet.graph import indexing, schema
from lexnet.graph.database import Database
from lexnet.graph.excerpts import SETUP_ROWS, Scope, read_excerpt
from lexnet.graph.read_only import checked
from lexnet.graph.snapshot import Snapshot, arrow_schema
from lexnet.graph.store import QUERIES_AT_ONCE, Floors
from lexnet.results import Record, Table

IN_MEMORY_ROWS = 200_000
"""A graph of so many nodes and relationships loads in about half a second."""

_RUN_SHARE = 1 / 16
"""Once excerpts have cost this share of the whole graph, more searches are likely to follow."""

_MOST_COUNTED = 40_000
"""A larger excerpt mostly serves a batch, which has no idle core for building the index."""

_MOST_SHARED = 500_000
"""An excerpt of so many edges takes 300 MB. Past that, each search copies its own."""

_JOIN_HINT = re.compile(r"^// (?=HINT \(\w+ JOIN )", re.MULTILINE)
"""Neo4j has no such clause, so the queries hold it in a comment."""

_LIMIT = "LIMIT $limit\n"

_KEPT_EXCERPTS = 2 + QUERIES_AT_ONCE
"""Several threads may each be in the middle of a search."""


class _Excerpt(NamedTuple):
    scope: Scope
    database: Database


class EmbeddedStore:
    """One revision of a network. Any number of threads may read it."""

    kind = "embedded"

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._network = {key: it for key, it in snapshot.network().items() if it is not None}
        self._size = snapshot.size()
        self._is_small = self._size <= IN_MEMORY_ROWS
        self._whole: Database | None = None
        self._loading_whole = threading.Lock()
        self._excerpts: list[_Excerpt] = []
        self._excerpt_rows = 0
        self._stop_indexing: weakref.finalize[[], EmbeddedStore] | None = None

    def run(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        around: Collection[str] | None = None,
        via: Collection[str] = (),
        to: Collection[str] | None = None,
        floors: Floors | None = None,
    ) -> Table[Record]:
        cypher = _JOIN_HINT.sub("", cypher)
        if around is None:
            cypher = checked(cypher)
            return self._whole_graph().run(cypher, parameters or {}, keep_plan=False)
        scope = Scope.of(cypher, around, via, to, floors)
        database = self._whole_if_quicker() or self._excerpt_for(scope)
        if not parameters or not cypher.endswith(_LIMIT):
            return database.run(cypher, parameters or {}, keep_plan=True)
        # Ladybug plans a query anew, for 3 ms, if its limit is a parameter. A number's plan is
        # never freed, so only powers of two are written in.
        others = dict(parameters)
        limit = others.pop("limit")
        cypher = f"{cypher.removesuffix(_LIMIT)}LIMIT {1 << min(limit.bit_length(), 32)}"
        return database.run(cypher, others, keep_plan=True)[:limit]

    def expect(self, around: Collection[str], via: Collection[str]) -> None:
        if self._whole_if_quicker():
            return
        if self.words_named(around, ["degree"])["degree"].to_numpy().sum() <= _MOST_SHARED:
            self._excerpt_for(Scope.of("", around, via, None, None))

    def network(self) -> Record:
        return dict(self._network)

    def words(self, start: str = "") -> pa.Table:
        words = self._snapshot.words_starting(start) if start else self._snapshot.nodes("Word")
        layout = arrow_schema({"name": str} | schema.node_properties("Word"))
        return words.select(layout.names).cast(layout)

    def words_named(self, names: Collection[str], properties: Sequence[str]) -> pa.Table:
        return self._snapshot.nodes_named("Word", names, properties)

    def lemmas(self, spellings: Collection[str]) -> Sequence[Record]:
        wanted = set(spellings)
        pairs = self._snapshot.relationships_of(schema.FORM_OF, wanted).to_pylist()
        found = [tuple(pair.values()) for pair in pairs if pair["source"] in wanted]
        found += [(spelling, spelling, 0) for spelling in wanted]
        words = self.words_named([word for _, word, _ in found], ["frequency", "strength"])
        counts = {row.pop("name"): row for row in words.to_pylist()}
        return [
            {"spelling": spelling, "word": word, "count": count} | counts[word]
            for spelling, word, count in found
            if word in counts
        ]

    def edges(self, sources: pa.Array, targets: pa.Array, min_count: int = 1) -> Iterator[pa.Table]:
        names = self._snapshot.names("Word").combine_chunks()
        rows = {"source": pc.index_in(names, sources), "target": pc.index_in(names, targets)}
        for edges in self._snapshot.relationships(schema.CO_OCCURS):
            if min_count > 1:
                edges = edges.filter(pc.greater_equal(edges["count"], min_count))
            ends = {end: row.take(edges[end]) for end, row in rows.items()}
            yield pa.table(ends | {"count": edges["count"]}).drop_null()

    def close(self) -> None:
        if self._stop_indexing:
            self._stop_indexing()
        self._whole, self._excerpts = None, []

    def _whole_graph(self) -> Database:
        with self._loading_whole:
            if not self._whole and self._is_small:
                tables = indexing.whole_tables(self._snapshot)
                self._whole = Database.in_memory({n: pa.concat_tables(it) for n, it in tables})
            self._whole = whole = self._whole or indexing.open_index(self._snapshot)
            self._excerpts = []
            return whole

    def _whole_if_quicker(self) -> Database | None:
        """Return the whole graph if it is at hand. In a long run of searches, start getting it."""
        if whole := self._whole:
            return whole
        size = self._size
        if self._is_small:
            return self._whole_graph() if self._excerpt_rows > size + 4 * SETUP_ROWS else None
        if self._loading_whole.acquire(blocking=False):
            try:
                self._whole = self._whole or indexing.find_index(self._snapshot)
                is_long_run = self._excerpt_rows > max(size * _RUN_SHARE, IN_MEMORY_ROWS)
                if is_long_run and not self._whole and not self._stop_indexing:
                    stop = indexing.build_in_background(self._snapshot)
                    self._stop_indexing = weakref.finalize(self, stop)
            finally:
                self._loading_whole.release()
        return self._whole

    def _excerpt_for(self, scope: Scope) -> Database:
        """Return a database of what the query reads. A search's next query often reads the same."""
        excerpt = next((it for it in self._excerpts if it.scope.covers(scope)), None)
        if not excerpt:
            scope, tables = read_excerpt(self._snapshot, scope)
            self._excerpt_rows += SETUP_ROWS + min(sum(map(len, tables.values())), _MOST_COUNTED)
            excerpt = _Excerpt(scope, Database.in_memory(tables))
        others = [it for it in self._excerpts if it is not excerpt]
        self._excerpts = [excerpt, *others][:_KEPT_EXCERPTS]
        return excerpt.database
