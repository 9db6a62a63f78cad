"""The order of a change: check the store, lock, prepare, commit the folder, update the graph."""

from __future__ import annotations

import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from lexnet.errors import InputError, NetworkError, StoreError
from lexnet.folder.draft import Draft
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest, Size
from lexnet.graph import neo4j
from lexnet.graph.snapshot import Snapshot
from lexnet.graph.workspace import LOCAL, Workspace, require_writable
from lexnet.progress import log

if TYPE_CHECKING:
    from lexnet.folder.spaces import Measures


@contextmanager
def change(workspace: Workspace, *, create: bool = False) -> Iterator[Draft]:
    """Yield a draft of the next generation.

    With `create` the change is one to the sources, and the network may be new.
    """
    folder = workspace.own_folder
    if not create:
        workspace.require_own_folder()
    require_writable(folder)
    with ExitStack() as stack:
        stores = _stores(workspace, stack)
        stack.enter_context(_writing(folder))
        before = folder.read() if folder.exists else Manifest(str(uuid.uuid4()))
        draft = Draft(folder, before)
        with folder.undone_by(InputError, StoreError):
            for store in stores:
                neo4j.check_loadable(store, before.id)
            yield draft
        is_outgrown = _keep_outgrown_space(draft, before)
        if draft.manifest != before or not folder.exists:
            draft.update(generation=before.generation + 1)
        snapshot = Snapshot(folder, draft.manifest, draft.step)  # So that no reader has to wait.
        folder.commit(draft.manifest)
        workspace.cache.clear()
        folder.sweep(draft.manifest, shards=create)
        if is_outgrown:
            log.warning(
                "The counts have changed, so the space on the nodes is older than the network. "
                "`lexnet density` measures anew, and `--space %s` reads the earlier measures.",
                before.active_space,
            )
        for store in stores:
            _update(store, snapshot)


def write_measures(workspace: Workspace, space: str, measures: Measures) -> None:
    """Write a density run onto a graph that is held only in a Neo4j."""
    neo4j.load_measures(workspace.neo4j(), space, measures)


def _keep_outgrown_space(draft: Draft, before: Manifest) -> bool:
    """If a change outdates the space on the nodes, record what it measured, and return True.

    It stays there, since taking it off would cost a Neo4j far more than a small addition does.
    """
    name, space, after = before.active_space, before.current_space, draft.manifest
    if not name or not space or after.spaces.get(name) != space or after.is_current(space):
        return False
    measured = [shard for shard in before.shards if shard.id in space.shards] or before.shards
    corpus = sum((size for shard in measured for size in shard.sizes.values()), Size())
    draft.update(spaces=after.spaces | {name: replace(space, earlier_corpus=corpus)})
    return True


@contextmanager
def _writing(folder: Folder) -> Iterator[None]:
    try:
        folder.claim()
        with folder.lock():
            yield
    except OSError as error:
        raise NetworkError(
            f"Cannot write to {folder.root}: {error.strerror or error}. The network is whole; "
            "mend that, and the same command will go on where it stopped."
        ) from error


def _stores(workspace: Workspace, stack: ExitStack) -> list[neo4j.Neo4jStore]:
    """Connect to every Neo4j that the change must reach, before anything is changed."""
    folder = workspace.own_folder
    local = Workspace(folder.root, LOCAL)
    targets = [local if workspace.uri == LOCAL else workspace] if workspace.uri else []
    address = folder.server_home.exists() and neo4j.LocalServer(folder.server_home).address()
    if address and workspace.uri not in (LOCAL, address.uri):
        targets.append(local)
    stack.enter_context(closing(local))
    return [target.neo4j() for target in targets]


def _update(store: neo4j.Neo4jStore, snapshot: Snapshot) -> None:
    try:
        neo4j.load(store, snapshot)
    except StoreError as error:
        raise StoreError(
            f"{error} The network's folder is complete; `lexnet load` finishes the graph."
        ) from error
