"""What a small addition costs: on wiki70 beside a tiny network, and on a running Neo4j."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import SAMPLE, Bench, stopwatch
from lexnet import Network, corpus

ADDITIONS = 200
WORDS = 1000
CLUES = [("tusk", "trunk", "ear"), ("finger", "wrist", "glove"), ("heart", "letter", "house")]


def table(bench: Bench) -> Iterator[list[str]]:
    yield ["Work", "Time", "Beside"]
    with TemporaryDirectory(dir=bench.work) as scratch:
        texts = iter(write_texts(bench, Path(scratch)))
        large = Network(bench.wiki70()).copy(Path(scratch, "large"))
        tiny = Network(Path(scratch, "tiny"))
        tiny.ingest(SAMPLE)
        large.info()

        files = list(islice(texts, 5))
        ours, least = (
            statistics.median(_add_and_search(network, file) for file in files)
            for network in (large, tiny)
        )
        work = f"Add {WORDS:,} words to wiki70, then search, as two commands"
        yield [work, f"{ours:.2f} s", f"{ours / least:.2f} times a tiny network's"]

        for file in islice(texts, ADDITIONS - len(files)):
            large.ingest(file)
        with_delta = _searches(large)
        large.compact()
        ratio = f"{with_delta / _searches(large):.2f} times a compacted network's"
        yield [f"A search after {ADDITIONS} additions", f"{with_delta * 1000:.0f} ms", ratio]

        large.density("adjacency")  # The quickest space with a million NEAR edges.
        large.start_server(bolt_port=0, http_port=0)
        try:
            files = list(islice(texts, 3))
            times = [_add_and_search(large, file, "--uri", "local") for file in files]
        finally:
            large.stop_server()
        for when, seconds in (
            ("the first after its start and after `density`", times[0]),
            ("later", statistics.median(times[1:])),
        ):
            ratio = f"{seconds / ours:.2f} times the embedded store's"
            yield [f"The same addition on a running Neo4j, {when}", f"{seconds:.1f} s", ratio]


def write_texts(bench: Bench, folder: Path) -> list[Path]:
    """Cut passages out of the novels, whose words are often new to wiki70."""
    novels = bench.data / "corpora" / "novels.tar.zst"
    words: list[str] = []
    for document in islice(corpus.read_file(novels, corpus.ReadOptions(), corpus.Tally()), 6):
        words += document.text.split()
    files = [folder / f"{number}.txt" for number in range(ADDITIONS + 3)]
    for number, file in enumerate(files):
        file.write_text(" ".join(words[number * WORDS : (number + 1) * WORDS]), "utf-8")
    return files


def _add_and_search(network: Network, file: Path, *options: str) -> float:
    where = ["--network", str(network.path), *options]
    with stopwatch() as watch:
        for job in ["ingest", str(file)], ["search", *CLUES[0], "--ranking", "linked"]:
            command = [sys.executable, "-m", "lexnet", *job, *where]
            subprocess.run(command, check=True, capture_output=True)
    return watch.seconds


def _searches(network: Network) -> float:
    """Return the median time of a search, each in a `Network` that has just been opened."""
    times = []
    for clues in CLUES * 7:
        with stopwatch() as watch, Network(network.path) as opened:
            opened.search(clues, ranking="linked")
        times.append(watch.seconds)
    return statistics.median(times)
