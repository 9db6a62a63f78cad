"""Counts the tokens of some kind in each line or document, with no array as long as the text."""

import numpy as np
from numpy.typing import NDArray

from lexnet.compiled import kernel
from lexnet.numeric import Array


def count_flagged(flagged: NDArray[np.bool_], ids: Array, ends: Array) -> NDArray[np.int64]:
    """For each run of `ids` up to one of the `ends`, count those that are `flagged`."""
    counts = ends.astype(np.int64)
    _count(np.array(flagged), np.require(ids, np.int32, "W"), counts)
    return counts


@kernel
def _count(flagged: NDArray[np.bool_], ids: NDArray[np.int32], runs: NDArray[np.int64]) -> None:
    """Replace the end of each run by its count."""
    start = 0
    for run in range(len(runs)):
        count = 0
        for token in range(start, runs[run]):
            count += flagged[np.uint32(ids[np.uintp(token)])]
        start, runs[run] = runs[run], count
