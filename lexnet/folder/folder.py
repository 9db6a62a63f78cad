"""Where a network's files lie, and how a change to them is committed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from lexnet import libraries
from lexnet.errors import NetworkError
from lexnet.files import cache_folder, json_bytes, read_json, remove, staged
from lexnet.folder import migration
from lexnet.folder.derived import is_intact
from lexnet.folder.manifest import FORMAT, Addition, Manifest, Shard, fingerprint

_MARKER = "README.txt"
_MARKER_TEXT = (
    "This folder is a lexnet network. lexnet deletes files that its manifest does not list from\n"
    "shards/, totals/, links/, spaces/ and index/, so keep your own files elsewhere.\n"
)


@dataclass(frozen=True)
class Folder:
    """A network folder. Every file but the manifest is written once and never changed."""

    root: Path
    shipped: bool = False
    """It lies in the installed package, where nothing may be written even if it could be."""

    @property
    def read_only(self) -> bool:
        return self.shipped or (self.root.exists() and not os.access(self.root, os.W_OK))

    @property
    def exists(self) -> bool:
        return self.manifest_file.exists()

    @property
    def manifest_file(self) -> Path:
        return self.root / "manifest.json"

    @property
    def server_home(self) -> Path:
        """The local Neo4j's folder. It holds what users added there, so it is no cache."""
        return (user_data_path("lexnet") if self.shipped else self.root) / "neo4j"

    def shard(self, shard: Shard | str) -> Path:
        path = self.root / "shards" / (shard if isinstance(shard, str) else shard.id)
        in_format_1 = isinstance(shard, Shard) and shard.kind == "counts" and not path.exists()
        return self.root / "totals" / path.name if in_format_1 else path

    def addition(self, addition: Addition) -> Path:
        return self.root / addition.folder

    def index(self, name: str) -> Path:
        """Return the place for derived files called `KIND/KEY`. `sweep` tells which keys last.

        What a read-only folder lacks is kept in the user's cache.
        """
        own = self.root / "index" / name
        return own if not self.read_only or is_intact(own) else self._cache / name

    def read(self) -> Manifest:
        if not self.exists:
            raise NetworkError(
                f"There is no network in {self.root}. Make one with `lexnet ingest`, "
                "or name another folder with --network."
            )
        try:
            fields = read_json(self.manifest_file)
            if fields["format"] > FORMAT:
                raise NetworkError(
                    f"The network in {self.root} has format {fields['format']}, from a newer "
                    f"lexnet; this one reads up to format {FORMAT}. Upgrade lexnet."
                )
            if fields["format"] == 1:
                fields = migration.converted(fields, self.root.resolve())
            return msgspec.convert(fields, Manifest)
        except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
            raise NetworkError(
                f"{self.manifest_file} is damaged, or is not a lexnet manifest."
            ) from error

    def claim(self) -> None:
        """Make the folder of a new network. One that holds the user's files is refused."""
        marker = self.root / _MARKER
        if self.exists or (
            marker.is_file() and _MARKER_TEXT.encode().startswith(marker.read_bytes())
        ):
            return
        if self.root.exists() and (not self.root.is_dir() or any(self.root.glob("[!.]*"))):
            raise NetworkError(
                f"{self.root} holds other files, and no network. Name a new or empty folder."
            )
        self.root.mkdir(parents=True, exist_ok=True)
        marker.write_bytes(_MARKER_TEXT.encode())

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Be the only writer. Readers need no lock, and the system frees a dead writer's."""
        try:
            path = (self._cache if self.read_only else self.root) / "writer.lock"
            held = libraries.filelock.FileLock(path).acquire(blocking=False)
        except libraries.filelock.Timeout:
            raise NetworkError(
                f"Another lexnet command is writing to {self.root}. Try again when it has finished."
            ) from None
        with held:
            yield

    def commit(self, manifest: Manifest) -> None:
        """Make `manifest` the network. Every file that it names must already be there."""
        if manifest.format < FORMAT:
            migration.migrate_files(self.root, manifest)
        fields = msgspec.to_builtins(replace(manifest, format=FORMAT))
        with staged(self.manifest_file) as draft:
            draft.write_bytes(json_bytes({"lexnet": "network", **fields}))

    def sweep(self, manifest: Manifest, *, shards: bool) -> None:
        """Delete what `manifest`, which has been committed, does not list.

        Unlisted shards are the finished work of an interrupted ingest, so they go only if asked.
        """
        additions = (*manifest.links.values(), *manifest.spaces.values())
        listed = {*map(self.addition, additions), *map(self.shard, manifest.shards)}
        patterns = ["*.part", "totals", "index/*.*", "links/*/*", "spaces/*/*", "spaces/*/*/*.part"]
        for pattern in [*patterns, "shards/*" if shards else "shards/*.part"]:
            for path in set(self.root.glob(pattern)) - listed:
                remove(path)
        for path in (*self.root.glob("links/*"), *self.root.glob("spaces/*")):
            with suppress(OSError):
                path.rmdir()
        self.sweep_index(manifest)

    def sweep_index(self, manifest: Manifest) -> None:
        """Delete the derived files whose key does not start with a name in `manifest`."""
        additions = (*manifest.links.values(), *manifest.spaces.values())
        keys = (
            manifest.totals,
            manifest.base or manifest.totals,
            manifest.revision,
            *(shard.id for shard in manifest.shards),
            *(addition.key for addition in additions),
        )
        for index in [self._cache] if self.read_only else [self._cache, self.root / "index"]:
            for path in index.glob("*/*"):
                if not path.name.startswith(keys):
                    remove(path)

    @contextmanager
    def undone_by(self, *errors: type[Exception]) -> Iterator[None]:
        """If the block raises one of `errors`, leave the folder as it was found."""
        earlier = set(self.root.glob("shards/*"))
        try:
            yield
        except errors:
            for path in set(self.root.glob("shards/*")) - earlier:
                remove(path)
            if not self.exists and not earlier:
                for name in ("shards", "index", "writer.lock", _MARKER):
                    remove(self.root / name)
                with suppress(OSError):
                    self.root.rmdir()
            raise

    @property
    def _cache(self) -> Path:
        return cache_folder() / "index" / fingerprint(str(self.root))
