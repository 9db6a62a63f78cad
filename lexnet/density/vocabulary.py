"""Every word of a corpus, with the frequencies that choose and normalize vectors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.hal.settings import Settings

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from lexnet.hal.vectors import Counts

Ranks = NDArray[np.int64]
"""Words, as their rows in a `Vocabulary`."""


@dataclass(frozen=True)
class Vocabulary:
    table: pa.Table
    """`word`, `frequency`, `is_name` and, from the graph, `strength`. The commonest is first."""

    def __len__(self) -> int:
        return len(self.table)

    def words(self, ranks: Ranks) -> pa.Array:
        return self.table["word"].take(ranks).combine_chunks()

    def ranks(self, words: Sequence[str]) -> Ranks:
        """Look up normalized words. One that is not in the corpus gets -1."""
        # A lone surrogate, from bytes that were not text, cannot go into Arrow.
        wanted = pa.array([word.encode(errors="replace") for word in words], pa.string())
        return positions(wanted, self.table["word"]).astype(np.int64)

    def frequencies(self) -> NDArray[np.int64]:
        """Return each word's frequency or, where an edge list gave none, its strength."""
        frequency = self._column("frequency")
        return np.where(frequency > 0, frequency, self._column("strength"))

    def are_names(self) -> NDArray[np.bool_]:
        """Tell which words are mostly tagged as proper nouns."""
        return np.asarray(self.table["is_name"])

    def counts(
        self, blocks: Sequence[csr_array], words: Ranks, context: Ranks, settings: Settings
    ) -> Counts:
        """Put counts together with their frequencies. For PPMI, edges are set against strengths."""
        from lexnet.hal.vectors import Counts

        sizes = self._column("strength") if settings.normalization == "ppmi" else self.frequencies()
        return Counts(blocks, sizes[words], sizes[context], float(sizes.sum()))

    def _column(self, name: str) -> NDArray[np.int64]:
        return np.asarray(self.table[name if name in self.table.column_names else "frequency"])


def positions(words: pa.Array | pa.ChunkedArray, among: pa.Array) -> NDArray[np.int32]:
    """Return where each word stands `among` others, or -1."""
    return np.asarray(pc.index_in(words, among).fill_null(-1))
