"""The part of the network that a search, or a word's surroundings, takes up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexnet import search
from lexnet.graph import schema
from lexnet.graph.store import outdated_measures
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.progress import log

RESULTS, NEIGHBORS = 10, 30

Attributes = dict[str, Any]

_PROPERTIES = schema.node_properties("Word")


@dataclass(frozen=True)
class Subgraph:
    """Plain dictionaries, since networkx takes longer to import than a picture to draw."""

    kind: str
    """`search` or `neighborhood`."""

    ranking: str
    nodes: dict[str, Attributes]
    edges: dict[str, dict[str, Attributes]]
    """By either end, and then by the other."""

    def with_role(self, role: str) -> list[str]:
        """Return the words that are a `clue`, or a `result`."""
        return [word for word, node in self.nodes.items() if node["role"] == role]


def subgraph(
    workspace: Workspace,
    texts: Sequence[str],
    ranking: str | None,
    limit: int | None,
    min_count: int = 1,
    *,
    offensive: bool,
) -> Subgraph:
    """Return the clues, the words that they find, and what joins the ones to the others.

    If the texts name just one word, the edges among its neighbors are there too.
    """
    check_range("--min-count", min_count, 1)
    with search.open_searcher(workspace, ranking, 1) as searcher:
        read = searcher.read(texts)
    is_neighborhood = len(read.words) == 1 and not (read.unknown or read.is_description)
    usual = NEIGHBORS if is_neighborhood else RESULTS
    with search.open_searcher(
        workspace, ranking, usual if limit is None else limit, {"offensive": offensive}
    ) as searcher:
        found, store = searcher.require(texts), searcher.store
        for note in searcher.notes(found):
            log.warning("%s", note)

        # The ranking `meaning` can answer a description none of whose words is a node.
        clues = sorted(found.clues.words) or [" ".join(texts)]
        nodes: dict[str, Attributes] = {clue: {"role": "clue"} for clue in clues}
        for rank, row in enumerate(found.rows, 1):
            nodes[row["word"]] = {"role": "result", "rank": rank, "score": row["score"]}
        properties = schema.WORDS.properties if outdated_measures(store.network()) else _PROPERTIES
        for word, known in word_attributes(store.words_named(nodes, [*properties]).to_pylist()):
            nodes[word] |= known
        joined = search.ties(store, nodes if is_neighborhood else clues, found.words)

    links: dict[frozenset[str], dict[str, None]] = {}
    for pair, tie in sorted(joined.items()) if searcher.uses_links else ():
        strongest_first = (text for _, text in sorted(tie.links, reverse=True))
        links.setdefault(frozenset(pair), {}).update(dict.fromkeys(strongest_first))
    edges: dict[str, dict[str, Attributes]] = {word: {} for word in nodes}
    for (a, b), tie in sorted(joined.items()):
        described = "; ".join(links.get(frozenset((a, b)), ()))
        if tie.count >= min_count or described:
            edges[a][b] = edges[b][a] = {
                "count": tie.count,
                "weight": tie.count,
                "links": described,
            }
    return Subgraph("neighborhood" if is_neighborhood else "search", searcher.ranking, nodes, edges)


def word_attributes(words: Iterable[Mapping[str, Any]]) -> Iterable[tuple[str, Attributes]]:
    """A measure that a word lacks is left out, since networkx cannot write None to a file."""
    for word in words:
        yield word["name"], {key: word[key] for key in _PROPERTIES if word.get(key) is not None}
