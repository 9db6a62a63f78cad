"""The documents that a job reads, as a part of each shard that holds some."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from lexnet.errors import NetworkError
from lexnet.folder.manifest import Shard
from lexnet.graph.workspace import Workspace
from lexnet.text.stop_words import STOP_WORDS
from lexnet.usage.arrays import Array, Flags, look_up, rows_by_value, word_key
from lexnet.usage.indexes import Index, Indexes, IndexKind, language_of, words_in
from lexnet.usage.text_index import TEXT, TextIndex


@dataclass(frozen=True)
class Part:
    """What a subcorpus has of one shard."""

    indexes: Indexes
    shard: Shard
    documents: Flags | None = None
    """Which documents, if not all."""

    def open(self, kind: IndexKind[Index]) -> Index:
        return self.indexes.open(kind, self.shard)

    def text(self) -> TextIndex:
        return self.indexes.open(TEXT, self.shard)

    def document_flags(self, text: TextIndex) -> Flags:
        return np.ones(len(text.titles), bool) if self.documents is None else self.documents

    def holds(self, text: TextIndex, positions: Array | slice) -> Flags | slice:
        """Return what picks the positions that are in the subcorpus."""
        if self.documents is None:
            return slice(None)
        flags = np.insert(np.repeat(self.documents, np.diff(text.document_starts)), 0, False)
        return np.asarray(flags[positions])

    def reading_counts(self, text: TextIndex) -> Array:
        if self.documents is None:
            return text.frequency_of
        return np.bincount(text.readings[self.holds(text, slice(None))], minlength=len(text.tag_of))


@dataclass(frozen=True)
class Subcorpus:
    indexes: Indexes
    parts: tuple[Part, ...]
    sums: dict[str, Any] = field(default_factory=dict, init=False)
    """The tables of `sums.py` that were opened."""

    _shifts: dict[tuple[str, int], int] = field(default_factory=dict, init=False)
    _documents: dict[str, Counter[str]] = field(default_factory=dict, init=False)

    @cached_property
    def words(self) -> int:
        """The number of tokens that are not punctuation or symbols."""
        return sum(
            int(text.document_words[part.document_flags(text)].sum())
            for part in self.parts
            for text in [part.text()]
        )

    @cached_property
    def source_names(self) -> dict[str, str]:
        """By digest."""
        return {source.digest: source.name for source in self.indexes.manifest.sources}

    @cached_property
    def part_numbers(self) -> dict[str, int]:
        """Each part's place in `parts`, by its shard's id."""
        return {part.shard.id: number for number, part in enumerate(self.parts)}

    @cached_property
    def field_names(self) -> list[str]:
        each = (part.text().field_names.arrow.unique().to_pylist() for part in self.parts)
        return sorted({name for names in each for name in names})

    @cached_property
    def shard_words(self) -> int:
        """The size of the shards that a pass reads."""
        return sum(words_in(part.shard) for part in self.parts)

    @property
    def notes(self) -> list[str]:
        if self.indexes.manifest.has_shipped_counts:
            return ["Only your own texts were read: the built-in network's counts have no text."]
        return []

    def prepare(self, kind: IndexKind[Index]) -> None:
        self.indexes.prepare(kind, (part.shard for part in self.parts))

    def spell(self, parts: Array, names: Array) -> list[str]:
        """Return the word for each name, given the number of the part that it belongs to."""
        words = np.empty(len(names), object)
        for number, own in rows_by_value(parts):
            words[own] = self.parts[number].text().names.take(names[own]).to_pylist()
        return list(words)

    @cached_property
    def language(self) -> str:
        if any(part.shard.kind == "text" for part in self.parts):
            return self.indexes.language
        text = self.parts[0].text()
        return language_of(self.indexes.language, text.names.take(text.form_of), text.frequency_of)

    def is_stop_word(self, keys: Array) -> Flags:
        return look_up(self._stop_keys, keys)[1]

    @cached_property
    def _stop_keys(self) -> Array:
        words = self.indexes.manifest.stop_words
        if words is None:
            words = tuple(STOP_WORDS) if self.language == "en" else ()
        return np.array(sorted(map(word_key, words)), np.int64)

    def rest(self) -> Subcorpus:
        """Return the network's other documents."""
        held = {part.shard.id: part.documents for part in self.parts}
        parts = [
            Part(self.indexes, shard, None if (own := held.get(shard.id)) is None else ~own)
            for shard in self.indexes.manifest.text_shards
            if shard.id not in held or held[shard.id] is not None
        ]
        rest = Subcorpus(self.indexes, tuple(parts))
        rest.prepare(TEXT)
        return rest

    def document_number(self, part: Part, text: TextIndex, row: int) -> int:
        """Return a document's number within its source, which may begin in an earlier shard."""
        source = text.document_sources[row]
        if (shift := self._shifts.get((part.shard.id, source))) is None:
            digest, shards = text.digests[source], self.indexes.manifest.text_shards
            earlier = takewhile(lambda it: it is not part.shard, shards)
            before = sum(self._count_documents(it)[digest] for it in earlier if digest in it.sizes)
            shift = before + 1 - int(np.argmax(text.document_sources == source))
            self._shifts[part.shard.id, source] = shift
        return row + shift

    def _count_documents(self, shard: Shard) -> Counter[str]:
        if (counts := self._documents.get(shard.id)) is None:
            text = self.indexes.open(TEXT, shard)
            sizes = np.bincount(text.document_sources).tolist()
            counts = Counter(dict(zip(text.digest_list, sizes, strict=True)))
            self._documents[shard.id] = counts
        return counts


def has_only_shipped_counts(workspace: Workspace) -> bool:
    _, manifest = workspace.require_record("text")
    return manifest.has_shipped_counts and not manifest.text_shards


def whole_corpus(workspace: Workspace) -> Subcorpus:
    """Return all of the network's text, which may not be indexed yet."""
    folder, manifest = workspace.require_record("text")
    held: Subcorpus | None = workspace.cache.get(__name__)
    if held and held.indexes.manifest is manifest:
        held.indexes.reuse(held.indexes)  # A caller who asks twice will likely ask again.
        return held
    if not manifest.text_shards:
        cause = (
            "The built-in network has counts but no text"
            if manifest.has_shipped_counts
            else "This network has no text"
        )
        raise NetworkError(f"{cause}, which this needs. Add your own with `lexnet ingest`.")
    indexes = Indexes(folder, manifest)
    if held:
        indexes.reuse(held.indexes)
    parts = (Part(indexes, shard) for shard in manifest.text_shards)
    whole = workspace.cache[__name__] = Subcorpus(indexes, tuple(parts))
    return whole
