"""The spaces of a network: open one, list them, put one on the nodes, remove one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple, Self

import pyarrow as pa

from lexnet import density
from lexnet.density.files import SpaceFiles
from lexnet.density.record import CorpusRecord, GraphRecord, SpaceRecord
from lexnet.density.space import Space
from lexnet.density.stored import NodeMeasures
from lexnet.errors import NetworkError
from lexnet.folder.manifest import Addition, Manifest
from lexnet.graph.changing import change
from lexnet.graph.offensive import hidden_words
from lexnet.graph.queries import query
from lexnet.graph.workspace import BUILT_IN, Workspace
from lexnet.hal.settings import Unit
from lexnet.results import Table
from lexnet.workers import Workers

ADDED_TEXT_ONLY = (
    "The space measures only the text that was added to the built-in network, whose own text "
    "is not included."
)


class SpaceRow(NamedTuple):
    space: str
    state: str
    """`on the nodes`, `current`, or `out of date` once the counts have changed."""

    preset: str
    origin: str
    words: int
    context: int
    threshold: float
    high_arc: str
    changes: str
    """The settings that differ from the preset's."""

    @classmethod
    def of(cls, record: SpaceRecord, state: str) -> Self:
        changes = (
            f"{name}={len(value)} words" if name in ("lexicon", "context") else f"{name}={value}"
            for name, value in record.changes.items()
        )
        return cls(
            record.name,
            state,
            record.preset,
            record.origin,
            record.lexicon_size,
            record.context_size,
            record.threshold,
            record.high_arc,
            ", ".join(changes),
        )


def open_space(workspace: Workspace, name: str | None = None, offensive: bool = False) -> Space:
    """Open the space on the nodes, or a named one, which may be older than the corpus."""
    record = workspace.record()
    space = _in_folder(workspace, name) if record else _on_nodes(workspace, name)
    space.hidden = hidden_words(workspace, offensive)
    return space


@cache
def built_in_space() -> Space:
    """Open the built-in network's measures for reference, whichever network is in use."""
    return _stored(SpaceFiles(BUILT_IN.addition(_named(BUILT_IN.read(), None))))


def list_spaces(workspace: Workspace) -> Table[SpaceRow]:
    folder, manifest = workspace.require_record("spaces")
    rows = []
    for name, space in sorted(manifest.spaces.items()):
        state = "on the nodes" if name == manifest.active_space else "current"
        record = SpaceFiles(folder.addition(space)).read_record()
        rows.append(SpaceRow.of(record, state if manifest.is_current(space) else "out of date"))
    return Table.of(SpaceRow, rows, [] if rows else ["There is no space. Run `lexnet density`."])


def use_space(workspace: Workspace, name: str) -> None:
    """Put a space's measures on the nodes, in place of those that are there."""
    workspace.require_record("spaces")
    with change(workspace, create=False) as draft:
        if not draft.manifest.is_current(_named(draft.manifest, name)):
            raise _out_of_date(name)
        draft.update(active_space=name.lower())


def remove_space(workspace: Workspace, name: str) -> None:
    """Delete a space, and take its measures off the nodes if they are there."""
    workspace.require_record("spaces")
    with change(workspace, create=False) as draft:
        manifest, removed = draft.manifest, _named(draft.manifest, name)
        kept = {other: space for other, space in manifest.spaces.items() if space != removed}
        active = manifest.active_space if manifest.active_space in kept else None
        draft.update(spaces=kept, active_space=active)


def _stored(files: SpaceFiles) -> Space:
    """Return a space that has only its stored measures."""
    record = files.read_record()
    return Space(record, files.read_measures(record))


def _in_folder(workspace: Workspace, name: str | None) -> Space:
    folder, manifest = workspace.require_record("spaces")
    addition = _named(manifest, name)
    if not name and not manifest.is_current(addition):
        raise _out_of_date(manifest.active_space)
    files = SpaceFiles(folder.addition(addition))
    kept = workspace.cache.get("space")
    if not kept or kept[0] != addition:
        kept = addition, built_in_space() if folder == BUILT_IN else _stored(files)
        workspace.cache["space"] = kept
    space = replace(kept[1])
    record = space.record

    def counter() -> "density.ContextCounter":
        if not _is_countable(now := workspace.manifest(), addition, record):
            raise NetworkError(_changed_since(record))
        if record.origin == "graph":
            return density.open_counter(workspace, "graph", Workers())
        return density.TextCounter(folder, now, Workers(), addition.shards)

    if files.has_vectors:
        space.open_model = partial(files.read_model, record, counter, Workers())
        space.can_count = _is_countable(manifest, addition, record)
    if space.can_count and record.origin == "text" and (passages := record.passages):

        def count_phrases(phrases: Sequence[str]) -> pa.Table:
            text = density.TextCounter(folder, manifest, Workers(), addition.shards)
            analysis = files.read_passages()
            return density.count_phrases(text, phrases, record.unit, analysis, passages.length)

        space.count_phrases = count_phrases
    space.notes = tuple(_notes(space, manifest, addition))
    return space


def _is_countable(manifest: Manifest, addition: Addition, record: SpaceRecord) -> bool:
    """Tell whether the network still holds exactly what a space was counted from."""
    if record.origin == "graph" or not addition.shards:
        return manifest.is_current(addition)
    return set(addition.shards) <= {shard.id for shard in manifest.shards}


def _notes(space: Space, manifest: Manifest, addition: Addition) -> list[str]:
    record, notes = space.record, []
    if not manifest.is_current(addition):
        corpus = record.corpus
        notes.append(
            f"The space {record.name} is older than the network: it measured generation "
            f"{corpus.generation}, with {corpus.documents:,} documents from {corpus.name}."
        )
    if space.open_model and not space.can_count:
        notes.append(_changed_since(record))
    if space.open_model and record.origin == "text" and manifest.has_shipped_counts:
        notes.append(ADDED_TEXT_ONLY)
    return notes


def _on_nodes(workspace: Workspace, name: str | None) -> Space:
    with workspace.reading() as store:
        network = store.network() or {}
        has_forms = bool(store.run(query("density/measured_forms"), {"limit": 1}))
    if not network.get("space"):
        raise NetworkError("This graph has no current measures. Run `lexnet density`.")
    if name and name.lower() != network["space"]:
        raise NetworkError(
            f"This graph holds only the space {network['space']}. "
            "For another, name a network's folder with --network."
        )
    unit: Unit = "forms" if has_forms else "lemmas"
    corpus = CorpusRecord.of_graph(network)
    corpus = replace(corpus, tokens=network.get("measured_tokens") or corpus.tokens)
    about = GraphRecord(network["space"], network["measures"], unit, corpus)
    note = (
        "There are no vectors or text here, only the graph. So words outside the lexicon are not "
        "measured, and only the lemmas that are Word nodes have and are nearest words."
    )
    return Space(about, NodeMeasures(workspace, unit), notes=(note,))


def _named(manifest: Manifest, name: str | None) -> Addition:
    if not manifest.spaces:
        raise NetworkError("This network has no density space yet. Run `lexnet density`.")
    if space := manifest.spaces.get((name or manifest.active_space or "").lower()):
        return space
    problem = f"There is no space called {name!r}"
    if not name:
        problem = "No space is on the nodes. Name one with --space, or `lexnet spaces --use`"
    raise NetworkError(f"{problem}. This network has {', '.join(sorted(manifest.spaces))}.")


def _out_of_date(name: str | None) -> NetworkError:
    return NetworkError(
        f"The space {name} is out of date: the network's counts have changed since it was "
        f"measured. Run `lexnet density` again, or read the earlier measures with --space {name}."
    )


def _changed_since(record: SpaceRecord) -> str:
    held = "text" if record.origin == "text" else "graph"
    return (
        f"The network no longer holds the {held} that the space {record.name} measured, so words "
        "outside its lexicon cannot be measured. Run `lexnet density` again."
    )
