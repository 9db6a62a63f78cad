"""The files of a shard: its text, its tokens and its counts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexnet import libraries
from lexnet.files import staged
from lexnet.folder import parquet
from lexnet.folder.counts import Counts
from lexnet.tokens import Tokens

DOCUMENTS = pa.schema(dict.fromkeys(("source", "text", "title", "fields"), pa.string()))
"""`source` is a digest, and `fields` a JSON object of strings. It and `title` may be null."""

_GROUP_BYTES = 200_000
"""About this much text is read to get one document."""

TOKEN_TABLES = ("sentences", "tokens", "vocabulary", "documents")
"""What `read_tokens` and `read_documents` need."""


@dataclass(frozen=True)
class ShardFiles:
    """Some of a shard's files, still encoded, for a worker that may not see the folder."""

    path: Path
    contents: Mapping[str, bytes]

    @classmethod
    def of(cls, path: Path, tables: Iterable[str] = TOKEN_TABLES) -> ShardFiles:
        return cls(path, {name: parquet.read_bytes(path / f"{name}.parquet") for name in tables})


def encode_counts(counts: Counts) -> dict[str, bytes]:
    return {f"{name}.parquet": parquet.encode(table) for name, table in vars(counts).items()}


def encode_text(documents: pa.Table, tokens: Tokens) -> dict[str, bytes]:
    """Encode `DOCUMENTS` and their analysis."""
    start, stop = np.ascontiguousarray(tokens.sentence_spans.T)
    columns = {"reading": tokens.ids, "head": tokens.heads, "relation": tokens.relations}
    tables = {
        "sentences": pa.table({"end": tokens.sentence_ends, "start": start, "stop": stop}),
        "tokens": pa.table({name: array for name, array in columns.items() if array is not None}),
        "vocabulary": tokens.vocabulary,
    }
    group_rows = 1 + len(documents) * _GROUP_BYTES // (1 + documents.nbytes)
    documents = documents.append_column("end", pa.array(tokens.document_ends))
    return {
        "documents.parquet": parquet.encode(documents, group_rows),
        **{f"{name}.parquet": parquet.encode(table) for name, table in tables.items()},
    }


def write_shard(path: Path, files: Mapping[str, bytes]) -> None:
    with staged(path) as draft:
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)


def read_table(shard: Path | ShardFiles, name: str, columns: list[str] | None = None) -> pa.Table:
    """Read `vocabulary`, or one of the tables of `Counts`."""
    with _opened(shard, name) as file:
        return file.read(columns, use_threads=False)


def read_documents(
    shard: Path | ShardFiles, columns: Sequence[str] = tuple(DOCUMENTS.names)
) -> pa.Table:
    """Read `DOCUMENTS` from a shard that has text. One of format 1 has no titles or fields."""
    with _opened(shard, "documents") as file:
        stored = file.read(list({*columns} & {*file.schema_arrow.names}), use_threads=False)
        nothing = pa.nulls(file.metadata.num_rows, pa.string())
    return pa.table({c: stored[c] if c in stored.column_names else nothing for c in columns})


def read_text(shard: Path, document: int) -> str:
    """Read the text of one document, and only the few that are stored with it."""
    with _opened(shard, "documents") as file:
        group, row = divmod(document, file.metadata.row_group(0).num_rows)
        return str(file.read_row_group(group, ["text"], use_threads=False)["text"][row].as_py())


def read_tokens(shard: Path | ShardFiles) -> Tokens:
    sentences, tokens = read_table(shard, "sentences"), read_table(shard, "tokens")
    is_parsed = "head" in tokens.column_names
    return Tokens(
        vocabulary=read_table(shard, "vocabulary"),
        ids=tokens["reading"].to_numpy(),
        sentence_ends=sentences["end"].to_numpy(),
        sentence_spans=np.column_stack([sentences[end].to_numpy() for end in ("start", "stop")]),
        document_ends=read_table(shard, "documents", ["end"])["end"].to_numpy(),
        heads=tokens["head"].to_numpy() if is_parsed else None,
        relations=tokens["relation"].to_numpy() if is_parsed else None,
    )


def _opened(
    shard: Path | ShardFiles, name: str
) -> AbstractContextManager[libraries.parquet.ParquetFile]:
    if isinstance(shard, ShardFiles):
        return parquet.opened(shard.path / f"{name}.parquet", shard.contents[name])
    return parquet.opened(shard / f"{name}.parquet")
