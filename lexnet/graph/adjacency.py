"""Exports each word's edge counts with Cypher, for the vectors of `density --from graph`."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import scipy.sparse

from lexnet.graph.queries import query
from lexnet.graph.store import Store
from lexnet.progress import progress

_CONTEXT_AT_ONCE = 250


def frequent_words(store: Store, limit: int = 2**31 - 1) -> pa.Table:
    """Return the `word`, `frequency` and `strength` of words with edges, commonest first."""
    rows = store.run(query("store/lexicon"), {"limit": limit}).rows
    layout = pa.schema({"word": pa.string(), "frequency": pa.int64(), "strength": pa.int64()})
    return pa.Table.from_pylist(list(rows), layout)


def edge_counts(
    store: Store, words: Sequence[str], context: Sequence[str]
) -> scipy.sparse.csr_array:
    """Return the matrix of edge counts, with a row a word and a column a context word."""
    row_of = {word: row for row, word in enumerate(words)}
    found = {}
    with progress("Exporting edge counts", len(context)) as advance:
        for start in range(0, len(context), _CONTEXT_AT_ONCE):
            chunk = list(context[start : start + _CONTEXT_AT_ONCE])
            for name, neighbors, counts in store.stream(
                query("store/adjacency"), {"context": chunk}
            ):
                rows = np.array([row_of.get(word, -1) for word in neighbors], np.int32)
                found[name] = rows[rows >= 0], np.array(counts, np.int64)[rows >= 0]
            advance(len(chunk))
    nothing = np.empty(0, np.int32), np.empty(0, np.int64)
    places, weights = zip(nothing, *(found.get(name, nothing) for name in context), strict=True)
    starts = np.cumsum([len(column) for column in places])
    shape = len(words), len(context)
    return scipy.sparse.csc_array(
        (np.concatenate(weights), np.concatenate(places), starts), shape
    ).tocsr()
