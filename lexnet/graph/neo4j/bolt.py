"""A Neo4j, through the official driver."""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

import neo4j
import pyarrow as pa
import pyarrow.compute as pc
from neo4j.exceptions import ConfigurationError, Neo4jError

from lexnet.errors import InputError, StoreError
from lexnet.folder.counts import PAIRS
from lexnet.graph import schema
from lexnet.graph.neo4j.address import Address
from lexnet.graph.neo4j.failures import check_version, explained
from lexnet.graph.queries import query
from lexnet.graph.snapshot import arrow_schema
from lexnet.graph.store import Floors
from lexnet.results import Record, Table

Result = TypeVar("Result")

NAMES_AT_ONCE = 2_000
"""The relationships of so many words are read in one transaction."""

_CONNECT_SECONDS = _RETRY_SECONDS = 10
_IDLE_SECONDS = 1
_ADDRESS = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://.+")

# The driver logs each failure that it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Neo4jStore:
    """Any number of threads may use it. A transaction that fails by chance is tried again."""

    kind = "neo4j"

    def __init__(self, address: Address) -> None:
        self.address = address
        self.uri = address.uri
        self._driver = _driver(address)
        self._network: Record | None = None
        try:
            with explained(self.uri):
                check_version(self.uri, self._driver.get_server_info().agent)
        except StoreError:
            self.close()
            raise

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
        columns, records = self._execute(cypher, dict(parameters or {}))
        rows = (dict(zip(columns, map(_plain, record), strict=True)) for record in records)
        return Table(tuple(columns), tuple(rows))

    def expect(self, around: Collection[str], via: Collection[str]) -> None:
        """Neo4j has the whole graph at hand."""

    def records(self, cypher: str, **parameters: Any) -> list[neo4j.Record]:
        """Run a query, and return its values as the driver gives them."""
        return self._execute(cypher, parameters)[1]

    def transaction(self, work: Callable[[neo4j.ManagedTransaction], Result]) -> Result:
        """Do `work` in one transaction. It is done again if that surely did not commit."""
        with explained(self.uri), self._driver.session(database=self.address.database) as session:
            return session.execute_write(work)

    def network(self) -> Record | None:
        """Return the `Network` node as it was last read, which spares a search some round trips."""
        return self._network or self.read_network()

    def read_network(self) -> Record | None:
        rows = self.run(query("store/network"))
        self._network = network = dict(rows[0]["network"]) if rows else None
        return network

    def words(self, start: str = "") -> pa.Table:
        layout = arrow_schema({"name": str} | schema.node_properties("Word"))
        records = self.records(query("store/words"), start=start, properties=layout.names)
        return table_of([row for (row,) in records], layout)

    def words_named(self, names: Collection[str], properties: Sequence[str]) -> pa.Table:
        kinds = schema.node_properties("Word")
        layout = arrow_schema({"name": str} | {name: kinds[name] for name in properties})
        rows = self.run(query("store/named_words"), {"names": [*names], "properties": layout.names})
        return table_of([row["row"] for row in rows], layout)

    def lemmas(self, spellings: Collection[str]) -> Sequence[Record]:
        return self.run(query("store/lemmas"), {"spellings": list(spellings)}).rows

    def edges(self, sources: pa.Array, targets: pa.Array, min_count: int = 1) -> Iterator[pa.Table]:
        outgoing = len(sources) <= len(targets)
        near, far = (sources, targets) if outgoing else (targets, sources)
        layout = arrow_schema({"near": str, "far": str, "count": int})

        def read(start: int) -> pa.Table:
            names = near.slice(start, NAMES_AT_ONCE).to_pylist()
            records = self.records(
                query("store/edges"), names=names, outgoing=outgoing, min_count=min_count
            )
            return table_of([(a, *edge) for a, edges in records for edge in edges], layout)

        for edges in joined(map(read, range(0, max(len(near), 1), NAMES_AT_ONCE))):
            ends = pc.index_in(edges["near"], near), pc.index_in(edges["far"], far)
            source, target = ends if outgoing else reversed(ends)
            yield pa.table([source, target, edges["count"]], PAIRS.names).drop_null()

    def close(self) -> None:
        self._driver.close()

    def _execute(
        self, cypher: str, parameters: dict[str, Any]
    ) -> tuple[Sequence[str], list[neo4j.Record]]:
        with explained(self.uri):
            try:
                result = self._driver.execute_query(
                    cypher, parameters, database_=self.address.database
                )
            except Neo4jError as error:
                if "implicit transaction" not in str(error.message):
                    raise
                # CALL { ... } IN TRANSACTIONS commits by itself, so it is never tried twice.
                with self._driver.session(database=self.address.database) as session:
                    result = session.run(cypher, parameters).to_eager_result()
        return result.keys, result.records


def table_of(rows: Sequence[Sequence[Any]], layout: pa.Schema) -> pa.Table:
    """Make a table of properties. A user's value of another type reads as missing."""
    if not rows:
        return layout.empty_table()
    return pa.table(list(map(_column, zip(*rows, strict=True), layout)), schema=layout)


def joined(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Join tables by the 25, since looking up each one's names first hashes all of the graph's."""
    tables = iter(tables)
    while some := list(islice(tables, 25)):
        yield pa.concat_tables(some)


def _column(values: tuple[Any, ...], field: pa.Field) -> pa.Array:
    try:
        return pa.array(values, field.type)
    except (pa.ArrowInvalid, pa.ArrowTypeError):
        kind = type(pa.scalar(0).cast(field.type).as_py())
        return pa.array([value if type(value) is kind else None for value in values], field.type)


def _driver(address: Address) -> neo4j.Driver:
    if "@" in address.uri:
        raise InputError("Give the password in NEO4J_PASSWORD, not as a part of --uri.")
    if not _ADDRESS.fullmatch(address.uri):
        raise InputError(
            f"{address.uri} is not the address of a Neo4j. Write it as bolt://HOST:7687, "
            "or as `local` for the network's own server."
        )
    try:
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS,
            liveness_check_timeout=_IDLE_SECONDS,
            max_transaction_retry_time=_RETRY_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise InputError(f"{address.uri} is not the address of a Neo4j: {error}") from error


def _plain(value: Any) -> Any:
    match value:
        case None | str() | int() | float():
            return value
        case neo4j.graph.Path():
            return [_plain(node) for node in value.nodes]
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
        case _:
            return str(value)
