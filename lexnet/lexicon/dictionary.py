"""A user's own dictionary, as it is stored in a network's folder."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import libraries
from lexnet.errors import NetworkError
from lexnet.lexicon.offensive import is_offensive
from lexnet.lexicon.sense import Sense

SENSES_FILE, VECTORS_FILE = "senses.parquet", "vectors.npy"

SENSES = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "definition": pa.string(),
        "synonyms": pa.list_(pa.string()),
        "offensive": pa.bool_(),
    }
)
"""A row for each sense, sorted by word. A word's senses keep the dictionary's order."""

_GROUP_ROWS = 1_000
_ROWS_AT_ONCE = 2_048


def write_dictionary(senses: pa.Table, vectors: NDArray[np.int8], folder: Path) -> None:
    """Store `SENSES`, and a row of `quantize` for each."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))
    libraries.parquet.write_table(
        senses.append_column("length", pa.array(lengths)),
        folder / SENSES_FILE,
        row_group_size=_GROUP_ROWS,
        compression="zstd",
        write_statistics=False,
        write_page_checksum=True,
    )
    np.save(folder / VECTORS_FILE, vectors)


def quantize(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Keep each vector's direction in a byte a dimension."""
    rounded: NDArray[np.int8] = np.round(vectors * 127 / abs(vectors).max(1, keepdims=True)).astype(
        np.int8
    )
    return rounded


class Dictionary:
    """A stored dictionary. Only what is asked for is read, and threads may share one."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._folder = folder
        self._group = lru_cache(64)(self._read_group)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def words(self) -> pa.Array:
        """The headword of each sense."""
        return self._column("word")

    def rows(self, word: str) -> range:
        """Return the rows of a headword's senses."""
        start = bisect_left(self.words, word, key=pa.StringScalar.as_py)
        return range(start, bisect_right(self.words, word, start, key=pa.StringScalar.as_py))

    def sense(self, row: int) -> Sense:
        group, place = divmod(int(row), _GROUP_ROWS)
        word, pos, definition, synonyms, offensive = (
            column[place].as_py() for column in self._group(group).columns
        )
        offensive = offensive or is_offensive(word)
        return Sense(word, pos, definition, tuple(synonyms), offensive, self.name)

    def cosines(self, query: NDArray[np.float32]) -> NDArray[np.float32]:
        """Return each definition's cosine with a unit vector. An offensive sense's is 0."""
        vectors, lengths = self._vectors
        products = [
            vectors[start : start + _ROWS_AT_ONCE].astype(np.float32) @ query
            for start in range(0, len(vectors), _ROWS_AT_ONCE)
        ]
        return np.concatenate(products) / lengths

    def vectors_of(self, definitions: pa.Array) -> NDArray[np.int8]:
        """Return the stored vector of each definition, or zeros if there is none."""
        rows = np.asarray(
            pc.index_in(definitions, self._column("definition")).fill_null(-1), np.intp
        )
        vectors = np.array(self._vectors[0][rows])
        vectors[rows < 0] = 0
        return vectors

    @cached_property
    def _vectors(self) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        with self._reading():
            vectors = np.load(self._folder / VECTORS_FILE, mmap_mode="r")
        return vectors, np.maximum(self._column("length").to_numpy(), 1)

    @cached_property
    def _metadata(self) -> libraries.parquet.FileMetaData:
        return libraries.parquet.read_metadata(self._folder / SENSES_FILE)

    def _column(self, name: str) -> pa.Array:
        with self._reading(), self._open() as file:
            return file.read([name], use_threads=False)[name].combine_chunks()

    def _read_group(self, number: int) -> pa.Table:
        with self._reading(), self._open() as file:
            return file.read_row_group(number, SENSES.names, use_threads=False)

    def _open(self) -> libraries.parquet.ParquetFile:
        path = self._folder / SENSES_FILE
        return libraries.parquet.ParquetFile(
            path, metadata=self._metadata, page_checksum_verification=True
        )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError) as error:
            raise NetworkError(
                f"The stored dictionary {self.name!r} is missing or damaged. Add it again with "
                "`lexnet link dictionary FILE`."
            ) from error
