"""Finds the hits of a query in one shard.

The rarest token that a pattern needs gives the positions at which a match could start. Each of
those carries a mask, whose bit n says that the pattern so far can match n tokens from there.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from lexnet.folder.counts import edge_keys
from lexnet.usage.arrays import NOTHING, Array, Flags, distinct, run_starts
from lexnet.usage.grammar_index import GrammarIndex
from lexnet.usage.patterns import (
    And,
    Choice,
    Condition,
    Like,
    Not,
    OneOf,
    Or,
    Pattern,
    Related,
    Repeat,
    Series,
    Tagged,
    lengths,
)
from lexnet.usage.text_index import BOUNDARY, TextIndex

_FIRST_BATCH = 512
_TELLING_SHARD = 100_000
"""Tokens. The order of rarity in a shard of this size is kept for the others."""

_MOST_LEMMAS = 1000
"""The positions of more than these are found sooner by a scan."""


class Hits(NamedTuple):
    """Matches in order of their starts. A stop is the position after the last token."""

    starts: Array
    stops: Array

    def select(self, rows: Array | slice) -> "Hits":
        return Hits(self.starts[rows], self.stops[rows])


NO_HITS = Hits(NOTHING, NOTHING)


class _Anchor(NamedTuple):
    """A token that a match must have, from `nearest` to `farthest` tokens after its start."""

    condition: Condition
    nearest: int
    farthest: int


class Plan:
    """What can be worked out about a pattern before any shard is seen."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self.shortest, self.longest = lengths(pattern)
        self.anchors = _anchors(pattern, 0, 0)
        """Several lists, each of which has an anchor in every match."""

        parts = pattern.parts if isinstance(pattern, Series) else (pattern,)
        fixed = next((n for n, it in enumerate(parts) if not isinstance(it, Condition)), len(parts))
        self.opening = [(n, it) for n, it in enumerate(parts[:fixed]) if isinstance(it, Condition)]
        self.rest = parts[fixed:]
        """The single tokens with which the pattern starts, by distance, and what follows them."""

        self.is_ranked = False
        """Whether a shard has put the rarest anchors first, and the most telling tests."""


def _anchors(pattern: Pattern, nearest: int, farthest: int) -> list[list[_Anchor]]:
    match pattern:
        case Series(parts):
            found = []
            for part in parts:
                found += _anchors(part, nearest, farthest)
                least, most = lengths(part)
                nearest, farthest = nearest + least, farthest + most
            return found
        case Choice(options):
            each = [_anchors(option, nearest, farthest) for option in options]
            if not all(each):
                return []
            return [[anchor for lists in each for anchor in max(lists, key=_is_spelled)]]
        case Repeat(part):
            return _anchors(part, nearest, farthest) if pattern.least else []
        case _:
            return [[_Anchor(pattern, nearest, farthest)]]


def _is_spelled(anchors: list[_Anchor]) -> bool:
    return not any(isinstance(anchor.condition, Tagged | Not) for anchor in anchors)


class Matcher:
    """Tests conditions on a shard's tokens, and looks each word up only once."""

    def __init__(self, text: TextIndex) -> None:
        self.text = text
        self._known: dict[int, tuple[list[int], list[int]]] = {}

    def test(self, condition: Condition, readings: Array) -> Flags:
        """Tell which of the readings meet the condition. The boundary never does."""
        text = self.text
        if len(readings) > len(text.tag_of):
            return self.test(condition, np.arange(len(text.tag_of))).take(readings)
        match condition:
            case OneOf() | Like():
                names, lemmas = self._spelled(condition)
                if condition.attribute == "word":
                    return self._among(text.form_of.take(readings), names)
                passed = self._among(text.lemma_of.take(readings), names)
                if condition.attribute == "either" and lemmas != names:
                    passed |= self._among(text.form_of.take(readings), names)
                return passed
            case Tagged():
                return condition.flags.take(text.tag_of.take(readings))
            case Not(negated):
                return np.asarray(~self.test(negated, readings) & (readings != BOUNDARY))
            case And(conditions) | Or(conditions):
                join = np.logical_and if isinstance(condition, And) else np.logical_or
                return np.asarray(join.reduce([self.test(each, readings) for each in conditions]))

    def lemmas(self, condition: Condition) -> list[int] | None:
        """Return the lemmas that a token which meets the condition may have, or None for any."""
        match condition:
            case OneOf() | Like():
                return self._spelled(condition)[1]
            case And(conditions):
                known = [it for it in map(self.lemmas, conditions) if it is not None]
                return min(known, key=self._frequency, default=None)
            case Or(conditions):
                each = [it for it in map(self.lemmas, conditions) if it is not None]
                return list(set().union(*each)) if len(each) == len(conditions) else None
            case _:
                return None

    def candidates(self, plan: Plan) -> Array:
        """Return positions in order, among which are the starts of all matches."""
        if not plan.is_ranked:
            self._rank(plan)
        best = plan.anchors[0]
        if len(best) == 1 and best[0].nearest == best[0].farthest:
            positions = self._positions(best[0].condition)
            return positions - best[0].nearest if best[0].nearest else positions
        wanted = np.zeros(len(self.text.readings), bool)
        for condition, nearest, farthest in best:
            positions = self._positions(condition)
            if len(positions) * (farthest - nearest) < len(wanted) // 100 and len(best) == 1:
                return distinct(
                    np.subtract.outer(positions, np.arange(nearest, farthest + 1)).ravel()
                )
            for distance in range(nearest, farthest + 1):
                wanted[np.maximum(positions - distance, 0)] = True
        return np.flatnonzero(wanted)

    def _rank(self, plan: Plan) -> None:
        """The rarest anchor's own test comes last, since nearly every candidate passes it."""
        plan.anchors.sort(key=lambda anchors: self._yield(*anchors))
        used = plan.anchors[0][0].condition
        plan.opening.sort(key=lambda it: (it[1] is used, self._yield(_Anchor(it[1], 0, 0))))
        plan.is_ranked = len(self.text.readings) > _TELLING_SHARD

    def batches(self, plan: Plan) -> Iterator[Hits]:
        """Yield the hits in growing batches, for a caller who may need only the first."""
        starts, size = self.candidates(plan), _FIRST_BATCH
        while len(starts):
            if len(starts) > size and plan.rest:  # Rival matches lie in one sentence.
                size = int(starts.searchsorted(self.text.sentences_at(starts[size] + 1)[1]))
            yield self.hits_among(plan, starts[:size])
            starts, size = starts[size:], 8 * max(size, _FIRST_BATCH)

    def count(self, condition: Condition) -> int:
        """Count the tokens that meet a condition, without visiting them if they are many."""
        if self._yield(_Anchor(condition, 0, 0)) < len(self.text.tag_of) // 20:
            return len(self.hits(Plan(condition)).starts)
        return int(self.text.frequency_of @ self.test(condition, np.arange(len(self.text.tag_of))))

    def hits(self, plan: Plan) -> Hits:
        return self.hits_among(plan, self.candidates(plan))

    def hits_among(self, plan: Plan, starts: Array) -> Hits:
        """Take the shortest match from each start, and of those that end together the longest."""
        readings = self.text.readings
        for distance, condition in plan.opening:
            if condition is plan.anchors[0][0].condition and self._needs_no_test(plan):
                continue
            starts = starts[self.test(condition, readings.take(starts + distance, mode="clip"))]
            if not len(starts):
                return NO_HITS
        if not plan.rest or not len(starts):
            return Hits(starts, starts + plan.shortest)
        masks = np.full(len(starts), 1 << len(plan.opening), np.uint64)
        masks = _Masks(self, starts).advance(Series(plan.rest), masks)
        starts, masks = starts[masks != 0], masks[masks != 0]
        stops = starts + np.bitwise_count(~masks & (masks - np.uint64(1)))
        order = np.argsort(stops, kind="stable")
        return Hits(starts, stops).select(np.sort(order[run_starts(stops[order])]))

    def _needs_no_test(self, plan: Plan) -> bool:
        """Tell whether the candidates are just the places of a single token of the opening."""
        (condition, *_), *others = plan.anchors[0]
        if others or not isinstance(condition, OneOf) or condition.attribute == "word":
            return False
        names, lemmas = self._spelled(condition)
        return names == lemmas

    def related(self, query: Related, grammar: GrammarIndex) -> Hits:
        if (relation := grammar.relation(query.relation)) is None:
            return NO_HITS
        own, other = self._rarer_first(query)
        role = 2 * relation + (own is not query.head)
        if (lemmas := self.lemmas(own)) is None:
            rows = np.arange(len(grammar.roles))
        else:
            rows = grammar.entries(self.text.keys[lemmas])
        roles = grammar.roles[rows]
        rows = rows[roles >> 1 == relation if query.relation == "and_or" else roles == role]
        first = grammar.positions[rows]
        return self._pairs(own, first, other, first + grammar.distances[rows])

    def co_occurring(self, query: Related) -> Hits:
        """Find the pairs that made an edge, in either order."""
        own, other = self._rarer_first(query)
        first, second = self.text.kept_neighbors(self._positions(own))
        return self._pairs(own, first, other, second)

    def _rarer_first(self, query: Related) -> list[Condition]:
        return sorted([query.head, query.dependent], key=lambda it: self._yield(_Anchor(it, 0, 0)))

    def _pairs(self, own: Condition, first: Array, other: Condition, second: Array) -> Hits:
        readings = self.text.readings
        wanted = self.test(own, readings[first]) & self.test(other, readings[second])
        first, second = first[wanted], second[wanted]
        spans = distinct(edge_keys(first, second))
        return Hits(spans >> 32, spans.astype(np.int32) + 1)

    def _yield(self, *anchors: _Anchor) -> int:
        """Return how many candidates the anchors give at most."""
        total = 0
        for condition, nearest, farthest in anchors:
            lemmas = self.lemmas(condition)
            tokens = len(self.text.readings) if lemmas is None else self._frequency(lemmas)
            total += tokens * (farthest - nearest + 1)
        return total

    def _frequency(self, lemmas: list[int]) -> int:
        return sum(map(self.text.frequency, lemmas))

    def _positions(self, condition: Condition) -> Array:
        lemmas = self.lemmas(condition)
        if lemmas is None or len(lemmas) > _MOST_LEMMAS:
            return np.flatnonzero(self.test(condition, self.text.readings))
        return self.text.positions(lemmas)

    def _among(self, names: Array, wanted: list[int]) -> Flags:
        if not wanted:
            return np.zeros(len(names), bool)
        if len(wanted) == 1:
            return np.asarray(names == wanted[0])
        flags = np.zeros(len(self.text.keys), bool)
        flags[wanted] = True
        return flags.take(names)

    def _spelled(self, condition: OneOf | Like) -> tuple[list[int], list[int]]:
        """Return the names that a condition accepts, and the lemmas that its tokens may have."""
        if (known := self._known.get(id(condition))) is None:
            text = self.text
            if isinstance(condition, OneOf):
                names = [name for name in map(text.name, condition.keys) if name is not None]
            else:
                names = self._scan(condition.expression)
            lemmas = names
            if condition.attribute != "lemma":
                found = set(names if condition.attribute == "either" else ())
                lemmas = list(found.union(*map(text.lemmas_of, names)))
            known = self._known[id(condition)] = names, lemmas
        return known

    def _scan(self, expression: str) -> list[int]:
        """A plain start or end of the expression rules out most names, and much sooner."""
        names = self.text.names
        possible = self.text.ranks > 0  # The first name is the boundary's.
        if "|" not in expression:
            if start := re.match(r"[a-z]+(?![?*{])", expression):
                possible &= np.asarray(pc.starts_with(names.arrow, start[0]))
            if end := re.search(r"(?<=[*+?)\]])[a-z]+$", expression):
                possible &= np.asarray(pc.ends_with(names.arrow, end[0]))
        rows = np.flatnonzero(possible)
        found = pc.match_substring_regex(names.take(rows), f"^(?:{expression})$", ignore_case=True)
        return list(rows[np.asarray(found)].tolist())


class _Masks:
    """Moves the masks of some starts through a pattern."""

    def __init__(self, matcher: Matcher, starts: Array) -> None:
        self._matcher, self._starts = matcher, starts
        self._tested: dict[int, tuple[int, Array]] = {}
        """For a condition: the distances that were tested, and for each start those that passed."""

    def advance(self, pattern: Pattern, masks: Array) -> Array:
        match pattern:
            case Series(parts):
                for part in parts:
                    masks = self.advance(part, masks)
                return masks
            case Choice(options):
                return np.asarray(np.bitwise_or.reduce([self.advance(it, masks) for it in options]))
            case Repeat(part, least, most):
                reached = np.zeros_like(masks) if least else masks.copy()
                for count in range(1, most + 1):
                    masks = self.advance(part, masks)
                    if count >= least:
                        reached |= masks
                    if not masks.any():
                        break
                return reached
            case _:
                return np.asarray((masks & self._passing(pattern, masks)) << np.uint64(1))

    def _passing(self, condition: Condition, masks: Array) -> Array:
        tested, passed = self._tested.get(id(condition)) or (0, np.zeros_like(masks))
        needed = int(np.bitwise_or.reduce(masks)) & ~tested
        for distance in range(needed.bit_length()):
            if needed >> distance & 1:
                readings = self._matcher.text.readings.take(self._starts + distance, mode="clip")
                passed |= self._matcher.test(condition, readings) * np.uint64(1 << distance)
        self._tested[id(condition)] = tested | needed, passed
        return passed
