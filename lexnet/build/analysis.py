"""A worker's task: one batch in, the files of one shard out. It needs no shared disk."""

from collections import Counter
from dataclasses import asdict, replace

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import text
from lexnet.build.batches import Batch
from lexnet.build.cooccurrence import count_edges, count_tokens
from lexnet.errors import InputError
from lexnet.files import json_bytes
from lexnet.folder import parquet, shards
from lexnet.folder.adjacency import kept_readings
from lexnet.folder.counts import summed
from lexnet.folder.manifest import Shard, Size
from lexnet.spelling import MAX_WORD_LENGTH
from lexnet.text import Analyzer, load_analyzer
from lexnet.tokens import Tag, Tokens

FOREIGN = "documents in another language"
REPORT = "shard.json"


def make_shard(batch: Batch) -> tuple[str, dict[str, bytes]]:
    """Return the shard's id and files. `REPORT` holds its manifest entry and its summary."""
    skipped: Counter[str] = Counter()
    rows = batch.rows(skipped)
    if batch.kind == "edges":
        (sizes, files), fields = _from_edges(rows, skipped), []
    else:
        (sizes, files), fields = _from_text(batch, rows, skipped), _field_names(rows)
    shard = Shard(batch.id, batch.kind, batch.recipe.fingerprint(batch.kind), sizes)
    report = {"shard": asdict(shard), "skipped": +skipped, "fields": fields}
    return batch.id, files | {REPORT: json_bytes(report)}


def _field_names(documents: pa.Table) -> list[str]:
    objects = documents["fields"].drop_null().to_pylist()
    return sorted(set().union(*map(msgspec.json.decode, objects)))


def _from_edges(rows: pa.Table, skipped: Counter[str]) -> tuple[dict[str, Size], dict[str, bytes]]:
    skipped["loops"] = pc.sum(pc.equal(rows["source"], rows["target"])).as_py() or 0
    lists = pc.value_counts(rows["digest"]).to_pylist()
    sizes = {each["values"]: Size(edge_rows=each["counts"]) for each in lists}
    files = shards.encode_counts(count_edges(rows))
    if len(sizes) > 1:  # When one of the lists is removed, the others are counted again.
        files["rows.parquet"] = parquet.encode(rows)
    return sizes, files


def _from_text(
    batch: Batch, documents: pa.Table, skipped: Counter[str]
) -> tuple[dict[str, Size], dict[str, bytes]]:
    recipe = batch.recipe
    analyzer = load_analyzer(recipe.analyzer)
    if analyzer.version != recipe.tagger.version:
        raise InputError(
            f"A worker has version {analyzer.version} of {analyzer.name}, and this machine has "
            f"{recipe.tagger.version}. Install the same lexnet and models on every machine."
        )
    tokens = batch.tokens or analyzer.analyze(documents["text"].combine_chunks())
    skipped[f"tokens over {MAX_WORD_LENGTH} characters"] = tokens.overlong
    if batch.skip_foreign:
        native = ~analyzer.foreign(tokens)
        skipped[FOREIGN] = int(np.count_nonzero(~native))
        if not native.all():
            documents, tokens = documents.filter(native), tokens.select(native)

    files = shards.encode_text(documents, tokens)
    stop_words = analyzer.stop_words if recipe.stop_words is None else recipe.stop_words
    kept = kept_readings(tokens.vocabulary, recipe.keep, stop_words)
    if batch.kind == "tagged" and recipe.stop_words is None:
        abroad = _in_foreign_sources(documents["source"], tokens, analyzer)
        tokens, kept = _without_stop_list(tokens, kept, abroad, recipe.keep)
    is_word = ~np.isin(tokens.vocabulary["tag"].to_numpy(), [Tag.PUNCT, Tag.SYM])
    ends = tokens.document_token_ends()
    useful = text.count_flagged(kept, tokens.ids, ends) > 0
    skipped["documents with no kept word"] = int(np.count_nonzero(~useful))

    files |= shards.encode_counts(count_tokens(tokens, kept))
    return _sizes(documents["source"], useful, text.count_flagged(is_word, tokens.ids, ends)), files


def _in_foreign_sources(
    sources: pa.ChunkedArray, tokens: Tokens, analyzer: Analyzer
) -> NDArray[np.bool_]:
    """Flag the tokens of the sources that are in another language than the analyzer's."""
    source = pc.dictionary_encode(sources.combine_chunks()).indices.to_numpy()
    lasts = np.flatnonzero(np.diff(source, append=-1))
    by_source = replace(tokens, document_ends=tokens.document_ends[lasts])
    lengths = np.diff(by_source.document_token_ends(), prepend=0)
    return np.repeat(analyzer.foreign(by_source), lengths)


def _without_stop_list(
    tokens: Tokens, kept: NDArray[np.bool_], flagged: NDArray[np.bool_], keep: tuple[str, ...]
) -> tuple[Tokens, NDArray[np.bool_]]:
    """Give the flagged tokens readings of their own, which no stop word drops.

    In tagged text of another language, the analyzer's stop list would swallow real words.
    """
    if not flagged.any():
        return tokens, kept
    used, ids = np.unique(tokens.ids + flagged * len(kept), return_inverse=True)
    vocabulary = tokens.vocabulary.take(used % len(kept))
    kept = np.concatenate([kept, kept_readings(tokens.vocabulary, keep)])[used]
    return replace(tokens, vocabulary=vocabulary, ids=ids.astype(np.int32)), kept


def _sizes(
    sources: pa.ChunkedArray, useful: NDArray[np.bool_], words: NDArray[np.int64]
) -> dict[str, Size]:
    # Dask leaves the column unaligned in memory, which Arrow's grouping warns of. This copies it.
    sources = sources.take(np.arange(len(sources)))
    sizes = pa.table({"source": sources, "documents": useful, "words": words})
    sums = summed([sizes], "source", sort=False).to_pylist()
    return {row["source"]: Size(row["documents"], row["words"]) for row in sums}
