"""The clues that best retrieve a target, alone and in small sets. Each set is really searched."""

from collections.abc import Sequence
from typing import NamedTuple

from lexnet.errors import InputError
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Table
from lexnet.search.lookup import find_lemmas, require_word
from lexnet.search.searcher import MAX_LIMIT, Searcher, open_searcher

MAX_SET_SIZE = 5

_CANDIDATES = 40
_PARTNERS = 8
_BEAM = 3
_DEPTH = 100
_STEM = 5
_RARER = 20
_FAMILIAR = 200
"""A word of this strength is a fair clue for any target."""


class ClueSet(NamedTuple):
    clues: tuple[str, ...]
    rank: int
    """The target's place when these clues are searched."""

    lead: float
    """Its score less that of the best other word."""


def find_clues(
    workspace: Workspace, word: str, ranking: str | None, size: int, limit: int, offensive: bool
) -> Table[ClueSet]:
    """Return the `limit` best sets of each size up to `size`."""
    check_range("--limit", limit, 1, MAX_LIMIT)
    check_range("--size", size, 1, MAX_SET_SIZE)
    with open_searcher(workspace, ranking, _DEPTH, {"offensive": offensive}) as searcher:
        hidden = searcher.hidden
        target = require_word(searcher.store, word, links=searcher.uses_links, hidden=hidden)
        if target in hidden:
            raise InputError(f"No search finds {target!r} unless you add --offensive.")
        rows = _best_sets(searcher, target, size, limit)
    nothing = f"No clue brings {target!r} into the first {_DEPTH} results."
    return Table.of(ClueSet, rows, [] if rows else [nothing])


def _best_sets(searcher: Searcher, target: str, size: int, limit: int) -> list[ClueSet]:
    """Try the target's associates alone, and then grow the best sets by one clue at a time."""
    candidates = _candidate_clues(searcher, target)[: max(_CANDIDATES, limit)]
    searcher.expect(candidates)
    level = _search_each(searcher, target, [(clue,) for clue in candidates])
    partners = [each.clues[0] for each in level[:_PARTNERS]] or candidates[:_PARTNERS]
    rows = level[:limit]
    seeds: list[tuple[str, ...]] = [(clue,) for clue in partners[:_BEAM]]
    for _ in range(size - 1):
        grown = {tuple(sorted({*seed, clue})) for seed in seeds for clue in {*partners} - {*seed}}
        level = _search_each(searcher, target, sorted(grown))
        rows += level[:limit]
        seeds = [each.clues for each in level[:_BEAM]]
    return rows


def _candidate_clues(searcher: Searcher, target: str) -> list[str]:
    """Return the target's associates, without those too rare to help anybody recall it."""
    words = [
        word
        for word in searcher.graph.associates(target, _DEPTH)
        if not (word in searcher.hidden or _gives_away(word, target))
    ]
    found = find_lemmas(searcher.store, [target, *words], links=True)
    strength = {word.name: word.strength for lemmas in found.values() for word in lemmas}
    familiar = min(strength[target] / _RARER, _FAMILIAR)
    return [word for word in words if strength[word] >= familiar] or words


def _search_each(searcher: Searcher, target: str, sets: Sequence[tuple[str, ...]]) -> list[ClueSet]:
    """Return the sets that retrieve the target, the best first."""
    retrieving = []
    for clues, found in zip(sets, searcher.find_each(sets, describe=False), strict=True):
        if target in found.words:
            scores = {row["word"]: row["score"] for row in found.rows}
            lead = scores.pop(target) - max(scores.values(), default=0)
            retrieving.append(ClueSet(clues, found.words.index(target) + 1, round(lead, 6)))
    return sorted(retrieving, key=lambda each: (each.rank, -each.lead, each.clues))


def _gives_away(clue: str, target: str) -> bool:
    """Tell whether a clue all but spells the target, as *elephantine* or *sea elephant* does."""
    shorter, longer = sorted((clue, target), key=len)
    return (
        target in clue.replace("-", " ").split()
        or (len(shorter) > 3 and shorter in longer)
        or (len(shorter) >= _STEM and longer.startswith(shorter[:_STEM]))
    )
