import numpy as np
import pytest
from scipy.sparse import csr_array, vstack

from lexnet import hal
from lexnet.density.packed import PackedBlock, PackedVectors, read_blocks, write_blocks
from lexnet.workers import Workers


@pytest.mark.parametrize("width", [1, 255, 256, 70_000])
@pytest.mark.parametrize("count", [3, 300, 2**33, 0.1])
def test_blocks_come_back_from_their_file_unchanged(tmp_path, width, count):
    cells = [0, 0, 2, 2], [0, width - 1, width // 2, width - 1]
    blocks = [csr_array(([count, 1, 2, count], cells), (4, width)), csr_array((2, width))]
    write_blocks(list(map(PackedBlock.of, blocks)), tmp_path / "counts.npy")
    found = [block.tocsr() for block in read_blocks(tmp_path / "counts.npy")]
    assert (vstack(found) != vstack(blocks)).nnz == 0


@pytest.mark.parametrize("rows", [[], [999], [700, 3, 700], range(20)])
def test_some_rows_equal_those_of_the_whole(rows):
    matrix = csr_array(np.random.default_rng(0).poisson(0.5, (1000, 12)))
    blocks, settings = list(map(PackedBlock.of, hal.split(matrix))), hal.PRESETS["adjacency"]
    counts = hal.ContextCounts(blocks, np.arange(1, 1001), np.arange(1, 7), 5000)
    packed = PackedVectors(blocks, counts, settings, Workers())
    some = packed[np.array(rows, int)]
    whole = hal.make_vectors(counts, settings).toarray()
    np.testing.assert_array_equal(some.toarray(), whole[list(rows)])
    np.testing.assert_array_equal(packed[200:600].toarray(), whole[200:600])
    assert packed.shape == whole.shape
