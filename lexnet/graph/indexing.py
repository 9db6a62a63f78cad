"""The embedded store's index: the whole graph as one Ladybug file.

`python -m lexnet.graph.indexing FOLDER shipped|own` builds it, so that searches can go on.
"""

import glob
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import ladybug
import numpy as np
import pyarrow as pa

from lexnet import libraries
from lexnet.errors import NetworkError, StoreError
from lexnet.files import remove
from lexnet.folder import derived
from lexnet.folder.folder import Folder
from lexnet.graph import schema
from lexnet.graph.database import Database, create_table, open_database
from lexnet.graph.snapshot import Snapshot, arrow_schema
from lexnet.memory import release_unused
from lexnet.progress import progress

_FILE = "graph.lbug"
_THREADS = 2

_TIMES_PARQUET = 3
"""The file and what COPY spills share one limit. They have reached 1.5 times their Parquet."""

# COPY spills to disk, but each thread holds the relationships of a whole group of nodes in memory.
_GROUP = 1 << 17
_BYTES_PER_COLUMN = 28
_BYTES_PER_NAME = 64
_LEAST_BUFFER = 300 << 20


def whole_tables(snapshot: Snapshot) -> Iterator[tuple[str, Iterable[pa.Table]]]:
    """Yield each label and then each type, with its rows in batches. Ends are names."""
    yield "Network", [snapshot.network_table]
    for label in schema.NODES:
        layout = arrow_schema({"name": str} | schema.node_properties(label))
        yield label, [snapshot.nodes(label).select(layout.names).cast(layout)]
    for part in schema.RELATIONSHIPS:
        yield part.name, _with_names(snapshot, part)


def find_index(snapshot: Snapshot) -> Database | None:
    """Open the index if it has been built. One that is damaged is deleted."""
    if derived.is_intact(path := _index_folder(snapshot)):
        try:
            return Database.open(path / _FILE)
        except (OSError, MemoryError):
            return None
        except RuntimeError:
            remove(path)
    return None


def open_index(snapshot: Snapshot) -> Database:
    """Open the index, and build it first if need be."""
    if index := find_index(snapshot):
        return index
    path = _index_folder(snapshot)
    try:
        return Database.open(derived.ensure(path, lambda draft: _build(snapshot, draft)) / _FILE)
    except (RuntimeError, OSError, NetworkError) as error:
        if _is_outdated(snapshot):  # The change has deleted the unfinished files.
            raise NetworkError(
                f"{snapshot.folder.root} changed while its index was built. Try again."
            ) from error
        raise StoreError(f"The graph's index could not be built. {error}") from error
    finally:
        if _is_outdated(snapshot):  # It may hold the words of a source that was just removed.
            remove(path)


def build_in_background(snapshot: Snapshot) -> Callable[[], None]:
    """Start a process that builds the index, and return the function that ends it."""
    folder, path = snapshot.folder, _index_folder(snapshot)
    owner = "shipped" if folder.shipped else "own"
    builder = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(folder.root), owner],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )

    def stop() -> None:
        if builder.poll() is None:
            builder.kill()
            builder.wait()
            # The lock is free unless another process is building the same index.
            with suppress(OSError), libraries.filelock.FileLock(f"{path}.lock", blocking=False):
                for unfinished in path.parent.glob(f"{path.name}.*.part"):
                    remove(unfinished)

    return stop


def _index_folder(snapshot: Snapshot) -> Path:
    version = f"{schema.LAYOUT}-{ladybug.Database.get_storage_version()}"
    return snapshot.folder.index(f"graph/{snapshot.manifest.revision}-{version}")


def _is_outdated(snapshot: Snapshot) -> bool:
    return snapshot.folder.read().revision != snapshot.manifest.revision


def _with_names(snapshot: Snapshot, part: schema.RelationshipPart) -> Iterator[pa.Table]:
    layout = arrow_schema({"source": str, "target": str} | part.properties)
    sources, targets = (snapshot.names(end).combine_chunks() for end in (part.source, part.target))
    yield layout.empty_table()
    for batch in snapshot.relationships(part):
        ends = sources.take(batch["source"]), targets.take(batch["target"])
        yield pa.table([*ends, *(batch[name] for name in part.properties)], schema=layout)


def _build(snapshot: Snapshot, folder: Path) -> None:
    """Write each table as Parquet, from which Ladybug copies in bounded memory."""
    with progress("Building the graph's index"):
        files = {
            _write(batches, folder / f"{name}.parquet"): name
            for name, batches in whole_tables(snapshot)
        }
        buffer = _LEAST_BUFFER + max(_copy_bytes(snapshot, it) for it in schema.RELATIONSHIPS)
        release_unused()
        size = (64 << 20) + _TIMES_PARQUET * sum(file.stat().st_size for file in files)
        with (
            open_database(folder / _FILE, size, buffer, threads=_THREADS) as database,
            ladybug.Connection(database) as connection,
        ):
            for file, name in files.items():
                # On two threads, COPY into a node table can hang for good.
                connection.set_max_threads_for_exec(
                    _THREADS if name in schema.RELATIONSHIP_NAMED else 1
                )
                _copy(connection, name, file)


def _write(batches: Iterable[pa.Table], path: Path) -> Path:
    plain = {"compression": "none", "use_dictionary": False, "write_statistics": False}
    first = next(batches := iter(batches))
    with libraries.parquet.ParquetWriter(path, first.schema, **plain) as file:
        file.write_table(first, row_group_size=_GROUP)
        for batch in batches:
            file.write_table(batch, row_group_size=_GROUP)
    return path


def _copy(connection: ladybug.Connection, name: str, file: Path) -> None:
    # COPY takes no parameter for a path, and reads the path as a pattern.
    quoted = glob.escape(file.as_posix()).replace("\\", "\\\\").replace("'", "\\'")
    try:
        connection.execute(create_table(name, libraries.parquet.read_schema(file)))
        if libraries.parquet.read_metadata(file).num_rows:
            connection.execute(f"COPY {name} FROM '{quoted}'")
    except RuntimeError:
        # Ladybug does not notice a full disk. This write fails with the real cause.
        file.with_name("probe").write_bytes(bytes(8 << 20))
        raise
    file.unlink()


def _copy_bytes(snapshot: Snapshot, part: schema.RelationshipPart) -> int:
    """Estimate the memory that copying a type takes, from its busiest groups of nodes."""
    nodes = max(len(snapshot.names(end)) for end in (part.source, part.target))
    load = np.zeros((2, nodes // _GROUP + 1), np.int64)
    for batch in snapshot.relationships(part):
        for side, end in enumerate(("source", "target")):
            load[side] += np.bincount(batch[end].to_numpy() // _GROUP, minlength=load.shape[1])
    busiest = int(np.sort(load)[:, -_THREADS:].sum(axis=1).max())
    return busiest * _BYTES_PER_COLUMN * (2 + len(part.properties)) + nodes * _BYTES_PER_NAME


if __name__ == "__main__":
    network = Folder(Path(sys.argv[1]), shipped=sys.argv[2] == "shipped")
    open_index(Snapshot(network, network.read()))
