import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from lexnet.numeric import unit
from lexnet.search.groups import _clusters


@pytest.mark.parametrize("size", [3, 30, 200])
def test_clusters_are_those_of_average_linkage(size):
    vectors = unit(np.random.default_rng(size).normal(size=(size, 8)).astype(np.float32))
    cosines = vectors @ vectors.T
    distances = 1 - cosines[np.triu_indices(size, 1)]
    numbers = fcluster(linkage(distances, "average"), distances.mean(), "distance")
    expected = [np.flatnonzero(numbers == number).tolist() for number in dict.fromkeys(numbers)]
    assert len(expected) > 1
    assert _clusters(cosines) == expected
