"""Picks the few hundred words that the ranker will order: the best by each source of evidence."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from lexnet.lexicon.arrays import Array, Floats, Ids, highest
from lexnet.lexicon.encoder import Encoder
from lexnet.lexicon.vectors import Lexicon
from lexnet.numeric import unit
from lexnet.search.meaning.query import Query
from lexnet.search.meaning.ties import KIND_NUMBERS, KINDS, Ties

_SENSES_COMPARED = 14_000
_COMMON_COMPARED = 5_000
_BEST = {
    "senses": 80,
    "all": 150,
    "graph": 40,
    "phrases": 30,
    "definition": 20,
    "vectors": 30,
    "described": 50,
}
"""How many words each source puts forward."""

_BEST_FOR_DESCRIPTION = _BEST | {
    "senses": 170,
    "described": 120,
    "phrases": 5,
    "vectors": 10,
    "all": 110,
    "graph": 15,
}

_POOLED = {
    "graph": (("edge", "similar", *KINDS["links"]), 1),
    "phrases": (KINDS["phrases"], 0.5),
    "definition": (KINDS["definition"] + KINDS["thesaurus"], 0.5),
}
"""Kinds of tie, and a power. A root favors the words that are tied to many terms."""

_INFLECTED = 30
"""The forms of this many of the best words are candidates too."""


@dataclass(frozen=True)
class Meaning:
    """A query in the lexicon's vector spaces."""

    sentence: Floats
    """As the sentence model gave it."""

    definition: Floats
    parts: Floats
    """As `definition`, for each part of the text, or else for the whole."""

    terms: Floats
    """The word vector of each term."""

    common: Floats
    """The cosine of each term with each common word."""

    described: Floats
    """The text in the reverse dictionary's space."""

    expected: list[Floats]
    """What that expects of a word's mean definition, its spelling vector and its word vector."""


def meaning_of(query: Query, encoder: Encoder, lexicon: Lexicon) -> Meaning:
    sentence, *parts = encoder.encode([query.text, *query.parts])
    matrices = lexicon.projections
    terms = lexicon.vectors(np.array([term.word for term in query.terms]))
    definition = unit(sentence @ matrices.definitions)
    described = unit(matrices.with_hidden(definition, matrices.hidden) @ matrices.described)
    ends = np.cumsum([len(definition), matrices.spellings.shape[1]])
    expected = np.split(matrices.of_word @ described, ends)
    of_parts = unit(np.array(parts or [sentence]) @ matrices.definitions)
    common = terms @ lexicon.common_vectors.T
    return Meaning(sentence, definition, of_parts, terms, common, described, expected)


def pick_candidates(
    query: Query, meaning: Meaning, ties: Ties, allowed: Array | None, breadth: int = 1
) -> Ids:
    """Return the ids of the candidates. `allowed` flags the words that pass the filters."""
    lexicon, size = ties.lexicon, ties.size
    lemma = np.concatenate([lexicon.words.lemma, np.arange(len(lexicon), size)])
    eligible = None
    if allowed is not None:  # *goose* must be found for the pattern g??se to give *geese*.
        eligible = allowed.copy()
        eligible[lemma[allowed]] = True

    scores = {name: _summed(ties, len(query.terms), *pool) for name, pool in _POOLED.items()}
    blend = unit(meaning.definition + unit(meaning.expected[0]))
    scores["senses"] = _best_senses(blend, ties, eligible, breadth)
    scores["vectors"], scores["described"] = np.zeros((2, size), np.float32)
    scores["vectors"][: meaning.common.shape[1]] = np.maximum(meaning.common.mean(axis=0), 0)
    common = None if eligible is None else eligible[: len(lexicon.described_vectors)]
    rows, cosines = lexicon.described_vectors.search(meaning.described, _COMMON_COMPARED, common)
    scores["described"][rows] = np.maximum(cosines - 0.1, 0)
    if eligible is not None:
        scores = {name: values * eligible for name, values in scores.items()}
    scaled = (values * (1 / (values.max() + 1e-6)) for values in scores.values())
    scores["all"] = reduce(np.add, scaled)

    counts = _BEST_FOR_DESCRIPTION if query.is_description else _BEST
    best = {name: _best(scores[name], count * breadth, ties) for name, count in counts.items()}
    picked = np.zeros(size, bool)
    picked[np.concatenate([*best.values()])] = True
    inflected = picked.copy()
    if allowed is None:
        inflected[:] = False
        inflected[best["all"][:_INFLECTED]] = inflected[best["senses"][: _INFLECTED // 3]] = True
    picked[lemma[picked]] = True
    picked |= inflected.take(lemma)
    return np.flatnonzero(picked if allowed is None else picked & allowed)


def _summed(ties: Ties, terms: int, kinds: tuple[str, ...], power: float) -> Floats:
    """Add up, over the terms, each word's strongest tie of these kinds."""
    is_wanted = np.array([kind in kinds for kind in KIND_NUMBERS])
    places = np.flatnonzero(is_wanted.take(ties.kinds))
    pairs = ties.words[places] * terms + ties.terms[places]
    order = np.argsort(pairs)
    firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    strongest = np.maximum.reduceat(ties.values[places[order]], firsts)
    total = np.zeros(ties.size, np.float32)
    np.add.at(total, pairs[order[firsts]] // terms, strongest**power)
    return total


def _best_senses(query: Floats, ties: Ties, eligible: Array | None, breadth: int) -> Floats:
    """Return, for words with a definition near the query, how far the nearest stands out."""
    lexicon = ties.lexicon
    codes, vector, owners = lexicon.definition_vectors, lexicon.senses.vector, lexicon.sense_owners
    allowed = None
    if eligible is not None:
        allowed = np.zeros(len(codes), bool)
        allowed[vector[eligible.take(owners)]] = True
    rows, cosines = codes.search(query, _SENSES_COMPARED * breadth, allowed)
    best = highest(cosines, 1_500 * breadth)
    of_vector = np.zeros(len(codes), np.float32)
    of_vector[rows[best]] = cosines[best] - 0.8 * cosines[best].min(initial=1)
    senses = np.flatnonzero((of_vector > 0).take(vector))
    scores = np.zeros(ties.size, np.float32)
    np.maximum.at(scores, owners[senses], of_vector[vector[senses]])
    return scores


def _best(scores: Floats, count: int, ties: Ties) -> Ids:
    """Return the best words. Equal scores go by spelling, whatever order a store gave them in."""
    best = highest(scores, count)
    if len(best) == count and best[-1] >= len(ties.lexicon):
        equal = np.flatnonzero(scores == scores[best[-1]])
        best = best[scores[best] > scores[best[-1]]]
        best = np.concatenate([best, equal[np.argsort(ties.names(equal))][: count - len(best)]])
    return best
