"""Links between words that keep the same company. They come from the edges, in any language."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.hal.neighborhoods import nearest_rows
from lexnet.hal.settings import PRESETS, Settings
from lexnet.hal.vectors import Counts
from lexnet.storage.links import LINKS
from lexnet.storage.totals import Totals
from lexnet.workers import Workers


def similar_links(
    totals: Totals, workers: Workers, settings: Settings = PRESETS["adjacency"]
) -> pa.Table:
    """Link each of the strongest words to its nearest ones. The weight is their cosine."""
    words = totals.words(["name", "strength"])
    strength = words["strength"].to_numpy()
    lexicon = np.argsort(-strength, kind="stable")[: settings.lexicon_size]
    lexicon = lexicon[strength[lexicon] > 0]
    if len(lexicon) < 2:
        return LINKS.empty_table()
    context = lexicon[: settings.context_size]
    matrix = _edge_counts(totals, len(words), lexicon, len(context))
    counts = Counts.of(matrix, strength[lexicon], strength[context], float(strength.sum()))
    rows, distances = nearest_rows(counts, settings, workers=workers)

    cosines = np.round(1 - distances, 3)
    source, place = np.nonzero(cosines > 0)
    names = words["name"].take(lexicon)
    kinds = pa.repeat("similar", len(source))
    columns = [names.take(source), names.take(rows[source, place]), kinds, cosines[source, place]]
    return pa.table(columns, schema=LINKS)


def _edge_counts(totals: Totals, words: int, lexicon: NDArray[np.intp], columns: int) -> csr_array:
    """Return the counts from each word of the lexicon to its first `columns` words."""
    rank = np.full(words, len(lexicon), np.int32)
    rank[lexicon] = np.arange(len(lexicon))
    cells = []
    for edges in totals.edges():
        ends = rank[edges["source"].to_numpy()], rank[edges["target"].to_numpy()]
        for row, column in (ends, ends[::-1]):
            kept = (row < len(lexicon)) & (column < columns)
            cells.append((row[kept], column[kept], edges["count"].to_numpy()[kept]))
    row, column, count = map(np.concatenate, zip(*cells, strict=True))
    return csr_array((count, (row, column)), (len(lexicon), columns))
