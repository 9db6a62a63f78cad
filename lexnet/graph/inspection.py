"""What a network holds, as `lexnet info` shows it."""

from typing import Any, NamedTuple

from lexnet.errors import StoreError
from lexnet.folder.folder import Folder
from lexnet.folder.locations import locate
from lexnet.folder.manifest import Manifest
from lexnet.graph.workspace import Workspace
from lexnet.results import Record, Table

_SOURCES_SHOWN = 20


class Fact(NamedTuple):
    property: str
    value: Any


class SourceRow(NamedTuple):
    id: str
    name: str
    documents: int
    words: int
    edge_rows: int
    path: str | None


def facts(workspace: Workspace) -> Table[Fact]:
    """Describe the network. A graph that may not be served is described too, with the reason."""
    notes = []
    try:
        with workspace.reading() as store:
            network = store.network()
    except StoreError as error:
        if not workspace.uri or not (network := workspace.neo4j().read_network()):
            raise
        notes.append(str(error))
    assert network
    record = None if notes else workspace.record()
    rows: Record = {
        "folder": record and ("built in" if record[0].shipped else str(record[0].root)),
        "format": record and record[1].format,
        "store": workspace.uri or "embedded",
        **_graph_facts(network),
    }
    if record:
        rows |= _folder_facts(record[1])
    shown = [Fact(name, value) for name, value in rows.items() if value is not None]
    if record:
        listed = sources(*record)
        shown += [Fact("source", source.name) for source in listed[:_SOURCES_SHOWN]]
        if len(listed) > _SOURCES_SHOWN:
            notes.append(f"`lexnet info --sources` lists all {len(listed):,} sources.")
    return Table.of(Fact, shown, notes)


def sources(folder: Folder, manifest: Manifest) -> Table[SourceRow]:
    """List the sources. Files with the same content are one source, and a note names them."""
    rows, notes, root = [], [], folder.root.resolve()
    for source, size in zip(manifest.sources, manifest.sizes().values(), strict=True):
        first, *copies = source.files
        path = first.location and locate(first.location, root)
        counts = size.documents, size.words, size.edge_rows
        rows.append(SourceRow(source.digest[:8], source.name, *counts, str(path) if path else None))
        if copies:
            notes.append(f"The same as {source.name}: {', '.join(it.name for it in copies)}.")
    return Table.of(SourceRow, rows, notes[:_SOURCES_SHOWN])


def _graph_facts(network: Record) -> Record:
    def share(part: str, whole: str) -> float | None:
        return round(network[part] / network[whole], 3) if network.get(whole) else None

    def copied(*names: str) -> Record:
        return {name: network.get(name) for name in names}

    return {
        **copied("id", "generation", "state", "language", "analyzer", "keep"),
        **copied("documents", "corpus_words", "words"),
        "share_of_words_seen_once": share("words_seen_once", "words"),
        **copied("edges"),
        "share_of_edges_seen_once": share("edges_seen_once", "edges"),
        **copied("heaviest_words", "heaviest_edges", "total_strength", "mu", "links"),
        **copied("space", "measures"),
    }


def _folder_facts(manifest: Manifest) -> Record:
    stale = [name for name, space in manifest.spaces.items() if not manifest.is_current(space)]
    current = sorted(manifest.spaces.keys() - stale)
    return {
        "stop_words": None if manifest.stop_words is None else len(manifest.stop_words),
        "spaces": ", ".join(current) or None,
        "stale_spaces": ", ".join(stale) or None,
    }
