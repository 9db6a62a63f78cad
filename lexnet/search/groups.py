"""Sorts a search's results into senses or topics, and labels each group."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexnet import lexicon
from lexnet.errors import InputError
from lexnet.lexicon.arrays import Floats
from lexnet.numeric import unit
from lexnet.results import Table
from lexnet.search.answers import Result, results
from lexnet.search.definitions import senses
from lexnet.search.searcher import Found, Searcher

MAX_GROUPED = 200
OTHER = "other"
"""The label of the last group, whose words are like no others."""

_ASSOCIATES = 300
_LABEL_WORDS = 3
_SAME_SENSE = 0.3
"""The median cosine of a cluster's definitions with a sense that it is about."""

_LATER_SENSE = 0.03
"""Dictionaries list common senses first, so a later one must fit better to give a label."""


class GroupedResult(NamedTuple):
    group: int
    """From 1, in the order of each group's best word."""

    rank: int
    word: str
    score: float
    match: str
    counts: dict[str, int]
    linked: tuple[str, ...]
    pos: str | None
    definition: str | None
    label: str
    """The sense of the clue that the group is about, or else its most typical words."""


def search_groups(searcher: Searcher, texts: Sequence[str]) -> Table[GroupedResult]:
    found = searcher.require(texts)
    if len(found.rows) > MAX_GROUPED:
        raise InputError(f"At most {MAX_GROUPED} results can be grouped. Lower --limit.")
    answers = results(searcher, found)
    groups = _groups(searcher, found, answers) if answers else {}
    rows = (
        GroupedResult(number, place + 1, *answers[place], label)
        for number, (label, places) in enumerate(groups.items(), 1)
        for place in places
    )
    return Table.of(GroupedResult, rows, searcher.notes(found))


def _groups(searcher: Searcher, found: Found, answers: Sequence[Result]) -> dict[str, list[int]]:
    """Return each group's places among the results, by its label."""
    words = found.words
    has_vectors = "meaning" in searcher.links
    vectors = _meaning_vectors(found) if has_vectors else _associate_vectors(searcher, found)
    cosines = (vectors @ vectors.T).round(5)
    clusters = _clusters(cosines)
    groups: dict[str, list[int]] = {}
    for places, sense in zip(
        clusters, _clue_senses(searcher, found, answers, clusters), strict=True
    ):
        totals = cosines[np.ix_(places, places)].sum(axis=0)
        typical = [words[places[each]] for each in np.argsort(-totals, kind="stable")]
        is_alone = len(places) == 1 and len(clusters) > 1
        label = OTHER if is_alone else sense or ", ".join(typical[:_LABEL_WORDS])
        groups[label] = sorted(groups.get(label, []) + places)
    return dict(sorted(groups.items(), key=lambda group: group[0] == OTHER))


def _clusters(cosines: Floats) -> list[list[int]]:
    """Merge clusters while their words are more alike, on average, than all the words are."""
    clusters = {place: [place] for place in range(len(cosines))}
    pairs = cosines[np.triu_indices(len(cosines), 1)].astype(np.float64)
    if len(set(pairs)) < 2:
        return [list(clusters)]
    # Average linkage. scipy has it too, but takes longer to import than a whole search.
    alike = np.where(np.eye(len(cosines), dtype=bool), -np.inf, cosines.astype(np.float64))
    while alike.max() >= pairs.mean():
        kept, merged = sorted(divmod(int(alike.argmax()), len(alike)))
        sizes = len(clusters[kept]), len(clusters[merged])
        alike[kept] = alike[:, kept] = np.average(alike[[kept, merged]], axis=0, weights=sizes)
        alike[merged] = alike[:, merged] = -np.inf
        clusters[kept] += clusters.pop(merged)
    return list(map(sorted, clusters.values()))


def _clue_senses(
    searcher: Searcher, found: Found, answers: Sequence[Result], clusters: list[list[int]]
) -> list[str | None]:
    """Return the definition of a lone clue that each cluster is about, if there is one."""
    is_one_clue = searcher.ranking == "meaning" and len(found.clues.words) == 1
    known = senses(searcher, *found.clues.words) if is_one_clue else []
    if len(known) < 2:
        return [None] * len(clusters)
    encode = lexicon.load_encoder().encode
    # A short definition that repeats the clue would fit every result.
    clue = re.compile(rf"\b{re.escape(known[0].word)}\w*", re.IGNORECASE)
    of_senses = encode([clue.sub("", f"{', '.join(it.synonyms)}: {it.definition}") for it in known])
    of_answers = encode([f"{answer.word}: {answer.definition or ''}" for answer in answers])
    fits = [np.median(of_answers[places] @ of_senses.T, axis=0) for places in clusters]
    handicap = _LATER_SENSE * np.log1p(np.arange(len(known)))
    best = [int((fit - handicap).argmax()) for fit in fits]
    return [
        known[sense].definition if fit[sense] >= _SAME_SENSE else None
        for fit, sense in zip(fits, best, strict=True)
    ]


def _meaning_vectors(found: Found) -> Floats:
    """Return the results' shipped vectors, without the part that they share with the clues."""
    vectors = lexicon.meaning_vectors(found.words)
    if not found.clues.words:
        return vectors
    shared = unit(lexicon.meaning_vectors(sorted(found.clues.words)).sum(axis=0))
    return unit(vectors - np.outer(vectors @ shared, shared))


def _associate_vectors(searcher: Searcher, found: Found) -> Floats:
    """Describe each result by itself and the words that it finds, but for the clues."""
    columns: dict[str, int] = {}
    vectors = np.zeros((len(found.rows), len(found.rows) * (_ASSOCIATES + 1)), np.float32)
    for vector, word in zip(vectors, found.words, strict=True):
        scores = searcher.graph.associates(word, _ASSOCIATES)
        scores = {other: scores[other] for other in scores if other not in found.clues.words}
        scores[word] = max(scores.values(), default=1.0)
        vector[[columns.setdefault(other, len(columns)) for other in scores]] = [*scores.values()]
    return unit(vectors[:, : len(columns)])
