"""Search by meaning on the built-in network, beside the ranking `linked`, which does far less."""

import os
import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import (
    Bench,
    Comparison,
    Measurement,
    measure,
    measure_process,
    median,
    stopwatch,
)
from lexnet import Network, lexicon, search
from lexnet.lexicon.downloads import SETTING, downloads_folder

_RARE = Path(__file__).parents[1] / "docs" / "sets" / "rare.tsv"
_COMMAND = ["-m", "lexnet", "search", "the bowl with holes you drain pasta in", "--ranking"]
_RANKINGS = "meaning", "linked"
_PEER = "The ranking `linked`"
_SEARCHES = 100
_WARM_UP = 20
_RUNS = 5


def run(bench: Bench) -> Iterator[Comparison]:
    lexicon.fetch_definitions()
    lexicon.load_encoder()
    for kind, file in (
        ("five clues", bench.data / "gold" / "associations.tsv"),
        ("a description", _RARE),
    ):
        ours, theirs = (measure(_warm_search, file, ranking) for ranking in _RANKINGS)
        yield Comparison(f"A warm search by meaning, {kind}, median", _PEER, ours, theirs)
    for name, job in (("the very first", _first_command), ("later", _command)):
        runs = [[job(ranking) for ranking in _RANKINGS] for _ in range(_RUNS)]
        ours, theirs = map(median, zip(*runs, strict=True))
        yield Comparison(f"`lexnet search`, the whole process, {name}", _PEER, ours, theirs)


def _warm_search(file: Path, ranking: str) -> float:
    """Return the median time of searches that this process has not made before."""
    seconds = []
    with Network() as network:
        network.cypher("MATCH (n:Network) RETURN n.id")  # Free Cypher builds the store's index.
        for item in search.read_items(file, None)[: _WARM_UP + _SEARCHES]:
            with stopwatch() as watch:
                network.search(item.clues, ranking=ranking)
            seconds.append(watch.seconds)
    return statistics.median(seconds[_WARM_UP:])


def _command(ranking: str) -> Measurement:
    return measure_process([*_COMMAND, ranking])


def _first_command(ranking: str) -> Measurement:
    """Start with nothing in the cache but the downloads."""
    with TemporaryDirectory() as cache:
        settings = {"XDG_CACHE_HOME": cache, SETTING: str(downloads_folder())}
        return measure_process([*_COMMAND, ranking], os.environ | settings)
