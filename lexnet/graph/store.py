"""What every store offers."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from lexnet.results import Record, Table

QUERIES_AT_ONCE = min(os.cpu_count() or 1, 4)
"""With more threads than this, the work in Python between queries would hold them up."""


class Floors(NamedTuple):
    """Below these, a query ignores the edges and links of the Words that it starts from."""

    edge_share: float
    """Of that Word's strength."""

    link_weight: float
    """In either direction."""


class Store(Protocol):
    """A graph that answers Cypher. Users' words only ever reach it as parameters."""

    kind: str
    """`neo4j` or `embedded`."""

    def run(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        around: Collection[str] | None = None,
        via: Collection[str] = (),
        to: Collection[str] | None = None,
        floors: Floors | None = None,
    ) -> Table[Record]:
        """Run a query. A node or a relationship comes back as a dictionary of its properties.

        With `around`, the query reads only the `Network` node, the nodes of these names, their
        relationships of the types `via`, and the nodes at the other ends. It names each label
        and property of theirs that it reads. The embedded store then needs no index. It copies
        even less for a query that reads only the relationships `to` some Words, or above `floors`.
        """
        ...

    def expect(self, around: Collection[str], via: Collection[str]) -> None:
        """Announce many queries `around` some of these Words, so that a store can prepare."""
        ...

    def network(self) -> Record | None:
        """Return the properties of the `Network` node, if the store has one."""
        ...

    def words(self, start: str = "") -> pa.Table:
        """Return the `name` and the other properties of each Word that begins with `start`."""
        ...

    def words_named(self, names: Collection[str], properties: Sequence[str]) -> pa.Table:
        """Return the `name` and some other properties of those of `names` that are Words."""
        ...

    def lemmas(self, spellings: Collection[str]) -> Sequence[Record]:
        """Return a row for each `word` that a `spelling` is a form of, with their `count`.

        A Word that is spelled so itself has a further row, whose count is 0.
        Each row also has the word's `frequency` and `strength`.
        """
        ...

    def edges(self, sources: pa.Array, targets: pa.Array, min_count: int = 1) -> Iterator[pa.Table]:
        """Yield the `CO_OCCURS` edges that are stored from one of `sources` to one of `targets`.

        Each batch has a `source` and a `target`, which are rows of those names, and a `count`.
        """
        ...

    def close(self) -> None: ...


def outdated_measures(network: Record | None) -> str | None:
    """Return the description of the measures on the nodes, if they are of an earlier corpus."""
    return network.get("measures") if network and not network.get("space") else None


def link_names(network: Record) -> set[str]:
    """Return the sets of links that a `Network` node lists, such as `wordnet` and `meaning`."""
    return set((network.get("links") or "").split(", "))
