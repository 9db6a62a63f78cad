"""The part of the graph that a query reads, if it starts from named nodes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.graph import schema
from lexnet.graph.read_only import without_quotes
from lexnet.graph.snapshot import Snapshot, arrow_schema, places
from lexnet.graph.store import Floors

SETUP_ROWS = 5_000
"""Making an empty database takes as long as loading this many rows."""

_ALWAYS = frozenset({"Network", "total_strength", "mu", "Word", "strength"})
"""The rankings read these. An excerpt that has them also serves the next query."""


@dataclass(frozen=True)
class Scope:
    """The arguments of `Store.run`, and the labels and nodes' properties that its query names."""

    around: frozenset[str]
    via: frozenset[str]
    to: frozenset[str] | None
    floors: Floors | None
    mentioned: frozenset[str]

    @classmethod
    def of(
        cls,
        cypher: str,
        around: Collection[str],
        via: Collection[str],
        to: Collection[str] | None,
        floors: Floors | None,
    ) -> Self:
        ends = None if to is None else frozenset(to)
        return cls(frozenset(around), frozenset(via), ends, floors, _mentioned(cypher))

    def covers(self, other: Self) -> bool:
        return (
            self.around >= other.around
            and self.via >= other.via
            and self.mentioned >= other.mentioned
            and self.floors in (None, other.floors)
            and (self.to is None or (other.to is not None and self.to >= other.to))
        )


def read_excerpt(snapshot: Snapshot, scope: Scope) -> tuple[Scope, dict[str, pa.Table]]:
    """Return what the tables cover, and the rows of each label and then of each type."""
    given = pa.array(list(scope.around), pa.string())
    parts = [part for part in schema.RELATIONSHIPS if part.name in scope.via]
    relationships = {part.name: snapshot.relationships_of(part, given) for part in parts}
    if sum(map(len, relationships.values())) <= SETUP_ROWS:  # The next query may need the rest.
        scope = replace(scope, to=None, floors=None)

    names = {label: [given] for label in schema.NODES if label in scope.mentioned}
    for part in parts:
        rows = relationships[part.name]
        if scope.to is not None:
            ends = pa.array(list(scope.around | scope.to), pa.string())
            rows = rows.filter(pc.and_(*(pc.is_in(rows[it], ends) for it in ("source", "target"))))
        if scope.floors and part is schema.CO_OCCURS:
            words = snapshot.nodes_named("Word", given, ["strength"])
            rows = _heavy_edges(rows, words, scope.floors.edge_share)
        if scope.floors and part is schema.LINK:
            weights = pc.max_element_wise(rows["weight"], rows["back"])
            rows = rows.filter(pc.greater_equal(weights, scope.floors.link_weight))
        layout = arrow_schema({"source": str, "target": str} | part.properties)
        relationships[part.name] = rows.cast(layout)
        for end, label in (("source", part.source), ("target", part.target)):
            names.setdefault(label, [given]).extend(rows[end].chunks)

    network = snapshot.network_table
    properties = (name for name in network.column_names[1:] if name in scope.mentioned)
    nodes = {"Network": network.select(["id", *properties])}
    for label, chunks in names.items():
        wanted = [name for name in schema.node_properties(label) if name in scope.mentioned]
        nodes[label] = snapshot.nodes_named(label, pa.chunked_array(chunks), wanted)
    return scope, nodes | relationships


def _heavy_edges(edges: pa.Table, words: pa.Table, share: float) -> pa.Table:
    """Keep the edges that have this share of the strength of an end that is one of `words`."""
    ends = (words["strength"].take(places(edges[it], words["name"])) for it in ("source", "target"))
    least = np.floor(share * pc.min_element_wise(*ends).to_numpy())
    return edges.filter(edges["count"].to_numpy() >= least)


@lru_cache
def _mentioned(cypher: str) -> frozenset[str]:
    known = {*schema.NETWORK, *schema.NODES}
    known.update(*map(schema.node_properties, schema.NODES))
    return _ALWAYS | known.intersection(re.findall(r"[.:](\w+)", without_quotes(cypher)))
