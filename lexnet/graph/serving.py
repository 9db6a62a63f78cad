"""Jobs on a network's Neo4j: the one at `--uri`, or else the local server."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lexnet.graph import neo4j
from lexnet.graph.workspace import LOCAL, Workspace


def load(workspace: Workspace) -> int:
    """Bring the Neo4j up to date. Return how many nodes and relationships changed."""
    workspace.manifest()
    with _connected(workspace) as store, workspace.folder.lock():
        return neo4j.load(store, workspace.snapshot())


def local_server(workspace: Workspace) -> neo4j.LocalServer:
    workspace.manifest()  # This raises if there is no network.
    return neo4j.LocalServer(workspace.folder.server_home)


def start_server(
    workspace: Workspace, bolt_port: int | None, http_port: int | None
) -> neo4j.ServerStatus:
    """Get, start and load the network's own Neo4j."""
    server = local_server(workspace)
    with workspace.folder.lock(), closing(Workspace(workspace.folder.root, LOCAL)) as local:
        if not server.home.exists():
            neo4j.create_home(server.home, workspace.snapshot())
        server.start(bolt_port, http_port)
        try:
            neo4j.load(local.neo4j(), workspace.snapshot())
        finally:  # If the rest of the start fails, that is the error to report.
            server.wait_for_browser()
    neo4j.class_archive.ensure_in_background()
    return server.status()


def save_annotations(workspace: Workspace, path: Path, overwrite: bool) -> neo4j.Annotated:
    with _connected(workspace) as store:
        return neo4j.save_annotations(store, path, overwrite=overwrite)


def load_annotations(workspace: Workspace, path: Path, overwrite: bool) -> neo4j.Annotated:
    with _connected(workspace) as store:
        return neo4j.load_annotations(store, path, overwrite=overwrite)


@contextmanager
def _connected(workspace: Workspace) -> Iterator[neo4j.Neo4jStore]:
    if workspace.uri:
        yield workspace.neo4j()
    else:
        with closing(Workspace(workspace.folder.root, LOCAL)) as local:
            yield local.neo4j()
