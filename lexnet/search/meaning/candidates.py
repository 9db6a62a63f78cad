"""Picks the few hundred words that the ranker will order: the best by each source of evidence."""

from dataclasses import dataclass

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
"""Kinds of tie, and a power. A word's score adds up its strongest such tie to each term.

A root favors the words that are tied to many terms.
"""

_POOL_OF_KIND = np.array(
    [
        next((n for n, (kinds, _) in enumerate(_POOLED.values()) if kind in kinds), len(_POOLED))
        for kind in KIND_NUMBERS
    ]
)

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
    """The cosine of each common word with each term."""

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
    common = np.vecdot(lexicon.common_vectors[:, None], terms)  # For few terms, `@` is slower.
    return Meaning(sentence, definition, of_parts, terms, common, described, expected)


def pick_candidates(
    query: Query, meaning: Meaning, ties: Ties, allowed: Array | None, breadth: int = 1
) -> Ids:
    """Return the ids of the candidates. `allowed` flags the words that pass the filters."""
    lexicon, size = ties.lexicon, ties.size
    lemma = np.append(lexicon.words.lemma, np.arange(len(lexicon), size, dtype=np.int32))
    eligible = None
    if allowed is not None:  # *goose* must be found for the pattern g??se to give *geese*.
        eligible = allowed.copy()
        eligible[lemma[allowed]] = True

    words, scores = _scores(len(query.terms), meaning, ties, eligible, breadth)
    counts = _BEST_FOR_DESCRIPTION if query.is_description else _BEST
    best = {name: _best(words, scores[name], n * breadth, ties) for name, n in counts.items()}
    picked = np.zeros(size, bool)
    picked[np.concatenate([*best.values()])] = True
    inflected = picked.copy()
    if allowed is None:
        inflected[:] = False
        inflected[best["all"][:_INFLECTED]] = inflected[best["senses"][: _INFLECTED // 3]] = True
    picked[lemma[picked]] = True
    picked |= inflected.take(lemma)
    return np.flatnonzero(picked if allowed is None else picked & allowed)


def _scores(
    terms: int, meaning: Meaning, ties: Ties, eligible: Array | None, breadth: int
) -> tuple[Ids, dict[str, Floats]]:
    """Return the words that any source knows of, in ascending order, and each source's scores."""
    described = ties.lexicon.described_vectors
    common = None if eligible is None else eligible[: len(described)]
    rows, cosines = described.search(meaning.described, _COMMON_COMPARED, common)
    blend = unit(meaning.definition + unit(meaning.expected[0]))
    found = {
        "senses": _best_senses(blend, ties.lexicon, eligible, breadth),
        "vectors": (np.arange(len(meaning.common)), np.einsum("ij->i", meaning.common) / terms),
        "described": (rows, cosines - 0.1),
    }
    is_known = np.zeros(ties.size, bool)
    is_known[np.concatenate([ties.words, *(ids for ids, _ in found.values())])] = True
    words, place = np.flatnonzero(is_known), np.empty(ties.size, np.intp)
    place[words] = np.arange(len(words))

    strongest = np.zeros((len(_POOLED) + 1, terms, len(words)), np.float32)
    cells = (_POOL_OF_KIND.take(ties.kinds) * terms + ties.terms) * len(words) + place[ties.words]
    np.maximum.at(strongest.ravel(), cells, ties.values)
    scores = {
        name: (values**power).sum(axis=0)
        for (name, (_, power)), values in zip(_POOLED.items(), strongest, strict=False)
    }
    for name, (ids, values) in found.items():
        scores[name] = np.zeros(len(words), np.float32)
        np.maximum.at(scores[name], place[ids], values)
    if eligible is not None:
        scores = {name: values * eligible[words] for name, values in scores.items()}
    scaled = [values * (1 / (values.max() + 1e-6)) for values in scores.values()]
    return words, scores | {"all": np.sum(scaled, axis=0)}


def _best_senses(
    query: Floats, lexicon: Lexicon, eligible: Array | None, breadth: int
) -> tuple[Ids, Floats]:
    """Return the word of each definition that is near the query, and how far that stands out."""
    codes, vector, owners = lexicon.definition_vectors, lexicon.senses.vector, lexicon.sense_owners
    allowed = None
    if eligible is not None:
        allowed = np.zeros(len(codes), bool)
        allowed[vector[eligible.take(owners)]] = True
    rows, cosines = codes.search(query, _SENSES_COMPARED * breadth, allowed)
    best = highest(cosines, 1_500 * breadth)
    of_vector = np.empty(len(codes), np.float32)
    of_vector[rows[best]] = cosines[best] - 0.8 * cosines[best].min(initial=1)
    senses = lexicon.senses_with(rows[best])
    return owners[senses], of_vector[vector[senses]]


def _best(words: Ids, scores: Floats, count: int, ties: Ties) -> Ids:
    """Return the best words. Equal scores go by spelling, whatever order a store gave them in."""
    best = highest(scores, count)
    if len(best) == count and words[best[-1]] >= len(ties.lexicon):
        equal = np.flatnonzero(scores == scores[best[-1]])
        equal = equal[np.argsort(ties.names(words[equal]))]
        best = np.concatenate([best[scores[best] > scores[best[-1]]], equal])[:count]
    return words[best]
