"""Builds each shard's indexes on first use, and opens them."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.files import remove
from lexnet.folder import derived
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest, Shard
from lexnet.progress import progress
from lexnet.text.stop_words import FUNCTION_WORDS
from lexnet.usage.arrays import Array, MappedArrays
from lexnet.workers import Workers

Index = TypeVar("Index", bound=MappedArrays)

UNKNOWN_LANGUAGE = "und"

_ENOUGH_TOKENS = 200
_FILE = "arrays.arrow"
_MOST_WORDS_OPEN, _MOST_SHARDS_OPEN = 120_000_000, 5000
"""The indexes of so many words have about 2 GB, and a process may map only so many files."""

_WORTH_A_NOTICE = 100_000
_WORTH_PROCESSES = 3_000_000
"""Words. Less is indexed without a progress bar, or sooner than a process would start."""


@dataclass(frozen=True)
class IndexKind(Generic[Index]):
    name: str
    version: str
    task: str
    """What the progress bar says."""

    reader: type[Index]
    read_input: Callable[["Indexes", Shard], Any]
    make: Callable[[Any], bytes]
    """Runs on a worker, and turns that input into the index's file."""


class Indexes:
    """The indexes of one state of a network."""

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self._kept: set[str] = set()
        """The ids of the shards whose indexes stay open."""

        self._open: dict[tuple[str, str], Any] = {}
        self._latest: dict[str, tuple[str, Any]] = {}
        """The shard's id and the index that was opened last, of each kind."""

        self._checked: set[tuple[str, str]] = set()
        """The indexes that the job under way has found intact."""

        self._locks: dict[str, threading.Lock] = {}
        self._folders: dict[str, Path] = {}

    def reuse(self, earlier: "Indexes") -> None:
        """Begin another job, with what an earlier one left open. It may be of an older state.

        From now on files stay open, and so answer sooner. Only some do, since each page that was
        read counts as this process's memory.
        """
        self._checked, self._latest = set(), {}
        if not self._kept:
            shards = self.manifest.text_shards[:_MOST_SHARDS_OPEN]
            totals = zip(shards, accumulate(map(words_in, shards)), strict=True)
            kept = self._kept = {shard.id for shard, words in totals if words <= _MOST_WORDS_OPEN}
            self._open = {key: it for key, it in earlier._open.copy().items() if key[1] in kept}

    @property
    def language(self) -> str:
        return self.manifest.tagger.language if self.manifest.tagger else "en"

    def prepare(
        self, kind: IndexKind[Index], shards: Iterable[Shard], workers: Workers | None = None
    ) -> None:
        """Make the indexes that are missing or damaged."""
        closed = (shard for shard in shards if (kind.name, shard.id) not in self._open)
        if not (unchecked := [it for it in closed if (kind.name, it.id) not in self._checked]):
            return
        with self._locks.setdefault(kind.name, threading.Lock()):  # One thread builds for all.
            if missing := [it for it in unchecked if not derived.is_intact(self._folder(kind, it))]:
                self._build(kind, missing, workers)
        for shard in unchecked:
            self._checked.add((kind.name, shard.id))
            if shard.id in self._kept:
                self._open[kind.name, shard.id] = self.open(kind, shard)

    def open(self, kind: IndexKind[Index], shard: Shard) -> Index:
        """Return an index that was prepared."""
        index: Index | None = self._open.get((kind.name, shard.id))
        if index is None:
            latest, index = self._latest.get(kind.name, ("", None))
            if index is None or latest != shard.id:
                index = kind.reader(self._folder(kind, shard) / _FILE)
                self._latest[kind.name] = shard.id, index
        return index

    def whole(self, name: str, make: Callable[[], bytes]) -> MappedArrays:
        """Return an index of many shards, called `KIND/KEY`. It is made if it is missing."""
        folder = derived.ensure(self.folder.index(name), lambda draft: _write(make(), draft))
        return MappedArrays(folder / _FILE)

    def _folder(self, kind: IndexKind[Index], shard: Shard) -> Path:
        name = f"{kind.name}/{shard.id}-{kind.version}"
        if name not in self._folders:
            self._folders[name] = self.folder.index(name)
        return self._folders[name]

    def _build(
        self, kind: IndexKind[Index], shards: Sequence[Shard], workers: Workers | None
    ) -> None:
        for other in self._folder(kind, shards[0]).parent.glob("*"):
            if other.stem.partition("-")[2] != kind.version and other.suffix != ".part":
                remove(other)  # Another version of lexnet made it.
        sizes = list(map(words_in, shards))
        workers = workers or Workers(None if sum(sizes) > _WORTH_PROCESSES else 1)
        files = workers.map(kind.make, (kind.read_input(self, shard) for shard in shards))
        with progress_if_slow(kind.task, sum(sizes)) as advance:
            for content, shard, size in zip(files, shards, sizes, strict=True):
                derived.ensure(self._folder(kind, shard), partial(_write, content))
                advance(size)


def language_of(declared: str, forms: pa.Array, counts: Array) -> str:
    """Text that came with tags is in an English network by default, whatever its language."""
    is_english = np.asarray(pc.is_in(forms, pa.array(sorted(FUNCTION_WORDS))))
    is_foreign = counts.sum() > _ENOUGH_TOKENS and counts[is_english].sum() < counts.sum() / 10
    return UNKNOWN_LANGUAGE if declared == "en" and is_foreign else declared


def words_in(shard: Shard) -> int:
    return sum(size.words for size in shard.sizes.values())


def progress_if_slow(task: str, words: int) -> AbstractContextManager[Callable[[float], None]]:
    """Announce a task and show its progress, unless it has too few words to keep anyone waiting."""
    return progress(task, words) if words > _WORTH_A_NOTICE else nullcontext(lambda _: None)


def _write(content: bytes, folder: Path) -> None:
    (folder / _FILE).write_bytes(content)
