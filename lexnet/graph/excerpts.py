"""The part of the graph that a query reads, if it starts from named nodes."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from lexnet.graph import schema
from lexnet.graph.read_only import without_quotes
from lexnet.graph.snapshot import Snapshot, arrow_schema

_ALWAYS = frozenset({"Network", "total_strength", "mu", "Word", "strength"})
"""The rankings read these. An excerpt that has them also serves the next query."""


@dataclass(frozen=True)
class Scope:
    """The arguments of `Store.run`, and the labels and nodes' properties that its query names."""

    around: frozenset[str]
    via: frozenset[str]
    to: frozenset[str] | None
    mentioned: frozenset[str]

    @classmethod
    def of(
        cls, cypher: str, around: Collection[str], via: Collection[str], to: Collection[str] | None
    ) -> Self:
        ends = None if to is None else frozenset(to)
        return cls(frozenset(around), frozenset(via), ends, _mentioned(cypher))

    def covers(self, other: Self) -> bool:
        return (
            self.around >= other.around
            and self.via >= other.via
            and self.mentioned >= other.mentioned
            and (self.to is None or (other.to is not None and self.to >= other.to))
        )


def excerpt_tables(snapshot: Snapshot, scope: Scope) -> dict[str, pa.Table]:
    """Return the rows of each label and then of each type. Ends are names."""
    given = pa.array(list(scope.around), pa.string())
    names = {label: [given] for label in schema.NODES if label in scope.mentioned}
    relationships = {}
    for part in (part for part in schema.RELATIONSHIPS if part.name in scope.via):
        rows = snapshot.relationships_of(part, given)
        if scope.to is not None:
            ends = pa.array(list(scope.around | scope.to), pa.string())
            rows = rows.filter(pc.and_(*(pc.is_in(rows[it], ends) for it in ("source", "target"))))
        layout = arrow_schema({"source": str, "target": str} | part.properties)
        relationships[part.name] = rows.cast(layout)
        for end, label in (("source", part.source), ("target", part.target)):
            names.setdefault(label, [given]).extend(rows[end].chunks)

    network = snapshot.network_table()
    properties = (name for name in network.column_names[1:] if name in scope.mentioned)
    nodes = {"Network": network.select(["id", *properties])}
    for label, chunks in names.items():
        wanted = [name for name in schema.node_properties(label) if name in scope.mentioned]
        nodes[label] = snapshot.nodes_named(label, pa.chunked_array(chunks), wanted)
    return nodes | relationships


@lru_cache
def _mentioned(cypher: str) -> frozenset[str]:
    known = {*schema.NETWORK, *schema.NODES}
    known.update(*map(schema.node_properties, schema.NODES))
    return _ALWAYS | known.intersection(re.findall(r"[.:](\w+)", without_quotes(cypher)))
