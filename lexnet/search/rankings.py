"""The rankings that are one Cypher statement each, in `cypher/search/`."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexnet.graph.queries import query, without_idle_filters
from lexnet.graph.store import Store
from lexnet.results import Record
from lexnet.search.clues import Clues
from lexnet.search.filters import NO_FILTER, Filter


@dataclass(frozen=True)
class CypherRanker:
    """Runs the query `paper`, `smoothed` or `linked`."""

    store: Store
    name: str

    def rank(self, clues: Clues, wanted: Filter, limit: int) -> Sequence[Record]:
        """Return the query's rows, the best first. It cannot tell how a word sounds."""
        if not clues.words:
            return ()
        linked, words = self.name == "linked", sorted(clues.words)
        cypher = query(f"search/{'described' if linked and clues.is_description else self.name}")
        return self.store.run(
            without_idle_filters(cypher, wanted.parameters, NO_FILTER.parameters),
            {"clues": words, "limit": limit, **wanted.parameters},
            around=words,
            via=["CO_OCCURS", "LINK"] if linked else ["CO_OCCURS"],
        ).rows

    def associates(self, word: str, limit: int) -> dict[str, float]:
        """Return the score of each word that one node finds when it is the only clue."""
        rows = self.rank(Clues(words={word}), NO_FILTER, limit)
        return {row["word"]: row["score"] for row in rows}
