"""Cuts the input into batches, each of which becomes one shard. Small files share a batch.

A batch is named by its content. The same command cuts the same batches, so after an interruption
it finds the shards that were finished.
"""

import hashlib
import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet import corpus
from lexnet.build.recipe import Recipe
from lexnet.corpus import Chunk, Item
from lexnet.folder import shards
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Shard, ShardKind, fingerprint
from lexnet.text import from_tagged
from lexnet.tokens import Tokens

BATCH_CHARACTERS = 5_000_000

_CHARACTERS_A_TOKEN = 5
_CHARACTERS_AN_EDGE = 20
_to_json = json.JSONEncoder(ensure_ascii=False).encode


Chunks: TypeAlias = list[tuple[str, Chunk]]
"""Text that a worker will parse. Each chunk comes with the digest of its source."""


@dataclass(frozen=True)
class Batch:
    id: str
    kind: ShardKind
    recipe: Recipe
    parts: list[pa.Table | Chunks]
    """Together they are the batch's `rows`."""

    tokens: Tokens | None = None
    """The documents' analysis, if it is already known."""

    skip_foreign: bool = False

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(
            sum(len(chunk.data) for _, chunk in part) if isinstance(part, list) else part.nbytes
            for part in self.parts
        )

    def rows(self, skipped: Counter[str]) -> pa.Table:
        """Return `shards.DOCUMENTS`, or the rows of edge lists, each with its list's `digest`."""
        tables = (_parsed(part, skipped) if isinstance(part, list) else part for part in self.parts)
        return pa.concat_tables(tables).combine_chunks()


def new_batches(
    items: Iterable[tuple[str, Item | Chunk]], recipe: Recipe, *, skip_foreign: bool
) -> Iterator[Batch]:
    """Pack items of the same kind into batches. Each comes with the digest of its source."""
    numbers = itertools.count()

    def batch(kind: ShardKind, packed: list[tuple[str, Any]]) -> Batch:
        tokens = None
        if kind == "tagged":
            rows, tokens = _of_tagged(packed, recipe.tagger.language)
            parts = [rows]
        else:
            parts = _of_text(packed) if kind == "text" else [_of_edges(packed)]
        skip = skip_foreign and kind == "text"
        name = fingerprint(next(numbers), _hash(parts), recipe.fingerprint(kind), skip)
        return Batch(name, kind, recipe, parts, tokens, skip)

    waiting: dict[tuple[ShardKind, object], list[tuple[str, Item | Chunk]]] = defaultdict(list)
    sizes: Counter[tuple[ShardKind, object]] = Counter()
    for digest, item in items:
        group, size = _group_and_size(item)
        waiting[group].append((digest, item))
        sizes[group] += size
        if sizes[group] >= BATCH_CHARACTERS:
            del sizes[group]
            yield batch(group[0], waiting.pop(group))
    for group, packed in waiting.items():
        yield batch(group[0], packed)


def stored_batch(
    folder: Folder, shard: Shard, sources: Collection[str], recipe: Recipe, *, retag: bool
) -> Batch:
    """Make a batch of what a shard holds of `sources`, to count it again."""
    path, staying = folder.shard(shard), sorted(shard.sizes.keys() & sources)
    name = fingerprint(shard.id, staying, recipe.fingerprint(shard.kind))
    if shard.kind == "edges":
        rows = shards.read_table(path, "rows")
        rows = rows.filter(pc.is_in(rows["digest"], pa.array(staying)))
        return Batch(name, "edges", recipe, [rows])
    documents = shards.read_documents(path)
    wanted = np.asarray(pc.is_in(documents["source"], pa.array(staying)))
    tokens = None if retag and shard.kind == "text" else shards.read_tokens(path).select(wanted)
    return Batch(name, shard.kind, recipe, [documents.filter(wanted)], tokens)


def _group_and_size(item: Item | Chunk) -> tuple[tuple[ShardKind, object], int]:
    """Tagged text with a parse has other columns than that without, and is kept apart."""
    if isinstance(item, Chunk):
        return ("text", None), item.characters
    if isinstance(item, corpus.Document):
        return ("text", None), len(item.text)
    if isinstance(item, corpus.Tagged):
        return ("tagged", item.table.schema), len(item.table) * _CHARACTERS_A_TOKEN
    return ("edges", item.table.schema), len(item.table) * _CHARACTERS_AN_EDGE


def _of_text(packed: list[tuple[str, Any]]) -> list[pa.Table | Chunks]:
    """Make a table of each run of documents. Chunks stay as they are, for a worker to parse."""
    runs = (list(run) for _, run in itertools.groupby(packed, lambda it: type(it[1])))
    return [run if isinstance(run[0][1], Chunk) else _of_documents(run) for run in runs]


def _parsed(chunks: Chunks, skipped: Counter[str]) -> pa.Table:
    return _of_documents(
        [(digest, each) for digest, chunk in chunks for each in corpus.parse_chunk(chunk, skipped)]
    )


def _of_documents(packed: list[tuple[str, corpus.Document]]) -> pa.Table:
    if not packed:
        return shards.DOCUMENTS.empty_table()
    digests, documents = zip(*packed, strict=True)
    return _documents(digests, *zip(*documents, strict=True))


def _of_tagged(packed: list[tuple[str, corpus.Tagged]], language: str) -> tuple[pa.Table, Tokens]:
    """Join the items, with their sentences and documents numbered on."""
    table = pa.concat_tables(item.table for _, item in packed)
    lengths = [len(item.table) for _, item in packed]
    item_of_token = np.repeat(np.arange(len(packed)), lengths)
    for name in ("sentence", "document"):
        is_first = np.diff(table[name].to_numpy(), prepend=-1) | np.diff(item_of_token, prepend=-1)
        numbers = np.cumsum(is_first != 0, dtype=np.int32) - 1
        table = table.set_column(table.column_names.index(name), name, pa.array(numbers))
    texts, tokens = from_tagged(table, language)
    digests = [digest for digest, item in packed for _ in item.titles]
    titles = [title for _, item in packed for title in item.titles]
    fields = [each for _, item in packed for each in item.fields]
    return _documents(digests, texts, titles, fields), tokens


def _of_edges(packed: list[tuple[str, corpus.Edges]]) -> pa.Table:
    return pa.concat_tables(
        item.table.append_column("digest", pa.repeat(digest, len(item.table)))
        for digest, item in packed
    )


def _documents(*columns: Iterable[Any]) -> pa.Table:
    *others, fields = columns
    encoded = [_to_json(each) if each else None for each in fields]
    return pa.table([*map(list, others), encoded], schema=shards.DOCUMENTS)


def _hash(parts: list[pa.Table | Chunks]) -> str:
    content = hashlib.sha256()
    for part in parts:
        if isinstance(part, list):
            for digest, chunk in part:
                content.update(f"{digest} {len(chunk.data)} {chunk!r}".encode())
                content.update(chunk.data)
        else:
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, part.schema) as writer:
                writer.write_table(part)
            content.update(sink.getvalue())
    return content.hexdigest()
