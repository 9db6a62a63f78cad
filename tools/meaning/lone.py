"""The cases that the scorer of lone clues is fitted on, and how well it does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from lexnet.lexicon.vectors import Lexicon
from lexnet.search.meaning.scorer import Scorer
from lexnet.search.meaning.ties import KIND_NUMBERS, Graph
from tools.meaning.cases import make_cases, without_words
from tools.meaning.examples import Example, LoneClue
from tools.meaning.training import Case, rank_of

_SYNONYM_WEIGHT = 0.3


def lone_cases(
    items: Iterable[LoneClue],
    graph: Graph,
    lexicon: Lexicon,
    *,
    answers: int | None,
    weight: float,
    links: bool = True,
) -> Iterator[Case]:
    """Yield a case for each of a clue's first `answers`, and one for its closest synonym.

    No answer is a rival, but the synonym is, so it is learned to come next. People often answer
    with an opposite, which is not learned.
    """
    for item, case in _searched(items, graph, lexicon, links):
        synonym, antonym = (
            case.features.of_term[0, :, KIND_NUMBERS[kind]] for kind in ("synonym", "antonym")
        )
        weights = {case.names[synonym.argmax()]: _SYNONYM_WEIGHT} if synonym.any() else {}
        weights |= dict.fromkeys(item.answers[:answers], weight)
        for row, name in enumerate(case.names):
            if name in weights and not antonym[row]:
                own = replace(case, target=row, weight=weights[name])
                yield without_words(own, set(item.answers) - {name})


def best_ranks(
    items: Iterable[LoneClue], graph: Graph, lexicon: Lexicon, scorer: Scorer
) -> list[float]:
    """Return the rank of each clue's best-placed answer."""
    ranks = []
    for item, case in _searched(items, graph, lexicon, links=True):
        rows = np.flatnonzero(np.isin(case.names, item.answers))
        ranks.append(min(rank_of(replace(case, target=row), scorer) for row in [-1, *rows]))
    return ranks


def _searched(
    items: Iterable[LoneClue], graph: Graph, lexicon: Lexicon, links: bool
) -> Iterator[tuple[LoneClue, Case]]:
    for item in items:
        cases = make_cases([Example("", item.clue)], graph, lexicon, without_links=not links)
        yield from ((item, case) for case in cases if case.is_lone)
