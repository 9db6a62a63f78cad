"""Parts of the network as networkx graphs: a search, a word's surroundings, or a pruned whole."""

from collections.abc import Sequence

import networkx as nx

from lexnet.errors import InputError
from lexnet.export.subgraphs import Subgraph, subgraph, word_attributes
from lexnet.export.tables import open_tables
from lexnet.graph.workspace import Workspace

MAX_EDGES = 5_000_000
"""networkx takes about 2 GB for so many."""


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
    return as_networkx(subgraph(workspace, texts, ranking, limit, min_count, offensive=offensive))


def as_networkx(part: Subgraph) -> nx.Graph:
    graph = nx.Graph(kind=part.kind, ranking=part.ranking)
    graph.add_nodes_from(part.nodes.items())
    graph.add_edges_from((a, b, edge) for a in part.edges for b, edge in part.edges[a].items())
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
    graph.add_nodes_from(word_attributes(tables.words.to_pylist()))
    for batch in batches:
        rows = zip(*(column.to_pylist() for column in batch.columns), strict=True)
        graph.add_edges_from((names[a], names[b], {"count": n, "weight": n}) for a, b, n in rows)
    return graph
