"""The four tables in which a network's counts are held."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.tokens import Tag

TAGS_OF = {
    "noun": (Tag.NOUN, Tag.PROPN),
    "adjective": (Tag.ADJ,),
    "verb": (Tag.VERB,),
    "adverb": (Tag.ADV,),
}
"""The parts of speech that a network can keep."""

TAG_COLUMNS = {
    Tag.NOUN: "as_noun",
    Tag.PROPN: "as_proper_noun",
    Tag.ADJ: "as_adjective",
    Tag.VERB: "as_verb",
    Tag.ADV: "as_adverb",
}

PAIRS = pa.schema([("source", pa.int32()), ("target", pa.int32()), ("count", pa.int64())])

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Counts:
    """What one batch of input adds to a network. Names are sorted, and so are pairs."""

    words: pa.Table
    """`name`, and its frequency under each of `TAG_COLUMNS`."""

    forms: pa.Table
    """`name` and `frequency` of every spelling, kept or not."""

    form_of: pa.Table
    """`PAIRS` from a row of `forms` to a row of `words`."""

    edges: pa.Table
    """`PAIRS` of rows of `words`, with source < target."""


def pair_keys(source: Integers, target: Integers) -> NDArray[np.int64]:
    """Pack each pair into one integer that sorts as the pair does."""
    return source.astype(np.int64) << 32 | target


def edge_keys(one: Integers, other: Integers) -> NDArray[np.int64]:
    """Return `pair_keys` with the lower end first, so that the order of the ends does not count."""
    return pair_keys(np.minimum(one, other), np.maximum(one, other))


def split_keys(keys: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Undo `pair_keys`."""
    return (keys >> 32).astype(np.int32), keys.astype(np.int32)


def sum_pairs(keys: NDArray[np.int64], counts: Integers | None = None) -> pa.Table:
    """Add up the counts (by default, 1 each) of equal keys, into a table of `PAIRS`."""
    ordered = np.sort(keys)
    starts = np.flatnonzero(np.diff(ordered, prepend=-1) != 0)
    distinct, sums = ordered[starts], np.diff(starts, append=len(keys))
    if counts is not None:
        # Most counts are 1. Looking up the others is quicker than sorting all with their keys.
        others = np.flatnonzero(counts != 1)
        np.add.at(sums, np.searchsorted(distinct, keys[others]), counts[others] - 1)
    return pa.table([*split_keys(distinct), sums], PAIRS.names)


def summed(tables: Sequence[pa.Table], *keys: str, sort: bool = True) -> pa.Table:
    """Add up the other columns of the rows that have equal `keys`, and sort by those."""
    table = pa.concat_tables(tables)
    others = [name for name in table.column_names if name not in keys]
    sums = table.group_by(keys, use_threads=False).aggregate([(name, "sum") for name in others])
    sums = sums.rename_columns({f"{name}_sum": name for name in others})
    sums = sums.select(table.column_names)
    return sums.sort_by([(key, "ascending") for key in keys]) if sort else sums


def sum_by(groups: Integers, counts: Integers, size: int) -> NDArray[np.int64]:
    """Add up the counts in each of `size` groups, exactly."""
    sums = np.zeros(size, np.int64)
    np.add.at(sums, groups, counts)
    return sums


def numbered(strings: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int32]]:
    """Return the distinct strings in sorted order, and the place of each string among them."""
    if isinstance(strings, pa.ChunkedArray):
        strings = strings.combine_chunks()
    encoded = strings.dictionary_encode()
    names, places = sorted_places(encoded.dictionary)
    return names, places[encoded.indices.to_numpy()]


def sorted_places(names: pa.Array) -> tuple[pa.Array, NDArray[np.int32]]:
    """Sort distinct names, and return where each one went.

    Numbers sort much faster than strings, so only names that begin alike are compared in full.
    """
    heads = _first_bytes(names)
    order = np.argsort(heads)
    is_repeat = np.diff(heads[order]) == 0
    tied = np.flatnonzero(np.append(is_repeat, False) | np.append(False, is_repeat))
    order[tied] = order[tied][pc.sort_indices(names.take(order[tied])).to_numpy()]
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order), dtype=np.int32)
    return names.take(order), places


def _first_bytes(names: pa.Array) -> NDArray[np.uint64]:
    """Return the first eight bytes of each name, as a number that sorts as they do."""
    heads = pc.binary_slice(pc.ascii_rpad(names, 8, "\0").cast(pa.binary()), 0, 8)
    return np.frombuffer(heads.buffers()[2], ">u8", len(names)).astype(np.uint64)
