"""A density that is free of frequency: a word's BSD, scored among words of the same frequency.

    neutral_density = (mean(f) - BSD) / deviation(f)

The mean and the standard deviation of BSD at frequency f come from local linear regressions on
log f, so that no shape is assumed for the way in which BSD follows frequency.

Names and other words have a curve each. Names crowd the rare end of a lexicon and have densities
of their own, so one curve for both would leave ordinary words' scores tied to frequency.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MIN_WORDS = 50
"""With fewer measured words than this there is no curve, and no word has a score."""

_KNOTS = 200
_PEERS = 200
_REACH = 0.3
"""A word's peers are within this much of its log frequency, or else the nearest `_PEERS`."""

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class FrequencyCurve:
    """The mean and the standard deviation of BSD at some frequencies, which ascend."""

    frequencies: tuple[float, ...] = ()
    means: tuple[float, ...] = ()
    deviations: tuple[float, ...] = ()

    def score(self, frequencies: NDArray[np.number], bsd: Floats) -> Floats:
        """Return z-scores, high where the neighborhood is dense. Beyond the curve they are NaN."""
        if not self.frequencies:
            return np.full(len(bsd), np.nan)
        at, knots = np.log(frequencies), np.log(self.frequencies)
        mean = np.interp(at, knots, self.means, left=np.nan, right=np.nan)
        deviation = np.interp(at, knots, self.deviations)
        return np.asarray((mean - bsd) / np.where(deviation > 1e-6 * mean, deviation, np.nan))


class Curves(NamedTuple):
    """What is usual at each frequency, for ordinary words and for names."""

    words: FrequencyCurve
    names: FrequencyCurve

    def score(
        self, frequencies: NDArray[np.number], bsd: Floats, are_names: NDArray[np.bool_]
    ) -> Floats:
        """Return each word's neutral density, from the curve of its kind."""
        as_words, as_names = (curve.score(frequencies, bsd) for curve in self)
        return np.where(are_names, as_names, as_words)


def fit_curves(
    frequencies: NDArray[np.number], bsd: Floats, are_names: NDArray[np.bool_]
) -> Curves:
    """Fit a curve to each kind. A kind with too few words is scored among all."""
    curves = (fit_curve(frequencies[kind], bsd[kind]) for kind in (~are_names, are_names))
    return Curves(*(each if each.frequencies else fit_curve(frequencies, bsd) for each in curves))


def fit_curve(frequencies: NDArray[np.number], bsd: Floats) -> FrequencyCurve:
    """Fit the curve to the words that have a BSD."""
    measured = ~np.isnan(bsd)
    frequencies, bsd = frequencies[measured], bsd[measured]
    if len(bsd) < MIN_WORDS:
        return FrequencyCurve()
    knots = np.unique(np.geomspace(frequencies.min(), frequencies.max(), _KNOTS).round())
    order = np.argsort(frequencies, kind="stable")
    at, bsd, log_knots = np.log(frequencies[order]), bsd[order], np.log(knots)
    peers = [_peers(at, knot) for knot in log_knots]
    means = [
        _local_line(at[rows] - knot, bsd[rows], weights)
        for knot, (rows, weights) in zip(log_knots, peers, strict=True)
    ]
    squares = (bsd - np.interp(at, log_knots, means)) ** 2
    # A line through squares could dip below 0, so they are only averaged.
    deviations = [np.average(squares[rows], weights=weights) ** 0.5 for rows, weights in peers]
    return FrequencyCurve(*(tuple(map(float, each)) for each in (knots, means, deviations)))


def _peers(at: Floats, knot: float) -> tuple[slice, Floats]:
    """Return the rows of `at`, which ascends, that are near a knot, and their tricube weights.

    The weights are those of Cleveland (1979).
    """
    count, middle = min(_PEERS, len(at) // 2), np.searchsorted(at, knot)
    nearest = np.abs(at[max(0, middle - count - 1) : middle + count + 1] - knot)
    reach = max(_REACH, 1.01 * np.sort(nearest)[count])
    rows = slice(*np.searchsorted(at, [knot - reach, knot + reach]))
    return rows, np.maximum(0, 1 - (np.abs(at[rows] - knot) / reach) ** 3) ** 3


def _local_line(offsets: Floats, values: Floats, weights: Floats) -> float:
    """Return the value, at offset 0, of a line through the peers."""
    center, mean = np.average(offsets, weights=weights), np.average(values, weights=weights)
    spread = np.average((offsets - center) ** 2, weights=weights)
    covariance = np.average((offsets - center) * (values - mean), weights=weights)
    return float(mean - center * covariance / spread if spread > 1e-12 else mean)
