"""Scores rankings on items that pair a target with clues that people gave for it."""

import math
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from statistics import fmean, stdev
from typing import NamedTuple

from lexnet.errors import InputError
from lexnet.graph.store import link_names
from lexnet.graph.workspace import Workspace
from lexnet.progress import progress
from lexnet.results import Table
from lexnet.search.batch import CLUE_COLUMNS, clues_column
from lexnet.search.default_ranking import rankings_of
from lexnet.search.filters import Hints
from lexnet.search.lookup import find_lemmas
from lexnet.search.searcher import Searcher, open_searcher
from lexnet.spelling import normalize
from lexnet.tables import TableSource, read_table

CUTOFFS = (1, 10, 100)

_TARGET_COLUMNS = ("target", "word", "answer")
_Z = 1.959964  # For 95% intervals.


class Item(NamedTuple):
    target: str
    clues: str


class ClueScore(NamedTuple):
    measure: str
    ranking: str
    value: float
    low: float
    """With `high`, the 95% confidence interval."""

    high: float
    items: int


def read_items(
    source: TableSource, encoding: str | None, language: str | None = None
) -> list[Item]:
    table = read_table(
        source, wanted=(*_TARGET_COLUMNS, *CLUE_COLUMNS), encoding=encoding, language=language
    )
    targets = table.texts(table.column(*_TARGET_COLUMNS))
    if not targets:
        raise InputError(f"{table.name} has no items.")
    if "" in targets:
        raise InputError(f"{table.place(targets.index(''))}: no target.")
    return list(map(Item, map(normalize, targets), clues_column(table)))


def evaluate_clues(
    workspace: Workspace,
    source: TableSource,
    rankings: Sequence[str],
    encoding: str | None,
    offensive: bool,
) -> Table[ClueScore]:
    """Score each ranking. Every item counts, also one whose target the network lacks."""
    with workspace.reading() as store:
        network = store.network() or {}
    items = read_items(source, encoding, network.get("language"))
    rankings = rankings or rankings_of(link_names(network))
    with ExitStack() as stack:  # Every ranking must open before the first is scored.
        hints: Hints = {"offensive": offensive}
        searchers = [
            stack.enter_context(open_searcher(workspace, name, max(CUTOFFS), hints))
            for name in dict.fromkeys(rankings)
        ]
        scores = [list(_scores(searcher, items)) for searcher in searchers]
    notes = [
        f"A hit has the target spelled exactly. Below rank {max(CUTOFFS)} the reciprocal rank is 0."
        " Coverage is the share of items whose target, and at least one clue, the ranking knows."
    ]
    return Table.of(ClueScore, (row for rows in zip(*scores, strict=True) for row in rows), notes)


def _scores(searcher: Searcher, items: Sequence[Item]) -> Iterable[ClueScore]:
    ranks, covered = [], 0
    with progress(f"Searching with the {searcher.ranking} ranking", len(items)) as advance:
        searches = searcher.find_each([[item.clues] for item in items], describe=False)
        for (target, _), found in zip(items, searches, strict=True):
            words = list(map(normalize, found.words))
            ranks.append(words.index(target) + 1 if target in words else math.inf)
            covered += target in words or (
                searcher.has_known(found.clues) and _knows(searcher, target)
            )
            advance(1)

    def score(measure: str, estimate: tuple[float, float, float]) -> ClueScore:
        value, low, high = (round(min(1.0, max(0.0, number)), 3) for number in estimate)
        return ClueScore(measure, searcher.ranking, value, low, high, len(items))

    for cutoff in CUTOFFS:
        yield score(f"hits_at_{cutoff}", wilson(sum(rank <= cutoff for rank in ranks), len(ranks)))
    yield score("mrr", _mean([1 / rank for rank in ranks]))
    yield score("coverage", wilson(covered, len(items)))


def _knows(searcher: Searcher, target: str) -> bool:
    lemmas = find_lemmas(searcher.store, [target], links=searcher.uses_links).get(target, ())
    in_graph = any(normalize(word.name) == target for word in lemmas)
    return in_graph or searcher.is_in_vocabulary(target)


def wilson(hits: int, items: int) -> tuple[float, float, float]:
    """Return a proportion and its interval, after Wilson (1927).

    >>> [round(number, 3) for number in wilson(8, 10)]
    [0.8, 0.49, 0.943]
    """
    center = (hits + _Z**2 / 2) / (items + _Z**2)
    margin = _Z * math.sqrt(hits * (items - hits) / items + _Z**2 / 4) / (items + _Z**2)
    return hits / items, center - margin, center + margin


def _mean(values: list[float]) -> tuple[float, float, float]:
    mean = fmean(values)
    margin = _Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 1
    return mean, mean - margin, mean + margin
