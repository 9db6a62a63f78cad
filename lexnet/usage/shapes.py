"""Finds the candidates for terms and set phrases in a shard, by their parts of speech."""

from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexnet.folder.manifest import Shard
from lexnet.tokens import Tag
from lexnet.usage.arrays import Array, Flags, MappedArrays, combine_keys, encode, narrowed
from lexnet.usage.indexes import Indexes, IndexKind
from lexnet.usage.sums import Columns, added_up, concatenated, selected
from lexnet.usage.text_index import BOUNDARY, TEXT, TextIndex, tag_flags

TERM, PHRASAL_VERB, PHRASE = KINDS = ("term", "phrasal_verb", "phrase")
WORD_COLUMNS = ("first", "second", "third", "fourth")
LONGEST = len(WORD_COLUMNS)
COUNTS = ("count", "as_name")

_CLASSES = {
    "modifier": (Tag.ADJ, Tag.NOUN, Tag.PROPN),
    "noun": (Tag.NOUN, Tag.PROPN),
    "adjective": (Tag.ADJ,),
    "verb": (Tag.VERB,),
    "adverb": (Tag.ADV,),
    "any": (Tag.NOUN, Tag.ADJ, Tag.ADV),
    "prep": (Tag.ADP, Tag.SCONJ),
    "det": (Tag.DET,),
    "and": (Tag.CCONJ,),
}
_CONTINUING = tag_flags(*_CLASSES["modifier"])
"""*In the same* is no phrase, since one of these follows it."""

_LARGE_SHARD = 200_000
"""Tokens. The index of a larger shard leaves out the candidates that it has only once."""


@dataclass(frozen=True)
class Shape:
    kind: str
    classes: str
    """A class for each word. One in capitals may be inflected."""

    @cached_property
    def inflected(self) -> list[bool]:
        return [name.isupper() for name in self.classes.split()]

    @cached_property
    def flags(self) -> list[Flags]:
        return [tag_flags(*_CLASSES[name]) for name in self.classes.lower().split()]


SHAPES = (
    Shape(PHRASAL_VERB, "VERB prep"),  # These come from the relations, so they may be far apart.
    Shape(TERM, "modifier NOUN"),
    Shape(TERM, "modifier modifier NOUN"),
    Shape(TERM, "modifier modifier modifier NOUN"),
    Shape(TERM, "noun prep noun"),
    Shape(TERM, "noun adjective"),
    Shape(PHRASE, "prep any"),
    Shape(PHRASE, "prep det any"),
    Shape(PHRASE, "prep adjective noun"),
    Shape(PHRASE, "prep det adjective noun"),
    Shape(PHRASE, "prep any prep"),
    Shape(PHRASE, "prep det noun prep"),
    Shape(PHRASE, "adverb adverb prep"),
    Shape(PHRASE, "adverb adverb"),
    Shape(PHRASE, "any and any"),
    Shape(PHRASE, "VERB noun"),
    Shape(PHRASE, "VERB noun prep"),
    Shape(PHRASE, "VERB det noun"),
)


def _fitting() -> Array:
    """Return a table by distance from a start and by tag, whose bit n says that shape n fits."""
    table = np.zeros((LONGEST + 1, len(_CONTINUING)), np.uint32)
    for number, shape in enumerate(SHAPES):
        fits = np.full(table.shape, shape.kind != PHRASAL_VERB)
        fits[: len(shape.flags)] &= shape.flags
        if shape.kind == PHRASE and not shape.classes.endswith("prep"):
            fits[len(shape.flags)] = ~_CONTINUING
        table |= fits * np.uint32(1 << number)
    return table


_FITTING = _fitting()


class Stream(NamedTuple):
    """The arrays of a `TextIndex` that candidates are found in."""

    readings: Array
    tag_of: Array
    form_of: Array
    lemma_of: Array
    keys: Array

    @classmethod
    def of(cls, text: TextIndex) -> "Stream":
        return cls(*(getattr(text, name) for name in cls._fields))


def find_candidates(stream: Stream, starts: Array | slice) -> Columns:
    """List the runs of tokens that have one of the shapes, and begin at one of `starts`."""
    tags = stream.tag_of.take(np.append(stream.readings, np.full(LONGEST, BOUNDARY, np.uint8)))
    size = len(stream.readings)
    places = np.arange(size)[starts]
    fits = reduce(and_, (it.take(tags[n : n + size][starts]) for n, it in enumerate(_FITTING)))
    rows = np.flatnonzero(fits)
    places, fits, found = places[rows], fits[rows], []
    for number, shape in enumerate(SHAPES):
        fitting = places[fits & (1 << number) != 0]
        found.append(candidates_at(stream, number, [fitting + n for n in range(len(shape.flags))]))
    return concatenated(found)


def candidates_at(stream: Stream, number: int, positions: list[Array]) -> Columns:
    """Return a row for each occurrence of a shape, given the positions of each of its words.

    `as_name` counts the occurrences that hold a proper noun. The `WORD_COLUMNS` hold names, and
    after the last word the boundary's.
    """
    shape, size = SHAPES[number], len(positions[0])
    words = dict.fromkeys(WORD_COLUMNS, np.full(size, stream.form_of[BOUNDARY]))
    key, as_name = np.full(size, KINDS.index(shape.kind)), np.zeros(size, bool)
    for column, at, inflected in zip(WORD_COLUMNS, positions, shape.inflected, strict=False):
        readings = stream.readings.take(at)
        words[column] = (stream.lemma_of if inflected else stream.form_of).take(readings)
        key = combine_keys(key, stream.keys.take(words[column]))
        as_name |= stream.tag_of.take(readings) == int(Tag.PROPN)
    counts = {"count": np.ones(size, np.int8), "as_name": as_name}
    return {"key": key, "shape": np.full(size, number, np.uint8), **counts, **words}


def _read(indexes: Indexes, shard: Shard) -> Stream:
    return Stream.of(indexes.open(TEXT, shard))


def _make(stream: Stream) -> bytes:
    found = find_candidates(stream, slice(None))
    if len(stream.readings) > _LARGE_SHARD:
        repeated = pa.array(found["key"]).dictionary_encode().indices.to_numpy()
        found = selected(found, np.flatnonzero(np.bincount(repeated)[repeated] > 1))
    found = added_up(found, COUNTS)
    return encode(found | {name: narrowed(found[name]) for name in COUNTS})


CANDIDATES = IndexKind("terms", "2", "Finding the phrases", MappedArrays, _read, _make)
