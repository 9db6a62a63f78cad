"""Which slurs and obscenities a network keeps out of its results."""

from collections.abc import Container
from dataclasses import dataclass

from lexnet import lexicon
from lexnet.graph.store import Store, link_names
from lexnet.graph.workspace import Workspace

_SHIPPED_LINKS = {"wordnet", "meaning"}


def hidden_words(workspace: Workspace, offensive: bool = False) -> Container[str]:
    """Return the offensive words that none of the user's own sources has.

    The result is empty, and so false, with `offensive` or for a network without shipped data.
    """
    if offensive:
        return frozenset()
    if record := workspace.record():
        has_counts, links = record[1].has_shipped_counts, set(record[1].links)
        hidden: Container[str] = _NotInSources(workspace)
    else:
        store = workspace.neo4j()
        network = store.network() or {}
        has_counts = bool(network.get("shipped_counts"))
        links = link_names(network)
        hidden = _NotCounted(store, has_counts)
    return hidden if has_counts or _SHIPPED_LINKS.intersection(links) else frozenset()


@dataclass(frozen=True)
class _NotInSources:
    workspace: Workspace

    def __contains__(self, word: object) -> bool:
        return lexicon.is_offensive(str(word)) and not self.workspace.own_words([str(word)])


@dataclass(frozen=True)
class _NotCounted:
    """For a Neo4j without its folder. It cannot tell shipped counts from the user's own."""

    store: Store
    has_shipped_counts: bool

    def __contains__(self, word: object) -> bool:
        if not lexicon.is_offensive(str(word)):
            return False
        if self.has_shipped_counts:
            return True
        rows = self.store.words_named([str(word)], ["frequency", "strength"]).to_pylist()
        return not any(row["frequency"] or row["strength"] for row in rows)
