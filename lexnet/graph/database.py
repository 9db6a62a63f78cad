"""A Ladybug database, in a file or in memory, that any number of threads may read."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import ladybug
import pyarrow as pa

from lexnet.errors import StoreError
from lexnet.graph import schema
from lexnet.graph.read_only import READ_ONLY
from lexnet.graph.store import QUERIES_AT_ONCE
from lexnet.results import Record, Table

if sys.platform != "win32":
    import resource

_TYPES = {pa.int64(): "INT64", pa.float64(): "DOUBLE", pa.string(): "STRING"}

# A buffer is only reserved. Memory is used as a query needs it.
_QUERY_BUFFER = 1 << 30
_LEAST_MAX_SIZE = 1 << 23
_TIMES_ARROW = 8
"""Ladybug holds each relationship twice and with ids, in at most so many times Arrow's bytes."""

_FEW_NODES = 6_000


class Database:
    """It closes when the last reference to it is gone."""

    def __init__(self, database: ladybug.Database) -> None:
        self._database = database
        self._idle: list[ladybug.Connection] = []

    @classmethod
    def open(cls, path: Path) -> "Database":
        size = path.stat().st_size
        return cls(
            open_database(path, size, _query_buffer(), read_only=True, threads=QUERIES_AT_ONCE)
        )

    @classmethod
    def in_memory(cls, tables: Mapping[str, pa.Table]) -> "Database":
        """Make a database of tables that are named by label or type, with the nodes first."""
        size = _TIMES_ARROW * sum(rows.nbytes for rows in tables.values())
        database = open_database(None, size, _query_buffer())
        with _memory_errors(), ladybug.Connection(database) as connection:
            for name, rows in tables.items():
                connection.execute(create_table(name, rows.schema))
                if len(rows):
                    connection.execute(_insert(name, rows), {"rows": rows.combine_chunks()})
        return cls(database)

    def run(self, cypher: str, parameters: Mapping[str, Any], *, keep_plan: bool) -> Table[Record]:
        """Run a query. `keep_plan` makes its next run quicker, but a plan is never freed."""
        connection = self._connection()
        try:
            results = connection.execute(cypher, dict(parameters))
            with results[-1] if isinstance(results, list) else results as result:
                columns = tuple(result.get_column_names())
                rows = tuple(dict(zip(columns, map(_plain, row), strict=True)) for row in result)
        except RuntimeError as error:
            connection.close()
            refused = f"The embedded store refused the query: {error}"
            raise StoreError(READ_ONLY if "read-only" in str(error) else refused) from error
        if keep_plan:
            self._idle.append(connection)
        else:
            connection.close()
        return Table(columns, rows)

    def _connection(self) -> ladybug.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            connection = ladybug.Connection(self._database, num_threads=1)
            connection.execute("BEGIN TRANSACTION READ ONLY")
            return connection


def open_database(
    path: Path | None, size: int, buffer: int, *, read_only: bool = False, threads: int = 1
) -> ladybug.Database:
    """Open a file of at most `size` bytes, or a database in memory. It may use `buffer` bytes."""
    with _memory_errors():
        return ladybug.Database(
            path,
            read_only=read_only,
            buffer_pool_size=buffer,
            # The default reserves 8 TB of addresses, which a cluster's `ulimit -v` forbids.
            max_db_size=max(_LEAST_MAX_SIZE, 1 << size.bit_length()),
            max_num_threads=threads,
            compression=path is not None,
        )


def create_table(name: str, layout: pa.Schema) -> str:
    """Return the statement that makes the table of a label or a type of relationship."""
    columns = [f"`{column.name}` {_TYPES[column.type]}" for column in layout]
    if part := schema.RELATIONSHIP_NAMED.get(name):
        ends = f"FROM {part.source} TO {part.target}"
        return f"CREATE REL TABLE {name}({', '.join([ends, *columns[2:]])})"
    return f"CREATE NODE TABLE {name}({', '.join(columns)}, PRIMARY KEY ({layout.names[0]}))"


def _insert(name: str, rows: pa.Table) -> str:
    """Return the statement that adds `$rows`. A COPY of nodes takes 10 ms even for one."""
    if name in schema.RELATIONSHIP_NAMED or len(rows) > _FEW_NODES:
        return f"COPY {name} FROM $rows"
    properties = ", ".join(f"`{column}`: `{column}`" for column in rows.column_names)
    return f"LOAD FROM $rows CREATE (:{name} {{{properties}}})"


@contextmanager
def _memory_errors() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if str(error).startswith("Buffer manager exception"):
            raise MemoryError(str(error)) from error
        raise


def _query_buffer() -> int:
    """Several databases can be open at once, so under `ulimit -v` each gets a small part."""
    limit = -1 if sys.platform == "win32" else resource.getrlimit(resource.RLIMIT_AS)[0]
    return _QUERY_BUFFER if limit < 0 else min(_QUERY_BUFFER, limit // 16)


def _plain(value: Any) -> Any:
    """Give a value the shape that it has when it comes from Neo4j."""
    match value:
        case str() | int() | float():
            return value
        case Decimal():
            return int(value) if value == value.to_integral_value() else float(value)
        case list() if value and isinstance(value[0], str | int | float):  # It has one type.
            return value
        case list():
            return [_plain(item) for item in value]
        case {"_NODES": nodes, "_RELS": _}:
            return _plain(nodes)
        case {"_LABEL": _}:
            return {key: item for key, item in value.items() if key[0] != "_" and item is not None}
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case _:
            return value
