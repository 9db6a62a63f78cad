import numpy as np
import pytest

from lexnet.lexicon.arrays import Codes, Pairs
from lexnet.numeric import unit
from tools.meaning.quantizing import quantize


@pytest.fixture(scope="module")
def vectors():
    random = np.random.default_rng(0)
    topics = random.standard_normal((10, 16), np.float32)
    return unit(topics[np.arange(600) % 10] + random.standard_normal((600, 16), np.float32) / 2)


@pytest.fixture(scope="module")
def codes(vectors, tmp_path_factory):
    folder = tmp_path_factory.mktemp("codes")
    quantize(vectors, cells=16, slices=4).save(folder)
    return Codes.load(folder)


def test_quantized_vectors_keep_their_direction(vectors, codes):
    assert (codes.decode(np.arange(600)) * vectors).sum(axis=1).min() > 0.95


def test_a_search_reads_only_the_nearest_cells(vectors, codes):
    rows, cosines = codes.search(vectors[7], 100, None)
    assert 100 <= len(rows) < 300
    assert rows[cosines.argmax()] == 7
    assert cosines == pytest.approx(vectors[rows] @ vectors[7], abs=0.2)


def test_a_search_reaches_far_cells_for_the_few_allowed_rows(vectors, codes):
    allowed = np.arange(600) % 100 == 3
    rows, _ = codes.search(vectors[7], 100, allowed)
    assert sorted(rows) == [3, 103, 203, 303, 403, 503]


def test_pairs_by_row_and_by_column():
    pairs = Pairs(np.array([0, 2, 2, 3]), np.array([1, 2, 1]), np.array([255, 51, 102], np.uint8))
    columns, values = pairs.row(0)
    assert (columns.tolist(), values) == ([1, 2], pytest.approx([1, 51 / 255]))
    rows, values = pairs.column(1)
    assert (rows.tolist(), values) == ([0, 2], pytest.approx([1, 102 / 255]))
    assert len(pairs.row(1)[0]) == len(pairs.column(0)[0]) == 0
