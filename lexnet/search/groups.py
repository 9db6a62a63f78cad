"""Sorts a search's results by sense or topic: the communities of the graph among them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lexnet.errors import InputError
from lexnet.results import Table
from lexnet.search.evidence import ties
from lexnet.search.ranking import Searcher

MAX_GROUPED = 500


class GroupedResult(NamedTuple):
    group: int
    """From 1, in the order of each group's best word."""

    rank: int
    word: str
    score: float
    match: str
    counts: dict[str, int]
    linked: tuple[str, ...]


def grouped(searcher: Searcher, texts: Sequence[str]) -> Table[GroupedResult]:
    found = searcher.require(texts)
    if len(found.rows) > MAX_GROUPED:
        raise InputError(f"At most {MAX_GROUPED} results can be grouped. Lower --limit.")
    results = found.results()
    rows = (
        GroupedResult(group, place + 1, *results[place])
        for group, places in enumerate(_communities(searcher, found.words), 1)
        for place in places
    )
    return Table.of(GroupedResult, rows, searcher.notes(found))


def _communities(searcher: Searcher, words: list[str]) -> list[list[int]]:
    """Return each community as places among `words`. The clues stay out: they would join all."""
    import networkx as nx

    place = {word: number for number, word in enumerate(words)}
    graph = nx.empty_graph(len(words))
    for (one, other), tie in sorted(ties(searcher.store, words, words).items()):
        links = math.fsum(weight for weight, _ in tie.links) if searcher.uses_links else 0
        # Words that meet no more often than by chance share no topic.
        if (pull := round(tie.association + links, 6)) > 1:
            graph.add_edge(place[one], place[other], weight=math.log(pull))
    return sorted(map(sorted, nx.community.louvain_communities(graph, seed=0)))
