"""What is measured about a word's neighborhood (Shaoul and Westbury, 2006)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Nearest(NamedTuple):
    """Each word's nearest rows in order, the lower row first in a tie; then -1 and NaN."""

    rows: NDArray[np.int32]
    distances: NDArray[np.float64]


@dataclass(frozen=True)
class Neighborhoods:
    """The measures of some words. All are NaN for a word without a usable vector."""

    ncount: NDArray[np.float64]
    """The number of other words closer than the threshold."""

    arc: NDArray[np.float64]
    """Their mean distance or, if there are none, the nearest word's. Similarities if so set."""

    bsd: NDArray[np.float64]
    """The mean distance to the nearest words."""

    nearest: Nearest
    nearest_in_subset: Nearest
    """For a subset of the lexicon, such as the words that are nodes, the nearest within it."""
