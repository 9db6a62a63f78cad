"""A shard's grammatical relations, listed under each of their two words."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from lexnet import text
from lexnet.folder.manifest import Shard
from lexnet.folder.shards import ShardFiles, read_tokens
from lexnet.numeric import ranges
from lexnet.tokens import Tag, Tokens
from lexnet.usage.arrays import (
    Array,
    MappedArrays,
    Strings,
    encode,
    run_starts,
    stable_order,
    word_keys,
)
from lexnet.usage.indexes import Indexes, IndexKind, language_of
from lexnet.usage.patterns import RELATIONS
from lexnet.usage.text_index import stream_positions

OTHER_TAG = Tag.ADV + 1
"""Stands for every tag but those of nouns, names, adjectives, verbs and adverbs."""

SLOTS = 8
"""A word's key is a multiple of this, so its tag can be added to it."""


class GrammarIndex(MappedArrays):
    """Each relation has two entries, one for its head and one for its dependent."""

    slots: Array
    """The key of a lemma plus a tag, for each such pair that has entries, in order."""

    slot_starts: Array
    """Where each slot's entries start, and then where the last one's end."""

    positions: Array
    distances: Array
    """The other word's position, less this word's."""

    roles: Array
    """Twice the relation's row of `relations`, plus 1 if this word is the dependent."""

    relations: Strings

    def entries(self, keys: Array) -> Array:
        """Return the rows of the entries of some lemmas."""
        bounds = (self.slot_starts[self.slots.searchsorted(it)] for it in (keys, keys + SLOTS))
        return ranges(*bounds)

    @cached_property
    def relation_names(self) -> list[str]:
        return list(self.relations.arrow.to_pylist())

    def relation(self, name: str) -> int | None:
        return self.relation_names.index(name) if name in self.relation_names else None


def _read(indexes: Indexes, shard: Shard) -> tuple[ShardFiles, str, str]:
    return ShardFiles.of(indexes.folder.shard(shard)), shard.kind, indexes.language


def _make(job: tuple[ShardFiles, str, str]) -> bytes:
    files, kind, language = job
    tokens = read_tokens(files)
    if kind != "text":
        forms = tokens.vocabulary["form"].combine_chunks()
        language = language_of(language, forms, np.bincount(tokens.ids, minlength=len(forms)))
    heads, dependents, relation, names = _named_relations(tokens, language)
    own, other = np.append(heads, dependents), np.append(dependents, heads)
    vocabulary = tokens.vocabulary
    keys = word_keys(vocabulary["lemma"].combine_chunks())
    slots, slot_of = np.unique(
        keys + np.minimum(vocabulary["tag"].to_numpy(), OTHER_TAG), return_inverse=True
    )
    slot = slot_of[tokens.ids[own]]
    order = stable_order(slot)
    starts = run_starts(slot[order])
    roles = np.append(2 * relation, 2 * relation + 1).astype(np.min_scalar_type(2 * len(names)))
    distances = (other - own)[order]
    narrow = np.min_scalar_type(-int(distances.max(initial=0)) - 1)
    arrays = {
        "slots": slots[slot[order[starts]]],
        "slot_starts": np.append(starts, len(order)).astype(np.int32),
        "positions": stream_positions(tokens)[own[order]].astype(np.int32),
        "distances": distances.astype(narrow),
        "roles": roles[order],
        "relations": pa.array(names, pa.string()),
    }
    return encode(arrays)


def _named_relations(tokens: Tokens, language: str) -> tuple[Array, Array, Array, list[str]]:
    """Return the heads, the dependents, each relation's row among the names, and the names."""
    found = text.relations(tokens, language)
    row_of_kind = [
        RELATIONS.index(name) if (name := kind.name.lower()) in RELATIONS else -1
        for kind in text.Relation
    ]
    relation = np.array(row_of_kind)[found.kinds]
    prepositional = relation < 0
    readings = tokens.ids[found.prepositions[prepositional]]
    prepositions = tokens.vocabulary["lemma"].take(readings).combine_chunks().dictionary_encode()
    # "Subject to" must not pass for the relation `subject`.
    names = [
        f"{name}_" if name in RELATIONS else name for name in prepositions.dictionary.to_pylist()
    ]
    relation[prepositional] = len(RELATIONS) + prepositions.indices.to_numpy()
    return found.heads, found.dependents, relation, [*RELATIONS, *names]


GRAMMAR = IndexKind(
    "grammar", f"1-{text.RELATIONS_VERSION}", "Finding the relations", GrammarIndex, _read, _make
)
