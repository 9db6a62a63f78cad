"""Makes the built-in network's sketches and terms, in `lexnet/usage/data/`.

python -m tools.build_sketches WIKI70_NETWORK
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexnet import lexicon
from lexnet.graph.workspace import Workspace
from lexnet.options import PARTS_OF_SPEECH
from lexnet.usage import shipped
from lexnet.usage.arrays import distinct, look_up
from lexnet.usage.expressions import expressions, without_pieces
from lexnet.usage.lemma_counts import WORDS
from lexnet.usage.pairs import Pairs, count_pairs
from lexnet.usage.selection import Selection, open_subcorpus
from lexnet.usage.shapes import KINDS, TERM, Stream, find_candidates
from lexnet.usage.sketcher import RELATION_NAMES, Sketcher, Wanted, relation_name
from lexnet.usage.subcorpus import Subcorpus
from lexnet.usage.sums import summed
from lexnet.usage.tallies import tally

_TOKENS_AT_ONCE = 3_000_000
_LEAST_COUNT = 3
_ROWS_OF_A_PREPOSITION = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="a network of wiki70, with its text")
    parser.add_argument("--words", type=int, default=6500, help="how many words get a sketch")
    parser.add_argument("--terms", type=int, default=3000, help="how many of each kind are listed")
    parser.add_argument("--floor", type=int, default=25, help="the least count of a term")
    parser.add_argument("--output", type=Path, default=shipped.DATA)
    options = parser.parse_args()
    corpus = open_subcorpus(Workspace(options.network), Selection())
    corpus.indexes.reuse(corpus.indexes)
    sketches = (pa.Table.from_pylist(rows) for rows in _sketches(corpus, options.words) if rows)
    _write(pa.concat_tables(sketches), options.output / shipped.SKETCHES)
    _write(_terms(corpus, options.terms, options.floor), options.output / shipped.TERMS)


def _write(table: pa.Table, path: Path) -> None:
    texts = [column.name for column in table.schema if column.type == pa.string()]
    planes = [column.name for column in table.schema if column.type == pa.int64()]
    pq.write_table(
        table,
        path,
        compression="zstd",
        compression_level=19,
        use_dictionary=False,
        column_encoding=dict.fromkeys(planes, "BYTE_STREAM_SPLIT") | dict.fromkeys(texts, "PLAIN"),
        data_page_size=1 << 25,
        max_rows_per_page=len(table),
        write_statistics=False,
    )
    print(f"{path}: {len(table):,} rows, {path.stat().st_size:,} bytes", flush=True)


def _sketches(corpus: Subcorpus, size: int) -> Iterator[list[dict[str, Any]]]:
    lemmas = SimpleNamespace(**summed(corpus, WORDS))
    common = (lemmas.as_content - lemmas.as_name) * (5 * lemmas.as_name < 4 * lemmas.count)
    rows = np.argsort(-common * (5 * lemmas.as_content > lemmas.count), kind="stable")[:size]
    words = corpus.spell(lemmas.part[rows], lemmas.name[rows])
    rows = rows[[it.isalpha() and len(it) > 1 and not lexicon.is_offensive(it) for it in words]]
    batches = np.cumsum(lemmas.as_content[rows]) // _TOKENS_AT_ONCE
    for batch in np.unique(batches):
        own = rows[batches == batch]
        pairs = count_pairs(corpus, corpus.spell(lemmas.part[own], lemmas.name[own]))
        yield [row for number in range(len(own)) for row in _sketch(pairs, number)]


def _sketch(pairs: Pairs, number: int) -> Iterator[dict[str, Any]]:
    """Yield the rows of one of the headwords."""
    rows, headword = np.flatnonzero(pairs.headword == number), pairs.headwords[number]
    columns: dict[str, Any] = {
        name: it[rows] for name, it in vars(pairs).items() if isinstance(it, np.ndarray)
    }
    columns["headword"] = np.zeros(len(rows), int)
    own = replace(
        pairs, headwords=[headword], describe=lambda it: pairs.describe(rows[it]), **columns
    )
    own = replace(own, is_empty=own.is_empty | own.is_name | (own.count < _LEAST_COUNT))
    role_of = {relation_name(role): place for place, role in enumerate(pairs.roles)}
    listed: dict[tuple[int, int], int] = {}
    for row in Sketcher(own, Wanted(), []).collocations():
        pos, role = PARTS_OF_SPEECH.index(row.pos), role_of[row.relation]
        listed[pos, role] = listed.get((pos, role), 0) + 1
        if pairs.roles[role] in RELATION_NAMES or listed[pos, role] <= _ROWS_OF_A_PREPOSITION:
            longer_first = sorted(
                {headword: shipped.HEADWORD, row.word: shipped.COLLOCATE}.items(),
                key=lambda it: -len(it[0]),
            )
            phrase = row.phrase
            for word, mark in longer_first:
                phrase = phrase.replace(word, mark)
            yield {
                "headword": headword,
                "pos": pos,
                **pairs.roles[role]._asdict(),
                "total": int(own.total[np.argmax((own.pos == pos) & (own.role == role))]),
                "word": row.word,
                "count": row.count,
                "log_dice": round(10 * row.log_dice),
                "phrase": phrase,
            }


def _terms(corpus: Subcorpus, size: int, floor: int) -> pa.Table:
    """List the best of each kind. All other terms above the floor get a count, for keywords."""
    listed = without_pieces(expressions(corpus, KINDS, None, names=False, most=size))
    others = expressions(corpus, [TERM], None, names=True, most=300_000)
    keys = distinct(np.array([it.key for it in (*listed, *others)]))
    counts = np.zeros(len(keys), np.int64)
    for part in corpus.parts:  # The index leaves out what a shard has once, so count again.
        places, held = look_up(keys, find_candidates(Stream.of(part.text()), slice(None))["key"])
        counts += np.bincount(places[held], minlength=len(keys))
    count_of = dict(zip(keys.tolist(), counts.tolist(), strict=True))

    rows: dict[str, tuple[str, int, int, int | None]] = {
        " ".join(it.words): ("", 0, count_of[it.key], None) for it in others
    }
    sample = Subcorpus(corpus.indexes, corpus.parts[::8])
    for it, each in zip(listed, tally(sample, [it.query for it in listed]), strict=True):
        count = max(it.count, count_of[it.key])
        rows[" ".join(it.words)] = it.spelled(each), it.shape, count, it.rarest
    records = [
        {
            "words": words,
            "spelling": "" if spelling == words else spelling,
            "shape": shape,
            "count": count,
            "rarest": rarest,
        }
        for words, (spelling, shape, count, rarest) in sorted(rows.items())
        if count >= floor
    ]
    return pa.Table.from_pylist(records, metadata={"size": str(corpus.words), "floor": str(floor)})


if __name__ == "__main__":
    main()
