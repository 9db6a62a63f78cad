"""Writes the edges and the words as two tables, in CSV, TSV or Parquet."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexnet.export.tables import Tables
from lexnet.folder.counts import PAIRS
from lexnet.folder.mapped import named_ends
from lexnet.graph.text_files import as_csv, write_rows
from lexnet.tables import escape_column

_BATCHES_A_ROW_GROUP = 16


def write_delimited(tables: Tables, edges_file: Path, words_file: Path, delimiter: str) -> int:
    """Write both files as text, and return the number of edges."""
    names = escape_column(tables.words["name"].combine_chunks())
    words = tables.words.set_column(0, "word", names)
    with words_file.open("wb") as file:
        file.write(delimiter.join(words.column_names).encode() + b"\n")
        write_rows(file, [words], lambda rows: as_csv(rows, delimiter))
    with edges_file.open("wb") as file:
        file.write(delimiter.join(PAIRS.names).encode() + b"\n")
        return write_rows(
            file, tables.edges, lambda rows: as_csv(named_ends(rows, names, names), delimiter)
        )


def write_parquet(tables: Tables, edges_file: Path, words_file: Path) -> int:
    """Write both files, and return the number of edges."""
    words = tables.words.rename_columns({"name": "word"})
    with ThreadPoolExecutor() as pool, words_file.open("wb") as file:
        written = pool.submit(pq.write_table, words, file, compression="zstd")
        edges = _write_parquet_edges(tables, edges_file)
        written.result()
    return edges


def _write_parquet_edges(tables: Tables, path: Path) -> int:
    """Parquet can store strings as rows of a dictionary, which is what the edges' ends are.

    So no edge's names are looked up. Each row group repeats the dictionary, so they are large.
    """
    names = tables.words["name"].combine_chunks()
    end = pa.dictionary(pa.int32(), pa.string())
    layout = pa.schema({"source": end, "target": end, "count": pa.int64()})

    def encoded(edges: pa.RecordBatch) -> pa.RecordBatch:
        ends = [pa.DictionaryArray.from_arrays(rows, names) for rows in edges.columns[:2]]
        return pa.record_batch([*ends, edges["count"]], schema=layout)

    rows, batches = 0, iter(tables.edges)
    with (
        path.open("wb") as file,
        pq.ParquetWriter(
            file,
            layout,
            compression="zstd",
            dictionary_pagesize_limit=1 << 30,
            write_statistics=["count"],
            store_schema=False,  # So that every reader sees plain strings.
        ) as writer,
    ):
        while some := list(islice(batches, _BATCHES_A_ROW_GROUP)):
            group = pa.Table.from_batches(map(encoded, pa.concat_tables(some).to_batches()), layout)
            writer.write_table(group, row_group_size=1 << 24)
            rows += len(group)
    return rows
