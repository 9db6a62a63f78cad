"""Reading and writing users' files, beside the usual Python library for each."""

import bz2
import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.harness import (
    Bench,
    Comparison,
    Measurement,
    measure,
    measure_command,
    measure_process,
    stopwatch,
)

_ROWS, _COLUMNS = 10_000, 26
_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_COPIES = 40


def run(bench: Bench) -> list[Comparison]:
    corpus, workbook = bench.corpus("simplewiki"), bench.work / "norms.xlsx"
    _write_with_lexnet(workbook)
    size = f"{_ROWS:,} rows of {_COLUMNS} columns"
    return [
        _dump_to_graph(bench),
        Comparison(
            work="JSON Lines to documents with titles, simplewiki",
            peer="pandas `read_json`",
            ours=measure(_read_corpus, corpus),
            theirs=measure(_read_corpus_with_pandas, corpus),
        ),
        Comparison(
            work=f"Writing xlsx, {size}",
            peer="pandas `to_excel` with openpyxl",
            ours=measure(_write_with_lexnet, workbook),
            theirs=measure(_write_with_pandas),
        ),
        Comparison(
            work=f"Reading xlsx, {size}",
            peer="pandas `read_excel` with openpyxl",
            ours=measure(_read_with_lexnet, workbook),
            theirs=measure(_read_with_pandas, workbook),
        ),
    ]


def _dump_to_graph(bench: Bench) -> Comparison:
    sample, dump = bench.data / "formats" / _DUMP, bench.work / "pages-articles.xml.bz2"
    if not dump.exists():
        dump.write_bytes(_enlarged(bz2.decompress(sample.read_bytes())))
    output = bench.work / "dump"
    _ingest(sample, output)  # This compiles the kernels, if they are not yet.
    ours = _ingest(dump, output)
    shutil.rmtree(output)
    extractor = ["-m", "wikiextractor.WikiExtractor", "--quiet", "--output", output]
    return Comparison(
        work="A MediaWiki dump to a searchable graph",
        peer="WikiExtractor, which only extracts, a process a core",
        ours=ours,
        theirs=measure_process([*extractor, "--processes", os.cpu_count(), dump]),
        note=f"Both are whole commands. The dump is {_COPIES} copies of 6 MB of English "
        "Wikipedia's pages, in bzip2, so its graph is smaller than that of as much real text. "
        "It has no template pages to expand, which spares the peer. The peer's memory is that "
        "of its largest process.",
    )


def _enlarged(xml: bytes) -> bytes:
    """Repeat a dump's pages, with a bzip2 stream for each copy, as in a multistream dump."""
    start, end = xml.index(b"  <page>"), xml.rindex(b"</mediawiki>")
    return (
        bz2.compress(xml[:start]) + bz2.compress(xml[start:end]) * _COPIES + bz2.compress(xml[end:])
    )


def _ingest(dump: Path, network: Path) -> Measurement:
    shutil.rmtree(network, ignore_errors=True)
    return measure_command("ingest", dump, "--network", network)


def _norms() -> tuple[list[str], list[tuple[object, ...]]]:
    columns = ["word", *(f"measure {number}" for number in range(1, _COLUMNS))]
    rows = [(f"w{row}", *(round(row / n, 4) for n in range(1, _COLUMNS))) for row in range(_ROWS)]
    return columns, rows


def _read_corpus(path: Path) -> float:
    from lexnet.corpus import ReadOptions, Tally, read_file

    with stopwatch() as watch:
        for _ in read_file(path, ReadOptions(), Tally()):
            pass
    return watch.seconds


def _read_corpus_with_pandas(path: Path) -> float:
    import pandas as pd
    from xopen import xopen

    with stopwatch() as watch, xopen(path, threads=0) as file:
        for _ in pd.read_json(file, lines=True, chunksize=10_000):
            pass
    return watch.seconds


def _write_with_lexnet(path: Path) -> float:
    from lexnet.tables import write_table

    columns, rows = _norms()
    with stopwatch() as watch:
        write_table(columns, rows, path, "xlsx")
    return watch.seconds


def _write_with_pandas() -> float:
    import pandas as pd

    columns, rows = _norms()
    frame = pd.DataFrame(rows, columns=columns)
    with tempfile.TemporaryFile() as file, stopwatch() as watch:
        frame.to_excel(file, index=False, engine="openpyxl")
    return watch.seconds


def _read_with_lexnet(path: Path) -> float:
    from lexnet.tables import read_word_table

    with stopwatch() as watch:
        read_word_table(path)
    return watch.seconds


def _read_with_pandas(path: Path) -> float:
    import pandas as pd

    with stopwatch() as watch:
        pd.read_excel(path, engine="openpyxl")
    return watch.seconds
