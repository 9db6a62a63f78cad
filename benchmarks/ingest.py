"""Raw text to a searchable graph, on all cores, beside spaCy with a `Counter` and lexnet 0.1.0."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import (
    EARLIER,
    SAMPLE,
    WIKI70,
    Bench,
    Comparison,
    Measurement,
    measure,
    measure_command,
    measure_process,
    stopwatch,
)
from tools.tagger.teacher import read_documents

_SAMPLED_EVERY = 50  # documents


def run(bench: Bench) -> list[Comparison]:
    ours = Path(sys.executable)
    return [
        _beside_spacy(bench),
        Comparison(
            "`lexnet ingest`, wiki70",
            EARLIER,
            _whole(bench, ours),
            _whole(bench, bench.earlier),
        ),
        Comparison(
            "A first ingest of three small files, kernels not yet compiled",
            EARLIER,
            _first(bench, ours),
            _first(bench, bench.earlier),
        ),
    ]


def _whole(bench: Bench, python: Path) -> Measurement:
    with TemporaryDirectory(dir=bench.work) as scratch:
        measure_command("ingest", SAMPLE, "--network", Path(scratch, "warm-up"), python=python)
        corpora, network = map(bench.corpus, WIKI70), Path(scratch, "network")
        return measure_command("ingest", *corpora, "--network", network, python=python)


def _first(bench: Bench, python: Path) -> Measurement:
    with TemporaryDirectory(dir=bench.work) as scratch:
        command = ["-m", "lexnet", "ingest", SAMPLE, "--network", Path(scratch, "network")]
        return measure_process(command, os.environ | {"NUMBA_CACHE_DIR": scratch}, python)


def _beside_spacy(bench: Bench) -> Comparison:
    corpus, model = bench.corpus("simplewiki"), bench.spacy_model("en_core_web_sm")
    sizes = [len(document) for document in read_documents(corpus)]
    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        parts = list(
            pool.map(lambda core: measure(_spacy, corpus, model, core, cores), range(cores))
        )
    peer = Measurement(
        sum(part.seconds for part in parts) / cores, sum(part.peak_bytes for part in parts)
    )
    measure(ingest, [bench.corpus("schools-leads")], bench.work / "warm-up")
    return Comparison(
        work="Raw text to a searchable graph, simplewiki",
        peer="The same spaCy pipeline with a `Counter`, a process a core",
        ours=measure(ingest, [corpus], bench.work / "simplewiki"),
        theirs=peer.scaled(sum(sizes) / sum(sizes[::_SAMPLED_EVERY])),
        note="lexnet is the whole command. spaCy is timed on one document in "
        f"{_SAMPLED_EVERY}, without starting up, reading or storing.",
    )


def lexnet(*arguments: object) -> float:
    """Run the command, and return its seconds."""
    with stopwatch() as watch:
        command = [sys.executable, "-m", "lexnet", *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=True)
    return watch.seconds


def ingest(files: list[Path], network: Path) -> float:
    shutil.rmtree(network, ignore_errors=True)
    return lexnet("ingest", *files, "--network", network)


def _spacy(corpus: Path, model: Path, core: int, cores: int) -> float:
    import spacy
    from threadpoolctl import threadpool_limits

    sample = list(read_documents(corpus))[::_SAMPLED_EVERY][core::cores]
    nlp = spacy.load(model, exclude=["parser", "ner"])
    nlp.add_pipe("sentencizer")
    nlp("This warms the pipeline up.")
    edges: Counter[tuple[str, ...]] = Counter()
    with threadpool_limits(1), stopwatch() as watch:
        for document in nlp.pipe(sample, batch_size=32):
            for sentence in document.sents:
                kept = [
                    token.lemma_.lower()
                    for token in sentence
                    if token.pos_ in ("NOUN", "PROPN", "ADJ") and not token.is_stop
                ]
                edges.update(tuple(sorted(pair)) for pair in pairwise(kept) if pair[0] != pair[1])
    return watch.seconds
