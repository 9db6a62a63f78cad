"""A concordance's first 50 lines on wiki70, beside quanteda's `kwic` and SQLite's FTS5.

`Rscript` with the package quanteda must be on the PATH. Every side has its index or its tokens
ready, and is timed warm: the median of several runs after a first, or for quanteda one run.
"""

import sqlite3
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import product
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.harness import (
    Bench,
    Comparison,
    Measurement,
    measure,
    measure_process,
    median,
    stopwatch,
)
from lexnet import Network
from lexnet.files import staged
from lexnet.folder.folder import Folder
from lexnet.folder.shards import read_documents, read_tokens

_WORDS = ("hippopotamus", "world", "the")
_PHRASES = ("heart of gold", "in spite of", "one of the")
_PATTERN = {'[word="the"] [word=".*est"] [word="of"]': "the *est of"}
"""In CQL, and as quanteda's glob. Its tokens have no lemmas or parts of speech."""

_COMMANDS = (
    ["concordance", "the"],
    ["concordance", '[lemma="take"] []{0,2} [pos="ADP"]'],
    ["sketch", "heart"],
    ["sketch", "take"],
    ["sketch", "strong", "powerful"],
    ["terms"],
    ["keywords"],
)
_LINES, _RUNS = 50, 21

_QUANTEDA = """
suppressMessages(library(quanteda))
arguments <- commandArgs(TRUE)
saved <- paste0(arguments[1], ".rds")
if (!file.exists(saved)) {
    texts <- readLines(arguments[1], encoding = "UTF-8")
    saveRDS(tokens(texts, what = "fastestword"), saved, compress = FALSE)
    rm(texts)
}
words <- readRDS(saved)
first_lines <- function(pattern) {
    kind <- if (grepl("*", pattern, fixed = TRUE)) "glob" else "fixed"
    hits <- index(words, phrase(pattern), valuetype = kind, case_insensitive = FALSE)
    as.data.frame(kwic(words, index = head(hits, 50), window = 10))
}
warm <- first_lines("warm")
for (pattern in arguments[-1]) {
    cat(system.time(first_lines(pattern))[["elapsed"]], sum(gc()[, 2]) * 2^20, "\\n")
}
"""


def run(bench: Bench) -> Iterator[Comparison]:
    folder = bench.wiki70()
    Network(folder).index_text()
    patterns = {query: query for query in _WORDS} | _PATTERN
    for query, theirs in zip(patterns, _quanteda(bench, list(patterns.values())), strict=True):
        ours = measure(_lexnet, folder, query, False)
        yield Comparison(f"First 50 lines of `{query}`", "quanteda `kwic`", ours, theirs)

    peer, database = "SQLite FTS5, a row for each sentence", _fts5_database(bench)
    for query, with_total in product(_PHRASES, (False, True)):
        work = f"First 50 lines of `{query}`{', and the number of all hits' * with_total}"
        ours = measure(_lexnet, folder, query, with_total)
        yield Comparison(work, peer, ours, measure(_fts5, database, query, with_total))

    peer = "import numpy, pyarrow.compute, typer"
    for command in _COMMANDS:
        arguments = ["-m", "lexnet", *command, "--network", str(folder)]
        runs = [(measure_process(arguments), measure_process(["-c", peer])) for _ in range(5)]
        ours, theirs = map(median, zip(*runs, strict=True))
        yield Comparison(
            f"`lexnet {' '.join(command)}`, the whole process", f"`{peer}`", ours, theirs
        )


def _warm(job: Callable[[], object]) -> float:
    seconds = []
    for _ in range(1 + _RUNS):
        with stopwatch() as watch:
            job()
        seconds.append(watch.seconds)
    return statistics.median(seconds[1:])


def _lexnet(folder: Path, query: str, with_total: bool) -> float:
    with Network(folder) as network:
        return _warm(
            lambda: (lines := network.concordance(query, limit=_LINES), with_total and lines.total)
        )


def _fts5(database: Path, phrase: str, with_total: bool) -> float:
    lines = "SELECT snippet(sentences, 0, '<', '>', '', 23), document FROM sentences(?) LIMIT 50"
    statements = [lines, "SELECT count(*) FROM sentences(?)"][: 1 + with_total]
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA mmap_size = 2000000000")
        return _warm(
            lambda: [connection.execute(it, [f'"{phrase}"']).fetchall() for it in statements]
        )


def _fts5_database(bench: Bench) -> Path:
    if not (database := bench.work / "wiki70.sqlite").exists():
        with staged(database) as draft, closing(sqlite3.connect(draft)) as connection, connection:
            connection.execute(
                "CREATE VIRTUAL TABLE sentences USING fts5(text, document UNINDEXED)"
            )
            for shard in _shards(bench):
                connection.executemany("INSERT INTO sentences VALUES (?, ?)", _sentences(shard))
            connection.execute("INSERT INTO sentences(sentences) VALUES ('optimize')")
    return database


def _shards(bench: Bench) -> list[Path]:
    folder = Folder(bench.wiki70())
    return [folder.shard(shard) for shard in folder.read().text_shards]


def _sentences(shard: Path) -> Iterator[tuple[str, str]]:
    tokens, first = read_tokens(shard), 0
    for document, end in zip(read_documents(shard).to_pylist(), tokens.document_ends, strict=True):
        text = document["text"].encode()
        for start, stop in tokens.sentence_spans[first:end].tolist():
            yield text[start:stop].decode(), document["title"]
        first = end


def _quanteda(bench: Bench, patterns: list[str]) -> list[Measurement]:
    """Give quanteda lexnet's own tokens, a document a line."""
    if not (file := bench.work / "wiki70.tokens").exists():
        with staged(file) as draft, draft.open("w", encoding="utf-8") as stream:
            for tokens in map(read_tokens, _shards(bench)):
                forms = tokens.vocabulary["form"].combine_chunks().take(tokens.ids)
                documents = pa.ListArray.from_arrays([0, *tokens.document_token_ends()], forms)
                stream.writelines(f"{it}\n" for it in pc.binary_join(documents, " ").to_pylist())
    (script := bench.work / "kwic.R").write_text(_QUANTEDA)
    done = subprocess.run(["Rscript", script, file, *patterns], check=True, stdout=subprocess.PIPE)
    rows = (line.split() for line in done.stdout.splitlines())
    return [Measurement(float(seconds), int(float(size))) for seconds, size in rows]
