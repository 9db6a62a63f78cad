"""From counts to each word's nearest words, in one call."""

from lexnet.hal.kernels.neighborhoods import measure_lexicon
from lexnet.hal.measures import Nearest
from lexnet.hal.settings import Settings
from lexnet.hal.vectors import ContextCounts, make_vectors
from lexnet.workers import ALL_CORES, Workers


def nearest_rows(
    counts: ContextCounts, settings: Settings, workers: Workers = ALL_CORES
) -> Nearest:
    """Return each row's `settings.nearest` nearest rows."""
    return measure_lexicon(make_vectors(counts, settings), settings, 0.0, None, workers).nearest
