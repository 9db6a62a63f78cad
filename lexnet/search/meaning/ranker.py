"""Runs one search by meaning."""

from collections.abc import Collection
from functools import cache

import numpy as np
import pyarrow as pa

from lexnet import lexicon
from lexnet.folder.dictionaries import dictionaries
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest
from lexnet.graph.store import Store
from lexnet.lexicon.arrays import SHIPPED, Array, Floats, Ids
from lexnet.lexicon.vectors import FORMS, POS_LETTERS, shipped
from lexnet.results import Record
from lexnet.search.clues import Clues
from lexnet.search.filters import Filter
from lexnet.search.meaning.candidates import Meaning, meaning_of, pick_candidates
from lexnet.search.meaning.dictionaries import Match, log_weights, match_dictionaries
from lexnet.search.meaning.features import SOURCES, Candidates
from lexnet.search.meaning.query import Query, read_query
from lexnet.search.meaning.rows import sense_columns, word_row
from lexnet.search.meaning.scorer import Scorer
from lexnet.search.meaning.ties import Graph, Ties
from lexnet.search.rankings import CypherRanker, with_details

_USUAL_RESULTS = 150
_MOST_BREADTH = 30
"""For more results than usual, each source puts forward up to this many times as many words."""

_CORPUS_WORDS = 1_000

_NEEDLESS_FORM = 4
"""For a list of clues, a form so far below its lemma's score is seldom the word that is sought."""


class Ranker:
    """Raises DownloadError if the sentence model is not here and cannot be fetched."""

    def __init__(self, store: Store, record: tuple[Folder, Manifest] | None) -> None:
        self._encoder = lexicon.load_encoder()
        self._store = store
        self._dictionaries = dictionaries(record)
        self._lexicon = shipped()
        self._graph = Graph(store, self._lexicon)

    def expect(self, clues: Collection[str]) -> None:
        """Read the neighbors of coming searches' clues. One query costs far less than one each."""
        self._graph.neighbors(sorted(clues))

    def knows(self, word: str) -> bool:
        """Tell whether a word is in the shipped vocabulary or in a dictionary of the user's."""
        return word in self._lexicon.ids or any(each.rows(word) for each in self._dictionaries)

    def rank(
        self,
        clues: Clues,
        wanted: Filter,
        limit: int,
        also: Collection[str] = (),
        explain: bool = False,
        describe: bool = True,
    ) -> list[Record]:
        """Return the best words, with the columns of the `linked` query and some more.

        The words in `also` are candidates in any case. With `explain`, `sources` splits a score.
        Without `describe`, which is much quicker, a row has only `word`, `lemma` and `score`.
        """
        query = read_query(clues, self._lexicon, wanted.pos)
        neighbors = self._graph.neighbors(query.nodes)
        ties = Ties(self._lexicon, query, neighbors, self._graph.network)
        meaning = meaning_of(query, self._encoder, self._lexicon)
        scorer = _scorer("lone_scorer" if query.is_lone else "scorer")
        matches = match_dictionaries(
            self._dictionaries, meaning.sentence, wanted, limit, _scorer().sharpness[0]
        )
        matches = {word: match for word, match in matches.items() if word not in query.typed}
        added = ties.ids([*also, *matches])
        allowed = self._allowed(clues, wanted, ties) if wanted else None
        if allowed is not None:
            allowed[added[len(also) :]] = True
        breadth = min(1 + (limit - 1) // _USUAL_RESULTS, _MOST_BREADTH)
        candidates = find_candidates(query, meaning, ties, added, allowed, breadth)
        if not candidates:
            return []

        features = candidates.features(self._graph.network)
        fitted = scorer.score(features.of_word, features.of_term).astype(np.float64)
        scores = self._with_matches(fitted, candidates, matches).round(5)
        best = _best_places(scores, candidates, limit)
        rows = [word_row(candidates, place, float(scores[place]), matches) for place in best]
        if describe:
            for row, columns in zip(rows, sense_columns(candidates, best, matches), strict=True):
                row |= columns
            rows = with_details(rows, self._store, query.nodes)
        if explain:
            shares = scorer.shares(features, best)
            for number, row in enumerate(rows):
                row["sources"] = {source: float(shares[source][number]) for source in SOURCES}
                row["sources"]["definition"] += row["score"] - sum(row["sources"].values())
        return list(rows)

    def _allowed(self, clues: Clues, wanted: Filter, ties: Ties) -> Array:
        """Flag the words that pass the filter."""
        unlisted = pa.array(list(ties.unlisted), pa.string())
        allowed = np.concatenate([wanted.mask(self._lexicon.name_array), wanted.mask(unlisted)])
        if wanted.pos:  # Only the graph knows the part of speech of the corpus's own words.
            rows = CypherRanker(self._store, "smoothed").rank(clues, wanted, _CORPUS_WORDS)
            in_corpus = {row["word"] for row in rows}
            listed = self._lexicon.words.pos & (1 << POS_LETTERS.index(wanted.pos)) > 0
            allowed &= np.append(listed, [word in in_corpus for word in ties.unlisted]) > 0
        return allowed

    def _with_matches(
        self, scores: Array, candidates: Candidates, matches: dict[str, Match]
    ) -> Array:
        """Add the odds that the user's dictionaries give a word to those from the scorer."""
        if not matches:
            return scores
        senses, sharpness = len(self._lexicon.definition_vectors), _scorer().sharpness[0]
        shipped_weight = np.logaddexp.reduce(log_weights(candidates.senses.best, senses, sharpness))
        weights = [
            matches[name].log_weight if name in matches else -np.inf for name in candidates.names
        ]
        mixed: Array = np.logaddexp(scores, weights - shipped_weight + np.logaddexp.reduce(scores))
        return mixed


@cache
def _scorer(name: str = "scorer") -> Scorer:
    """A lone clue has a scorer of its own.

    Among several clues, a tie to all of them is rare and decisive. For one, any chance edge is.
    """
    return Scorer.load(SHIPPED / name)


def find_candidates(
    query: Query,
    meaning: Meaning,
    ties: Ties,
    added: Ids,
    allowed: Array | None = None,
    breadth: int = 1,
) -> Candidates | None:
    """Return the candidates in the order of their spellings, or None if there is none."""
    ids = added if allowed is None else added[allowed[added]]
    if query.terms[0].name:
        ids = np.append(ids, pick_candidates(query, meaning, ties, allowed, breadth))
    by_name = dict(zip(ties.names(ids), ids.tolist(), strict=True))
    ids = np.array([by_name[name] for name in sorted(by_name.keys() - query.typed - {""})])
    return Candidates(ids, query, meaning, ties) if len(ids) else None


def _best_places(scores: Floats, candidates: Candidates, limit: int) -> list[int]:
    """Return the best candidates, but no clue's inflection, nor a needless one of a result."""
    query, forms = candidates.query, candidates.lexicon.words.form
    called_for = {forms[term.word] for term in query.terms}
    best, lemma_scores = [], dict[int, float]()
    for place in np.argsort(-scores, kind="stable").tolist():
        lemma, form = candidates.lemmas[place], forms[candidates.words[place]]
        if candidates.senses.of_lemma[place] or FORMS[form] == "plural":
            if lemma in candidates.term_lemmas:
                continue
            if lemma in lemma_scores:
                is_far = query.is_lone or lemma_scores[lemma] - scores[place] > _NEEDLESS_FORM
                if query.is_description or (is_far and form not in called_for):
                    continue
        best.append(place)
        lemma_scores.setdefault(lemma, scores[place])
        if len(best) == limit:
            break
    return best
