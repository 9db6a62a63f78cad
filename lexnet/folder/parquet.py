"""How the folder's tables are encoded."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from lexnet import libraries
from lexnet.errors import NetworkError

_ASCENDING = {"source", "target", "end", "start", "stop"}


def options(schema: pa.Schema) -> dict[str, Any]:
    """Choose encodings: differences for integers that mostly ascend, byte planes for the rest."""
    encodings = {
        column.name: "DELTA_BINARY_PACKED" if column.name in _ASCENDING else "BYTE_STREAM_SPLIT"
        for column in schema
        if column.type in (pa.int32(), pa.int64())
    }
    return {
        "compression": "zstd",
        "use_dictionary": False,
        "column_encoding": encodings,
        "write_statistics": False,
        "write_page_checksum": True,
        # The defaults, of 1,024 and 20,000 rows, take an eighth longer and compress less.
        "write_batch_size": 1 << 16,
        "max_rows_per_page": 1 << 20,
    }


def encode(table: pa.Table, group_rows: int | None = None) -> bytes:
    sink = pa.BufferOutputStream()
    libraries.parquet.write_table(table, sink, row_group_size=group_rows, **options(table.schema))
    return bytes(sink.getvalue().to_pybytes())


def write(table: pa.Table, path: Path) -> None:
    path.write_bytes(encode(table))


def write_small(table: pa.Table, path: Path, repeating: list[str]) -> None:
    """Spend time to save space. The `repeating` columns have few distinct values."""
    plain = pa.schema(column for column in table.schema if column.name not in repeating)
    tight = options(plain) | {"use_dictionary": repeating, "compression_level": 12}
    libraries.parquet.write_table(table, path, **tight)


def read(path: Path, columns: list[str] | None = None, **options: Any) -> pa.Table:
    with opened(path, **options) as file:
        return file.read(columns, use_threads=False)


def read_groups(path: Path) -> Iterator[pa.Table]:
    """Yield a large table in parts."""
    with opened(path) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, use_threads=False)


def read_bytes(path: Path) -> bytes:
    with _reporting_damage(path):
        return path.read_bytes()


@contextmanager
def opened(
    path: Path, content: bytes | None = None, **options: Any
) -> Iterator[libraries.parquet.ParquetFile]:
    """Open a file of the record, or its `content`. Damage that is found raises NetworkError."""
    source = path if content is None else pa.BufferReader(content)
    with (
        _reporting_damage(path),
        libraries.parquet.ParquetFile(source, page_checksum_verification=True, **options) as file,
    ):
        yield file


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowInvalid) as error:
        raise NetworkError(
            f"{path} is missing or damaged. If another command just changed the network, try "
            "again. If not, restore the file from your backup."
        ) from error
