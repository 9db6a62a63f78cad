"""The manifest: the one file that says which other files make up the network."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

FORMAT = 2

ShardKind = Literal["text", "tagged", "edges", "counts"]
"""Raw text, text that came with tags, an edge list, or the built-in network's counts."""


def fingerprint(*parts: object) -> str:
    """Return a short hash of some JSON values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Location:
    """Where a file outside the network is, without its absolute path. See `locations.py`."""

    name: str
    folder_hash: str
    """A fingerprint of the absolute path of the folder that holds the file."""

    relative_folder: str | None = None
    """That folder as seen from the network's, if the two are near each other."""


@dataclass(frozen=True)
class Tagger:
    """The analyzer that tagged all of a network's raw text."""

    spec: str
    """What loads it: `english` or `spacy:MODEL`."""

    name: str
    version: str
    language: str
    location: Location | None = None
    """Where the model is, if it was given as a folder."""


@dataclass(frozen=True)
class SourceFile:
    """A file that was ingested. A stream has a name but no location."""

    name: str
    location: Location | None = None


@dataclass(frozen=True)
class Source:
    """Content that is in the network. It counts once, however many files hold it."""

    digest: str
    """SHA-256 of its decompressed bytes."""

    files: tuple[SourceFile, ...]
    options: dict[str, Any] = field(default_factory=dict)
    """The reading options that were not left at their defaults."""

    earlier_digests: tuple[str, ...] = ()
    """The versions that it has replaced, which an older space may have measured."""

    @property
    def name(self) -> str:
        return self.files[0].name


@dataclass(frozen=True)
class Size:
    """How much there is of a source."""

    documents: int = 0
    words: int = 0
    edge_rows: int = 0

    def __add__(self, other: Size) -> Size:
        return Size(
            self.documents + other.documents,
            self.words + other.words,
            self.edge_rows + other.edge_rows,
        )


@dataclass(frozen=True)
class Shard:
    """A few megabytes of input with its analysis. Large sources fill many; small ones share one."""

    id: str
    kind: ShardKind
    recipe: str
    """A fingerprint of the analyzer's version and of the settings that it was counted with."""

    sizes: dict[str, Size]
    """What it holds of each source, by the source's digest."""

    @property
    def has_text(self) -> bool:
        return self.kind in ("text", "tagged")


@dataclass(frozen=True)
class Addition:
    """A density space or a set of links."""

    folder: str
    generation: int
    totals: str | None
    """The counts that it was computed from, or None if it does not depend on them."""

    shards: tuple[str, ...] = ()
    """The ids of the shards that a space measured. A later change may have dropped some."""

    sources: tuple[str, ...] = ()
    """The digests of the sources in those shards."""

    earlier_corpus: Size | None = None
    """The corpus that a space measured, if the counts changed while it was on the nodes."""

    @property
    def key(self) -> str:
        """A name for what is derived from it."""
        return fingerprint(self.folder)


@dataclass(frozen=True)
class Manifest:
    id: str
    generation: int = 0
    tagger: Tagger | None = None
    keep: tuple[str, ...] = ("noun", "adjective")
    stop_words: tuple[str, ...] | None = None
    """The user's stop list, or None for the analyzer's."""

    sources: tuple[Source, ...] = ()
    shards: tuple[Shard, ...] = ()
    totals: str = fingerprint()
    """A fingerprint of the shards, which changes whenever a count may have."""

    base: str | None = None
    """What `totals` was when they were last compacted. Later changes are in their delta."""

    links: dict[str, Addition] = field(default_factory=dict)
    spaces: dict[str, Addition] = field(default_factory=dict)
    active_space: str | None = None
    """The space that was last put on the nodes."""

    format: int = FORMAT
    """The format on disk. An older one is migrated with the network's next change."""

    def is_current(self, addition: Addition) -> bool:
        """Tell whether a space or a set of links was made from today's counts."""
        return addition.totals in (None, self.totals)

    @property
    def current_space(self) -> Addition | None:
        space = self.spaces.get(self.active_space or "")
        return space if space and self.is_current(space) else None

    @property
    def space_on_nodes(self) -> Addition | None:
        """The active space. It stays on the nodes when the counts change."""
        space = self.spaces.get(self.active_space or "")
        return space if space and (self.is_current(space) or space.earlier_corpus) else None

    @property
    def text_shards(self) -> list[Shard]:
        return [shard for shard in self.shards if shard.has_text]

    @property
    def has_shipped_counts(self) -> bool:
        """Whether this is the built-in network, or has grown from a copy of it."""
        return any(shard.kind == "counts" for shard in self.shards)

    @cached_property
    def revision(self) -> str:
        """A fingerprint of this state. Two copies of a folder can differ in the same generation."""
        additions = [added.folder for added in (*self.links.values(), *self.spaces.values())]
        return fingerprint(self.id, self.generation, self.totals, additions, self.active_space)

    def sizes(self) -> dict[str, Size]:
        """Return the size of each source, by its digest."""
        sizes = {source.digest: Size() for source in self.sources}
        for shard in self.shards:
            for digest, size in shard.sizes.items():
                sizes[digest] += size
        return sizes
