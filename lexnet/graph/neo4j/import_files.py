"""Writes the graph as the CSV files that `neo4j-admin database import` reads."""

import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.folder.counts import pair_keys, split_keys
from lexnet.graph import schema
from lexnet.graph.neo4j.loading import fully_loaded
from lexnet.graph.snapshot import Snapshot, arrow_schema
from lexnet.graph.text_files import as_csv, write_rows

_TYPES = {pa.int64(): "long", pa.float64(): "double", pa.string(): "string"}


def write_import_files(snapshot: Snapshot, folder: Path) -> list[str]:
    """Write a file for each label and type. Return the importer's arguments, relative to `folder`.

    Ids count up from 0 across all labels, so `--id-type` may be `integer` or the quicker `actual`.
    The importer makes no constraints, so the network arrives in the state `loading`.
    A `load` then adds them, and finds that every part is already there.
    """
    firsts = {"Network": 0, "Word": 1, "Form": 1 + len(snapshot.names("Word"))}

    def write_nodes(label: str) -> str:
        nodes = _nodes(snapshot, label)
        numbers = pa.array(firsts[label] + np.arange(len(nodes)))
        header = [":ID", *(f"{it.name}:{_TYPES[it.type]}" for it in nodes.schema)]
        _write(folder / f"{label}.csv", header, [nodes.add_column(0, "number", numbers)])
        return f"--nodes={label}={label}.csv"

    def write_relationships(part: schema.RelationshipPart) -> str:
        typed = (f"{it.name}:{_TYPES[it.type]}" for it in arrow_schema(part.properties))
        starts = firsts[part.source], firsts[part.target]
        batches = snapshot.relationships(part)
        if part is schema.CO_OCCURS:
            degrees = snapshot.totals.words(["degree"])["degree"].to_numpy()
            batches = (_by_busier_end(batch, degrees) for batch in batches)
        batches = (_shifted(batch, starts) for batch in batches)
        _write(folder / f"{part.name}.csv", [":START_ID", ":END_ID", *typed], batches)
        return f"--relationships={part.name}={part.name}.csv"

    with ThreadPoolExecutor() as pool:
        nodes = pool.map(write_nodes, firsts)
        relationships = pool.map(write_relationships, schema.RELATIONSHIPS)
        return [*nodes, *relationships]


def _nodes(snapshot: Snapshot, label: str) -> pa.Table:
    """Return the nodes of a label, without the properties that none of them has."""
    if label == "Network":
        loaded = json.dumps(fully_loaded(snapshot))
        network = snapshot.network() | {"state": "loading", "loaded": loaded}
        nodes = pa.Table.from_pylist([network], arrow_schema(schema.NETWORK | {"loaded": str}))
    else:
        # Neo4j reads a node's properties in this order, and a search needs only these two.
        first = {"name": str, schema.NODES[label][0].marker: int}
        layout = arrow_schema(first | schema.node_properties(label))
        nodes = snapshot.nodes(label).select(layout.names).cast(layout)
    return nodes.select([it for it in nodes.column_names if nodes[it].null_count < len(nodes)])


def _by_busier_end(edges: pa.Table, degrees: NDArray[np.int64]) -> pa.Table:
    """Order edges by the end that has more of them.

    Neo4j stores them in this order, so a search finds most of a clue's edges side by side.
    """
    source, target = edges["source"].to_numpy(), edges["target"].to_numpy()
    busier = np.where(degrees[source] > degrees[target], source, target)
    keys = np.sort(pair_keys(busier, np.arange(len(edges), dtype=np.int32)))  # Argsort is slower.
    return edges.take(split_keys(keys)[1])


def _shifted(relationships: pa.Table, firsts: tuple[int, int]) -> pa.Table:
    """Turn the rows at both ends into node numbers."""
    for column, (end, first) in enumerate(zip(("source", "target"), firsts, strict=True)):
        relationships = relationships.set_column(column, end, pc.add(relationships[end], first))
    return relationships


def _write(path: Path, header: list[str], batches: Iterable[pa.Table]) -> None:
    with path.open("wb") as file:
        file.write(",".join(header).encode() + b"\n")
        write_rows(file, batches, as_csv)
