"""Every word of a corpus, with the frequencies that choose and normalize vectors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import hal
from lexnet.folder.spaces import MEASURES, with_schema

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
        return positions(as_strings(words), self.table["word"]).astype(np.int64)

    def frequencies(self) -> NDArray[np.int64]:
        """Return each word's frequency or, where an edge list gave none, its strength."""
        frequency = self._column("frequency")
        return np.where(frequency > 0, frequency, self._column("strength"))

    def names_and_frequencies(self) -> pa.Table:
        """Return the words as a table of `MEASURES` in which all else is null."""
        return with_schema(self.table.rename_columns({"word": "name"}), MEASURES)

    def are_names(self) -> NDArray[np.bool_]:
        """Tell which words are mostly tagged as proper nouns."""
        return np.asarray(self.table["is_name"])

    def counts(
        self, blocks: Sequence[hal.Block], words: Ranks, context: Ranks, settings: hal.Settings
    ) -> hal.ContextCounts:
        """Pair counts with the frequencies that normalize them: for PPMI of edges, strengths."""
        sizes = self._column("strength") if settings.normalization == "ppmi" else self.frequencies()
        return hal.ContextCounts(blocks, sizes[words], sizes[context], float(sizes.sum()))

    def _column(self, name: str) -> NDArray[np.int64]:
        return np.asarray(self.table[name if name in self.table.column_names else "frequency"])


def as_strings(words: Sequence[str]) -> pa.Array:
    """Put users' words into Arrow, which refuses the surrogates that undecoded bytes leave."""
    return pa.array([word.encode(errors="replace") for word in words], pa.string())


def positions(words: pa.Array | pa.ChunkedArray, among: pa.Array) -> NDArray[np.int32]:
    """Return where each word first stands `among` others, or -1."""
    if len(words) >= len(among):
        return np.asarray(pc.index_in(words, among).fill_null(-1))
    # Arrow builds a hash table of its second argument, so that should be the smaller one.
    rows = np.flatnonzero(pc.is_in(among, words)).astype(np.int32)
    found = np.asarray(pc.index_in(words, among.take(rows)).fill_null(-1))
    return np.asarray(np.append(rows, np.int32(-1))[found])
