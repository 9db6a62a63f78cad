"""Many searches at once."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from lexnet import tables
from lexnet.errors import InputError
from lexnet.progress import progress
from lexnet.results import Table
from lexnet.search.answers import results
from lexnet.search.clues import check_size
from lexnet.search.searcher import Searcher

CLUE_COLUMNS = ("clues", "clue", "description")

Queries = Iterable[str | Sequence[str]]

_NOTED_QUERIES = 20


class BatchResult(NamedTuple):
    query: int
    """The search's place in the batch, from 1."""

    rank: int
    word: str
    score: float
    match: str
    counts: dict[str, int]
    linked: tuple[str, ...]
    pos: str | None
    definition: str | None


def search_batch(
    searcher: Searcher, queries: tables.TableSource | Queries, encoding: str | None
) -> Table[BatchResult]:
    """Run each search. One that finds nothing has no rows, and does not stop the others."""
    batch = _read_queries(queries, encoding, searcher.language)
    rows, notes, troubled = [], [], 0
    with progress(f"Running {len(batch):,} searches", len(batch)) as advance:
        for number, found in enumerate(searcher.find_each(batch, describe=True), 1):
            ranked = enumerate(results(searcher, found), 1)
            rows += [BatchResult(number, rank, *result) for rank, result in ranked]
            if searcher.unknown(found.clues) or not found.rows:
                troubled += 1
                if troubled <= _NOTED_QUERIES:
                    said = " ".join(searcher.notes(found)) or "There is no clue."
                    notes.append(f"Query {number}: {said}")
            advance(1)
    if troubled > _NOTED_QUERIES:
        notes.append(f"{troubled - _NOTED_QUERIES:,} more had an unknown clue or no result.")
    return Table.of(BatchResult, rows, notes)


def clues_column(table: tables.UserTable) -> list[str]:
    """Return a table's clues. One that is too long is refused before any search runs."""
    queries = table.texts(table.column(*CLUE_COLUMNS))
    for row, text in enumerate(queries):
        try:
            check_size([text])
        except InputError as error:
            raise InputError(f"{table.place(row)}: {error}") from None
    return queries


def _read_queries(
    queries: tables.TableSource | Queries, encoding: str | None, language: str | None
) -> list[Sequence[str]]:
    is_frame = hasattr(queries, "columns")  # A Series is a list of queries, whatever its name.
    if is_frame or isinstance(queries, str | os.PathLike):
        table = tables.read_table(
            cast(tables.TableSource, queries),
            wanted=CLUE_COLUMNS,
            encoding=encoding,
            language=language,
        )
        return [[text] for text in clues_column(table)]
    return [_texts(query) for query in cast(Queries, queries)]


def _texts(query: object) -> list[str]:
    """Read one item of a list. A missing value, as pandas gives for an empty cell, has no clue."""
    if isinstance(query, str):
        return [query]
    if isinstance(query, Iterable):
        return list(map(str, query))
    return [str(query)] if isinstance(query, int) else []
