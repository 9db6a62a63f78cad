"""The files of a set of typed links."""

from pathlib import Path

import pyarrow as pa

from lexnet.storage import parquet

LINKS = pa.schema(
    {"source": pa.string(), "target": pa.string(), "kind": pa.string(), "weight": pa.float64()}
)


def write_links(links: pa.Table, path: Path) -> None:
    """Store `LINKS`, of which no two have the same source, target and kind."""
    parquet.write(links.cast(LINKS), path / "links.parquet")


def read_links(path: Path) -> pa.Table:
    return parquet.read(path / "links.parquet")
