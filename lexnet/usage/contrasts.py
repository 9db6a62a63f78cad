"""What sets the sketches of two words apart."""

from typing import NamedTuple

import numpy as np

from lexnet.usage.arrays import Array, look_up
from lexnet.usage.measures import log_likelihood
from lexnet.usage.pairs import Pairs
from lexnet.usage.sketcher import Sketcher

_FAVORING = 3
"""A collocate favors the word that takes it this many times as often."""

_SHARE_OF_A_SIDE = 0.4


class Contrast(NamedTuple):
    relation: str
    word: str
    count: int | None  # type: ignore[assignment]
    log_dice: float | None
    other_count: int | None
    other_log_dice: float | None
    favors: str
    """One of the two headwords, `both`, or in a shipped sketch `unknown`."""

    pos: str
    phrase: str
    query: str
    other_query: str


def contrasts(sketcher: Sketcher) -> list[Contrast]:
    """For each relation, list the first word's collocates, the shared ones, and the second's.

    A shipped pair that only one word lists has an unknown other count. It favors that word only
    if it would do so at the highest count that the other's list could have left out.
    """
    pairs, limit = sketcher.pairs, sketcher.wanted.limit
    side = max(1, round(_SHARE_OF_A_SIDE * limit))
    partner = np.full(len(pairs.key), -1)
    is_ahead, is_unsure = np.zeros((2, len(pairs.key)), bool)

    def ahead(own: Array, others: Array) -> tuple[Array, Array, int]:
        """Return the rows that favor their word, and the evidence that they do."""
        if not len(others):
            is_ahead[own], is_unsure[own] = True, not pairs.from_text
            return own, pairs.log_dice[own], side
        places, shared = look_up(pairs.key[others], pairs.key[own])
        partner[own[shared]] = others[places[shared]]
        counts, size = np.where(shared, pairs.count[partner[own]], 0), pairs.total[others[0]]
        favored = pairs.count[own] * size >= _FAVORING * counts * pairs.total[own]
        is_ahead[own] = favored
        if not pairs.from_text:
            most = _most_unlisted(pairs, own, others) * pairs.total[own]
            is_unsure[own] = ~shared & (pairs.count[own] * size < _FAVORING * most)
        evidence = log_likelihood(pairs.count[own], pairs.total[own], counts, size)
        return own[favored], evidence[favored], side

    lists = []
    for rows in sketcher.lists:
        rows = rows[np.argsort(pairs.key[rows])]
        first, second = rows[pairs.headword[rows] == 0], rows[pairs.headword[rows] == 1]
        sides = ahead(first, second), ahead(second, first)
        both = first[(partner[first] >= 0) & ~is_ahead[first] & ~is_ahead[partner[first]]]
        weaker = np.minimum(pairs.log_dice[both], pairs.log_dice[partner[both]])
        lists += [sides[0], (both, weaker, max(1, limit - 2 * side)), sides[1]]

    def contrast(row: int, word: str, phrase: str) -> Contrast:
        own = sketcher.collocation(row, word, phrase)
        other = sketcher.collocation(partner[row], word, "") if partner[row] >= 0 else None
        first, second = (other, own) if pairs.headword[row] else (own, other)
        favored = pairs.headwords[pairs.headword[row]] if is_ahead[row] else "both"
        absent = 0 if pairs.from_text else None
        return Contrast(
            relation=own.relation,
            word=word,
            count=first.count if first else absent,
            log_dice=first.log_dice if first else None,
            other_count=second.count if second else absent,
            other_log_dice=second.log_dice if second else None,
            favors="unknown" if is_unsure[row] else favored,
            pos=own.pos,
            phrase=phrase,
            query=first.query if first else "",
            other_query=second.query if second else "",
        )

    return [row for rows in sketcher.best(lists, contrast) for row in rows]


def _most_unlisted(pairs: Pairs, own: Array, others: Array) -> Array:
    """Return the counts at which the collocates of `own` would have entered the list `others`."""
    uses = 2 * pairs.count[own] / 2 ** (pairs.log_dice[own] - 14) - pairs.total[own]
    lowest_dice = 2 ** (pairs.log_dice[others].min() - 14)
    return np.asarray(lowest_dice * (pairs.total[others[0]] + uses) / 2)
