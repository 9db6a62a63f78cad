"""Finds words by the definitions in the user's own dictionaries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexnet.lexicon.arrays import Floats, highest
from lexnet.lexicon.dictionary import Dictionary
from lexnet.lexicon.sense import Sense
from lexnet.search.filters import PARTS_OF_SPEECH, Filter

_PRIOR_ODDS = 0.25
"""That the searcher wants a word of one of their dictionaries, before the clues are read."""

_LEAST_COSINE = 0.3
"""Unrelated sentences reach this."""


class Match(NamedTuple):
    sense: Sense
    log_weight: float


def log_weights(cosines: Floats, senses: int, sharpness: float) -> Floats:
    """Weigh definitions by their cosines. A sense of a small dictionary counts for more."""
    weights: Floats = sharpness * cosines - np.float32(np.log(senses))
    return weights


def match_dictionaries(
    dictionaries: Sequence[Dictionary],
    sentence: Floats,
    wanted: Filter,
    limit: int,
    sharpness: float,
) -> dict[str, Match]:
    """Return the words with the nearest definitions, each with its nearest sense."""
    matches: list[Match] = []
    for dictionary in dictionaries:
        cosines = dictionary.cosines(sentence)
        if wanted:
            cosines = cosines * wanted.mask(dictionary.words)
        rows = highest(cosines - _LEAST_COSINE, limit * (5 if wanted.pos else 1))
        weights = log_weights(cosines[rows], len(dictionary), sharpness) + np.log(_PRIOR_ODDS)
        matches += map(Match, map(dictionary.sense, rows), weights.tolist())
    return {
        match.sense.word: match
        for match in sorted(matches, key=lambda match: match.log_weight)
        if not wanted.pos or match.sense.pos in (None, PARTS_OF_SPEECH[wanted.pos])
    }
