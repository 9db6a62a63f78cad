"""The radius of a neighborhood, from the distances of a sample of pairs."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lexnet.errors import InputError
from lexnet.hal.kernels.distances import as_points, pair_distances
from lexnet.hal.kernels.sampling import PairBits, draw_pairs
from lexnet.hal.settings import Settings
from lexnet.workers import ALL_CORES, Workers


@dataclass(frozen=True)
class Threshold:
    """A threshold, and the sample that it came from (none, for a fixed one)."""

    distance: float
    pairs: int = 0
    mean: float | None = None
    deviation: float | None = None


def find_threshold(
    vectors: csr_array,
    settings: Settings,
    co_occurring: PairBits | None = None,
    workers: Workers = ALL_CORES,
) -> Threshold:
    """Apply the threshold rule to a sample of all pairs or, if given, of the `co_occurring` ones.

    - `sd`: 1.5 standard deviations (Shaoul and Westbury, 2006);
    - `mean-sd`: the mean less 1.5 standard deviations, which can fall below 0;
    - `closest`: the distance under which 0.1% of the pairs lie, as in HiDEx.
    """
    if not isinstance(settings.threshold, str):
        return Threshold(float(settings.threshold))
    points = as_points(vectors, settings.metric)
    pairs = draw_pairs(points.usable, co_occurring, settings, workers)
    distances = pair_distances(points, *pairs, workers)
    if not len(distances):
        raise InputError(
            "No two words of the lexicon co-occur, so no threshold can be drawn from such pairs. "
            "Use --pairs all, or give --threshold a distance."
        )
    mean, deviation = float(distances.mean()), float(distances.std())
    distance = {
        "sd": settings.deviations * deviation,
        "mean-sd": mean - settings.deviations * deviation,
        "closest": float(np.quantile(distances, settings.closest)),
    }[settings.threshold]
    return Threshold(distance, len(distances), mean, deviation)
