"""A shard's text, laid out for search: its tokens, their spellings, and where each lemma occurs.

A *position* is a place in the stream of tokens, which has a boundary token around every sentence.
A *name* is a number for a spelling, whether that is a form, a lemma or both.
"""

import json
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.folder import shards
from lexnet.folder.adjacency import adjacent_words, kept_readings
from lexnet.folder.counts import pair_keys, sorted_places, split_keys
from lexnet.folder.manifest import Shard
from lexnet.folder.shards import ShardFiles
from lexnet.tokens import Tag, Tokens
from lexnet.usage.alignment import align
from lexnet.usage.arrays import (
    NOTHING,
    Array,
    Flags,
    MappedArrays,
    Strings,
    distinct,
    encode,
    group_starts,
    narrowed,
    stable_order,
    word_keys,
)
from lexnet.usage.indexes import Indexes, IndexKind

BOUNDARY = 0
"""The reading of the token between sentences. Its form and lemma are empty."""

BOUNDARY_TAG = len(Tag)

_PLACE_WEIGHTS = np.frombuffer(shake_128(b"places").digest(8 * 64), "<i8") | 1
"""A random number for each token of the longest run."""


def tag_flags(*tags: Tag) -> Flags:
    """Return a table that is true at the numbers of the given tags."""
    return np.array([number in tags for number in range(BOUNDARY_TAG + 1)])


IS_WORD = tag_flags(*set(Tag) - {Tag.PUNCT, Tag.SYM})


class TextIndex(MappedArrays):
    names: Strings
    keys: Array
    """Each name's `word_key`. Names are numbered so that these ascend."""

    ranks: Array
    """Each name's place in alphabetical order."""

    form_of: Array
    lemma_of: Array
    tag_of: Array
    frequency_of: Array
    strength_of: Array
    is_kept: Array
    """These have a row for each reading. A kept reading (1, not 0) makes a node."""

    readings: Array
    """The reading at each position."""

    variants: Array
    first_spellings: Array
    spellings: Strings
    """Position `p` is written `spellings[first_spellings[readings[p]] + variants[p]]`.

    A spelling includes the space after it. The boundary's is empty.
    """

    boundaries: Array

    postings: Array
    posting_starts: Array
    """The positions of lemma `n` are `postings[posting_starts[n] : posting_starts[n + 1]]`."""

    form_lemmas: Array
    form_lemma_starts: Array
    """The lemmas of each form, laid out in the same way."""

    document_starts: Array
    """The boundary before each document, and then the last boundary."""

    document_words: Array
    document_sources: Array
    """Each document's row of `digests`."""

    digests: Strings
    titles: Strings
    files: Strings
    """Each document's title, and its file inside an archive. Empty where it has none."""

    field_documents: Array
    field_names: Strings
    field_values: Strings

    @cached_property
    def _views(self) -> tuple[memoryview, ...]:
        # A memoryview gives single numbers several times as fast as numpy does.
        arrays = self.keys, self.posting_starts, self.form_lemmas, self.form_lemma_starts
        return tuple(array.data for array in arrays)

    @cached_property
    def digest_list(self) -> list[str]:
        return list(self.digests.arrow.to_pylist())

    def name(self, key: int) -> int | None:
        """Return the name that has this key, if the shard has the word."""
        keys = self._views[0]
        place = bisect_left(keys, key)
        return place if place < len(keys) and keys[place] == key else None

    def lemmas_of(self, form: int) -> list[int]:
        _, _, lemmas, starts = self._views
        return lemmas[starts[form] : starts[form + 1]].tolist()

    def frequency(self, lemma: int) -> int:
        starts = self._views[1]
        return starts[lemma + 1] - starts[lemma]

    def positions(self, lemmas: list[int]) -> Array:
        """Return the positions of the lemmas, in order."""
        starts = self._views[1]
        runs = [self.postings[starts[it] : starts[it + 1]] for it in lemmas if self.frequency(it)]
        if len(runs) == 1:
            return runs[0]
        return np.sort(np.concatenate(runs), kind="stable") if runs else NOTHING

    def spellings_at(self, positions: Array) -> Array:
        """Return each token's row of `spellings`. Beyond the shard's ends there are boundaries."""
        first = self.first_spellings.take(self.readings.take(positions, mode="clip"))
        return np.asarray(first + self.variants.take(positions, mode="clip"), np.intp)

    def documents_at(self, positions: Array) -> Array:
        return np.asarray(self.document_starts.searchsorted(positions) - 1)

    def sentences_at(self, positions: Array) -> tuple[Array, Array]:
        """Return the first position of each one's sentence, and the boundary that ends it."""
        after = self.boundaries.searchsorted(positions)
        return self.boundaries[after - 1] + 1, self.boundaries[after]

    def kept_neighbors(self, positions: Array) -> tuple[Array, Array]:
        """Pair each kept token among `positions` with the neighbors that it has an edge to."""
        own, others = [NOTHING], [NOTHING]
        for step in (-1, 1):
            rest = at = positions[self.is_kept.take(self.readings[positions]) > 0]
            while len(rest):
                at = at + step
                found = self.readings[at]
                kept = self.is_kept.take(found) > 0
                own.append(rest[kept])
                others.append(at[kept])
                going_on = ~kept & (found != BOUNDARY)
                rest, at = rest[going_on], at[going_on]
        first, second = np.concatenate(own), np.concatenate(others)
        differ = self.lemma_of[self.readings[first]] != self.lemma_of[self.readings[second]]
        return first[differ], second[differ]

    def run_keys(self, starts: Array, stops: Array) -> Array:
        """Hash the forms of each run of tokens. The same forms give the same key in every shard."""
        distances = np.arange((stops - starts).max(initial=0))[:, None]
        readings = self.readings.take(starts + distances, mode="clip")
        readings *= distances < stops - starts  # The boundary's key is 0.
        keys = self.keys.take(self.form_of.take(readings))
        return np.asarray(_PLACE_WEIGHTS[: len(keys)] @ keys)


@dataclass(frozen=True)
class _ShardText:
    documents: pa.Table
    tokens: Tokens
    kept: Flags
    """Which readings make nodes."""


def stream_positions(tokens: Tokens) -> Array:
    """Return the position of each token."""
    sizes = np.diff(tokens.sentence_ends, prepend=0)
    return np.arange(len(tokens.ids)) + np.repeat(np.arange(1, len(sizes) + 1), sizes)


def _read(indexes: Indexes, shard: Shard) -> tuple[ShardFiles, tuple[str, ...]]:
    files = ShardFiles.of(indexes.folder.shard(shard), (*shards.TOKEN_TABLES, "words"))
    return files, indexes.manifest.keep


def _decoded(files: ShardFiles, keep: tuple[str, ...]) -> _ShardText:
    tokens, nodes = shards.read_tokens(files), shards.read_table(files, "words", ["name"])["name"]
    is_node = pc.is_in(tokens.vocabulary["lemma"], nodes.combine_chunks()).to_numpy()
    kept = is_node & kept_readings(tokens.vocabulary, keep)
    return _ShardText(shards.read_documents(files), tokens, kept)


def _make(job: tuple[ShardFiles, tuple[str, ...]]) -> bytes:
    shard = _decoded(*job)
    tokens, vocabulary = shard.tokens, _vocabulary(shard)
    positions = stream_positions(tokens)
    boundaries = np.insert(tokens.sentence_ends, 0, 0) + np.arange(len(tokens.sentence_ends) + 1)
    readings, offsets = np.zeros((2, boundaries[-1] + 1), np.int32)
    readings[positions] = tokens.ids + 1
    text, offsets[positions], offsets[boundaries[1:]] = align(shard.documents["text"], tokens)

    lemmas = vocabulary["lemma_of"].take(readings)
    document_starts = boundaries[np.insert(tokens.document_ends, 0, 0)].astype(np.int32)
    words_before = np.cumsum(IS_WORD[vocabulary["tag_of"]].take(readings), dtype=np.int32)
    stream = {
        "strength_of": _strengths(shard, vocabulary["lemma_of"][1:].astype(np.int32)),
        "frequency_of": np.bincount(readings, minlength=len(shard.kept) + 1).astype(np.int32),
        "readings": narrowed(readings),
        "boundaries": boundaries.astype(np.int32),
        "postings": stable_order(lemmas),
        "posting_starts": group_starts(lemmas, len(vocabulary["names"])),
        "document_starts": document_starts,
        "document_words": np.diff(words_before[document_starts]),
    }
    spellings = _spellings(text, offsets, readings, len(shard.kept) + 1)
    return encode(vocabulary | stream | spellings | _descriptions(shard.documents))


def _spellings(
    text: Array, offsets: Array, readings: Array, size: int
) -> dict[str, Array | pa.Array]:
    """List the ways in which each of `size` readings is written, given where each token starts."""
    ends = pa.py_buffer(np.append(offsets, offsets[-1]))
    written = pa.StringArray.from_buffers(len(readings), ends, pa.py_buffer(text))
    written = written.dictionary_encode()
    spelling = written.indices.to_numpy() * (readings != BOUNDARY)
    pairs = pa.array(pair_keys(readings, spelling)).dictionary_encode()
    order = np.argsort(pairs.dictionary.to_numpy())
    reading_of, spelling_of = split_keys(pairs.dictionary.to_numpy()[order])
    firsts = group_starts(reading_of, size)
    variant_of = np.empty(len(order), np.min_scalar_type(np.diff(firsts).max()))
    variant_of[order] = np.arange(len(order)) - firsts[reading_of]
    spellings = pc.replace_substring_regex(written.dictionary, "  +", " ").take(spelling_of[1:])
    return {
        "variants": variant_of.take(pairs.indices.to_numpy()),
        "first_spellings": firsts,
        "spellings": pa.concat_arrays([pa.array([""]), spellings]),
    }


def _vocabulary(shard: _ShardText) -> dict[str, Array | pa.Array]:
    table, empty = shard.tokens.vocabulary, pa.array([""])
    spellings = pa.concat_arrays([empty, *table["form"].chunks, empty, *table["lemma"].chunks])
    encoded = spellings.dictionary_encode()
    keys = word_keys(encoded.dictionary)
    order = np.argsort(keys)
    names = encoded.dictionary.take(order)
    form_of, lemma_of = np.split(np.argsort(order).astype(np.int32)[encoded.indices.to_numpy()], 2)
    pairs = distinct(form_of.astype(np.int64) << 32 | lemma_of)
    return {
        "names": names,
        "keys": keys[order],
        "ranks": narrowed(sorted_places(names)[1]),
        "form_of": narrowed(form_of),
        "lemma_of": narrowed(lemma_of),
        "tag_of": np.insert(table["tag"].to_numpy(), 0, BOUNDARY_TAG),
        "is_kept": np.insert(shard.kept, 0, False).view(np.uint8),
        "form_lemmas": narrowed(pairs.astype(np.int32)),
        "form_lemma_starts": narrowed(group_starts(pairs >> 32, len(names))),
    }


def _strengths(shard: _ShardText, lemma_of: Array) -> Array:
    ids, kept = shard.tokens.ids, np.flatnonzero(shard.kept.take(shard.tokens.ids))
    first = adjacent_words(shard.tokens, np.where(shard.kept, lemma_of, -1)).place
    ends = ids[np.append(first, kept[kept.searchsorted(first) + 1])]
    return np.bincount(ends + 1, minlength=len(lemma_of) + 1).astype(np.int32)


def _descriptions(documents: pa.Table) -> dict[str, Array | pa.Array]:
    """Lay out where each document is from. Its title is also a field."""
    titles = pc.fill_null(documents["title"], "").combine_chunks()
    fields = [json.loads(text or "{}") for text in documents["fields"].to_pylist()]
    rows = [
        (number, name, value)
        for number, (title, own) in enumerate(zip(titles.to_pylist(), fields, strict=True))
        for name, value in ({"title": title} | own).items()
        if value
    ]
    sources = documents["source"].combine_chunks().dictionary_encode()
    return {
        "document_sources": sources.indices,
        "digests": sources.dictionary,
        "titles": titles,
        "files": pa.array([own.get("file", "") for own in fields], pa.string()),
        "field_documents": np.array([row[0] for row in rows], np.int32),
        "field_names": pa.array([row[1] for row in rows], pa.string()),
        "field_values": pa.array([row[2] for row in rows], pa.string()),
    }


TEXT = IndexKind("text", "2", "Indexing the text", TextIndex, _read, _make)
