"""How varied the contexts of each word are, from the passages that it occurs in.

- `contextual_diversity`: its documents (Adelman, Brown and Quesada, 2006).
- `semantic_diversity`: −log10 of the mean cosine between the LSA vectors of its passages
  (Hoffman, Lambon Ralph and Rogers, 2013).
- `topic_spread`: log10 of the sum, over topics, of the square root of its passages there.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from lexnet.compiled import kernel
from lexnet.hal.kernels.blocks import spans
from lexnet.hal.kernels.prefetch import prefetch
from lexnet.numeric import unit
from lexnet.workers import Workers

Vectors = NDArray[np.float32]

PASSAGE_WORDS = 1000
LSA_WORDS = 20_000
DIMENSIONS = 100
TOPICS = 300

UNIT_LENGTH = 2**15 - 1
"""The length of a passage's vector, which is kept as 16-bit integers."""

_SHORTEST_PASSAGE = 20
_FEWEST_PASSAGES = 500
"""A small corpus gets shorter passages, so that it has about this many."""

_PASSAGES_PER_DIMENSION = 10
_SAMPLE = 20_000
"""The dimensions and the topics are fitted to this many passages, and then applied to all."""

_ITERATIONS = {"dimensions": 3, "topics": 10}
_BLOCK_ROWS = 5_000
_DECIMALS = 4


@dataclass(frozen=True)
class Passages:
    """For each passage of a corpus: its document, its LSA vector, and its topic."""

    documents: NDArray[np.int32]
    vectors: NDArray[np.int16]
    topics: NDArray[np.int32]


def passage_length(corpus_words: int) -> int:
    """Return the words in a passage, for a corpus of this size."""
    return min(PASSAGE_WORDS, max(_SHORTEST_PASSAGE, corpus_words // _FEWEST_PASSAGES))


def cut_passages(
    is_word: NDArray[np.bool_], document_ends: NDArray[np.int32], length: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Cut each document into equal parts of about `length` words.

    Return the token at which each passage ends, and its document.

    >>> cut_passages(np.ones(8, bool), np.array([2, 8]), 3)
    (array([2, 5, 8]), array([0, 1, 1]))
    """
    sizes = np.diff(document_ends, prepend=0)
    words = np.diff(np.searchsorted(np.flatnonzero(is_word), document_ends), prepend=0)
    counts = np.maximum(1, np.round(words / length)).astype(np.int64)
    documents = np.repeat(np.arange(len(counts)), counts)
    later = np.cumsum(counts)[documents] - np.arange(len(documents)) - 1
    return document_ends[documents] - sizes[documents] * later // counts[documents], documents


def analyze_passages(
    blocks: Iterable[csr_array], documents: NDArray[np.int32], workers: Workers
) -> Passages:
    """Run latent semantic analysis on the counts of some words (columns) in each passage (rows).

    The `blocks` of rows are read three times, and are never in memory together.
    """
    weights, sizes = _entropy_weights(blocks)
    generator = np.random.default_rng(0)
    # Longer passages are drawn more often, as they hold more of the text.
    keys = generator.exponential(size=len(documents)) / (1 + sizes)
    sample = _weighted(_rows(blocks, np.sort(np.argsort(keys)[:_SAMPLE])), weights)
    most = max(2, len(documents) // _PASSAGES_PER_DIMENSION)
    basis, reduced = _lsa(sample, min(DIMENSIONS, most), generator, workers)
    centers = _topic_centers(unit(reduced), min(TOPICS, most), generator)

    vectors = np.empty((len(documents), basis.shape[1]), np.int16)
    topics, stop = np.empty(len(documents), np.int32), 0
    for part in workers.map_shared(_project, (weights, basis, centers), blocks):
        start, stop = stop, stop + len(part[0])
        vectors[start:stop], topics[start:stop] = part
    return Passages(documents, vectors, topics)


def diversities(occurs: csr_array, passages: Passages) -> pa.Table:
    """Return the three measures, from a matrix with a row a word and a column a passage.

    The columns are in order within each row.
    """
    ends, columns = occurs.indptr.astype(np.int64), np.asarray(occurs.indices, np.int32)
    documents, cosines, roots = _sums(ends, columns, **vars(passages))
    count = np.diff(ends).astype(float)
    with np.errstate(all="ignore"):
        semantic = np.maximum(0, -np.log10(cosines / (count * (count - 1))))
        spread = np.log10(roots)
    semantic[count < 2] = np.nan
    return pa.table(
        {
            "contextual_diversity": documents,
            "semantic_diversity": pa.array(semantic.round(_DECIMALS), mask=~np.isfinite(semantic)),
            "topic_spread": pa.array(spread.round(_DECIMALS), mask=~np.isfinite(spread)),
        }
    )


def as_integers(vectors: Vectors) -> NDArray[np.int16]:
    """Return vectors of length 1 as `Passages` keeps them."""
    return np.rint(vectors * UNIT_LENGTH).astype(np.int16)


@kernel
def _sums(
    ends: NDArray[np.int64],
    columns: NDArray[np.int32],
    documents: NDArray[np.int32],
    vectors: NDArray[np.int16],
    topics: NDArray[np.int32],
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
    """Return each word's documents, the cosines of all pairs of its passages, and its roots."""
    words, width = len(ends) - 1, vectors.shape[1]
    in_documents, cosines, roots = np.zeros(words, np.int64), np.zeros(words), np.zeros(words)
    total, in_topic = np.zeros(width, np.int64), np.zeros(TOPICS, np.int64)
    for word in range(words):
        document, squares = -1, 0
        for cell in range(ends[word], ends[word + 1]):
            later = np.int64(columns[min(cell + 8, len(columns) - 1)])
            for offset in range(0, width + 31, 32):
                prefetch(vectors, later * width + offset)
            passage, square = columns[cell], np.int32(0)
            for at in range(width):
                value = np.int32(vectors[passage, at])
                total[at] += value
                square = np.int32(square + value * value)
            squares += int(square)
            in_documents[word] += documents[passage] != document
            document = documents[passage]
            in_topic[topics[passage]] += 1
        # The squared length of a sum of vectors adds up the cosines of all their pairs.
        whole = 0.0
        for at in range(width):
            whole += float(total[at]) ** 2
            total[at] = 0
        cosines[word] = (whole - squares) / UNIT_LENGTH**2
        for passage in columns[ends[word] : ends[word + 1]]:
            roots[word] += np.sqrt(in_topic[topics[passage]])
            in_topic[topics[passage]] = 0
    return in_documents, cosines, roots


def _entropy_weights(blocks: Iterable[csr_array]) -> tuple[Vectors, NDArray[np.integer]]:
    """Return how unevenly each word is spread over the passages, and each passage's words."""
    sums, sizes = np.zeros((2, 1)), []
    for block in blocks:
        counts, columns = block.data.astype(np.float32), block.indices.astype(np.intp)
        terms = counts, counts * np.log(counts)
        sums = sums + [np.bincount(columns, each, block.shape[1]) for each in terms]
        sizes.append(np.diff(block.indptr))
    entropy = np.log(sums[0]) - sums[1] / sums[0]
    weights = 1 - entropy / np.log(max(2, sum(map(len, sizes))))
    return weights.astype(np.float32), np.concatenate(sizes)


def _weighted(counts: csr_array, weights: Vectors) -> csr_array:
    values = np.log1p(counts.data, dtype=np.float32) * weights.take(counts.indices)
    return csr_array((values, counts.indices, counts.indptr), counts.shape)


def _rows(blocks: Iterable[csr_array], rows: NDArray[np.intp]) -> csr_array:
    parts, stop = [], 0
    for block in blocks:
        start, stop = stop, stop + block.shape[0]
        parts.append(block[rows[slice(*np.searchsorted(rows, [start, stop]))] - start])
    return vstack(parts, "csr")


def _lsa(
    weighted: csr_array, dimensions: int, generator: np.random.Generator, workers: Workers
) -> tuple[Vectors, Vectors]:
    """Return the first right singular vectors, each divided by its singular value, and the left.

    So all dimensions weigh the same, which agrees far better with the published norms. The
    decomposition is randomized (Halko, Martinsson and Tropp, 2011).
    """
    parts = [weighted[start:stop] for start, stop in spans(weighted.shape[0], _BLOCK_ROWS)]
    each_part = partial(workers.map_shared, items=parts)
    basis = generator.standard_normal((weighted.shape[1], dimensions + 20), np.float32)
    for _ in range(_ITERATIONS["dimensions"]):
        basis = np.linalg.qr(sum(each_part(lambda basis, part: part.T @ (part @ basis), basis)))[0]
    reduced = np.vstack(list(each_part(lambda basis, part: part @ basis, basis)))
    _, values, rotation = np.linalg.svd(reduced, full_matrices=False)
    kept = np.flatnonzero(values > 1e-4 * values.max(initial=0))[:dimensions]
    scaled = rotation[kept].T / values[kept]
    return basis @ scaled, reduced @ scaled


def _topic_centers(vectors: Vectors, count: int, generator: np.random.Generator) -> Vectors:
    """Cluster by spherical k-means."""
    centers = generator.permutation(vectors)[:count]
    for _ in range(_ITERATIONS["topics"]):
        topics = (vectors @ centers.T).argmax(axis=1)
        members = csr_array((np.ones(len(topics), np.float32), topics, np.arange(len(topics) + 1)))
        centers = unit(members.T @ vectors)
    return centers


def _project(
    fitted: tuple[Vectors, Vectors, Vectors], counts: csr_array
) -> tuple[NDArray[np.int16], NDArray[np.intp]]:
    """Return the vector and the topic of each passage."""
    weights, basis, centers = fitted
    vectors = unit(_weighted(counts, weights) @ basis)
    return as_integers(vectors), (vectors @ centers.T).argmax(axis=1)
