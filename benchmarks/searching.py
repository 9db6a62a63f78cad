"""Warm searches and batches on wiki70 with links, beside lexnet 0.1.0."""

import json
import os
import shutil
import statistics
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import (
    EARLIER,
    Bench,
    Comparison,
    Measurement,
    measure_command,
    measure_process,
)
from lexnet import Network, search

_WARM_UP, _TIMED, _BATCH = 60, 120, 400

# Both versions run this.
_TIME_SEARCHES = """
import json, sys, time
from pathlib import Path
from lexnet import Network

folder, uri, report, *searches = sys.argv[1:]
network, seconds = Network(folder, uri=uri or None), []
for clues in searches:
    start = time.perf_counter()
    network.search(clues.split(), ranking="linked")
    seconds.append(time.perf_counter() - start)
Path(report).write_text(json.dumps(seconds))
"""


def run(bench: Bench) -> Iterator[Comparison]:
    items = search.read_items(bench.data / "gold" / "associations.tsv", None)
    lists = [item.clues for item in items if not search.has_grammar(item.clues)]
    searches = lists[:: len(lists) // _BATCH][:_BATCH]
    sides = (
        (indexed_wiki70(bench), Path(sys.executable)),
        (earlier_linked_wiki70(bench), bench.earlier),
    )
    for store, uri in (("the embedded store", ""), ("Neo4j", "local")):
        (ours, our_tail), (theirs, their_tail) = (
            _warm(bench, *side, uri, searches[: _WARM_UP + _TIMED]) for side in sides
        )
        yield Comparison(
            work=f"A warm `linked` search of five clues on {store}, median",
            peer=EARLIER,
            ours=ours,
            theirs=theirs,
            note=f"Through Python. 95th percentile: {our_tail:.0f} ms and {their_tail:.0f} ms.",
        )

    (batch := bench.work / "batch.tsv").write_text("\n".join(["clues", *searches]), "utf-8")
    command = "search", "--batch", batch, "--format", "csv", "--network"
    theirs = measure_command(*command, sides[1][0], python=bench.earlier)
    for ranking in ("linked", "meaning"):
        ours = measure_command(*command, sides[0][0], "--ranking", ranking)
        yield Comparison(
            work=f"`search --batch --ranking {ranking}`, {_BATCH} rows, the whole process",
            peer=f"{EARLIER}, `linked`",
            ours=ours,
            theirs=theirs,
            note=f"{_BATCH / ours.seconds:.0f} and {_BATCH / theirs.seconds:.0f} rows a second. "
            "Both have their index.",
        )


def linked_wiki70(bench: Bench) -> Path:
    """Return wiki70 with links, as it is before a long run of searches has built its index."""
    folder = _twin(bench.wiki70(), bench.work / "linked")
    if "meaning" not in json.loads((folder / "manifest.json").read_text("utf-8"))["links"]:
        Network(folder).link("wordnet", "similar", "meaning")
    return folder


def indexed_wiki70(bench: Bench) -> Path:
    folder = _twin(linked_wiki70(bench), bench.work / "indexed")
    measure_command("cypher", "RETURN 1", "--network", folder)  # Free Cypher builds the index.
    return folder


def earlier_linked_wiki70(bench: Bench) -> Path:
    """Return wiki70 with links, as lexnet 0.1.0 makes it."""
    folder = _twin(bench.earlier_wiki70(), bench.work / "linked-earlier")
    if not json.loads((folder / "manifest.json").read_text("utf-8"))["links"]:
        measure_command("link", "wordnet", "similar", "--network", folder, python=bench.earlier)
    return folder


def _twin(source: Path, folder: Path) -> Path:
    """Copy a network once, by hard links: no file of one is ever changed in place."""
    if not folder.exists():
        left_out = shutil.ignore_patterns("neo4j", "graph", "*.lock")
        shutil.copytree(source, folder, ignore=left_out, copy_function=os.link)
    return folder


def _warm(
    bench: Bench, folder: Path, python: Path, uri: str, searches: list[str]
) -> tuple[Measurement, float]:
    """Return the median search, and the 95th percentile in milliseconds."""
    report = bench.work / "searches.json"
    if uri:
        measure_command("server", "start", "--network", folder, python=python)
    try:
        arguments = "-c", _TIME_SEARCHES, folder, uri, report, *searches
        whole = measure_process(arguments, python=python)
    finally:
        if uri:
            measure_command("server", "stop", "--network", folder, python=python)
    seconds = json.loads(report.read_text())[_WARM_UP:]
    tail = 1000 * statistics.quantiles(seconds, n=20)[-1]
    return replace(whole, seconds=statistics.median(seconds)), tail
