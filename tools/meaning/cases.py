"""Runs examples through the first steps of a search, up to the features of their candidates."""

from collections.abc import Container, Iterable
from dataclasses import replace

import numpy as np

from lexnet.lexicon.encoder import load_encoder
from lexnet.lexicon.vectors import Lexicon, Source
from lexnet.search.clues import read_clues
from lexnet.search.meaning.candidates import meaning_of
from lexnet.search.meaning.query import read_query
from lexnet.search.meaning.ranker import find_candidates
from lexnet.search.meaning.ties import Graph, Ties
from tools.meaning.examples import Example
from tools.meaning.training import Case

_NEAR_COPY = 0.82


def without_words(case: Case, words: Container[str]) -> Case:
    """Drop some candidates. Words that may never be targets must not be learned as wrong ones."""
    rows = [row for row, name in enumerate(case.names) if name not in words]
    of_word, of_term = case.features.of_word[rows], case.features.of_term[:, rows]
    return replace(
        case,
        features=replace(case.features, of_word=of_word, of_term=of_term),
        target=rows.index(case.target) if case.target >= 0 else -1,
        names=[case.names[row] for row in rows],
        cosines=case.cosines[rows],
    )


def make_cases(
    examples: Iterable[Example], graph: Graph, lexicon: Lexicon, without_links: float = 0
) -> list[Case]:
    """Return a case for each example. A share of them can be made to see no links."""
    random, cases = np.random.default_rng(0), []
    for target, text in examples:
        (clues,) = read_clues(graph.store, [[text]], english=True, links=True, whole_phrases=True)
        query = read_query(clues, lexicon)
        neighbors = graph.neighbors(query.nodes)
        if random.random() < without_links:
            neighbors = {
                clue: [each for each in found if each.counts is not None]
                for clue, found in neighbors.items()
            }
        ties = Ties(lexicon, query, neighbors, graph.network)
        meaning = meaning_of(query, load_encoder(), lexicon)
        candidates = find_candidates(query, meaning, ties, ties.ids([]))
        if not candidates:
            continue
        features = candidates.features(graph.network)
        features = replace(
            features,
            of_word=features.of_word.astype(np.float16),
            of_term=features.of_term.astype(np.float16),
        )
        row = candidates.names.index(target) if target in candidates.names else -1
        is_copy = row >= 0 and candidates.senses.best_of(Source.PLAIN)[row] > _NEAR_COPY
        names, cosines = candidates.names, candidates.senses.best
        kind = query.is_description, query.is_lone
        cases.append(Case(features, row, names, cosines, *kind, is_copy))
    return cases
