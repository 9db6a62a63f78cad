"""Describes each candidate by numbers: some of the word itself, and some for each term."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexnet.lexicon.arrays import Array, Floats, Ids, Runs, spans
from lexnet.lexicon.vectors import (
    FORMS,
    POS_LETTERS,
    Lexicon,
    Source,
    defined,
    sense_means,
    vectors_of,
)
from lexnet.numeric import unit
from lexnet.results import Record
from lexnet.search.meaning.candidates import Meaning
from lexnet.search.meaning.query import Query
from lexnet.search.meaning.ties import KIND_NUMBERS, KINDS, Ties

SOURCES = ("corpus", "links", "definition", "phrases", "vectors", "thesaurus", "word")

_TIE_SOURCES = [source for source, kinds in KINDS.items() for _ in kinds]
_OF_LEMMA = np.array(_TIE_SOURCES) != "phrases"
"""The ties that an inflected form takes over from its lemma."""

_SHARED_START = 5
_PEERS = 20
"""So many best-fitting words tell the query's part of speech, and which words are related."""

_PEER_SHARPNESS = 8

_SENSE_LEAD, _POS_LEAD = {True: 0.04, False: 0.06}, 0.1
"""What a sense gains if it, or its part of speech, is used e times as much. True: a description."""

Feature = tuple[str, Array | np.generic | float]
"""Its source of evidence, and values that broadcast over the candidates (and the terms)."""


@dataclass(frozen=True)
class Features:
    of_word: Floats
    """Indexed by candidate and feature."""

    of_term: Floats
    """Indexed by term, candidate and feature."""

    word_sources: list[str]
    term_sources: list[str]


class Candidates:
    """The candidates of one query, with all that is known of them."""

    def __init__(self, ids: Ids, query: Query, meaning: Meaning, ties: Ties) -> None:
        self.names = ties.names(ids)
        self.query, self._meaning = query, meaning
        self.lexicon = lexicon = ties.lexicon
        self.words = np.minimum(ids, lexicon.blank)
        self.lemmas = lexicon.words.lemma[self.words]
        self._terms = np.array([term.word for term in query.terms])
        self.term_lemmas = lexicon.words.lemma[self._terms]
        lemmas = np.where(self.words == lexicon.blank, ids, self.lemmas)
        self._ties = _tie_values(ids, lemmas, ties, len(query.terms))
        self.senses = SenseMatch(lexicon, self.words, meaning, self._terms, query.pos)

    def ties_of(self, kinds: Sequence[str]) -> Floats:
        """Return the ties of some consecutive kinds, indexed by term, candidate and kind."""
        return self._ties[:, :, KIND_NUMBERS[kinds[0]] : KIND_NUMBERS[kinds[-1]] + 1]

    def features(self, network: Record) -> Features:
        lexicon = self.lexicon
        vectors = lexicon.vectors(self.words)
        spellings = vectors_of(lexicon.spelling_vectors, self.words)
        by_term = list(self._by_term(vectors, spellings))
        by_word = [*self._of_query(network), *self._of_word(), *self._fit(vectors, spellings)]
        terms, count, _ = self._ties.shape
        return Features(
            _stacked(by_word, (count,)),
            np.concatenate([self._ties, _stacked(by_term, (terms, count))], axis=2),
            [source for source, _ in by_word],
            _TIE_SOURCES + [source for source, _ in by_term],
        )

    def _of_query(self, network: Record) -> Iterator[Feature]:
        query, words = self.query, self.query.text.split()
        yield "word", query.is_description
        yield "word", np.log(len(query.terms))
        yield "word", np.log1p(len(words))
        yield "word", len(query.terms) == 1
        yield "word", bool(query.parts)
        yield "word", self.lexicon.words.zipf[self._terms].mean()
        yield "word", any(term.is_negated for term in query.terms)
        yield "word", np.log1p(network.get("total_strength") or 0)

    def _of_word(self) -> Iterator[Feature]:
        known, words, query = self.lexicon.words, self.words, self.query
        zipf, form = known.zipf[words] / 10, known.form[words]
        yield "word", zipf
        yield "word", known.zipf[self.lemmas] / 10 - zipf
        yield "word", np.log([len(name) for name in self.names])
        yield "word", np.array([" " in name for name in self.names])
        yield "word", np.array(["-" in name for name in self.names])
        yield "word", words == self.lexicon.blank
        yield "word", known.name_share[words]
        yield "word", self.senses.of_lemma
        yield "word", np.log1p(self.senses.counts)
        yield from (("word", form == kind) for kind in range(1, len(FORMS)))
        # Plural clues call for a plural, and a description that starts with a past tense for one.
        term_forms = known.form[self._terms]
        yield "word", (form[:, None] == term_forms).mean(axis=1)
        yield "word", (form == term_forms[0]) * query.is_description
        yield "word", (form == term_forms[:2, None]).any(axis=0) * (form > 0) * query.is_description
        pos, first = self.senses.pos, query.text.partition(" ")[0]
        yield from (("word", pos == letter) for letter in range(len(POS_LETTERS) - 1))
        yield "word", (first == "to") * np.where(pos == POS_LETTERS.index("v"), 1, -1)
        is_thing = first in ("a", "an", "the", "someone", "somebody", "something", "one")
        yield "word", is_thing * np.where(pos == POS_LETTERS.index("n"), 1, -1)

    def _fit(self, vectors: Floats, spellings: Floats) -> Iterator[Feature]:
        """Yield how well each candidate fits the query as a whole."""
        lexicon, meaning, senses = self.lexicon, self._meaning, self.senses
        projections = lexicon.projections
        peers = senses.pos[np.argsort(-senses.best, kind="stable")[:_PEERS]]
        yield "definition", np.bincount(peers, minlength=len(POS_LETTERS))[senses.pos] / _PEERS
        yield "definition", senses.best_share
        of_spelling, of_vector = spellings @ meaning.expected[1], vectors @ meaning.expected[2]
        length = np.maximum(lexicon.words.described_length[self.words] / 100, 0.3)
        described = (senses.mean[:, 1] + of_spelling + of_vector) / length
        by_source = [senses.best_of(source) for source in Source]
        for cosines in by_source:
            yield "definition", cosines
            yield "definition", cosines > 0
        for source, cosines in (
            ("definition", senses.best),
            ("definition", senses.best_common),
            ("definition", senses.mean[:, 0]),
            ("definition", senses.mean[:, 0] * senses.mean_length),
            ("definition", np.sort(by_source, axis=0)[-2]),
            ("vectors", spellings @ (meaning.sentence @ projections.spellings)),
            ("definition", senses.best_expected),
            ("definition", senses.best_by_part),
            ("definition", described),
            ("vectors", of_spelling),
            ("vectors", of_vector),
            ("vectors", vectors @ unit(meaning.terms.sum(axis=0))),
        ):
            yield source, cosines
            yield source, cosines - np.sort(cosines)[-5:].mean()
        yield from self._like_peers(described + senses.best, vectors)
        yield "vectors", vectors.any(axis=1)
        yield "vectors", spellings.any(axis=1)
        yield "vectors", lexicon.words.hubness[self.words]
        for source in ("corpus", "links", "phrases"):
            total = self._strongest(source).mean(axis=0)
            yield source, total - total.max()

    def _like_peers(self, fit: Floats, vectors: Floats) -> Iterator[Feature]:
        """Yield how near each candidate is to the others whose definitions fit the query best.

        If a description fits *gratuity*, that speaks for *tip*, which helps to define it.
        """
        peers = np.argsort(-fit * ~self.senses.of_lemma, kind="stable")[:_PEERS]
        weights = np.exp(_PEER_SHARPNESS * (fit[peers] - fit[peers[0]]))[:, None]
        weights = weights * (self.lemmas[peers, None] != self.lemmas)
        weights /= weights.sum(axis=0) + 1e-6
        cosines = vectors[peers] @ vectors.T
        yield "vectors", (weights * cosines).sum(axis=0)
        yield "vectors", (np.sqrt(weights) * cosines).max(axis=0)
        lemmas, of_lemma = np.unique(self.lemmas, return_inverse=True)
        for source, table in (("definition", "definitions"), ("thesaurus", "thesaurus")):
            pairs, listed = self.lexicon.tables[table], np.zeros(weights.shape, np.float32)
            places, owners = spans(pairs.starts, self.words[peers])
            column = lemmas.searchsorted(pairs.columns[places]).clip(max=len(lemmas) - 1)
            found = lemmas[column] == pairs.columns[places]
            listed[owners[found], column[found]] = pairs.values[places[found]] / 255
            yield source, np.sqrt((weights * listed[:, of_lemma]).sum(axis=0))

    def _by_term(self, vectors: Floats, spellings: Floats) -> Iterator[Feature]:
        lexicon, terms, meaning = self.lexicon, self.query.terms, self._meaning
        term_spellings = vectors_of(lexicon.spelling_vectors, self._terms)
        sentence = meaning.sentence @ lexicon.projections.spellings
        for values in (
            lexicon.words.zipf[self._terms],
            self._terms == lexicon.blank,
            [term.place == 0 for term in terms],
            [term.place == 1 for term in terms],
            [term.is_negated for term in terms],
            [" " in term.name for term in terms],
            [self.query.is_description],
        ):
            yield "word", np.array(values)[:, None]
        yield "word", lexicon.words.zipf[self.words]
        yield "word", self.term_lemmas[:, None] == self.lemmas
        yield from (("word", values) for values in self._spelled_alike())
        yield "vectors", (term_spellings @ sentence)[:, None]
        cosines = meaning.terms @ vectors.T
        yield "vectors", cosines
        yield "vectors", cosines - np.sort(cosines, axis=1)[:, -10:].mean(axis=1, keepdims=True)
        yield "vectors", term_spellings @ spellings.T
        yield "definition", self.senses.mean[:, 2:].T
        yield "definition", self._nearest_defining_word()
        yield "thesaurus", self._shared_synonyms()
        for source in ("corpus", "links", "phrases"):
            strongest = self._strongest(source)
            yield source, strongest > 0
            yield source, strongest / (strongest.max(axis=1, keepdims=True) + 0.01)
        before = self.ties_of(("bigram_after", "bigram_before")).max(axis=2)
        zipf = lexicon.words.zipf
        pair_zipf = 5 * before + zipf[self._terms, None] / 10 + zipf[self.words] / 10 - 9
        yield "phrases", np.maximum(pair_zipf, 0) * (before > 0)

    def _strongest(self, source: str) -> Floats:
        kinds = ("edge", "similar") if source == "corpus" else KINDS[source]
        strongest: Floats = np.maximum.reduce([self._ties[..., KIND_NUMBERS[it]] for it in kinds])
        return strongest

    def _spelled_alike(self) -> list[Array]:
        """Flag the candidates that start as a term does, that hold it, and that it holds."""
        names = np.array(self.names)
        lemmas = [self.lexicon.names[lemma] for lemma in self.term_lemmas]
        terms = np.array(
            [lemma or term.name for lemma, term in zip(lemmas, self.query.terms, strict=True)]
        )[:, None]
        start = f"U{_SHARED_START}"
        return [
            terms.astype(start) == names.astype(start),
            (np.strings.find(names, terms) >= 0) & (np.strings.str_len(terms) > 2),
            (np.strings.find(terms, names) >= 0) & (np.strings.str_len(names) > 2),
        ]

    def _nearest_defining_word(self) -> Floats:
        """Return each term's greatest cosine with a word of each candidate's definitions."""
        table, common = self.lexicon.tables["definitions"], self._meaning.common
        places, owners = spans(table.starts, self.senses.defined)
        is_common = table.columns[places] < len(common)
        places, owners = places[is_common], owners[is_common]
        weights = np.float32(0.7) + table.values[places] * np.float32(0.3 / 255)
        cosines = common.take(table.columns[places], axis=0) * weights[:, None]
        return Runs(owners, len(self.names)).combine(np.maximum, cosines).T

    def _shared_synonyms(self) -> Floats:
        """Return the cosine of each term's entry in the thesaurus with each candidate's."""
        table = self.lexicon.tables["thesaurus"]
        listed = np.zeros((len(self.lexicon.word_vectors), len(self._terms)), np.float32)
        for term, word in enumerate(self.term_lemmas):
            columns, _ = table.row(word)
            listed[columns, term] = 1 / np.sqrt(len(columns) + 5)
        places, owners = spans(table.starts, self.lemmas)
        entries = Runs(owners, len(self.names))
        shared = entries.combine(np.add, listed.take(table.columns[places], 0))
        cosines: Floats = np.sqrt(shared.T / np.sqrt(entries.sizes + 5))
        return cosines


class SenseMatch:
    """How near each sense of each candidate is to the query."""

    def __init__(
        self, lexicon: Lexicon, words: Ids, meaning: Meaning, terms: Ids, pos: str
    ) -> None:
        self._lexicon, self._terms = lexicon, terms
        self._senses = senses = lexicon.senses
        self.defined = defined(lexicon, words)
        self.of_lemma = self.defined != words
        self._places, self._owners = places, owners = spans(senses.starts, self.defined)
        runs = Runs(owners, len(words))
        self.counts, self._each = runs.sizes, runs.combine
        probes = np.vstack(
            [meaning.definition, meaning.expected[0], sense_means(lexicon, terms), meaning.parts]
        )
        distinct, inverse = np.unique(senses.vector[places], return_inverse=True)
        cosines = (lexicon.definition_vectors.decode(distinct) @ probes.T)[inverse]
        if pos:
            cosines[senses.pos[places] != POS_LETTERS.index(pos)] *= 0.5
        cosines, of_parts = np.hsplit(cosines, [2 + len(terms)])
        share = senses.share[places] / np.float32(255)
        self._cosines = cosines[:, 0]
        weighed = self._cosines + 0.04 * np.log(share)
        self.mean_length = lexicon.words.mean_length[self.defined] / np.float32(255)
        self.mean = self._each(np.add, cosines * share[:, None]) / (
            self.mean_length[:, None] + 1e-3
        )
        """The cosine of a word's mean sense with the query, with what the reverse dictionary
        expects, and then with each term's mean."""

        self.best = self._each(np.maximum, self._cosines)
        self.best_by_part = self._each(np.maximum, of_parts).mean(axis=1)
        self.best_expected = self._each(np.maximum, cosines[:, 1] + 0.02 * np.log(share))
        self.best_common = self._each(np.maximum, weighed)
        """As `best`, but a seldom used sense counts for less."""

        is_best = weighed == self.best_common[owners]
        self.best_share = self._each(np.maximum, share * is_best)
        self.pos = np.full(len(words), POS_LETTERS.index(""))
        self.pos[owners[is_best]] = senses.pos[places[is_best]]

    def best_of(self, source: Source) -> Floats:
        from_source = self._senses.source[self._places] == source.value
        return self._each(np.maximum, np.maximum(self._cosines, 0.01) * from_source)

    def nearest_first(self, candidates: list[int], is_description: bool) -> list[Ids]:
        """Return the places of each candidate's senses. One that is often used has a lead.

        The vector of a list of clues says little about the sense. So a sense is also compared with
        each clue's nearest sense, and the word's usual part of speech has a lead too.
        """
        senses, decode = self._senses, self._lexicon.definition_vectors.decode
        own, rows = spans(np.append(0, self.counts.cumsum()), np.array(candidates, np.intp))
        places = self._places[own]
        share = senses.share[places] / 255
        fit = self._cosines[own] + _SENSE_LEAD[is_description] * np.log(share)
        if not is_description:
            of_terms, terms = spans(senses.starts, defined(self._lexicon, self._terms))
            cosines = decode(senses.vector[of_terms]) @ decode(senses.vector[places]).T
            fit += Runs(terms, len(self._terms)).combine(np.maximum, cosines).mean(axis=0)
            kinds = rows * len(POS_LETTERS) + senses.pos[places]
            fit += _POS_LEAD * np.log(np.bincount(kinds, share)[kinds])
        return np.split(places[np.lexsort((-fit, rows))], self.counts[candidates].cumsum())[:-1]


def _tie_values(ids: Ids, lemmas: Ids, ties: Ties, terms: int) -> Floats:
    """Return the strongest tie of each kind, indexed by term, candidate and kind."""
    wanted = np.union1d(ids, lemmas)
    row_of = np.full(ties.size, -1, np.int32)
    row_of[wanted] = np.arange(len(wanted))
    rows = row_of.take(ties.words)
    kept = np.flatnonzero(rows >= 0)
    values = np.zeros((terms, len(wanted), len(KIND_NUMBERS)), np.float32)
    places = np.ravel_multi_index((ties.terms[kept], rows[kept], ties.kinds[kept]), values.shape)
    np.maximum.at(values.ravel(), places, ties.values[kept])
    own: Floats = values[:, row_of[ids]]
    return own.clip(min=values[:, row_of[lemmas]] * _OF_LEMMA)


def _stacked(features: list[Feature], shape: tuple[int, ...]) -> Floats:
    stacked = np.empty((*shape, len(features)), np.float32)
    for column, (_, values) in enumerate(features):
        stacked[..., column] = values
    return stacked
