"""Brings a Neo4j up to date with a snapshot, at the cost of what has changed.

The `Network` node's property `loaded` lets a load skip work, and lets the next one finish a load
that was cut short. It holds:

- each complete part's fingerprint. A part whose fingerprint is current is skipped.
- `totals`: the versions of the counts that the graph may be a mixture of. Only what has changed
  since those is compared. If the folder cannot tell what has, everything is.
- `entries`: the sets of links whose Words the graph has. Recent grammar counts as a change of
  the totals.
- `names`: the version of the names that lexnet has reserved.
"""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexnet.errors import StoreError
from lexnet.folder.mapped import numbered_ends
from lexnet.folder.spaces import Measures
from lexnet.graph import schema
from lexnet.graph.neo4j.bolt import Neo4jStore
from lexnet.graph.neo4j.reserved import NAMES_VERSION, rename_users_properties
from lexnet.graph.neo4j.writer import Writer
from lexnet.graph.queries import query
from lexnet.graph.schema import NodePart, RelationshipPart
from lexnet.graph.snapshot import NO_MEASURES, Changes, Snapshot

_ENDS = ["source", "target"]


def check_loadable(store: Neo4jStore, network_id: str) -> None:
    """Raise StoreError if the database holds another network, or Words that are not lexnet's."""
    network = store.read_network()
    if network and network.get("id") != network_id:
        raise StoreError(
            f"The Neo4j at {store.uri} holds another network, which lexnet will not overwrite. "
            "Name that network's folder with --network, or use an empty database."
        )
    if not network and store.run(query("load/foreign_nodes"))[0]["nodes"]:
        raise StoreError(
            f"The Neo4j at {store.uri} has Word or Form nodes that lexnet did not make. "
            "Use an empty database."
        )


def fully_loaded(snapshot: Snapshot) -> dict[str, Any]:
    """Return `loaded` for a graph that equals the snapshot."""
    loaded: dict[str, Any] = {part.name: snapshot.fingerprint(part) for part in schema.PARTS}
    entries = [snapshot.fingerprint(part, recent=False) for part in (schema.LINK, schema.GOVERNS)]
    return loaded | {
        "totals": [snapshot.manifest.totals],
        "entries": entries,
        "names": NAMES_VERSION,
    }


def load(store: Neo4jStore, snapshot: Snapshot) -> int:
    """Make the database hold the snapshot. Return how many nodes and relationships changed."""
    check_loadable(store, snapshot.manifest.id)
    writer, goal = _begin(store, snapshot.manifest.id), fully_loaded(snapshot)
    outdated = [name for name in goal if writer.loaded.get(name) != goal[name]]
    mixed = writer.loaded.get("totals", [])
    changes = _changes(snapshot, mixed)
    totals = None if changes is None else sorted({*mixed, *goal["totals"]})
    writer.record(**dict.fromkeys(outdated) | {"totals": totals})

    vanished: dict[str, pa.Array] = {}
    for label, (counts, measures) in schema.NODES.items():
        touched = None if label == "Word" and "entries" in outdated else _touched(changes, label)
        if measures.name in outdated:
            measured, vanished[measures.name] = _write_measures(writer, snapshot, measures)
            if label == "Form" and touched is not None:  # A space's lexicon brings Forms.
                touched = pc.unique(pa.concat_arrays([touched, measured]))
        elif label == "Word" and counts.name in outdated and snapshot.manifest.space_on_nodes:
            # A Word that comes or goes gains or loses the measures of its spelling.
            vanished[measures.name] = _write_touched(writer, snapshot, measures, touched)
        if counts.name in outdated:
            vanished[counts.name] = _write_touched(writer, snapshot, counts, touched)
    for part in schema.RELATIONSHIPS:
        if part.name in outdated:
            only_grew = part is schema.GOVERNS and changes and "entries" not in outdated
            if only_grew and (recent := snapshot.recent_grammar):
                writer.write_pairs(part, recent.links, recent.pairs)
            else:
                _write_relationships(writer, snapshot, part, changes)
            writer.record(**{part.name: goal[part.name]})
    # A node can go only after its relationships. Its measures go last, as they tell the next load
    # which Forms to compare.
    for nodes in (part for parts in schema.NODES.values() for part in parts):
        if nodes.name in vanished:
            writer.clear_nodes(nodes, vanished[nodes.name])
    writer.record(**goal)
    writer.finish(snapshot.network())
    return writer.changes


def load_measures(store: Neo4jStore, space: str, measures: Measures) -> None:
    """Write the measures of Words onto a network whose folder is elsewhere."""
    writer = _begin(store, (store.read_network() or {})["id"])
    writer.record(word_measures=None, form_measures=None, NEAR=None, totals=None)
    for part, given in ((schema.WORD_MEASURES, measures), (schema.FORM_MEASURES, NO_MEASURES)):
        writer.clear_nodes(part, writer.write_nodes(part, given.values, writer.held_names(part)))
    names = measures.values["name"]
    near = numbered_ends(measures.near, names, names)
    writer.write_relationships(schema.NEAR, lambda: [near], names, names)
    about = {"space": space, "measures": measures.description, "measured_tokens": measures.tokens}
    writer.finish({"state": "ready", **about})


def _begin(store: Neo4jStore, network_id: str) -> Writer:
    writer = Writer(store, network_id)
    if writer.loaded.get("names") != NAMES_VERSION:
        if writer.loaded:
            rename_users_properties(store)
        writer.record(names=NAMES_VERSION)
    return writer


def _changes(snapshot: Snapshot, versions: list[str]) -> list[Changes] | None:
    """Return what has changed since each earlier version of the counts, if the folder can tell."""
    earlier = [totals for totals in versions if totals != snapshot.manifest.totals]
    changes = list(filter(None, map(snapshot.changes_since, earlier)))
    return changes if versions and len(changes) == len(earlier) else None


def _touched(changes: list[Changes] | None, label: str) -> pa.Array | None:
    if changes is None:
        return None
    names = [each.nodes[label]["name"].combine_chunks() for each in changes]
    names += [each.vanished_nodes[label] for each in changes]
    return pc.unique(pa.chunked_array(names, pa.string()))


def _write_measures(
    writer: Writer, snapshot: Snapshot, part: NodePart
) -> tuple[pa.Array, pa.Array]:
    """Return the names that had or now have measures, and those that must lose them."""
    held = writer.held_names(part)
    if not snapshot.manifest.space_on_nodes:
        return held, held
    nodes = snapshot.nodes(part.label).filter(pc.field(part.marker).is_valid())
    measured = pa.concat_arrays([held, nodes["name"].combine_chunks()])
    return measured, writer.write_nodes(part, nodes, held)


def _write_touched(
    writer: Writer, snapshot: Snapshot, part: NodePart, touched: pa.Array | None
) -> pa.Array:
    """Write the `touched` nodes or, for None, all. Return the names of those that must go."""
    if touched is None:
        return writer.write_nodes(part, snapshot.nodes(part.label), writer.held_names(part))
    return writer.write_nodes(part, snapshot.nodes_named(part.label, touched), touched)


def _write_relationships(
    writer: Writer, snapshot: Snapshot, part: RelationshipPart, changes: list[Changes] | None
) -> None:
    if changes is None or part not in (schema.CO_OCCURS, schema.FORM_OF):
        names = snapshot.names(part.source), snapshot.names(part.target)
        writer.write_relationships(part, lambda: snapshot.relationships(part), *names)
        return
    for each in changes:
        wanted, vanished = each.relationships[part.name], each.vanished_relationships[part.name]
        writer.write_pairs(part, wanted, pa.concat_tables([wanted.select(_ENDS), vanished]))
