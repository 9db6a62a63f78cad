"""The files of a set of typed links."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexnet.counts.tables import numbered
from lexnet.storage import parquet

LINKS = pa.schema(
    {"source": pa.string(), "target": pa.string(), "kind": pa.string(), "weight": pa.float64()}
)
ENTRIES = pa.schema({"name": pa.string(), "dictionary_pos": pa.string()})

_THOUSANDTHS = 1000


def write_links(links: pa.Table, path: Path, entries: pa.Table | None = None) -> None:
    """Store `LINKS`, of which no two have the same source, target and kind.

    Weights keep three decimals. A dictionary also gives its `ENTRIES`.
    """
    links = links.cast(LINKS).sort_by([(name, "ascending") for name in LINKS.names[:3]])
    ends = pa.chunked_array(links["source"].chunks + links["target"].chunks, pa.string())
    names, rows = numbered(ends)
    entries = ENTRIES.empty_table() if entries is None else entries.cast(ENTRIES)
    parts = entries["dictionary_pos"].take(pc.index_in(names, entries["name"]))
    parquet.write(pa.table([names, parts], schema=ENTRIES), path / "words.parquet")
    columns = {
        "source": rows[: len(links)],
        "target": rows[len(links) :],
        "kind": links["kind"].combine_chunks().dictionary_encode(),
        "thousandths": pc.round(pc.multiply(links["weight"], _THOUSANDTHS)).cast(pa.int32()),
    }
    table = pa.table(columns)
    options = parquet.options(table.schema) | {"use_dictionary": ["kind"], "compression_level": 9}
    pq.write_table(table, path / "links.parquet", **options)


def read_links(path: Path) -> pa.Table:
    """Return the `LINKS`, whose ends are rows of `read_entries` and whose kinds are encoded."""
    links = parquet.read(path / "links.parquet").unify_dictionaries().combine_chunks()
    weight = pc.divide(links["thousandths"].cast(pa.float64()), _THOUSANDTHS)
    return links.drop_columns("thousandths").append_column("weight", weight)


def read_entries(path: Path) -> pa.Table:
    """Return the `ENTRIES` of all the words that the links join."""
    return parquet.read(path / "words.parquet")


def count_links(path: Path) -> int:
    return len(parquet.read(path / "links.parquet", ["source"]))
