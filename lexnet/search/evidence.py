"""Why a word was found: the parts of its score, and the edge, links or source behind each."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexnet.graph.queries import query
from lexnet.graph.store import Store
from lexnet.results import Record, Table
from lexnet.search import reasons
from lexnet.search.definitions import Gloss, glosses
from lexnet.search.searcher import Searcher, by_clue
from lexnet.search.sentences import Pair, find_sentences


class Evidence(NamedTuple):
    word: str
    score: float
    clue: str | None
    """None for evidence that comes from the clues as a whole."""

    share: float
    """A word's shares add up to its score."""

    count: int  # type: ignore[assignment]
    links: tuple[str, ...]
    """Each as source, kind and target: `elephant defined_by tusk`."""

    sentence: str | None
    """One in which the two stand next to each other, if the network holds its text."""

    reason: str
    """This row in plain English."""

    pos: str | None
    definition: str | None


@dataclass
class Tie:
    """All that joins two words."""

    count: int = 0
    triples: list[tuple[float, tuple[str, str, str]]] = field(default_factory=list)
    """Each link's weight, and its source, kind and target. The strongest comes first."""

    @property
    def pull(self) -> float:
        """A rough strength, by which a share that came from several ties is divided."""
        return math.log1p(self.count + sum(weight for weight, _ in self.triples))

    @property
    def links(self) -> list[tuple[float, str]]:
        return [(weight, " ".join(link)) for weight, link in self.triples]


def ties(store: Store, clues: Iterable[str], words: Iterable[str]) -> dict[Pair, Tie]:
    """Return what joins each clue to each word."""
    parameters = {"clues": sorted(clues), "words": sorted(words)}
    if not all(parameters.values()):
        return {}
    found: dict[Pair, Tie] = defaultdict(Tie)
    rows = store.run(
        query("search/evidence"),
        parameters,
        around=parameters["clues"],
        via=["CO_OCCURS", "LINK"],
        to=parameters["words"],
    )
    for row in rows:
        pair = row["clue"], row["word"]
        if row["headword"] is None:
            found[pair].count = row["count"]
        else:
            source, target = pair if row["headword"] == row["clue"] else pair[::-1]
            found[pair].triples.append((row["weight"], (source, row["kind"], target)))
            found[pair].triples.sort(reverse=True)
    return dict(found)


def explain(searcher: Searcher, texts: Sequence[str]) -> Table[Evidence]:
    """Return a row for each part of each result's score, the largest share first."""
    found = searcher.require(texts, explain=True)
    joined = ties(searcher.store, found.clues.words, map(_node, found.rows))
    edges = [pair for pair, tie in joined.items() if tie.count]
    sentences = find_sentences(*searcher.record, edges) if searcher.record else {}

    def parts(row: Record, gloss: Gloss) -> Iterator[Evidence]:
        word, score, node = row["word"], row["score"], _node(row)
        by_ties, by_sources = _shares(row, joined)
        for clue, share in by_ties.items():
            tie = joined.get((clue, node), Tie())
            links = [link for _, link in tie.triples if searcher.uses_links]
            reason = reasons.tie_reason(clue, node, tie.count, links)
            seen = tie.count, tuple(map(" ".join, links)), sentences.get((clue, node))
            yield Evidence(word, score, clue, round(share, 6), *seen, reason, *gloss)
        for source, share in by_sources.items():
            reason = reasons.source_reason(source, share, row.get("phrases") or {})
            yield Evidence(word, score, None, round(share, 6), 0, (), None, reason, *gloss)
        for example, share in row.get("examples", {}).items():
            reason = reasons.likeness_reason(example, share)
            yield Evidence(word, score, None, share, 0, (), None, reason, *gloss)

    rows = (
        part
        for row, gloss in zip(found.rows, glosses(searcher, found), strict=True)
        for part in sorted(parts(row, gloss), key=lambda part: (-part.share, part.clue or ""))
        if part.share or part.clue
    )
    return Table.of(Evidence, rows, searcher.notes(found))


def _node(row: Record) -> str:
    """An inflected answer has the edges and links of its lemma."""
    return str(row.get("lemma") or row["word"])


def _shares(
    row: Record, joined: Mapping[Pair, Tie]
) -> tuple[Mapping[str, float], Mapping[str, float]]:
    """Split a score among the clues that the graph ties it to, and the other sources."""
    means = {clue: count / len(row["clues"]) for clue, count in by_clue(row, "counts").items()}
    if "sources" not in row:  # The paper's score is a mean. The others return their terms.
        return by_clue(row, "shares") or means, {}
    sources = dict(row["sources"])
    graph = sources.pop("corpus", 0.0) + sources.pop("links", 0.0)
    pulls = {clue: tie.pull for (clue, word), tie in joined.items() if word == _node(row)}
    if not (total := sum(pulls.values())):
        return {}, sources | {"graph": graph}
    return {clue: graph * pull / total for clue, pull in pulls.items()}, sources
