"""A command uses `--uri`, else the named folder, else the default folder, else the built-in one."""

from __future__ import annotations

import os
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexnet import graph
from lexnet.errors import NetworkError, StoreError
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest
from lexnet.graph import neo4j as servers
from lexnet.graph.neo4j.address import Address
from lexnet.graph.schema import LAYOUT
from lexnet.graph.snapshot import Snapshot
from lexnet.graph.store import Store
from lexnet.progress import log
from lexnet.results import Record

DEFAULT_FOLDER = "lexnet-data"
BUILT_IN = Folder(Path(__file__).resolve().parents[1] / "folder" / "data" / "english", shipped=True)
LOCAL = "local"


def require_writable(folder: Folder) -> None:
    if folder.read_only:
        name = "The built-in network" if folder.shipped else str(folder.root)
        raise NetworkError(
            f"{name} is read-only. `lexnet copy DIR` makes a copy that you can change, and "
            "`lexnet ingest` with another --network starts a new one."
        )


class Workspace:
    """Opens nothing until it is asked, and sees each change that another process commits.

    Many threads may read through it. A store that a change has outdated is only let go of, and
    closes when its last reader has finished.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
    ) -> None:
        path = path or os.environ.get("LEXNET_NETWORK")
        self.named = bool(path)
        root = Path(path or DEFAULT_FOLDER).expanduser().absolute()
        self.own_folder = BUILT_IN if root.resolve() == BUILT_IN.root else Folder(root)
        self.uri = uri or os.environ.get("LEXNET_URI") or None
        self._username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
        self._password = password or os.environ.get("NEO4J_PASSWORD")
        self._lock = threading.RLock()
        self._manifest: tuple[object, Manifest] | None = None
        self._snapshot: Snapshot | None = None
        self._embedded: tuple[Snapshot, graph.EmbeddedStore] | None = None
        self._neo4j: servers.Neo4jStore | None = None
        self._announced = False
        self.cache: dict[str, Any] = {}
        """What a job keeps open between calls. It is emptied at `close` and by a change."""

    @property
    def folder(self) -> Folder:
        """The folder that commands read. It may not exist."""
        return self.own_folder if self.named or self.own_folder.exists else BUILT_IN

    def manifest(self) -> Manifest:
        """Return the folder's manifest as it is now."""
        folder = self.folder
        if not folder.exists:
            return folder.read()
        status = folder.manifest_file.stat()
        version = folder, status.st_ino, status.st_mtime_ns, status.st_size
        known = self._manifest
        if not known or known[0] != version:
            self._manifest = known = version, folder.read()
        return known[1]

    def snapshot(self) -> Snapshot:
        """Return the folder's graph as it is now."""
        with self._lock:
            while True:
                folder, manifest = self._opened()
                if self._snapshot and self._snapshot.manifest is manifest:
                    return self._snapshot
                try:
                    self._snapshot = Snapshot(folder, manifest)
                except (NetworkError, OSError):
                    if self.manifest() is manifest:  # Else a writer has just replaced its files.
                        raise

    def own_words(self, names: Collection[str]) -> set[str] | None:
        """Return those of `names` that the user's own sources hold. Only a folder can tell."""
        return self.snapshot().own_words(names) if self.record() else None

    def record(self) -> tuple[Folder, Manifest] | None:
        """Return the folder behind the graph, or None if the graph is held only in a Neo4j."""
        if self.uri:
            return self._record_of(self.neo4j().network() or {})
        return self._opened()

    def require_record(self, need: str) -> tuple[Folder, Manifest]:
        """Return the folder, for a job that needs something (such as "text") which only it has."""
        if record := self.record():
            return record
        raise NetworkError(
            f"This needs the network's {need}, which a Neo4j does not hold. "
            "Name the network's folder with --network."
        )

    def require_own_folder(self) -> None:
        """Raise NetworkError unless there is a network that may be changed."""
        require_writable(self.folder)
        self.manifest()

    @contextmanager
    def reading(self) -> Iterator[Store]:
        """Yield the store. A graph that is half loaded, or behind its folder, is refused."""
        if not self.uri:
            yield self._embedded_store()
            return
        store = self.neo4j()
        before = self._check(store.read_network())
        yield store
        if self._check(store.read_network()) != before:
            raise StoreError(f"The network at {store.uri} changed while it was read. Try again.")

    def neo4j(self) -> servers.Neo4jStore:
        """Connect to the Neo4j that `uri` names."""
        address = self._address()
        with self._lock:
            if self._neo4j is None or self._neo4j.address != address:
                if self._neo4j:
                    self._neo4j.close()
                self._neo4j = None
                self._neo4j = servers.Neo4jStore(address)
            return self._neo4j

    def close(self) -> None:
        with self._lock:
            for store in (self._embedded and self._embedded[1], self._neo4j):
                if store:
                    store.close()
            self._snapshot = self._embedded = self._neo4j = None
            self.cache.clear()

    def _address(self) -> Address:
        if self.uri != LOCAL:
            database = os.environ.get("NEO4J_DATABASE")
            return Address(str(self.uri), self._username, self._password, database)

        if address := servers.LocalServer(self.folder.server_home).address():
            return address
        raise StoreError("This network's server is not running. Start it: `lexnet server start`.")

    def _opened(self) -> tuple[Folder, Manifest]:
        folder, manifest = self.folder, self.manifest()
        if folder.shipped and not self._announced:
            self._announced = True
            log.info("Using the built-in English network.")
        return folder, manifest

    def _embedded_store(self) -> graph.EmbeddedStore:
        with self._lock:
            snapshot = self.snapshot()
            if not self._embedded or self._embedded[0] is not snapshot:
                self._embedded = snapshot, graph.EmbeddedStore(snapshot)
            return self._embedded[1]

    def _record_of(self, network: Record) -> tuple[Folder, Manifest] | None:
        if (self.named or self.folder.exists) and self.manifest().id == network.get("id"):
            return self._opened()
        if self.named and network:
            raise StoreError(
                f"The Neo4j at {self.uri} holds another network than {self.folder.root}. "
                "Leave out --network to use that one."
            )
        return self._opened() if self.named else None

    def _check(self, network: Record | None) -> str:
        """Return the graph's revision, if it may be served."""
        if not network:
            raise StoreError(f"The Neo4j at {self.uri} holds no network. Run `lexnet load`.")
        record = self._record_of(network)
        if network.get("state") != "ready":
            raise StoreError(
                f"The network at {self.uri} is only half loaded. If no load is under way, "
                "finish it with `lexnet load`."
            )
        if record and (network["revision"], network["layout"]) != (record[1].revision, LAYOUT):
            raise StoreError(
                f"The network at {self.uri} is out of step with its folder. Run `lexnet load`."
            )
        return str(network["revision"])
