"""Finds, in a network's stored text, a sentence that made an edge."""

from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.folder.adjacency import adjacent_words, kept_readings
from lexnet.folder.counts import edge_keys, pair_keys
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest
from lexnet.folder.shards import read_table, read_text, read_tokens
from lexnet.graph.store import QUERIES_AT_ONCE
from lexnet.tokens import Tokens

Pair = tuple[str, str]

_IDEAL_BYTES = 70
_MAX_CHARACTERS = 160


def find_sentences(folder: Folder, manifest: Manifest, pairs: Collection[Pair]) -> dict[Pair, str]:
    """Return a short sentence for each pair that the text has, from the first shard with its edge.

    A rare edge may be in the last shard, so other threads look through the edges ahead.
    """
    found: dict[Pair, str] = {}
    paths = [folder.shard(shard) for shard in manifest.text_shards] if pairs else []
    with ThreadPoolExecutor(QUERIES_AT_ONCE) as pool:
        for path, held in zip(paths, pool.map(partial(_edges_in, list(pairs)), paths), strict=True):
            if new := {pair: key for pair, key in held.items() if pair not in found}:
                found.update(_sentences_in(path, manifest.keep, new))
            if len(found) == len(pairs):
                break
        pool.shutdown(cancel_futures=True)
    return found


def _edges_in(pairs: list[Pair], path: Path) -> dict[Pair, int]:
    """Return the pairs that are edges of a shard, each with its key there."""
    names = read_table(path, "words", ["name"])["name"]
    ends = pa.array([word for pair in pairs for word in pair])
    before, after = (pc.search_sorted(names, ends, side=side) for side in ("left", "right"))
    rows = np.where(np.less(before, after), before.cast(pa.int64()), -1)
    wanted = edge_keys(rows[::2], rows[1::2])
    edges = read_table(path, "edges", ["source", "target"])
    keys = pair_keys(edges["source"].to_numpy(), edges["target"].to_numpy())
    held = keys.searchsorted(wanted) < keys.searchsorted(wanted, "right")
    return dict(compress(zip(pairs, wanted.tolist(), strict=True), held))


def _sentences_in(
    path: Path, keep: Collection[str], edges: Mapping[Pair, int]
) -> Iterator[tuple[Pair, str]]:
    names = read_table(path, "words", ["name"])["name"]
    tokens = read_tokens(path)
    word = pc.index_in(tokens.vocabulary["lemma"], names).fill_null(-1).to_numpy()
    places, first, second = adjacent_words(
        tokens, np.where(kept_readings(tokens.vocabulary, keep), word, -1)
    )
    keys = edge_keys(first, second)
    lengths = np.diff(tokens.sentence_spans)[:, 0]
    for pair, key in edges.items():
        meetings = places[keys == key]
        sentences = np.searchsorted(tokens.sentence_ends, meetings, side="right")
        best = np.argmin(np.abs(lengths[sentences] - _IDEAL_BYTES))
        yield pair, _quote(path, tokens, int(sentences[best]), int(meetings[best]))


def _quote(path: Path, tokens: Tokens, sentence: int, token: int) -> str:
    """Return a sentence on one line. Of a long one, return the stretch around the token."""
    document = int(np.searchsorted(tokens.document_ends, sentence, side="right"))
    start, stop = tokens.sentence_spans[sentence]
    text = " ".join(read_text(path, document).encode()[start:stop].decode(errors="ignore").split())
    if len(text) <= _MAX_CHARACTERS:
        return text
    first = tokens.sentence_ends[sentence - 1] if sentence else 0
    before = tokens.vocabulary["form"].take(tokens.ids[first : token + 1]).to_pylist()
    place, lowered = 0, text.lower()
    for form in before:
        place = max(place, lowered.find(form, place, place + _MAX_CHARACTERS) + len(form))
    begin = max(0, min(place - _MAX_CHARACTERS // 2, len(text) - _MAX_CHARACTERS))
    end = begin + _MAX_CHARACTERS
    return "…" * (begin > 0) + text[begin:end] + "…" * (end < len(text))
