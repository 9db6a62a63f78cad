from typing import get_args

import numpy as np
import pytest
from scipy.sparse import csr_array

from lexnet.hal import formulas
from lexnet.hal.kernels import neighborhoods, sketches
from lexnet.hal.kernels.distances import as_points, pair_distances
from lexnet.hal.kernels.neighborhoods import measure_lexicon, measure_words
from lexnet.hal.neighborhoods import nearest_rows
from lexnet.hal.settings import PRESETS, Metric, Settings
from lexnet.hal.vectors import ContextCounts
from lexnet.workers import Workers

METRICS = get_args(Metric)


def random_vectors(rows=330, columns=150):
    random = np.random.default_rng(0)
    filled = random.random((rows, columns)) < random.uniform(0.05, 0.9, (rows, 1))
    vectors = (random.exponential(size=filled.shape) * filled).astype(np.float32)
    vectors[[7, rows - 1]] = 0
    return vectors


def crowded_vectors():
    """Long vectors that differ in their last digits, or not at all: single precision's worst."""
    random = np.random.default_rng(0)
    vectors = 100 + random.integers(0, 2, (300, 40)) / 64
    vectors[200:] = vectors[3]
    return vectors.astype(np.float32)


def table(found):
    return np.column_stack([found.ncount, found.arc, found.bsd])


def ranked(distances, k):
    order = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return np.where(np.isnan(np.take_along_axis(distances, order, 1)), -1, order)


@pytest.mark.parametrize("metric", METRICS)
def test_measures_equal_the_plain_formulas(metric):
    vectors, in_subset = random_vectors(), np.arange(330) % 3 == 0
    distances = formulas.distances(vectors, metric)
    threshold = float(np.nanquantile(distances, 0.01)) + 1e-9
    expected = np.array([formulas.ncount_arc_bsd(row, threshold) for row in distances])

    found = measure_lexicon(csr_array(vectors), Settings(metric=metric), threshold, in_subset)
    np.testing.assert_allclose(table(found), expected, 1e-6)
    both_in_subset = np.outer(in_subset, in_subset)
    for nearest, among in [(found.nearest, True), (found.nearest_in_subset, both_in_subset)]:
        allowed = np.where(among, distances, np.nan)
        np.testing.assert_allclose(nearest.distances, np.sort(allowed)[:, :20], 1e-9)
        rows, places = np.nonzero(nearest.rows >= 0)
        chosen = allowed[rows, nearest.rows[rows, places]]
        np.testing.assert_allclose(chosen, nearest.distances[rows, places], 1e-9)


def test_long_vectors_are_scanned_strip_by_strip():
    vectors = random_vectors(300, 1400)
    expected = [formulas.ncount_arc_bsd(row, 0.5) for row in formulas.distances(vectors, "cosine")]
    found = measure_lexicon(csr_array(vectors), Settings(metric="cosine"), 0.5)
    np.testing.assert_allclose(table(found), expected, 1e-6)


def counted_vectors():
    """Like HAL's: the first columns are the fullest, and later rows are noisier."""
    random = np.random.default_rng(0)
    frequencies = 3000 / np.arange(3, 503)[:, None]
    rates = random.gamma(0.5, size=(500, 300)) / np.arange(1, 301)
    vectors = (random.poisson(rates * frequencies) / frequencies).astype(np.float32)
    vectors[[9, 499]], vectors[[300, 400]] = 0, vectors[200]
    return vectors


@pytest.mark.parametrize("most_passing", [0, 1])
@pytest.mark.parametrize("subset", [1, 3, 100])
@pytest.mark.parametrize("make", [counted_vectors, crowded_vectors])
def test_sketches_change_no_result(monkeypatch, make, subset, most_passing):
    vectors, settings = csr_array(make()), Settings(nearest=8, arc="similarity")
    in_subset = np.arange(vectors.shape[0]) % subset == 0
    threshold = np.nanquantile(formulas.distances(make(), "euclidean"), 0.005)
    expected = measure_lexicon(vectors, settings, threshold, in_subset)

    limits = {"FEWEST_VALUES": 0, "GROUPS": (32, 64, 96), "_TILE_ROWS": 90}
    for name, value in (limits | {"MOST_PASSING": most_passing}).items():
        monkeypatch.setattr(sketches, name, value)
    computed, gaps = [], neighborhoods.grouped_gaps
    monkeypatch.setattr(
        neighborhoods, "grouped_gaps", lambda *a: computed.append(len(a[1][0])) or gaps(*a)
    )
    monkeypatch.setattr(neighborhoods, "BLOCK_ROWS", 70)
    found = measure_lexicon(vectors, settings, threshold, in_subset)
    np.testing.assert_allclose(table(found), table(expected), 1e-5)
    np.testing.assert_equal(found.nearest, expected.nearest)
    np.testing.assert_equal(found.nearest_in_subset, expected.nearest_in_subset)
    assert bool(computed) == bool(most_passing)
    if make is counted_vectors and subset == 1:
        assert sum(computed) < 0.2 * 500 * 499 / 2


@pytest.mark.parametrize("metric", METRICS)
def test_words_measured_alone_get_the_same_measures(monkeypatch, metric):
    monkeypatch.setattr(neighborhoods, "PART_ROWS", 30)
    vectors, settings, some = csr_array(random_vectors()), Settings(metric=metric), np.r_[5:90, 329]
    threshold = np.nanquantile(formulas.distances(vectors.toarray(), metric), 0.05)
    whole = measure_lexicon(vectors, settings, threshold)
    alone = measure_words(vectors, vectors[some], some, settings, threshold)
    np.testing.assert_allclose(table(alone), table(whole)[some], 1e-6)
    np.testing.assert_array_equal(alone.nearest.rows, whole.nearest.rows[some])


def test_a_word_outside_the_lexicon_has_every_row_as_a_candidate():
    vectors = csr_array(random_vectors())
    found = measure_words(vectors, vectors[[4]], np.array([-1]), Settings(), 0.001)
    assert (found.ncount[0], found.arc[0], found.nearest.rows[0, 0]) == (1, 0, 4)


@pytest.mark.parametrize(("block", "workers"), [(1, 1), (37, 3), (64, 2), (1000, 1)])
def test_near_ties_are_exact_whatever_the_blocks_and_workers(monkeypatch, block, workers):
    monkeypatch.setattr(neighborhoods, "BLOCK_ROWS", block)
    monkeypatch.setattr(neighborhoods, "PART_ROWS", 3 * block)
    vectors = crowded_vectors()
    distances = formulas.distances(vectors, "euclidean")
    threshold = 10 * 16**0.5 / 64  # Many pairs lie exactly on it, and are not neighbors.
    assert (distances == threshold).sum() > 1000

    found = measure_lexicon(csr_array(vectors), Settings(), threshold, None, Workers(workers))
    expected = np.array([formulas.ncount_arc_bsd(row, threshold) for row in distances])
    np.testing.assert_allclose(table(found), expected, 1e-9)
    np.testing.assert_array_equal(found.nearest.rows, ranked(distances, 20))


@pytest.mark.parametrize(
    ("metric", "threshold", "similarity"),
    [
        ("cosine", 0.45, lambda d: 1 - d),
        ("euclidean", 70, lambda d: 1 / (1 + d / 10)),
        ("cityblock", 40, lambda d: 1 / (1 + d)),
    ],
)
def test_arc_as_a_similarity(metric, threshold, similarity):
    vectors = random_vectors()[8:100]
    found = measure_lexicon(
        csr_array(vectors), Settings(metric=metric, arc="similarity"), threshold
    )
    assert 0 < np.count_nonzero(found.ncount) < len(vectors)
    for arc, row in zip(found.arc, formulas.distances(vectors, metric), strict=True):
        near = row[row < threshold] if (row < threshold).any() else np.nanmin(row)
        assert arc == pytest.approx(np.mean(similarity(near)))


def test_a_lexicon_smaller_than_the_list_of_nearest_words():
    found = measure_lexicon(csr_array([[3.0, 0], [0, 4], [0, 0]]), Settings(), -1)
    np.testing.assert_array_equal(table(found), [[0, 50, 50], [0, 50, 50], [np.nan] * 3])
    assert found.nearest.rows[:, :2].tolist() == [[1, -1], [0, -1], [-1, -1]]


def test_a_constant_vector_has_no_correlation():
    points = as_points(csr_array([[0.1, 0.1, 0.1], [1, 2, 3], [6, 4, 2]]), "correlation")
    distances = pair_distances(points, np.array([0, 1, 1]), np.array([1, 1, 2]))
    np.testing.assert_allclose(distances, [np.nan, 0, 1 - -1])


def test_nearest_rows_from_counts():
    matrix = csr_array([[5, 0, 0], [4, 1, 0], [0, 1, 9], [9, 0, 0]])
    counts = ContextCounts.of(matrix, matrix.sum(axis=1), matrix.sum(axis=0), matrix.sum())
    settings = PRESETS["adjacency"].changed({"nearest": 1})
    assert nearest_rows(counts, settings).rows[0] == [3]
