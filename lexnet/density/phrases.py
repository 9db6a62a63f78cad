"""The frequency and diversity of phrases, from one pass over the text."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack

from lexnet.density.counters import TextCounter, hal_words
from lexnet.density.diversity import Passages, cut_passages, diversities
from lexnet.density.space import parts
from lexnet.density.vocabulary import as_strings, positions
from lexnet.folder.spaces import MEASURES, with_schema
from lexnet.hal.settings import Unit
from lexnet.tokens import Tokens


def count_phrases(
    text: TextCounter, phrases: Sequence[str], unit: Unit, passages: Passages, length: int
) -> pa.Table:
    """Return `MEASURES` for those of the phrases that occur, as tokens that follow each other.

    `passages` are those of the same text, cut to `length` words.
    """
    find = partial(_find, list(map(parts, phrases)), length, unit)
    occurs = hstack(list(text.read("Counting phrases", find)), "csr")
    frequency = occurs.sum(axis=1, dtype=np.int64)
    table = diversities(occurs, passages).append_column("name", as_strings(phrases))
    table = table.append_column("frequency", pa.array(frequency))
    return with_schema(table.filter(frequency > 0), MEASURES)


def _find(phrases: list[list[str]], length: int, unit: Unit, tokens: Tokens) -> csr_array:
    """Count each phrase (rows) in each passage of a shard, one more of its words at a time."""
    encoded = pc.dictionary_encode(as_strings([word for phrase in phrases for word in phrase]))
    base, sizes = len(encoded.dictionary) + 1, np.array(list(map(len, phrases)))
    words, firsts = np.asarray(encoded.indices) + 1, np.cumsum(sizes) - sizes
    column = tokens.vocabulary["form" if unit == "forms" else "lemma"]
    text = (positions(column, encoded.dictionary) + 1)[tokens.ids]  # 0 is in no phrase.
    continues = np.append(text, 0)
    continues[tokens.sentence_ends] = 0

    # A prefix is numbered by its place among the phrases' prefixes of the same length.
    growing, prefixes = np.arange(len(phrases)), words[firsts].astype(np.int64)
    starts = np.flatnonzero(text)
    seen = text[starts].astype(np.int64)
    found = []
    for size in range(2, sizes.max() + 1):
        keys = prefixes * base + words[firsts[growing] + size - 1]
        known, prefixes = np.unique(keys, return_inverse=True)
        keys = seen * base + continues[starts + size - 1]
        is_known = np.isin(keys, known)
        starts, seen = starts[is_known], np.searchsorted(known, keys[is_known])
        is_complete = sizes[growing] == size
        phrase_of = np.full(len(known), -1)
        phrase_of[prefixes[is_complete]] = growing[is_complete]
        found.append(np.array([phrase_of[seen], starts])[:, phrase_of[seen] >= 0])
        growing, prefixes = growing[~is_complete], prefixes[~is_complete]

    rows, starts = np.hstack(found)
    is_word = (hal_words(tokens.vocabulary, unit)[1] > 0)[tokens.ids]
    ends, _ = cut_passages(is_word, tokens.document_token_ends(), length)
    cells = rows, np.searchsorted(ends, starts, "right")
    return csr_array((np.ones(len(rows), np.float32), cells), (len(phrases), len(ends)))
