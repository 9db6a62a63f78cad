"""Chooses the rows of a sketch from the counted pairs."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np

from lexnet.options import PARTS_OF_SPEECH
from lexnet.usage.arrays import NOTHING, Array, Flags, distinct, lowest
from lexnet.usage.pairs import Pairs, Role
from lexnet.usage.patterns import INVERSE_NAMES
from lexnet.usage.queries import relation_query

Row = TypeVar("Row")

RELATION_NAMES = {
    Role(relation, is_head): relation if is_head else inverse
    for relation, inverse in INVERSE_NAMES.items()
    for is_head in (True, False)
}
"""In the order of a sketch. After them come the prepositions, as `of` and `... of`."""

_PREPOSITIONS = 6
_LEAST_POS_SHARE = 0.05
"""A rarer part of speech is mostly the tagger's error, and is shown only on request."""

_FEW_ROWS = 10


class Collocation(NamedTuple):
    relation: str
    word: str
    count: int  # type: ignore[assignment]
    log_dice: float
    pos: str
    """The headword's part of speech in these occurrences."""

    phrase: str
    """The commonest wording from one word to the other."""

    query: str
    """What `concordance` takes to show the `count` lines."""


@dataclass(frozen=True)
class Wanted:
    """Which rows a sketch is to have."""

    pos: str | None = None
    relations: tuple[str, ...] = ()
    limit: int = 10
    min_count: int | None = None
    names: bool = False
    hidden: Container[str] = ()


def relation_name(role: Role) -> str:
    return RELATION_NAMES.get(role) or (role.relation if role.is_head else f"... {role.relation}")


def least_count(relations: Array) -> Array:
    """Return the default floor for a headword's pairs. Chance pairs multiply with its frequency.

    >>> least_count(np.array([10, 900, 8000, 64000])).tolist()
    [2.0, 2.0, 5.0, 10.0]
    """
    return np.maximum(2, np.round(np.cbrt(relations) / 4))


class Sketcher:
    """Chooses the rows of a sketch, and adds to `notes` what it leaves out."""

    def __init__(self, pairs: Pairs, wanted: Wanted, notes: list[str]) -> None:
        self.pairs, self.wanted, self._notes = pairs, wanted, notes
        sizes = np.zeros((len(pairs.headwords), len(PARTS_OF_SPEECH), len(pairs.roles)), np.int64)
        sizes[pairs.headword, pairs.pos, pairs.role] = pairs.total
        self.lists = list(self._choose_lists(sizes))
        """The rows of each part of speech and role that is shown, in order."""

        allowed = ~pairs.is_empty & (pairs.count >= (wanted.min_count or 0))
        self._leading = allowed & (wanted.names | ~pairs.is_name)
        if wanted.min_count is None:
            self._leading &= (
                pairs.count >= least_count(sizes.sum(axis=2))[pairs.headword, pairs.pos]
            )
        is_short = sum(self._leading[rows].sum() for rows in self.lists) < _FEW_ROWS
        self._allowed: Flags = allowed if is_short else self._leading
        if not any(self._allowed[rows].any() for rows in self.lists):
            notes.append(self._why_empty())

    def collocations(self) -> list[Collocation]:
        return [row for rows in self.top(self.lists, self.wanted.limit) for row in rows]

    def lists_by_pos(self) -> list[Array]:
        """Return the rows of all the shown relations together, for each part of speech."""
        parts = dict.fromkeys(self.pairs.pos[rows[0]] for rows in self.lists)
        return [
            np.concatenate([it for it in self.lists if self.pairs.pos[it[0]] == pos])
            for pos in parts
        ]

    def top(self, lists: list[Array], limit: int) -> list[list[Collocation]]:
        """Return the best of each list of rows."""
        return self.best(
            [(rows, self.pairs.log_dice[rows], limit) for rows in lists], self.collocation
        )

    def best(
        self, lists: list[tuple[Array, Array, int]], make: Callable[[int, str, str], Row]
    ) -> list[list[Row]]:
        """Take each list's rows, their scores and its limit. Names and rare pairs come last."""
        shortlists, spare = [], 5 if self.wanted.hidden else 0
        for rows, scores, limit in lists:
            allowed = self._allowed[rows]
            rows, scores = rows[allowed], scores[allowed].round(6)
            costs = np.where(self._leading[rows], -scores, 1e12 - scores)
            best = lowest(costs, limit + spare)
            shortlists.append((rows[best], costs[best], limit))
        described = iter(
            self.pairs.describe(np.concatenate([NOTHING, *(it[0] for it in shortlists)]))
        )
        chosen = []
        for rows, costs, limit in shortlists:
            ranked = sorted(zip(costs.tolist(), described, rows.tolist(), strict=False))
            shown = [
                make(row, *it)
                for _, it, row in ranked
                if not any(text in self.wanted.hidden for text in it)
            ]
            chosen.append(shown[:limit])
        return chosen

    def collocation(self, row: int, word: str, phrase: str) -> Collocation:
        pairs = self.pairs
        role, pos = pairs.roles[pairs.role[row]], PARTS_OF_SPEECH[pairs.pos[row]]
        own, other = (pairs.headwords[pairs.headword[row]], pos), (word, None)
        head, dependent = (own, other) if role.is_head else (other, own)
        query = relation_query(head, role.relation, dependent) if pairs.from_text else ""
        count, score = int(pairs.count[row]), round(float(pairs.log_dice[row]), 2)
        return Collocation(relation_name(role), word, count, score, pos, phrase, query)

    def _choose_lists(self, sizes: Array) -> Iterator[Array]:
        pairs = self.pairs
        for pos in self._choose_pos(sizes.sum(axis=2)):
            own = np.flatnonzero(pairs.pos == pos)
            size_of = dict(zip(pairs.roles, sizes[:, pos].sum(axis=0), strict=True))
            for role in self._choose_roles(PARTS_OF_SPEECH[pos], size_of):
                yield own[pairs.role[own] == pairs.roles.index(role)]

    def _choose_pos(self, sizes: Array) -> list[int]:
        """Return the parts of speech that every headword often has, the commonest first."""
        if self.wanted.pos:
            return [PARTS_OF_SPEECH.index(self.wanted.pos)]
        shares = (sizes / np.maximum(sizes.sum(axis=1, keepdims=True), 1)).min(axis=0)
        is_rare = (shares < _LEAST_POS_SHARE) & (sizes.min(axis=0) >= _FEW_ROWS)
        if rare := " or ".join(compress(PARTS_OF_SPEECH, is_rare)):
            self._notes.append(f"The few uses as {rare} are shown with --pos.")
        return [it for it in np.argsort(-shares).tolist() if shares[it] >= _LEAST_POS_SHARE]

    def _choose_roles(self, pos: str, size_of: dict[Role, int]) -> list[Role]:
        named = [role for role in RELATION_NAMES if size_of.get(role)]
        prepositions = [role for role in size_of if size_of[role] and role not in named]
        prepositions.sort(key=lambda role: (-size_of[role], role))
        if asked := self.wanted.relations:
            return [
                *(role for role in named if relation_name(role) in asked),
                *(it for it in prepositions if it.relation in asked or relation_name(it) in asked),
            ]
        rest = (it.relation for it in prepositions[_PREPOSITIONS:] if size_of[it] >= _FEW_ROWS)
        if more := ", ".join(list(dict.fromkeys(rest))[:_FEW_ROWS]):
            self._notes.append(f"--relation shows more for the {pos}: {more}.")
        return named + prepositions[:_PREPOSITIONS]

    def _why_empty(self) -> str:
        pairs, wanted = self.pairs, self.wanted
        words = " and ".join(map(repr, pairs.headwords))
        if not len(pairs.key):
            return (
                f"No relation was found for {words}. A sketch is of a noun, adjective, verb or "
                "adverb, and outside English it needs a parse: CoNLL-U, or a spaCy tagger."
            )
        if wanted.relations and not self.lists:
            known = sorted({relation_name(pairs.roles[it]) for it in distinct(pairs.role)})
            return f"There is no such relation for {words}. There are: {', '.join(known[:40])}."
        if len(pairs.headwords) > 1 and not self.lists:
            return f"{words} share no part of speech."
        return f"No collocate of {words} passes --pos and --min-count."
