"""What ties each term of a query to other words: edges, links and the shipped tables."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, repeat
from typing import NamedTuple

import numpy as np

from lexnet.graph.queries import query as cypher
from lexnet.graph.store import Floors, Store
from lexnet.lexicon.arrays import Array, Floats, Ids
from lexnet.lexicon.vectors import Lexicon
from lexnet.results import Record
from lexnet.search.meaning.query import Query

KINDS = {
    "corpus": ("count", "edge", "edge_share", "similar"),
    "links": (
        *("synonym", "antonym", "alike", "broader", "narrower"),
        *("defines_clue", "defined_by_clue", "other_link"),
    ),
    "definition": ("in_definition", "in_clue_definition", "in_article", "in_clue_article"),
    "thesaurus": ("listed_under_clue", "lists_clue"),
    "phrases": (
        *("bigram_after", "bigram_before", "compound_after", "compound_before"),
        *("phrase_after", "phrase_before"),
    ),
}
"""The kinds of tie, by their source of evidence."""

KIND_NUMBERS = {kind: number for number, kind in enumerate(chain(*KINDS.values()))}

_LINKS = {
    **{kind: (kind, kind) for kind in ("similar", "synonym", "antonym")},
    **dict.fromkeys(("similar_to", "see_also", "attribute", "derivation"), ("alike", "alike")),
    **dict.fromkeys(("hypernym", "kind_of", "part_of"), ("narrower", "broader")),
    **dict.fromkeys(("defined_by", "inherits"), ("defined_by_clue", "defines_clue")),
}
"""The tie that a link makes when it leads to the clue, and when it leads from it."""

_OTHER_LINK = "other_link", "other_link"
_EDGE_KINDS = np.array([[KIND_NUMBERS[kind]] for kind in ("count", "edge", "edge_share")], np.uint8)

_TABLES = {
    "definitions": ("in_clue_definition", "in_definition"),
    "articles": ("in_clue_article", "in_article"),
    "thesaurus": ("lists_clue", "listed_under_clue"),
    "bigrams": ("bigram_after", "bigram_before"),
    "compounds": ("compound_after", "compound_before"),
    "phrases": ("phrase_after", "phrase_before"),
}
"""The ties to the words of the clue's row, and to those of its column."""

_FLOORS = Floors(edge_share=1 / 3000, link_weight=40.0)
"""Lighter edges and links are not read."""

_KEPT_CLUES = 2_000
"""Their neighbors take about 50 MB."""

_CHANCE_COUNT = 2
_LARGE = 10_000_000
"""In a network of this total strength, so light an edge is chance unless other terms confirm it.

The scorer of lone clues has learned that. The other must be spared such edges.
"""

_LOG_SCALE = 8
"""Brings the logarithm of a pull to about the range of a table's values."""


class Neighbors(NamedTuple):
    """The ties that a clue's edges make, or else its links. Each word has a column."""

    words: Ids
    """In the lexicon, or -1."""

    unlisted: list[str]
    """The words that the lexicon lacks, in the same order."""

    kinds: Ids
    values: Floats
    counts: Array | None
    """None for links."""


class Graph:
    """A store, with the neighbors of the clues that were last read. Threads may share one."""

    def __init__(self, store: Store, lexicon: Lexicon) -> None:
        self.store, self._lexicon = store, lexicon
        self.network = store.network() or {}
        self._kept: dict[str, list[Neighbors]] = {}

    def neighbors(self, clues: Collection[str]) -> dict[str, list[Neighbors]]:
        """Return each clue's neighbors. Those that are not kept are read in one query."""
        kept = self._kept
        found = {clue: kept[clue] for clue in clues if clue in kept}
        if missing := [clue for clue in clues if clue not in found]:
            found |= {clue: [] for clue in missing}
            for row in self.rows(missing):
                found[row["clue"]].append(self._read(row))
            self._kept = found if len(kept) > _KEPT_CLUES else self._kept | found
        return found

    def rows(self, clues: Sequence[str]) -> list[Record]:
        """Return the rows of `search/meaning.cypher`: a clue's edges, or else its links."""
        parameters, via = {"clues": clues, **_FLOORS._asdict()}, ["CO_OCCURS", "LINK"]
        rows = self.store.run(
            cypher("search/meaning"), parameters, around=clues, via=via, floors=_FLOORS
        )
        return [row for row in rows if row["words"]]

    def _read(self, row: Record) -> Neighbors:
        words = _listed_ids(self._lexicon, row["words"])
        unlisted = list(compress(row["words"], (words < 0).tolist()))
        if not row["strength"]:
            kinds = [
                KIND_NUMBERS[_LINKS.get(kind, _OTHER_LINK)[outward]]
                for kind, outward in zip(row["kinds"], row["outward"], strict=True)
            ]
            weights = np.array([row["pulls"]], np.float32)  # Stores differ in precision.
            return Neighbors(words, unlisted, np.array([kinds], np.uint8), _scaled(weights), None)
        counts, network = np.array(row["pulls"]), self.network
        share = counts / row["strength"]
        chance = (np.array(row["strengths"]) + network["mu"]) / max(network["total_strength"], 1)
        pulls = np.array([counts, share / chance, 1e3 * share])
        return Neighbors(words, unlisted, _EDGE_KINDS.repeat(len(words), 1), _scaled(pulls), counts)


class _Group(NamedTuple):
    """Some ties of one term."""

    kinds: Ids
    words: Ids
    values: Array


class Ties:
    """All ties of a query. Each has a place in the arrays `terms`, `kinds`, `words` and `values`.

    A word that the lexicon lacks gets an id past the lexicon's last.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        query: Query,
        neighbors: Mapping[str, Sequence[Neighbors]],
        network: Record,
    ) -> None:
        self.lexicon = lexicon
        self.unlisted: dict[str, int] = {}
        terms = query.terms
        is_unconfirmed = len(terms) == 1 and terms[0].word != lexicon.blank and not query.is_lone
        is_large = network.get("total_strength", 0) > _LARGE
        self._chance_count = _CHANCE_COUNT if is_unconfirmed and is_large else 0
        groups: list[_Group] = []
        ends = []
        for term in terms:
            groups += _from_tables(lexicon, term.word)
            groups += map(self._from_graph, neighbors.get(term.node, ()))
            ends.append(sum(len(group.words) for group in groups))
        self.terms = np.repeat(np.arange(len(terms)), np.diff([0, *ends]))
        self.kinds = np.concatenate([group.kinds for group in groups], dtype=np.int64)
        self.words = np.concatenate([group.words for group in groups], dtype=np.int64)
        self.values = np.concatenate([group.values for group in groups], dtype=np.float32)

    @property
    def size(self) -> int:
        return len(self.lexicon) + len(self.unlisted)

    def ids(self, names: Sequence[str]) -> Ids:
        ids = _listed_ids(self.lexicon, names)
        ids[ids < 0] = self._unlisted_ids(compress(names, ids < 0))
        return ids

    def names(self, ids: Ids) -> list[str]:
        listed, unlisted = self.lexicon.names, list(self.unlisted)
        return [listed[i] if i < len(listed) else unlisted[i - len(listed)] for i in ids.tolist()]

    def _unlisted_ids(self, names: Iterable[str]) -> list[int]:
        unlisted, first = self.unlisted, len(self.lexicon)
        return [unlisted.setdefault(name, first + len(unlisted)) for name in names]

    def _from_graph(self, neighbors: Neighbors) -> _Group:
        words, unlisted, kinds, values, counts = neighbors
        words = words.copy()
        words[words < 0] = self._unlisted_ids(unlisted)
        if self._chance_count and counts is not None:
            kept = counts > self._chance_count
            words, kinds, values = words[kept], kinds[:, kept], values[:, kept]
        return _Group(kinds.ravel(), np.tile(words, len(kinds)), values.ravel())


def _listed_ids(lexicon: Lexicon, names: Sequence[str]) -> Ids:
    return np.fromiter(map(lexicon.ids.get, names, repeat(-1)), np.int32, len(names))


def _scaled(pulls: Array) -> Floats:
    return np.asarray(np.log1p(pulls, dtype=np.float64) / _LOG_SCALE, np.float32)


def _from_tables(lexicon: Lexicon, word: int) -> Iterator[_Group]:
    def group(kind: str, words: Ids, values: Floats) -> _Group:
        return _Group(np.full(len(words), KIND_NUMBERS[kind]), words, values)

    for spelling in {word, int(lexicon.words.lemma[word])}:
        for name, (in_row, in_column) in _TABLES.items():
            yield group(in_row, *lexicon.tables[name].row(spelling))
            if spelling < len(lexicon.word_vectors):
                yield group(in_column, *lexicon.tables[name].column(spelling))
