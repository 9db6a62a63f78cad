"""`lexnet link grammar`: the relations in a network's text, as links.

Those of recently added text are a set of their own, so that a small ingest rewrites only that.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from lexnet import usage
from lexnet.errors import InputError
from lexnet.files import json_bytes, read_json
from lexnet.folder import parquet
from lexnet.folder.draft import Draft
from lexnet.folder.links import ENTRIES, RECENT_GRAMMAR, read_entries, read_links
from lexnet.folder.manifest import Shard
from lexnet.usage.indexes import words_in
from lexnet.workers import Workers

GRAMMAR = "grammar"

RECENT_SHARE, MOST_RECENT_WORDS = 0.1, 1_000_000
"""Past either, the recent links are added to the others."""

_COUNTED = "counted.json"
"""Which shards the links count, and which version found their relations."""


def add_grammar(draft: Draft, workers: Workers) -> None:
    """Add the links, or bring them up to date. If shards were only added, only those are read."""
    shards, held = draft.manifest.text_shards, draft.manifest.links.get(GRAMMAR)
    if not shards and not held:
        raise InputError(
            "Grammar is found in text, and this network has none. Add some with `lexnet ingest`."
        )
    counted = _counted(draft, GRAMMAR, shards)
    recent = [shard for shard in shards if shard.id not in (counted or ())]
    most = min(RECENT_SHARE * sum(map(words_in, shards)), MOST_RECENT_WORDS)
    others = {name: each for name, each in draft.manifest.links.items() if name != RECENT_GRAMMAR}
    if held is None or counted is None or sum(map(words_in, recent)) > most:
        draft.update(links=others)
        _count(draft, GRAMMAR, shards, workers)
        return
    if RECENT_GRAMMAR in draft.manifest.links and _counted(draft, RECENT_GRAMMAR, recent) is None:
        # Links may vanish. The new generation tells a Neo4j to compare them all.
        renewed = replace(held, generation=draft.manifest.generation + 1)
        draft.update(links=others | {GRAMMAR: renewed})
    if len(recent) > len(_counted(draft, RECENT_GRAMMAR, recent) or ()):
        _count(draft, RECENT_GRAMMAR, recent, workers)


def _counted(draft: Draft, name: str, shards: Sequence[Shard]) -> set[str] | None:
    """Return the ids of the shards that a set counts, if it can be extended to all of `shards`."""
    held = draft.manifest.links.get(name)
    if not held or not (stored := draft.folder.addition(held) / _COUNTED).exists():
        return None
    record = read_json(stored)
    is_valid = record["version"] == usage.GRAMMAR.version
    ids = set(record["shards"])
    return ids if is_valid and ids <= {shard.id for shard in shards} else None


def _count(draft: Draft, name: str, shards: Sequence[Shard], workers: Workers) -> None:
    """Make a set hold the relations of `shards`, and read only those that it lacks."""
    links, counted = draft.manifest.links, _counted(draft, name, shards)
    earlier = _read(draft.folder.addition(links[name])) if counted else None
    new = [shard for shard in shards if shard.id not in (counted or ())]
    triples = usage.count_triples(draft.folder, draft.manifest, new, earlier, workers)
    if not len(triples.count) and GRAMMAR not in links:
        raise InputError(
            "No relation was found in the text. Outside English that needs a parse: "
            "CoNLL-U, or a spaCy tagger that has a parser."
        )
    record = {"version": usage.GRAMMAR.version, "shards": [shard.id for shard in shards]}
    with draft.add("links", name) as path:
        _write(triples, path)
        (path / _COUNTED).write_bytes(json_bytes(record))


def _write(triples: usage.Triples, path: Path) -> None:
    no_dictionary = pa.nulls(len(triples.words), pa.string())
    parquet.write(pa.table([triples.words, no_dictionary], schema=ENTRIES), path / "words.parquet")
    links = {
        "source": pa.array(triples.head, pa.int32()),
        "target": pa.array(triples.dependent, pa.int32()),
        "relation": triples.relations.take(triples.relation),
        "count": triples.count,
    }
    parquet.write(pa.table(links), path / "links.parquet")


def _read(path: Path) -> usage.Triples:
    links = read_links(path)
    relations = links["relation"].combine_chunks().dictionary_encode()
    return usage.Triples(
        words=read_entries(path)["name"].combine_chunks(),
        relations=relations.dictionary,
        head=links["source"].to_numpy(),
        dependent=links["target"].to_numpy(),
        relation=relations.indices.to_numpy(),
        count=links["count"].to_numpy(),
    )
