"""A space's files. Each is read when first needed.

| File                                 | Holds                                                    |
|--------------------------------------|----------------------------------------------------------|
| `space.json`                         | The record                                               |
| `measures.*`, `near.parquet`         | The lexicon's measures, and what goes onto the graph     |
| `others.parquet`                     | The measures of the words outside the lexicon            |
| `nearest_*.npy` or `nearest.parquet` | The nearest words: quick to read, or small               |
| `passage_*.npy`                      | `Passages`, for phrases                                  |
| `counts.*` or `vector_*.npy`         | The vectors: packed, or as they were first stored        |
| The rest                             | The `HalModel`. A space may lack it, and have no vectors |
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import scipy
from numpy.typing import NDArray

from lexnet import density
from lexnet.density.model import HalModel
from lexnet.density.record import SpaceRecord
from lexnet.density.stored import TableMeasures
from lexnet.density.vocabulary import Vocabulary
from lexnet.errors import NetworkError
from lexnet.files import json_bytes, read_json
from lexnet.folder import parquet
from lexnet.folder.spaces import read_measures, unpack_nearest
from lexnet.hal.measures import Nearest
from lexnet.hal.neutral import Curves, FrequencyCurve
from lexnet.workers import Workers

_COUNTS = "counts.npy"
_PLAIN_VECTORS = ("vector_values", "vector_columns", "vector_ends")


class SpaceFiles:
    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def has_vectors(self) -> bool:
        return any((self._path / name).exists() for name in ("context.npy", "lexicon.npy"))

    def read_record(self) -> SpaceRecord:
        with _reading(self._path / "space.json") as file:
            return SpaceRecord.from_json(read_json(file)["record"])

    def write_record(self, record: SpaceRecord) -> None:
        (self._path / "space.json").write_bytes(json_bytes({"record": record.to_json()}))

    def read_measures(self, record: SpaceRecord) -> TableMeasures:
        if (path := self._path / "others.parquet").exists():
            others = read_measures(path)
        else:  # Format 1 kept only their frequencies.
            others = self._vocabulary().names_and_frequencies()
        table = pa.concat_tables([read_measures(self._path / "measures.parquet"), others])
        measured = record.lexicon_size + record.measured_outside
        nearest = partial(self._nearest, record.settings.nearest)
        return TableMeasures(table, record.lexicon_size, measured, nearest)

    def write_others(self, encoded: bytes) -> None:
        (self._path / "others.parquet").write_bytes(encoded)

    def read_model(
        self,
        record: SpaceRecord,
        open_counter: Callable[[], "density.ContextCounter"],
        workers: Workers,
    ) -> HalModel:
        lexicon, context = (np.array(self._array(name)) for name in ("lexicon", "context"))
        vocabulary, settings = self._vocabulary(), record.settings
        if (self._path / "vector_ends.npy").exists():
            shape = len(lexicon), len(context) * (2 if settings.directions == "apart" else 1)
            vectors = scipy.sparse.csr_array(tuple(map(self._array, _PLAIN_VECTORS)), shape)
        else:
            with _reading(self._path / _COUNTS) as file:
                blocks = density.read_blocks(file)
            counts = vocabulary.counts(blocks, lexicon, context, settings)
            vectors = density.PackedVectors(blocks, counts, settings, workers)
        with _reading(self._path / "curves.json") as file:
            curves = Curves(*(FrequencyCurve(**each) for each in read_json(file)["curves"]))
        return HalModel(
            record, vocabulary, lexicon, context, vectors, open_counter, workers, curves
        )

    def write_model(self, model: HalModel, nearest: Nearest) -> None:
        curves = list(map(asdict, model.curves or ()))
        (self._path / "curves.json").write_bytes(json_bytes({"curves": curves}))
        parquet.write(model.vocabulary.table, self._path / "vocabulary.parquet")
        self._save(lexicon=model.lexicon, context=model.context)
        assert isinstance(model.stored_vectors, density.PackedVectors)
        density.write_blocks(model.stored_vectors.blocks, self._path / _COUNTS)
        self._save(nearest_rows=nearest.rows, nearest_distances=nearest.distances)

    def read_passages(self) -> "density.Passages":
        parts = ("documents", "vectors", "topics")
        documents, vectors, topics = (self._array(f"passage_{part}") for part in parts)
        if vectors.dtype == np.float32:  # As they were first stored.
            vectors = density.as_integers(vectors)
        return density.Passages(documents, vectors, topics)

    def write_passages(self, passages: "density.Passages") -> None:
        self._save(**{f"passage_{part}": array for part, array in vars(passages).items()})

    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(parquet.read(self._path / "vocabulary.parquet"))

    @cached_property
    def _packed_nearest(self) -> pa.Table | None:
        path = self._path / "nearest.parquet"
        return parquet.read(path).combine_chunks() if path.exists() else None

    def _nearest(self, count: int, words: NDArray[np.int32]) -> Nearest:
        if self._packed_nearest is None:
            return Nearest(*(self._array(f"nearest_{part}")[words] for part in Nearest._fields))
        rows, distances = unpack_nearest(self._packed_nearest.take(words))
        # Beyond the nearest words, a list goes on with those that are nodes.
        return Nearest(rows[:, :count], distances[:, :count])

    def _array(self, name: str) -> NDArray[Any]:
        with _reading(self._path / f"{name}.npy") as file:
            # Copy on write, because numba would compile again for read-only arrays.
            return np.asarray(np.load(file, mmap_mode="c", allow_pickle=False))

    def _save(self, **arrays: NDArray[Any]) -> None:
        for name, array in arrays.items():
            np.save(self._path / f"{name}.npy", array, allow_pickle=False)


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except (OSError, ValueError, EOFError, KeyError, TypeError) as error:
        raise NetworkError(
            f"{path} is missing or damaged. If another command has just replaced the space, try "
            "again; if not, run `lexnet density` again."
        ) from error
