"""The rankings that are one Cypher statement each, in `cypher/search/`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from lexnet.graph.queries import query, without_details, without_idle_filters
from lexnet.graph.store import Store
from lexnet.results import Record
from lexnet.search.clues import Clues
from lexnet.search.filters import NO_FILTER, Filter

_FEW_PAIRS = 500
"""Up to so many pairs of clue and result, Ladybug gets their details sooner in a second query."""


@dataclass(frozen=True)
class CypherRanker:
    """Runs the query `paper`, `smoothed` or `linked`."""

    store: Store
    name: str

    @property
    def via(self) -> list[str]:
        """The types of relationship that the query reads."""
        return ["CO_OCCURS", "LINK"] if self.name == "linked" else ["CO_OCCURS"]

    def rank(
        self,
        clues: Clues,
        wanted: Filter,
        limit: int,
        *,
        explain: bool = False,
        describe: bool = False,
    ) -> Sequence[Record]:
        """Return the best words and their scores. The query cannot tell how a word sounds.

        `describe` adds the `clues`, `counts` and `links` of each, and `explain` also the `shares`.
        """
        if not clues.words:
            return ()
        linked, words = self.name == "linked", sorted(clues.words)
        cypher = query(f"search/{'described' if linked and clues.is_description else self.name}")
        cypher = without_idle_filters(cypher, wanted.parameters, NO_FILTER.parameters)
        ask_again = linked and self.store.kind == "embedded" and limit * len(words) <= _FEW_PAIRS
        is_brief = not explain and (ask_again or not describe)
        rows = self.store.run(
            without_details(cypher) if is_brief else cypher,
            {"clues": words, "limit": limit, **wanted.parameters},
            around=words,
            via=self.via,
        ).rows
        return with_details(rows, self.store, words) if describe and is_brief else rows

    def associates(self, word: str, limit: int) -> dict[str, float]:
        """Return the score of each word that one node finds when it is the only clue."""
        rows = self.rank(Clues(words={word}), NO_FILTER, limit)
        return {row["word"]: row["score"] for row in rows}


def with_details(rows: Sequence[Record], store: Store, clues: Sequence[str]) -> list[Record]:
    """Add the `clues` that each word stands next to or is linked to, and their counts of both.

    An inflected answer has those of its `lemma`.
    """
    words = sorted({word for row in rows for word in (row["word"], row.get("lemma")) if word})
    pairs = defaultdict(list)
    if clues and words:
        parameters, via = {"clues": clues, "words": words}, ["CO_OCCURS", "LINK"]
        joined = store.run(query("search/joined"), parameters, around=clues, via=via, to=words)
        for pair in sorted(joined, key=itemgetter("clue")):
            pairs[pair["word"]].append(pair)

    def details(row: Record) -> Record:
        own = pairs[row.get("lemma")] or pairs[row["word"]]
        columns = {"clues": "clue", "counts": "count", "links": "links"}
        return {column: [pair[key] for pair in own] for column, key in columns.items()}

    return [row | details(row) for row in rows]
