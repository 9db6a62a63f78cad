"""Parts of the network as networkx graphs: a search, a word's surroundings, or a pruned whole."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import networkx as nx

from lexnet import search
from lexnet.errors import InputError
from lexnet.export.tables import open_tables
from lexnet.graph import schema
from lexnet.graph.store import Store, outdated_measures
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.progress import log

RESULTS, NEIGHBORS = 10, 30
MAX_EDGES = 5_000_000
"""networkx takes about 2 GB for so many."""

_PROPERTIES = schema.node_properties("Word")


def network_graph(
    workspace: Workspace,
    texts: Sequence[str],
    ranking: str | None,
    limit: int | None,
    min_count: int = 1,
    *,
    offensive: bool,
) -> nx.Graph:
    """Return the subgraph of a search or, with no texts, the pruned whole."""
    if not texts:
        return _whole(workspace, min_count, limit)
    return subgraph(workspace, texts, ranking, limit, min_count, offensive=offensive)


def subgraph(
    workspace: Workspace,
    texts: Sequence[str],
    ranking: str | None,
    limit: int | None,
    min_count: int = 1,
    *,
    offensive: bool,
) -> nx.Graph:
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
        kind = "neighborhood" if is_neighborhood else "search"
        graph = nx.Graph(kind=kind, ranking=searcher.ranking)
        graph.add_nodes_from(clues, role="clue")
        for rank, row in enumerate(found.rows, 1):
            graph.add_node(row["word"], role="result", rank=rank, score=row["score"])
        _add_properties(graph, store)
        joined = search.ties(store, graph if is_neighborhood else clues, found.words)

    links: dict[frozenset[str], dict[str, None]] = {}
    for pair, tie in sorted(joined.items()) if searcher.uses_links else ():
        strongest_first = (text for _, text in sorted(tie.links, reverse=True))
        links.setdefault(frozenset(pair), {}).update(dict.fromkeys(strongest_first))
    for pair, tie in sorted(joined.items()):
        described = "; ".join(links.get(frozenset(pair), ()))
        if tie.count >= min_count or described:
            graph.add_edge(*pair, count=tie.count, weight=tie.count, links=described)
    return graph


def _whole(workspace: Workspace, min_count: int, limit: int | None) -> nx.Graph:
    """Return the edges of at least `min_count` among the `limit` words of greatest strength."""
    with open_tables(workspace, min_count, limit) as tables:
        batches, edges = [], 0
        for batch in tables.edges:
            batches.append(batch)
            if (edges := edges + len(batch)) > MAX_EDGES:
                raise InputError(
                    f"That is more than {MAX_EDGES:,} edges, which is too many for networkx. "
                    "Prune it, as with limit=5000 or min_count=5."
                )
    names = tables.words["name"].to_pylist()
    graph = nx.Graph(kind="whole")
    graph.add_nodes_from(_attributed(tables.words.to_pylist()))
    for batch in batches:
        rows = zip(*(column.to_pylist() for column in batch.columns), strict=True)
        graph.add_edges_from((names[a], names[b], {"count": n, "weight": n}) for a, b, n in rows)
    return graph


def _add_properties(graph: nx.Graph, store: Store) -> None:
    properties = schema.WORDS.properties if outdated_measures(store.network()) else _PROPERTIES
    graph.add_nodes_from(_attributed(store.words_named(graph, [*properties]).to_pylist()))


def _attributed(words: Iterable[Mapping[str, Any]]) -> Iterable[tuple[str, dict[str, Any]]]:
    """A measure that a word lacks is left out, since networkx cannot write None to a file."""
    for word in words:
        yield word["name"], {key: word[key] for key in _PROPERTIES if word.get(key) is not None}
