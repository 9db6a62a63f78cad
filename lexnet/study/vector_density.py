"""A density in the shipped English word vectors, free of general frequency."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexnet import lexicon
from lexnet.density.general import as_zipf, general_rates
from lexnet.hal.neutral import fit_curve
from lexnet.study.statistics import Floats, as_floats

NEAREST = 5

_PEERS = 2500
"""About this many of the common spellings show what is usual at each frequency."""

_BLOCK = 250


def score_vector_density(words: Sequence[str], common: Sequence[str]) -> Floats:
    """Score each word's distance to its nearest `common` spellings, as `neutral_density` does.

    A word without a vector, or rarer than all common spellings, gets NaN.
    """
    vectors, peers = lexicon.word_vectors(common), common[:: len(common) // _PEERS]
    row = {word: place for place, word in enumerate(common)}

    def measured(some: Sequence[str]) -> tuple[Floats, Floats]:
        blocks = (some[start : start + _BLOCK] for start in range(0, len(some), _BLOCK))
        distances = np.concatenate([_mean_distances(block, vectors, row) for block in blocks])
        rates = general_rates(some, "en")
        return 10 ** as_floats([as_zipf(rates[word]) for word in some]), distances

    return fit_curve(*measured(peers)).score(*measured(words))


def _mean_distances(
    words: Sequence[str], common: NDArray[np.float32], row: dict[str, int]
) -> Floats:
    own = lexicon.word_vectors(words)
    cosines = own @ common.T
    for place, word in enumerate(words):
        if word in row:
            cosines[place, row[word]] = -1
    nearest = np.partition(cosines, -NEAREST)[:, -NEAREST:]
    return np.where(own.any(axis=1), 1 - nearest.mean(axis=1, dtype=float), np.nan)
