"""Saves all that users have added to a Neo4j, and adds it to another."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from neo4j import ManagedTransaction, graph

from lexnet.errors import InputError, StoreError
from lexnet.files import check_free
from lexnet.graph import schema
from lexnet.graph.neo4j.annotation_file import (
    Annotations,
    Node,
    Relationship,
    read_annotations,
    to_json,
    write_annotations,
)
from lexnet.graph.neo4j.bolt import Neo4jStore
from lexnet.graph.neo4j.reserved import USER_PREFIX, reserved_names
from lexnet.graph.neo4j.statements import parameters, statement
from lexnet.graph.queries import query
from lexnet.progress import log, progress


class Annotated(NamedTuple):
    """How many nodes and relationships a file of annotations has."""

    nodes: int
    relationships: int


def save_annotations(store: Neo4jStore, path: Path, *, overwrite: bool) -> Annotated:
    check_free([path], overwrite)
    reserved = reserved_names(store.read_network())
    with progress("Reading the annotations"):
        annotations, _ = store.transaction(lambda transaction: _read(transaction, reserved))
    write_annotations(annotations, path)
    if own := store.records(query("annotations/indexes"), labels=list(schema.NODES)):
        log.warning(
            "The file holds data, and not your indexes and constraints. These make them again:\n%s",
            "\n".join(f"{cypher};" for (cypher,) in own),
        )
    return Annotated(len(annotations.nodes), len(annotations.relationships))


def load_annotations(store: Neo4jStore, path: Path, *, overwrite: bool) -> Annotated:
    """Add what the database lacks of a file's annotations, in one transaction."""
    annotations = read_annotations(path)
    if not (network := store.read_network()) or network.get("state") != "ready":
        raise StoreError(f"The Neo4j at {store.uri} holds no whole network. Run `lexnet load`.")
    reserved = reserved_names(network)
    with progress("Adding the annotations"):
        store.transaction(lambda it: _Addition(it, reserved, overwrite).add(annotations))
    return Annotated(len(annotations.nodes), len(annotations.relationships))


def _read(
    transaction: ManagedTransaction, reserved: Mapping[str, list[str]]
) -> tuple[Annotations, list[str]]:
    """Return the annotations, and the element id of each of their nodes."""
    markers = {label: counts.marker for label, (counts, _) in schema.NODES.items()}
    of_nodes = transaction.run(query("annotations/nodes"), markers=markers, reserved=reserved)
    annotated = [node for (node,) in of_nodes]
    types = [part for part in schema.RELATIONSHIPS if part.name in reserved]
    of_relationships = transaction.run(
        query("annotations/relationships"),
        markers={part.name: part.marker for part in types},
        sources={part.name: part.source for part in types},
        reserved=reserved,
    ).values()

    ends = {node.element_id: node for a, _, b in of_relationships for node in (a, b)}
    annotations, ids = Annotations(), dict[str, int]()
    for element_id, node in ({it.element_id: it for it in annotated} | ends).items():
        found = _node(node, len(ids), reserved)
        if element_id in ends or not found.network or found.properties or found.labels[1:]:
            ids[element_id] = found.id
            annotations.nodes.append(found)
    for a, relationship, b in of_relationships:
        properties, key = dict(relationship), None
        if (part := _part_of(relationship, a, b)) and part.name in reserved:
            key = {name: properties[name] for name in part.key}
            properties = _without(properties, part.properties)
        ids_of_ends = ids[a.element_id], ids[b.element_id]
        annotations.relationships.append(
            Relationship(relationship.type, *ids_of_ends, properties, key)
        )
    return annotations, list(ids)


def _node(node: graph.Node, number: int, reserved: Mapping[str, list[str]]) -> Node:
    labels, properties = sorted(node.labels), dict(node)
    if "Network" in labels and "loaded" in properties:
        return Node(number, labels, _without(properties, reserved["Network"]), network=True)
    for label, (counts, _) in schema.NODES.items():
        if label in labels and counts.marker in properties:
            properties = _without(properties, set(reserved[label]) - {"name"})
    return Node(number, labels, properties)


def _part_of(
    relationship: graph.Relationship, source: graph.Node, target: graph.Node
) -> schema.RelationshipPart | None:
    """Return the relationship's part of the schema, if lexnet made it."""
    part = schema.RELATIONSHIP_NAMED.get(relationship.type)
    if part and part.source in source.labels and part.target in target.labels:
        kinds = {name: type(relationship.get(name)) for name in part.properties}
        return part if kinds == part.properties else None
    return None


class _Addition:
    """Adds annotations. Own nodes and relationships that are there already are not made again."""

    def __init__(
        self, transaction: ManagedTransaction, reserved: Mapping[str, list[str]], overwrite: bool
    ) -> None:
        self._transaction = transaction
        self._reserved = reserved
        self._overwrite = overwrite
        self._held, self._held_ids = _read(transaction, reserved)
        self._ids: dict[int, str] = {}
        self._renamed: set[str] = set()

    def add(self, annotations: Annotations) -> None:
        self._add_nodes(annotations.nodes)
        self._add_own_relationships(self._add_to_lexnets(annotations.relationships))
        for name in sorted(self._renamed):
            log.warning("The schema uses the name %s, so yours is %s%s.", name, USER_PREFIX, name)

    def _add_nodes(self, nodes: list[Node]) -> None:
        found = self._lexnet_nodes(nodes)
        equal = defaultdict(list)
        for node in self._held.nodes:
            equal[_signature(node.labels, node.properties)].append(self._held_ids[node.id])
        new, changes = [], defaultdict(list)
        for node in nodes:
            properties = node.properties
            if node.id in found:
                label = _lexnet_label(node)
                self._ids[node.id] = found[node.id].element_id
                title = f"the {label} {properties.get('name', 'node')!r}"
                properties = self._checked(properties, found[node.id], str(label), title)
            elif same := equal[_signature(node.labels, properties)]:
                self._ids[node.id] = same.pop(0)
            else:
                new.append(node.id)
            changes[tuple(node.labels)].append((node.id, properties))
        self._ids |= dict(self._run(query("annotations/create_nodes"), new))
        for labels, rows in changes.items():
            setting = "".join(f", n:{_quoted(label)}" for label in labels)
            cypher = query("annotations/set_nodes").replace("<labels>", setting)
            self._run(cypher, [(self._ids[number], properties) for number, properties in rows])

    def _lexnet_nodes(self, nodes: list[Node]) -> dict[int, graph.Node]:
        """Find the Words, Forms and Network. A name that the graph lacks gets a bare node."""
        network = self._run(query("annotations/network"), [])[0][0]
        found = {node.id: network for node in nodes if node.network}
        for label, (counts, _) in schema.NODES.items():
            names = {it.id: it.properties["name"] for it in nodes if _lexnet_label(it) == label}
            merged = dict(self._run(statement("annotations/merge_nodes", counts), names.values()))
            found |= {number: merged[name] for number, name in names.items()}
        return found

    def _add_to_lexnets(self, relationships: list[Relationship]) -> list[Relationship]:
        """Set properties on lexnet's relationships. Return those that must be the user's own."""
        others, changes = dict(enumerate(relationships)), []
        for part in schema.RELATIONSHIPS:
            rows = [
                (self._ids[it.source], self._ids[it.target], it.key, number)
                for number, it in others.items()
                if it.type == part.name and it.key is not None
            ]
            cypher = statement("annotations/find_relationships", part)
            for number, held in dict(self._run(cypher, rows, **parameters(part))).items():
                given, title = others.pop(number).properties, f"a {part.name} relationship"
                changes.append((held.element_id, self._checked(given, held, part.name, title)))
        self._run(query("annotations/set_relationships"), changes)
        return list(others.values())

    def _add_own_relationships(self, relationships: list[Relationship]) -> None:
        held = Counter(
            _signature(
                [it.type], it.properties, self._held_ids[it.source], self._held_ids[it.target]
            )
            for it in self._held.relationships
            if it.key is None
        )
        new = defaultdict(list)
        for it in relationships:
            ends, properties = (self._ids[it.source], self._ids[it.target]), it.properties
            properties = properties | (it.key or {})
            signature = _signature([it.type], properties, *ends)
            held[signature] -= 1
            if held[signature] < 0:
                new[it.type].append((*ends, properties))
        for name, rows in new.items():
            self._run(
                query("annotations/create_relationships").replace("<type>", _quoted(name)), rows
            )

    def _checked(
        self, given: dict[str, Any], held: Mapping[str, Any], kind: str, title: str
    ) -> dict[str, Any]:
        """Return the properties to set. None is lexnet's, or replaces a user's value unasked."""
        taken = given.keys() & set(self._reserved.get(kind, ())) - {"name"}
        self._renamed |= taken
        given = {USER_PREFIX * (name in taken) + name: value for name, value in given.items()}
        for name in given.keys() & held.keys():
            if not self._overwrite and to_json(held[name]) != to_json(given[name]):
                raise InputError(
                    f"In the graph, {title} has another {name}: {held[name]!r}, where the file has "
                    f"{given[name]!r}. Nothing was added. With --overwrite, the file's value wins."
                )
        return given

    def _run(self, cypher: str, rows: Iterable[Any], **given: Any) -> list[Any]:
        return self._transaction.run(cypher, given, rows=list(rows)).values()


def _lexnet_label(node: Node) -> str | None:
    named = isinstance(node.properties.get("name"), str)
    labels = [label for label in schema.NODES if named and label in node.labels]
    return "Network" if node.network else next(iter(labels), None)


def _without(properties: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: properties[name] for name in properties.keys() - set(names)}


def _signature(names: list[str], properties: dict[str, Any], *ends: str) -> str:
    return json.dumps([sorted(names), to_json(properties), ends])


def _quoted(name: str) -> str:
    """Quote a label or a type. Cypher reads `\\u0060` as a backtick, even between backticks."""
    return "`" + name.replace("`", "``").replace("\\", "\\u005C") + "`"
