"""A search with no clue: all words that pass the filters, the commonest first."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import lexicon
from lexnet.graph.store import Store
from lexnet.lexicon.arrays import highest
from lexnet.results import Record
from lexnet.search.filters import Filter

_NAME_PENALTY = 2.0
"""On the Zipf scale: a word that is only ever a name ranks as if it were 100 times rarer."""

_PHRASE_PENALTY = 1.5
"""Else loose phrases of common words, such as *not quite*, would fill the list."""

_SOUND_PENALTY = 20.0
"""A word that differs in a tenth of its sounds ranks as if it were 100 times rarer."""

_FIRST_WORDS = 5_000

_PRONOUNCED_WORDS = 50_000
"""A corpus's rarer words are mostly names and slips, and guessing their sounds takes long."""

_USES = {
    "n": ("as_noun", "as_proper_noun"),
    "a": ("as_adjective",),
    "v": ("as_verb",),
    "r": ("as_adverb",),
}
_WORDS = pa.schema({"word": pa.string(), "lemma": pa.string(), "score": pa.float64()})


def network_words(store: Store, wanted: Filter, *, links: bool) -> pa.Table:
    """Return the network's words of the wanted part of speech, scored by log10(1 + strength)."""
    words = store.words()
    frequency, strength = np.asarray(words["frequency"]), np.asarray(words["strength"])
    is_kept = (frequency + strength > 0) | links
    if wanted.is_about_sound:
        is_pronounced = np.array(words["dictionary_pos"].is_valid())
        is_pronounced[highest((1 + strength) * is_kept, _PRONOUNCED_WORDS)] = True
        is_kept &= is_pronounced
    if wanted.pos:  # As in the rankings' queries.
        uses = sum(np.asarray(words[column]) for column in _USES[wanted.pos])
        listed = pc.match_substring(words["dictionary_pos"], wanted.pos).fill_null(False)
        is_kept &= np.asarray(listed) | (uses > 0) & (10 * uses >= frequency)
    names, scores = words["name"].filter(is_kept), np.log10(1 + strength[is_kept])
    return pa.table([names, pa.nulls(len(names), pa.string()), scores], schema=_WORDS)


def english_words(wanted: Filter) -> pa.Table:
    """Return the vocabulary of the ranking `meaning`, scored by Zipf frequency."""
    words = lexicon.vocabulary()
    if wanted.pos:
        words = words.filter(pc.match_substring(words["pos"], wanted.pos))
    scores = np.asarray(words["zipf"]) - _NAME_PENALTY * np.asarray(words["name_share"])
    scores -= _PHRASE_PENALTY * np.asarray(pc.match_substring(words["name"], " "))
    return pa.table([words["name"], words["lemma"], scores], schema=_WORDS)


def headwords(dictionary: lexicon.Dictionary) -> pa.Table:
    words = pc.unique(dictionary.words)
    size = len(words)
    return pa.table([words, pa.nulls(size, pa.string()), np.zeros(size)], schema=_WORDS)


def best_first(sources: Sequence[pa.Table]) -> pa.Table:
    """Join lists of words, and sort them by score. Of two rows for a word, the first wins."""
    words = _WORDS.empty_table()
    for source in sources:
        is_new = pc.invert(pc.is_in(source["word"], words["word"]))
        words = pa.concat_tables([words, source.filter(is_new)])
    return _sorted(words, np.asarray(words["score"]))


def fitting_words(words: pa.Table, wanted: Filter, limit: int) -> list[Record]:
    """Return the best of `words`, which are sorted, that pass the filter, as a ranking's rows."""
    best, start = _WORDS.empty_table(), 0
    # Pronouncing all words takes seconds. No score ever rises, so the rest can often be left.
    while start < len(words) and (
        len(best) < limit or best["score"][-1].as_py() <= words["score"][start].as_py()
    ):
        some = words.slice(start, _FIRST_WORDS + 2 * start)
        start += len(some)
        some = some.filter(wanted.mask(some["word"]))
        scores = np.asarray(some["score"])
        if wanted.sounds_like and len(some):
            distances = lexicon.sound_distances(wanted.sounds_like, some["word"])
            scores = scores - _SOUND_PENALTY * distances
        best = _sorted(pa.concat_tables([best, some]), np.append(best["score"], scores))[:limit]
    return [row | {"clues": [], "sources": {"word": row["score"]}} for row in best.to_pylist()]


def _sorted(words: pa.Table, scores: NDArray[np.float64]) -> pa.Table:
    words = words.set_column(2, "score", pa.array(scores.round(6)))
    return words.sort_by([("score", "descending"), ("word", "ascending")])
