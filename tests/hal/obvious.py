"""The method written slowly and plainly, for the fast code to agree with."""

import numpy as np
from scipy.spatial.distance import cdist


def window_counts(documents, words, context, window):
    row, column = ({word: i for i, word in enumerate(each)} for each in (words, context))
    counts = np.zeros((len(words), 2, len(context)))
    for document in documents:
        for at, word in enumerate(document):
            for side, (step, weights) in enumerate([(-1, window.behind), (1, window.ahead)]):
                for distance, weight in enumerate(weights, 1):
                    there = at + step * distance
                    if word in row and 0 <= there < len(document) and document[there] in column:
                        counts[row[word], side, column[document[there]]] += weight
    return counts.reshape(len(words), -1)


def co_occurring(documents, words, reach):
    row = {word: i for i, word in enumerate(words)}
    return {
        (max(row[a], row[b]), min(row[a], row[b]))
        for document in documents
        for at, a in enumerate(document)
        for b in document[at + 1 : at + 1 + reach]
        if a != b and a in row and b in row
    }


def distances(vectors, metric):
    """Between all rows. A word is not its own neighbor, and an empty row is nobody's."""
    vectors = np.asarray(vectors, float)
    with np.errstate(all="ignore"):
        found = cdist(vectors, vectors, metric) * (10 if metric == "euclidean" else 1)
    empty = ~vectors.any(axis=1)
    found[empty] = found[:, empty] = np.nan
    np.fill_diagonal(found, np.nan)
    return found


def measures(row, threshold, nearest=20):
    """NCount, ARC and BSD from one word's distances."""
    others = np.sort(row[~np.isnan(row)])
    if not len(others):
        return np.nan, np.nan, np.nan
    near = others[others < threshold]
    return len(near), near.mean() if len(near) else others[0], others[:nearest].mean()
