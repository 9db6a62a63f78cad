"""Adds up the shards' candidates for terms, phrasal verbs and set phrases."""

from dataclasses import replace
from functools import partial

import numpy as np

from lexnet.usage.arrays import Array, distinct, word_key
from lexnet.usage.grammar_index import GRAMMAR
from lexnet.usage.patterns import RELATIONS
from lexnet.usage.shapes import (
    CANDIDATES,
    COUNTS,
    LONGEST,
    WORD_COLUMNS,
    Stream,
    candidates_at,
    find_candidates,
)
from lexnet.usage.subcorpus import Part, Subcorpus
from lexnet.usage.sums import Columns, SumKind, added_up, selected, summed
from lexnet.usage.text_index import TextIndex


def count_candidates(corpus: Subcorpus, kind: SumKind, lemma: str | None = None) -> Columns:
    """Return `PHRASAL_VERBS` or `TERMS_AND_PHRASES`: all of them, or those that hold a lemma."""
    if kind is PHRASAL_VERBS:
        corpus.prepare(GRAMMAR)
    elif lemma is None:
        whole = (part.shard for part in corpus.parts if part.documents is None)
        corpus.indexes.prepare(CANDIDATES, whole)
    if lemma is not None:
        kind = replace(kind, version=None, of_part=partial(_holding, kind, lemma))
    return summed(corpus, kind)


def _terms_and_phrases(part: Part) -> Columns:
    if part.documents is None:
        return part.open(CANDIDATES).all()
    text = part.text()
    return _starting_at(part, text, np.arange(len(text.readings)))


def _starting_at(part: Part, text: TextIndex, starts: Array) -> Columns:
    return added_up(find_candidates(Stream.of(text), starts[part.holds(text, starts)]), COUNTS)


def _phrasal_verbs(part: Part) -> Columns:
    text, grammar = part.text(), part.open(GRAMMAR)
    rows = np.flatnonzero(grammar.roles == 2 * RELATIONS.index("particle"))
    rows = rows[part.holds(text, grammar.positions[rows])]
    verbs = grammar.positions[rows]
    found = candidates_at(Stream.of(text), 0, [verbs, verbs + grammar.distances[rows]])
    return added_up(found, COUNTS)


def _holding(kind: SumKind, lemma: str, part: Part) -> Columns:
    """The index leaves out what a shard has once, so the lemma's surroundings are read again."""
    text = part.text()
    names = [name for name in [text.name(word_key(lemma))] if name is not None]
    if kind is PHRASAL_VERBS:
        found = _phrasal_verbs(part)
    else:
        starts = np.subtract.outer(text.positions(names), np.arange(LONGEST))
        found = _starting_at(part, text, distinct(np.maximum(starts, 0).ravel()))
    spellings = [*names, *text.form_of[np.isin(text.lemma_of, names)]]
    words = np.column_stack([found[column] for column in WORD_COLUMNS])
    return selected(found, np.flatnonzero(np.isin(words, spellings).any(axis=1)))


TERMS_AND_PHRASES = SumKind("phrases", CANDIDATES.version, COUNTS, _terms_and_phrases)
PHRASAL_VERBS = SumKind(
    "particles", f"{CANDIDATES.version}-{GRAMMAR.version}", COUNTS, _phrasal_verbs
)
