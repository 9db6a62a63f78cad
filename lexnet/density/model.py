"""A space's vectors, and what can be computed from them when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import NDArray

from lexnet import hal
from lexnet.density.record import SpaceRecord
from lexnet.density.vocabulary import Ranks, Vocabulary
from lexnet.hal.measures import Neighborhoods
from lexnet.hal.neutral import Curves, fit_curves
from lexnet.progress import log
from lexnet.workers import Workers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from lexnet.density.counters import ContextCounter
    from lexnet.density.packed import PackedVectors


@dataclass(frozen=True)
class HalModel:
    record: SpaceRecord
    vocabulary: Vocabulary
    lexicon: Ranks
    context: Ranks
    stored_vectors: PackedVectors | csr_array
    """A row for each word of the lexicon. Spaces were first stored with plain vectors."""

    open_counter: Callable[[], ContextCounter]
    """Opens the counts that the vectors came from, for words outside the lexicon."""

    workers: Workers
    curves: Curves | None = None
    """Those of the whole lexicon, once it has been measured."""

    @property
    def vectors(self) -> csr_array:
        return self.stored_vectors.tocsr()

    def rows(self, ranks: Ranks) -> Ranks:
        """Return each word's row in the lexicon, or -1."""
        rows = np.minimum(np.searchsorted(self.lexicon, ranks), len(self.lexicon) - 1)
        return np.where(self.lexicon[rows] == ranks, rows, -1)

    def measure(self, ranks: Ranks, nearest: int) -> Neighborhoods:
        """Compare some words with the lexicon, and keep so many `nearest` words of each."""
        settings = self.record.settings.changed({"nearest": nearest})
        lexicon, words, rows = self.stored_vectors, self.vectors_of(ranks), self.rows(ranks)
        threshold = self.record.threshold
        return hal.measure_words(lexicon, words, rows, settings, threshold, self.workers)

    def neutral_density(self, ranks: Ranks, bsd: NDArray[np.float64]) -> NDArray[np.float64]:
        """Score words against the lexicon or, where that was never measured, one another."""
        peers = self.vocabulary.frequencies()[ranks], bsd, self.vocabulary.are_names()[ranks]
        return (self.curves or fit_curves(*peers)).score(*peers)

    def distances(self, pairs: Ranks) -> NDArray[np.float64]:
        """Return the distance within each row of `pairs`, or NaN if a word has no vector."""
        distinct, places = np.unique(pairs, return_inverse=True)
        points = hal.as_points(self.vectors_of(distinct), self.record.settings.metric)
        first, second = places.reshape(-1, 2).T
        return hal.pair_distances(points, first, second, self.workers)

    def vectors_of(self, ranks: Ranks) -> csr_array:
        """Return the words' vectors. Those outside the lexicon take a pass over the corpus."""
        rows, settings = self.rows(ranks), self.record.settings
        if not len(outside := ranks[rows < 0]):
            return self.stored_vectors[rows]
        counter = self.open_counter()
        log.info("Words outside the lexicon are measured on demand: %s.", f"{len(outside):,}")
        words, context = map(self.vocabulary.words, (outside, self.context))
        blocks = counter.count(words, context, settings).blocks
        counts = self.vocabulary.counts(blocks, outside, self.context, settings)
        parts = [self.stored_vectors[rows[rows >= 0]], hal.make_vectors(counts, settings)]
        return scipy.sparse.vstack(parts, "csr")[np.argsort(np.argsort(rows < 0, kind="stable"))]
