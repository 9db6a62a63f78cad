"""Runs a ranking's query."""

from collections.abc import Iterable
from typing import NamedTuple

from lexnet.errors import UnknownWordError
from lexnet.graph.queries import query
from lexnet.graph.store import Store
from lexnet.results import Table
from lexnet.spelling import normalize


class Result(NamedTuple):
    word: str
    score: float
    counts: dict[str, int]


def search(store: Store, clues: Iterable[str], ranking: str, limit: int) -> Table[Result]:
    forms = sorted(set(map(normalize, clues)))
    readings = store.run(query("search/resolve"), {"forms": forms})
    words = sorted(set({row["form"]: row["word"] for row in reversed(readings)}.values()))
    if not words:
        raise UnknownWordError("No clue is in the network.")
    rows = store.run(query(f"search/{ranking}"), {"clues": words, "limit": limit})
    return Table.of(
        Result,
        (
            Result(row["word"], row["score"], dict(zip(row["clues"], row["counts"], strict=True)))
            for row in rows
        ),
    )
