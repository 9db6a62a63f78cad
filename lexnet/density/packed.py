"""A space's vectors, kept as the compressed counts that they are made from.

A count and its column take under 2 bytes, where a vector's value and column take 8.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet import hal
from lexnet.compiled import kernel
from lexnet.errors import NetworkError
from lexnet.folder import parquet
from lexnet.workers import Workers


class PackedBlock(NamedTuple):
    """Some rows of a sparse matrix of counts."""

    rows: int
    width: int
    nnz: int
    count_type: str
    checksum: int
    content: NDArray[np.uint8]
    """Zstandard of: where each row ends, the step from each column to the next, and the counts."""

    @classmethod
    def of(cls, block: csr_array) -> "PackedBlock":
        rows, width = map(int, block.shape)
        counts, columns = hal.compact(block.data), block.indices.astype(np.min_scalar_type(width))
        steps = np.diff(columns, prepend=columns.dtype.type(0))  # A new row's first step wraps.
        arrays = block.indptr.astype(np.int32), steps, counts
        plain = b"".join(map(np.ndarray.tobytes, arrays))
        content = np.frombuffer(pa.compress(plain, "zstd", asbytes=True), np.uint8)
        return cls(rows, width, len(counts), counts.dtype.name, zlib.crc32(content.data), content)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.width

    def tocsr(self) -> csr_array:
        if zlib.crc32(self.content.data) != self.checksum:
            raise NetworkError("The space's counts.npy is damaged. Run `lexnet density` again.")
        layout = np.dtype(
            [
                ("ends", np.int32, (self.rows + 1,)),
                ("steps", np.min_scalar_type(self.width), (self.nnz,)),
                ("counts", self.count_type, (self.nnz,)),
            ]
        )
        ((ends, steps, counts),) = np.frombuffer(
            pa.decompress(self.content, layout.itemsize, "zstd"), layout
        )
        return csr_array((counts, _columns(steps, np.iinfo(steps.dtype).max), ends), self.shape)


@kernel
def _columns(steps: NDArray[np.unsignedinteger], mask: int) -> NDArray[np.int32]:
    """Add up the steps, wrapping as their type does. numpy takes four times as long."""
    columns, total = np.empty(len(steps), np.int32), np.int64(0)
    for cell, step in enumerate(steps):
        total += step
        columns[cell] = total & mask
    return columns


@dataclass
class PackedVectors:
    """Stands in for the `csr_array` of all vectors, and makes only the rows that are asked for."""

    blocks: Sequence[PackedBlock]
    counts: hal.ContextCounts
    settings: hal.Settings
    workers: Workers

    def tocsr(self) -> csr_array:
        return self._whole

    @property
    def shape(self) -> tuple[int, int]:
        sides = self.counts.sides if self.settings.directions == "apart" else 1
        return len(self.counts.frequencies), sides * len(self.counts.context_frequencies)

    def __getitem__(self, rows: slice | NDArray[np.integer]) -> csr_array:
        if "_whole" in vars(self):
            return self._whole[rows]
        wanted = np.arange(self.shape[0])[rows]
        if not len(wanted):
            return csr_array((0, self.shape[1]), dtype=np.float32)
        distinct, places = np.unique(wanted, return_inverse=True)
        numbers = np.searchsorted(self._starts, distinct, "right") - 1
        blocks: list[hal.Block] = []
        for number in np.unique(numbers):
            block, own = self.blocks[number], distinct[numbers == number] - self._starts[number]
            blocks.append(block if len(own) == block.rows else block.tocsr()[own])
        counts = replace(self.counts, blocks=blocks, frequencies=self.counts.frequencies[distinct])
        vectors = hal.make_vectors(counts, self.settings, workers=self.workers)
        return vectors if np.array_equal(wanted, distinct) else vectors[places]

    @cached_property
    def _starts(self) -> NDArray[np.int64]:
        return np.cumsum([0, *(block.rows for block in self.blocks)])

    @cached_property
    def _whole(self) -> csr_array:
        return hal.make_vectors(self.counts, self.settings, workers=self.workers)


def write_blocks(blocks: Sequence[PackedBlock], path: Path) -> None:
    """Write the contents into one .npy file, and the other fields beside it as Parquet."""
    rows = [block._asdict() | {"content": len(block.content)} for block in blocks]
    parquet.write(pa.Table.from_pylist(rows), path.with_suffix(".parquet"))
    np.save(path, np.concatenate([block.content for block in blocks]))


def read_blocks(path: Path) -> list[PackedBlock]:
    """Map the file into memory. A block is read only when it is unpacked."""
    rows = parquet.read(path.with_suffix(".parquet")).to_pylist()
    ends = np.cumsum([row.pop("content") for row in rows])
    contents = np.split(np.asarray(np.load(path, mmap_mode="r")), ends[:-1])
    return [PackedBlock(**row, content=each) for row, each in zip(rows, contents, strict=True)]
