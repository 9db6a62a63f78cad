"""The clues that best retrieve a target, alone and in small sets. Each set is really searched."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from lexnet import lexicon
from lexnet.errors import InputError
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Table
from lexnet.search.lookup import find_lemmas, look_up, require_word
from lexnet.search.searcher import MAX_LIMIT, Searcher, open_searcher
from lexnet.spelling import normalize

MAX_SET_SIZE = 5

_CANDIDATES = 40
_PARTNERS = 8
_BEAM = 3
_DEPTH = 100
_STEM = 5
_RARER = 20
_FAMILIAR = 200
"""A word of this strength is a fair clue for any target."""

_RARER_ZIPF = 0.5
_FAMILIAR_ZIPF = 3.0
_NAME_SHARE = 70
"""A word counts as a name if over this percentage of its use is as one."""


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
        target = _target(searcher, word)
        if target in searcher.hidden:
            raise InputError(f"No search finds {target!r} unless you add --offensive.")
        rows = _best_sets(searcher, target, size, limit)
    nothing = f"No clue brings {target!r} into the first {_DEPTH} results."
    return Table.of(ClueSet, rows, [] if rows else [nothing])


def _target(searcher: Searcher, typed: str) -> str:
    """Return the word's lemma in the graph. The ranking `meaning` also knows words beyond it."""
    spelling = normalize(typed)
    if searcher.is_in_vocabulary(spelling) and not look_up(searcher.store, [spelling]):
        return spelling
    return require_word(searcher.store, typed, links=searcher.uses_links, hidden=searcher.hidden)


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
    """Return the words that the target finds, without those too rare to help anybody recall it."""
    by_meaning = searcher.ranking == "meaning"
    if by_meaning:
        found = searcher.find(searcher.read([target]), describe=False).words
    else:
        found = list(searcher.graph.associates(target, _DEPTH))
    words = [word for word in found if not (word in searcher.hidden or _gives_away(word, target))]
    if by_meaning:
        return _familiar_in_english(target, words) or words
    return _familiar_in_corpus(searcher, target, words) or words


def _familiar_in_corpus(searcher: Searcher, target: str, words: list[str]) -> list[str]:
    found = find_lemmas(searcher.store, [target, *words], links=True)
    strength = {word.name: word.strength for lemmas in found.values() for word in lemmas}
    familiar = min(strength[target] / _RARER, _FAMILIAR)
    return [word for word in words if strength[word] >= familiar]


def _familiar_in_english(target: str, words: list[str]) -> list[str]:
    """Keep the lemmas that are common, or hardly rarer than the target. Only a name gets names."""
    english = lexicon.shipped()
    ids = english.find([target, *words])
    zipf = english.words.zipf[ids] / 10
    is_name = (english.words.name_share[ids] > _NAME_SHARE) | (ids == english.blank)
    is_fair = (zipf >= min(zipf[0] - _RARER_ZIPF, _FAMILIAR_ZIPF)) & (is_name[0] | ~is_name)
    return list(compress(words, (is_fair & (english.words.form[ids] == 0))[1:]))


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
