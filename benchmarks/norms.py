"""Norms and a design on the built-in network, and the corpus measures of wiki70."""

import csv
import time
from collections.abc import Iterator
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import wordfreq
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from benchmarks.harness import Bench, Comparison, measure, measure_command, median, stopwatch
from lexnet.density.counters import TextCounter
from lexnet.density.profiles import profile_words
from lexnet.folder.totals import Totals
from lexnet.graph.workspace import Workspace
from lexnet.workers import Workers

_DESIGN = (
    "--by neutral_density --by semantic_diversity --size 40 "
    "--on length --on frequency --on general_zipf --on old20"
)
_NETWORKX_WORDS = 200


def run(bench: Bench) -> Iterator[Comparison]:
    with (bench.data / "gold" / "elp.csv").open(encoding="utf-8") as file:
        words = [row["Word"] for row in csv.DictReader(file)]
    peer = "wordfreq and rapidfuzz"
    note = (
        "The peer finds only general frequency and OLD20, on a tenth of the words, and is scaled."
    )
    jobs = {
        "`lexnet norms --file`, 10,000 rows, all columns": (words[::3][:10_000], "norms --file"),
        "`lexnet match`, 2 × 2 of 40 from 30,000 words": (words[:30_000], f"match {_DESIGN}"),
    }
    for work, (chosen, command) in jobs.items():
        (path := bench.work / "stimuli.csv").write_text("\n".join(["word", *chosen]), "utf-8")
        theirs = measure(_by_hand, chosen[::10]).scaled(10)
        for ending in ("csv", "xlsx"):
            output = ["--output", bench.work / f"result.{ending}", "--overwrite"]
            ours = median([measure_command(*command.split(), path, *output) for _ in range(3)])
            yield Comparison(f"{work}, to {ending}", peer, ours, theirs, note)

    network = bench.wiki70()
    yield Comparison(
        "Lemmas, three diversities and clustering of wiki70, one core",
        "networkx `clustering`",
        measure(_profiles, network),
        measure(_networkx, network),
        f"CPU time. The peer finds only clustering, on {_NETWORKX_WORDS} words, and is scaled.",
    )


def _by_hand(words: list[str]) -> float:
    reference = wordfreq.top_n_list("en", 40_000)
    wordfreq.zipf_frequency("the", "en")  # Load.
    with stopwatch() as watch:
        for start in range(0, len(words), 1000):
            block = words[start : start + 1000]
            [wordfreq.zipf_frequency(word, "en") for word in block]
            edits = cdist(block, reference, scorer=Levenshtein.distance, dtype=np.int16, workers=-1)
            np.partition(edits, 20)[:, :21].sum(axis=1)
    return watch.seconds


def _profiles(network: Path) -> float:
    workspace, start = Workspace(network), time.process_time()
    text = TextCounter(*workspace.require_record("text"), Workers(1))
    profile_words(workspace, text, "forms", Workers(1))
    return time.process_time() - start


def _networkx(network: Path) -> float:
    edges = pa.concat_tables(Totals(*Workspace(network).require_record("counts")).edges())
    graph = nx.Graph(zip(edges["source"].to_pylist(), edges["target"].to_pylist(), strict=True))
    sample = np.random.default_rng(0).permutation(list(graph))[:_NETWORKX_WORDS].tolist()
    start = time.process_time()
    nx.clustering(graph, sample)
    return (time.process_time() - start) * len(graph) / len(sample)
