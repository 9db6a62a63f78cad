"""What ties each term of a query to other words: edges, links and the shipped tables."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from lexnet.graph.queries import query
from lexnet.graph.store import Floors, Store
from lexnet.lexicon.arrays import Array, Floats, Ids
from lexnet.lexicon.vectors import Lexicon
from lexnet.results import Record
from lexnet.search.meaning.query import Term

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

_KEPT_CLUES = 1_000
"""Their neighbors take about 100 MB."""

_CHANCE_COUNT = 2
_LARGE = 10_000_000
"""In a network of this total strength, so light an edge is chance unless other clues confirm it."""

_LOG_SCALE = 8
"""Brings the logarithm of a pull to about the range of a table's values."""


class Neighbors(NamedTuple):
    """A row of `search/meaning.cypher`: a clue's edges, or else its links."""

    clue: str
    words: Sequence[str]
    pulls: Sequence[float]
    strength: int
    """The clue's, in a row of edges, and else 0."""

    strengths: Sequence[int]
    kinds: Sequence[str]
    outward: Sequence[bool]


class Graph:
    """A store, with the neighbors of the clues that were last read. Threads may share one."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.network = store.network() or {}
        self._kept: dict[str, list[Neighbors]] = {}

    def neighbors(self, clues: Sequence[str]) -> list[Neighbors]:
        if len(self._kept) > _KEPT_CLUES:
            self._kept = {}
        kept = self._kept
        if missing := [clue for clue in clues if clue not in kept]:
            rows = self.store.run(
                query("search/meaning"),
                {"clues": missing, **_FLOORS._asdict()},
                around=missing,
                via=["CO_OCCURS", "LINK"],
                floors=_FLOORS,
            )
            found = [Neighbors(**row) for row in rows if row["words"]]
            kept |= {clue: [each for each in found if each.clue == clue] for clue in missing}
        return [each for clue in clues for each in kept[clue]]


class _Group(NamedTuple):
    """Some ties of one term."""

    kinds: int | Sequence[int]
    words: Ids
    values: Array


class Ties:
    """All ties of a query. Each has a place in the arrays `terms`, `kinds`, `words` and `values`.

    A word that the lexicon lacks gets an id past the lexicon's last.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        terms: Sequence[Term],
        neighbors: Sequence[Neighbors],
        network: Record,
    ) -> None:
        self.lexicon = lexicon
        self.unlisted: dict[str, int] = {}
        is_lone = len(terms) == 1 and terms[0].word != lexicon.blank
        by_chance = _CHANCE_COUNT if is_lone and network.get("total_strength", 0) > _LARGE else 0
        groups: list[_Group] = []
        ends = []
        for term in terms:
            groups += _from_tables(lexicon, term.word)
            for each in neighbors:
                if each.clue == term.node and each.strength:
                    groups += self._from_edges(each, network, by_chance)
                elif each.clue == term.node:
                    groups.append(self._from_links(each))
            ends.append(sum(len(group.words) for group in groups))
        self.terms = np.repeat(np.arange(len(terms)), np.diff([0, *ends]))
        self.kinds = np.concatenate([np.full(len(it.words), it.kinds) for it in groups])
        self.words = np.concatenate([group.words for group in groups], dtype=np.int64)
        self.values = np.concatenate([group.values for group in groups], dtype=np.float32)

    @property
    def size(self) -> int:
        return len(self.lexicon) + len(self.unlisted)

    def ids(self, names: Sequence[str]) -> Ids:
        ids = np.fromiter(map(self.lexicon.ids.get, names, repeat(-1)), np.int64, len(names))
        places = np.flatnonzero(ids < 0)
        unlisted, first = self.unlisted, len(self.lexicon)
        ids[places] = [
            unlisted.setdefault(names[i], first + len(unlisted)) for i in places.tolist()
        ]
        return ids

    def names(self, ids: Ids) -> list[str]:
        listed, unlisted = self.lexicon.names, list(self.unlisted)
        return [listed[i] if i < len(listed) else unlisted[i - len(listed)] for i in ids.tolist()]

    def _from_edges(self, edges: Neighbors, network: Record, by_chance: int) -> Iterator[_Group]:
        counts = np.array(edges.pulls)
        kept = counts > by_chance
        share = counts / edges.strength
        chance = (np.array(edges.strengths) + network["mu"]) / max(network["total_strength"], 1)
        words = self.ids(edges.words)[kept]
        for kind, pulls in ("count", counts), ("edge", share / chance), ("edge_share", 1e3 * share):
            yield _Group(KIND_NUMBERS[kind], words, _scaled(pulls[kept]))

    def _from_links(self, links: Neighbors) -> _Group:
        kinds = [
            KIND_NUMBERS[_LINKS.get(kind, _OTHER_LINK)[outward]]
            for kind, outward in zip(links.kinds, links.outward, strict=True)
        ]
        pulls = np.array(links.pulls, np.float32)  # Stores differ in precision.
        return _Group(kinds, self.ids(links.words), _scaled(pulls))


def _scaled(pulls: Array) -> Floats:
    return np.asarray(np.log1p(pulls, dtype=np.float64) / _LOG_SCALE)


def _from_tables(lexicon: Lexicon, word: int) -> Iterator[_Group]:
    for spelling in {word, int(lexicon.words.lemma[word])}:
        for name, (in_row, in_column) in _TABLES.items():
            yield _Group(KIND_NUMBERS[in_row], *lexicon.tables[name].row(spelling))
            if spelling < len(lexicon.word_vectors):
                yield _Group(KIND_NUMBERS[in_column], *lexicon.tables[name].column(spelling))
