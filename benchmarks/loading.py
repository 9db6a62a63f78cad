"""Loading wiki70 into an empty local Neo4j, beside batches of `UNWIND ... MERGE` over Bolt."""

import shutil
from pathlib import Path

from neo4j import GraphDatabase

from benchmarks.harness import Bench, Comparison, measure, stopwatch
from lexnet import Network
from lexnet.folder.folder import Folder
from lexnet.folder.totals import Totals

_BATCH = 20_000
_WARM_BATCHES, _TIMED_BATCHES = 10, 15
_MERGE = """
UNWIND $rows AS row
MERGE (a:Word {name: row[0]})
MERGE (b:Word {name: row[1]})
MERGE (a)-[e:CO_OCCURS]->(b)
SET e.count = row[2]
"""


def run(bench: Bench) -> list[Comparison]:
    network = bench.wiki70()
    folder = Folder(network)
    edges = Totals(folder, folder.read()).statistics()["edges"]
    peer = measure(_merge, network, bench.work / "merged")
    return [
        Comparison(
            work="Loading an empty local Neo4j, wiki70",
            peer="Batched `UNWIND ... MERGE` over Bolt",
            ours=measure(start_afresh, network),
            theirs=peer.scaled(edges / (_BATCH * _TIMED_BATCHES)),
            note="lexnet is all of `server start`: import, start-up and constraints. The peer is "
            f"timed on {_BATCH * _TIMED_BATCHES:,} edges, with a warm server and no forms. "
            "Memory includes Java, whose archive of Neo4j's classes is already made.",
        )
    ]


def start_afresh(path: Path) -> float:
    network = Network(path)
    network.stop_server()
    shutil.rmtree(Folder(path).server_home, ignore_errors=True)
    try:
        with stopwatch() as watch:
            network.start_server(bolt_port=0, http_port=0)
    finally:
        network.stop_server()
    return watch.seconds


def _merge(source: Path, scratch: Path) -> float:
    folder = Folder(source)
    totals = Totals(folder, folder.read())
    names = totals.words(["name"])["name"]
    edges = next(totals.edges()).slice(0, _BATCH * (_WARM_BATCHES + _TIMED_BATCHES))
    columns = names.take(edges["source"]), names.take(edges["target"]), edges["count"]
    rows = list(zip(*(column.to_pylist() for column in columns), strict=True))
    batches = [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]

    shutil.rmtree(scratch, ignore_errors=True)
    network = Network(scratch)
    network.ingest_texts(["An almost empty database."])
    try:
        server = network.start_server(bolt_port=0, http_port=0)
        account = str(server.username), Path(str(server.password_file)).read_text("utf-8")
        with GraphDatabase.driver(str(server.uri), auth=account) as driver:
            for batch in batches[:_WARM_BATCHES]:
                driver.execute_query(_MERGE, rows=batch, database_="neo4j")
            with stopwatch() as watch:
                for batch in batches[_WARM_BATCHES:]:
                    driver.execute_query(_MERGE, rows=batch, database_="neo4j")
    finally:
        network.stop_server()
    return watch.seconds
