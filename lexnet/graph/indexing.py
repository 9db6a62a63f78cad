"""Builds the embedded store's file from a network folder."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import ladybug
import pyarrow as pa
import pyarrow.parquet as pq

from lexnet.errors import StoreError
from lexnet.graph import schema
from lexnet.graph.embedded import connect, index_file
from lexnet.graph.snapshot import Snapshot
from lexnet.progress import progress
from lexnet.storage.files import remove, staged
from lexnet.storage.folder import Folder
from lexnet.storage.manifest import Manifest

_TYPES = {int: ("INT64", pa.int64()), float: ("DOUBLE", pa.float64()), str: ("STRING", pa.string())}
_BYTES_A_ROW = 40  # A generous guess at a node's or an edge's share of the file.
_ROWS_AT_MOST_ADDED = 20_000_000  # Links, forms and NEAR edges.


def build_index(folder: Folder, manifest: Manifest) -> None:
    """Build the file aside, and then move it into place."""
    snapshot = Snapshot(folder, manifest)
    network = snapshot.network()
    size = _BYTES_A_ROW * (network["edges"] + 10 * network["words"] + _ROWS_AT_MOST_ADDED)
    with progress("Building the search index"), staged(index_file(folder, manifest)) as draft:
        scratch = draft.with_suffix(".parquet")
        try:
            connection = connect(draft, size, read_only=False)
            with closing(connection.database), closing(connection):
                _fill(_Writer(connection, scratch), snapshot)
        except RuntimeError as error:
            raise StoreError(f"The search index could not be built: {error}") from error
        finally:
            for leftover in (scratch, *draft.parent.glob(f"{draft.name}.*")):
                remove(leftover)


def _fill(writer: "_Writer", snapshot: Snapshot) -> None:
    network = pa.Table.from_pylist([snapshot.network()], _arrow(schema.NETWORK))
    writer.create("NODE", "Network", f"{_columns(schema.NETWORK)}, PRIMARY KEY (id)")
    writer.copy("Network", schema.NETWORK, [network])

    for label in schema.NODES:
        properties = {"name": str} | schema.node_properties(label)
        writer.create("NODE", label, f"{_columns(properties)}, PRIMARY KEY (name)")
        writer.copy(label, properties, [snapshot.nodes(label)])

    for part in schema.RELATIONSHIPS:
        ends = f"FROM {part.source} TO {part.target}"
        sources, targets = snapshot.names(part.source), snapshot.names(part.target)
        named = (
            batch.set_column(0, "source", sources.take(batch["source"])).set_column(
                1, "target", targets.take(batch["target"])
            )
            for batch in snapshot.relationships(part)
        )
        writer.create("REL", part.name, f"{ends}, {_columns(part.properties)}")
        writer.copy(part.name, {"source": str, "target": str} | part.properties, named)


class _Writer:
    def __init__(self, connection: ladybug.Connection, scratch: Path) -> None:
        self._connection = connection
        self._scratch = scratch

    def create(self, kind: str, table: str, columns: str) -> None:
        self._connection.execute(f"CREATE {kind} TABLE {table}({columns})")

    def copy(self, table: str, columns: schema.Properties, batches: Iterable[pa.Table]) -> None:
        layout, rows = _arrow(columns), 0
        with pq.ParquetWriter(
            self._scratch, layout, compression="none", use_dictionary=False, write_statistics=False
        ) as file:
            for batch in batches:
                file.write_table(batch.select(layout.names).cast(layout), row_group_size=1 << 17)
                rows += len(batch)
        if rows:
            self._connection.execute(f"COPY {table} FROM {_literal(self._scratch)}")


def _literal(path: Path) -> str:
    """Quote a path for COPY, which takes no parameter there."""
    return "'" + path.as_posix().replace("\\", "\\\\").replace("'", "\\'") + "'"


def _columns(properties: schema.Properties) -> str:
    return ", ".join(f"`{name}` {_TYPES[kind][0]}" for name, kind in properties.items())


def _arrow(properties: schema.Properties) -> pa.Schema:
    return pa.schema({name: _TYPES[kind][1] for name, kind in properties.items()})
