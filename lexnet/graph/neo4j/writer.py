"""Makes some of a Neo4j's nodes or relationships equal a table, and keeps what users added.

It compares with what the database really holds and writes only the difference, so any step can
be repeated.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import neo4j
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.errors import StoreError
from lexnet.graph import schema
from lexnet.graph.neo4j.bolt import NAMES_AT_ONCE, Neo4jStore, joined, table_of
from lexnet.graph.neo4j.difference import Difference, difference
from lexnet.graph.neo4j.statements import parameters, statement
from lexnet.graph.queries import query
from lexnet.graph.schema import NodePart, Part, RelationshipPart
from lexnet.graph.snapshot import arrow_schema
from lexnet.progress import progress

BATCH = 20_000
PASS_ROWS = 5_000_000
"""So many relationships are compared at once, which takes about 1 GB."""

_ENDS = ("source", "target")


class Writer:
    """One load. While it lasts the network's state is `loading`, and no reader is served."""

    def __init__(self, store: Neo4jStore, network_id: str) -> None:
        self.changes = 0
        self._store = store
        self._token = os.urandom(8).hex()
        with ThreadPoolExecutor() as pool:  # After an import, each must read all of its nodes.
            constraints = (statement("load/constraint", it) for it, _ in schema.NODES.values())
            list(pool.map(store.run, constraints))
        begun = store.run(query("load/begin"), {"id": network_id, "loader": self._token})
        self.loaded: dict[str, Any] = json.loads(begun[0]["loaded"] or "{}")
        """What the `Network` node records of the parts that are complete."""

    def record(self, **loaded: Any) -> None:
        """Change `loaded`. None removes an entry."""
        self.loaded = {name: it for name, it in (self.loaded | loaded).items() if it is not None}
        self._commit(query("load/set_network"), {"properties": {"loaded": json.dumps(self.loaded)}})

    def finish(self, network: dict[str, Any]) -> None:
        self._commit(query("load/set_network"), {"properties": network | {"loader": None}})

    def held_names(self, part: NodePart) -> pa.Array:
        """Return the names of the nodes that have this part."""
        return pa.array(self._fetch("node_names", part), pa.string())

    def write_nodes(self, part: NodePart, wanted: pa.Table, names: pa.Array) -> pa.Array:
        """Write `wanted`. Return those of `names` that have the part, but are not wanted."""
        layout = arrow_schema({"name": str} | part.properties)
        wanted = wanted.select(layout.names).filter(wanted[part.marker].is_valid()).cast(layout)
        held = pa.concat_tables(self._read(part, "read_nodes", names, layout, BATCH))
        change = difference(held, wanted, ["name"], part.marker)
        self._write(part, "write_nodes", pa.concat_tables([change.new, change.changed]))
        return change.vanished["name"].combine_chunks()

    def clear_nodes(self, part: NodePart, names: pa.Array) -> None:
        self._write(part, "clear_nodes", pa.table({"name": names}))

    def write_pairs(self, part: RelationshipPart, wanted: pa.Table, pairs: pa.Table) -> None:
        """Make `wanted` the only relationships between the named `pairs` of nodes."""
        layout = _layout(part, pa.string())
        rows = pairs.select(_ENDS).to_struct_array()
        held = pa.concat_tables(self._read(part, "read_pairs", rows, layout, BATCH))
        self._apply(part, difference(held, wanted.cast(layout), [*_ENDS, *part.key], part.marker))

    def write_relationships(
        self,
        part: RelationshipPart,
        batches: Callable[[], Iterable[pa.Table]],
        *names: pa.ChunkedArray,
    ) -> None:
        """Make `batches()` all of a type. Their sources and targets are rows of the two `names`.

        So that memory stays bounded, each pass compares the relationships of a share of the
        sources: those whose row leaves one remainder.
        """
        if not (wanted_count := sum(map(len, batches()))):
            self._delete_all(part)
        held_count = self._store.records(statement("load/count_relationships", part))[0][0]
        held_sources = pa.array(self._fetch("source_names", part), pa.string())
        rows = pc.index_in(held_sources, names[0]).fill_null(0).to_numpy()
        passes, layout = max(wanted_count, held_count) // PASS_ROWS + 1, _layout(part, pa.int32())
        for remainder in range(passes):
            wanted = [
                batch.filter(batch["source"].to_numpy() % passes == remainder).cast(layout)
                for batch in batches()
            ]
            sources = held_sources.filter(rows % passes == remainder)
            self._write_share(
                part, pa.concat_tables([layout.empty_table(), *wanted]), sources, names
            )

    def _write_share(
        self,
        part: RelationshipPart,
        wanted: pa.Table,
        sources: pa.Array,
        names: Sequence[pa.ChunkedArray],
    ) -> None:
        """Write `wanted`, in place of the relationships that now leave the named `sources`."""
        named = _layout(part, pa.string())
        held, of_vanished_nodes = [], []
        for table in joined(self._read(part, "read_relationships", sources, named, NAMES_AT_ONCE)):
            source, target = map(pc.index_in, (table["source"], table["target"]), names)
            known = pc.and_(source.is_valid(), target.is_valid())
            numbered = pa.table([source, target, *table.columns[2:]], schema=wanted.schema)
            held.append(numbered.filter(known))
            of_vanished_nodes.append(table.filter(pc.and_not(table[part.marker].is_valid(), known)))
        change = difference(pa.concat_tables(held), wanted, [*_ENDS, *part.key], part.marker)
        self._write(part, "clear_relationships", pa.concat_tables(of_vanished_nodes))
        self._apply(part, change, names)

    def _apply(self, part: Part, change: Difference, names: Sequence[pa.ChunkedArray] = ()) -> None:
        self._write(part, "clear_relationships", change.vanished, names)
        self._write(part, "update_relationships", change.changed, names)
        self._write(part, "create_relationships", change.new, names)

    def _delete_all(self, part: RelationshipPart) -> None:
        """Delete on the server's side, which is many times quicker than naming each one."""
        cypher, limit = statement("load/delete_relationships", part), 5 * BATCH
        while True:
            (deleted,) = self._commit(cypher, parameters(part) | {"limit": limit})[0]
            self.changes += deleted
            if deleted < limit:
                return

    def _fetch(self, name: str, part: Part, **given: Any) -> list[Any]:
        cypher = statement(f"load/{name}", part)
        return list(self._store.records(cypher, **parameters(part), **given)[0][0])

    def _read(
        self, part: Part, name: str, rows: pa.Array, layout: pa.Schema, at_once: int
    ) -> Iterator[pa.Table]:
        """Yield what the database holds for some names, or pairs of names."""

        def read(start: int) -> pa.Table:
            some = rows.slice(start, at_once).to_pylist()
            return table_of(self._fetch(name, part, rows=some), layout)

        yield layout.empty_table()
        with (
            _progress(f"Neo4j: comparing {_title(part)}", len(rows)) as advance,
            ThreadPoolExecutor(2) as pool,  # Neo4j reads one batch while Python converts another.
        ):
            for table in pool.map(read, range(0, len(rows), at_once)):
                yield table
                advance(at_once)

    def _write(
        self, part: Part, name: str, rows: pa.Table, names: Sequence[pa.ChunkedArray] = ()
    ) -> None:
        """Run a statement on batches of rows. With `names`, the rows' ends are rows of those."""
        cypher = statement(f"load/{name}", part)
        task = f"Neo4j: {name.split('_')[0]} {len(rows):,} {_title(part)}"
        with _progress(task, len(rows)) as advance:
            for start in range(0, len(rows), BATCH):
                batch = rows.slice(start, BATCH)
                for column, (end, among) in enumerate(zip(_ENDS, names, strict=False)):
                    batch = batch.set_column(column, end, among.take(batch[end]))
                self._commit(cypher, parameters(part) | {"rows": _rows(batch, part)})
                advance(len(batch))
        self.changes += len(rows)

    def _commit(self, cypher: str, given: dict[str, Any]) -> list[neo4j.Record]:
        def work(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            if not transaction.run(query("load/hold"), loader=self._token).single():
                raise StoreError(
                    f"Another command has begun to load the Neo4j at {self._store.uri}."
                )
            return list(transaction.run(cypher, given))

        return self._store.transaction(work)


def _layout(part: RelationshipPart, end: pa.DataType) -> pa.Schema:
    return pa.schema([*((name, end) for name in _ENDS), *arrow_schema(part.properties)])


def _rows(batch: pa.Table, part: Part) -> list[tuple[Any, ...]]:
    """Shape each row as its one or two names, and then a map of its properties."""
    properties = [name for name in batch.column_names if name in part.properties]
    columns = [column.to_pylist() for column in batch.drop_columns(properties).columns]
    if properties:
        columns.append(batch.select(properties).to_pylist())
    return list(zip(*columns, strict=True))


def _progress(task: str, rows: int) -> AbstractContextManager[Callable[[float], None]]:
    """Announce only what takes long enough to notice."""
    return progress(task, rows) if rows > NAMES_AT_ONCE else nullcontext(lambda _: None)


def _title(part: Part) -> str:
    return part.name.replace("_", " ") if isinstance(part, NodePart) else f"{part.name} edges"
