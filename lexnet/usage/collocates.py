"""A word's edges, with the association measures of corpus linguistics."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from lexnet import search, usage
from lexnet.errors import InputError
from lexnet.graph.offensive import hidden_words
from lexnet.graph.queries import query
from lexnet.graph.store import Store
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range, part_of_speech
from lexnet.results import Table
from lexnet.usage.patterns import CO_OCCURS
from lexnet.usage.queries import relation_query
from lexnet.usage.selection import Selection

MEASURES = ("log_dice", "pmi", "log_likelihood", "count")

_FEW_ROWS, _MOST_ROWS = 5, 1_000_000
_SPARE_ROWS = 50
"""Asked for beyond the limit, in case some are hidden."""


class Collocate(NamedTuple):
    word: str
    count: int  # type: ignore[assignment]
    frequency: int
    log_dice: float
    """14 + log2(2 count / (the sum of the two strengths)), after Rychlý (2008)."""

    pmi: float
    """log2(count / expected), in bits."""

    log_likelihood: float
    """Dunning's G², negative where the two meet less often than expected."""

    query: str
    """What `concordance` takes to show the lines."""


@dataclass(frozen=True)
class Floors:
    """Which edges to list."""

    measure: str
    limit: int
    min_count: int
    min_frequency: int
    names: bool


def list_collocates(
    workspace: Workspace,
    word: str,
    selection: Selection,
    *,
    sort: str,
    limit: int,
    min_count: int | None,
    min_frequency: int,
    pos: str | None,
    names: bool,
    offensive: bool,
) -> Table[Collocate]:
    check_range("--limit", limit, 1, _MOST_ROWS)
    spelled = {measure.replace("_", ""): measure for measure in MEASURES}
    if not (measure := spelled.get(sort.lower().replace("-", "").replace("_", ""))):
        raise InputError(f"--sort cannot be {sort!r}. The choices are {', '.join(MEASURES)}.")
    check_range("--min-count", min_count, 0)
    check_range("--min-frequency", min_frequency, 0)
    pos = part_of_speech(pos) if pos else None
    floors = Floors(
        measure, limit + _SPARE_ROWS, 2 if min_count is None else min_count, min_frequency, names
    )
    relaxed = replace(floors, min_count=min_count or 1, names=True)

    # An edge does not know its words' parts of speech, or its sources. The text does.
    record = workspace.record()
    if selection or (pos and record and all(shard.has_text for shard in record[1].shards)):
        edges = usage.TextEdges(workspace, word, selection, pos)
        name, rows, notes = edges.word, _listed(edges.rows, floors, relaxed, ()), edges.notes
    else:
        hidden, notes, pos_letter = hidden_words(workspace, offensive), [], search.pos_letter(pos)
        with workspace.reading() as store:
            name = search.require_word(store, word, links=False, hidden=hidden)
            rows = _listed(partial(_graph_rows, store, name, pos_letter), floors, relaxed, hidden)
    if not rows:
        notes.append(f"{name!r} has no edge that passes the floors and the filter.")
    found = (
        Collocate(**row, query=relation_query((name, None), CO_OCCURS, (row["word"], pos)))
        for row in rows[:limit]
    )
    return Table.of(Collocate, found, notes)


def _listed(
    find: Callable[[Floors], list[dict[str, Any]]],
    floors: Floors,
    relaxed: Floors,
    hidden: Container[str],
) -> list[dict[str, Any]]:
    """Names and pairs seen once follow the others, and only if those are few."""
    rows = find(floors)
    if len(rows) < _FEW_ROWS and relaxed != floors:
        rows += [row for row in find(relaxed) if row not in rows]
    return [row for row in rows if row["word"] not in hidden]


def _graph_rows(store: Store, name: str, pos: str, floors: Floors) -> list[dict[str, Any]]:
    cypher = query("search/collocates").replace("ORDER BY log_dice", f"ORDER BY {floors.measure}")
    parameters = {"word": name, "pos": pos, **vars(floors)}
    del parameters["measure"]
    return list(store.run(cypher, parameters, around=[name], via=["CO_OCCURS"]))
