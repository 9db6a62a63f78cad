"""A generated network as large as the paper's, loaded and searched on both stores."""

import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.harness import Bench, cost, measure, stopwatch
from benchmarks.ingest import ingest
from benchmarks.loading import start_afresh
from lexnet import Network

_WORDS = 1_600_000
_DRAWS = 34_000_000
_SEARCHES = 100


def table(bench: Bench) -> Iterator[list[str]]:
    edge_list, network = bench.work / "generated.parquet", bench.work / "generated"
    names = _generate(edge_list)
    ranks = np.random.default_rng(0).integers(200, 20_000, (_SEARCHES, 3))
    searches = [names.take(clues).to_pylist() for clues in ranks]
    yield ["Generated network", "Time and peak memory"]
    yield ["`lexnet ingest` of the edge list", cost(measure(ingest, [edge_list], network))]
    facts = dict(Network(network).info().cells())
    yield ["Its size", f"{facts['words']:,} nodes, {facts['edges']:,} edges"]
    yield [
        "A search on the embedded store, with no index",
        cost(measure(_search, network, searches[:5])),
    ]
    yield ["The first free Cypher query, which builds the index", cost(measure(_index, network))]
    yield ["A search on the embedded store, median", cost(measure(_search, network, searches))]
    yield ["`lexnet server start`, empty", cost(measure(start_afresh, network))]
    yield ["A search on Neo4j, median", cost(measure(_search_neo4j, network, searches))]
    shutil.rmtree(network)


def _generate(path: Path) -> pa.Array:
    """Write pairs of words whose ranks follow Zipf's law. Return the words, commonest first."""
    random = np.random.default_rng(0)
    names = pa.array([f"w{number}" for number in random.permutation(_WORDS)])
    weights = np.cumsum((np.arange(_WORDS) + 30.0) ** -1.15)

    def draw(count: int) -> pa.Array:
        return names.take(np.searchsorted(weights, random.random(count) * weights[-1]))

    layout = pa.schema({"source": pa.string(), "target": pa.string(), "count": pa.int64()})
    ones = np.ones(_WORDS, np.int64)
    with pq.ParquetWriter(path, layout) as file:
        file.write_table(pa.table([names, draw(_WORDS), ones], schema=layout))
        for _ in range(_DRAWS // _WORDS):
            file.write_table(pa.table([draw(_WORDS), draw(_WORDS), ones], schema=layout))
    return names


def _search(path: Path, searches: list[list[str]], uri: str | None = None) -> float:
    seconds = []
    with Network(path, uri=uri) as network:
        for clues in searches * 2:
            with stopwatch() as watch:
                network.search(*clues)
            seconds.append(watch.seconds)
    return statistics.median(seconds[len(searches) :])


def _index(path: Path) -> float:
    with stopwatch() as watch:
        Network(path).cypher("hubs")
    return watch.seconds


def _search_neo4j(path: Path, searches: list[list[str]]) -> float:
    try:
        Network(path).start_server()
        return _search(path, searches, "local")
    finally:
        Network(path).stop_server()
