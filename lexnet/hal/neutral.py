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
    at, log_knots = np.log(frequencies), np.log(knots)
    means = np.array([_local_line(at - knot, bsd) for knot in log_knots])
    squares = (bsd - np.interp(at, log_knots, means)) ** 2
    # A line through squares could dip below 0, so they are only averaged.
    variances = [np.average(squares, weights=_weights(at - knot)) for knot in log_knots]
    return FrequencyCurve(*(tuple(each.tolist()) for each in (knots, means, np.sqrt(variances))))


def _weights(offsets: Floats) -> Floats:
    """Return tricube weights (Cleveland, 1979)."""
    away = np.abs(offsets)
    peers = min(_PEERS, len(away) // 2)
    reach = max(_REACH, 1.01 * np.partition(away, peers)[peers])
    return np.asarray(np.maximum(0, 1 - (away / reach) ** 3) ** 3)


def _local_line(offsets: Floats, values: Floats) -> float:
    """Return the value, at offset 0, of a line through the peers."""
    weights = _weights(offsets)
    center, mean = np.average(offsets, weights=weights), np.average(values, weights=weights)
    spread = np.average((offsets - center) ** 2, weights=weights)
    covariance = np.average((offsets - center) * (values - mean), weights=weights)
    return float(mean - center * covariance / spread if spread > 1e-12 else mean)
