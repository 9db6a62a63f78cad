"""The rows that a search returns."""

from collections.abc import Sequence
from typing import NamedTuple

from lexnet.results import Table
from lexnet.search.definitions import glosses
from lexnet.search.searcher import Found, Searcher, by_clue


class Result(NamedTuple):
    word: str
    score: float
    match: str
    """`full` if an edge or a link joins the word to every clue, and else `partial`."""

    counts: dict[str, int]
    """How often the word stands next to each clue, in the alphabetical order of the clues."""

    linked: tuple[str, ...]
    """The clues that a link joins it to."""

    pos: str | None
    definition: str | None
    """Of the sense that matched. If no dictionary defines the word, its synonyms or associates."""


def find_words(searcher: Searcher, texts: Sequence[str]) -> Table[Result]:
    found = searcher.require(texts)
    return Table.of(Result, results(searcher, found), searcher.notes(found))


def results(searcher: Searcher, found: Found) -> list[Result]:
    no_counts = dict.fromkeys(sorted(found.clues.words), 0)
    return [
        Result(
            row["word"],
            row["score"],
            "full" if found.is_full_match(row) else "partial",
            no_counts | by_clue(row, "counts"),
            tuple(sorted(clue for clue, links in by_clue(row, "links").items() if links)),
            *gloss,
        )
        for row, gloss in zip(found.rows, glosses(searcher, found), strict=True)
    ]
