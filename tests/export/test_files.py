import csv
import os
import signal
import subprocess
import sys
from itertools import pairwise

import networkx as nx
import pyarrow.parquet as pq
import pytest

from lexnet import InputError, Network
from lexnet.graph.neo4j import java
from lexnet.graph.neo4j.address import Address
from lexnet.graph.neo4j.bolt import Neo4jStore
from lexnet.graph.neo4j.server import LocalServer

AWKWARD = [
    *("null", "nan", "NA", "None", "true", "007", "1.5", "source", "total", "# note", "New York"),
    *("soft\\", '5"', 'a, "b"', "a;b", "a\tb", "O'Brien", "'tis", "café", "象", "<script>&amp;"),
    *("=1+1", "'=1+1", "-ing", "@home", "+", "one two three four five"),
]


def counts(network):
    query = "MATCH (a:Word)-[e:CO_OCCURS]->(b:Word) RETURN a.name, b.name, e.count"
    return {(a, b): count for a, b, count in network.cypher(query).cells()}


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_every_format_holds_the_edges_and_the_measures(served, edges, tmp_path):
    written = served.export(tmp_path / "zoo.csv")
    assert written == ((tmp_path / "zoo.csv", tmp_path / "zoo.words.csv"), 9, 9)
    rows = read_csv(tmp_path / "zoo.csv")
    assert {(row["source"], row["target"]): int(row["count"]) for row in rows} == edges
    words = {row["word"]: row for row in read_csv(tmp_path / "zoo.words.csv")}
    assert [words["tusk"][name] for name in ("frequency", "ncount", "arc")] == ["16", "0", "3.25"]
    assert words["ear"]["ncount"] == ""

    served.export(tmp_path / "zoo.parquet")
    words = {row["word"]: row for row in pq.read_table(tmp_path / "zoo.words.parquet").to_pylist()}
    assert (words["elephant"]["bsd"], words["ear"]["ncount"]) == (2.5, None)

    served.export(tmp_path / "zoo.graphml")
    graph = nx.read_graphml(tmp_path / "zoo.graphml")
    assert {tuple(sorted(pair)): n for *pair, n in graph.edges(data="count")} == edges
    assert graph.edges["tusk", "ivory"]["weight"] == 8
    assert (graph.nodes["tusk"]["ncount"], graph.nodes["tusk"]["arc"]) == (0, 3.25)
    assert "ncount" not in graph.nodes["ear"]

    served.export(tmp_path / "core.graphml", min_count=6, limit=4)
    graph = nx.read_graphml(tmp_path / "core.graphml")
    assert sorted(map(sorted, graph.edges)) == [["elephant", "tusk"], ["tree", "trunk"]]
    assert served.export(tmp_path / "none.tsv", min_count=100)[1:] == (0, 0)
    assert served.export(tmp_path / "none.graphml", min_count=100)[1:] == (0, 0)


def test_an_edge_list_ingests_back_to_the_same_counts(from_edges, new_network, tmp_path):
    pairs = pairwise(AWKWARD)
    network = from_edges([(*pair, count) for count, pair in enumerate(pairs, 1)])
    assert {word for pair in counts(network) for word in pair} == set(AWKWARD)
    for suffix in ("csv", "tsv", "parquet"):
        network.export(tmp_path / f"edges.{suffix}")
        again = new_network()
        again.ingest(tmp_path / f"edges.{suffix}")
        assert counts(again) == counts(network), suffix

    cells = {row["word"] for row in read_csv(tmp_path / "edges.words.csv")}
    cells |= {row[end] for row in read_csv(tmp_path / "edges.csv") for end in ("source", "target")}
    assert {"'=1+1", "'@home"} <= cells
    assert not any(cell.startswith(("=", "@")) for cell in cells)
    network.export(tmp_path / "edges.graphml")
    assert set(nx.read_graphml(tmp_path / "edges.graphml")) == set(AWKWARD)


@pytest.mark.parametrize("mine", ["edges.csv", "edges.words.csv"])
def test_a_file_is_replaced_only_if_asked(cli, zoo, tmp_path, mine):
    (tmp_path / mine).write_text("mine")
    command = "export", tmp_path / "edges.csv", "--network", zoo.path
    assert "--overwrite" in cli(*command).err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(mine, "mine")]
    assert "9 edges" in cli(*command, "--overwrite").out
    assert len(read_csv(tmp_path / mine)) == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["edges.xls"], ".graphml"),
        (["edges", "--as", "gexf"], "--as must be one of"),
        (["missing/edges.csv"], "Cannot write"),
        ([".", "--as", "csv"], "is a folder"),
        (["files", "--as", "neo4j", "--limit", "5"], "whole graph"),
    ],
)
def test_a_mistake_writes_nothing(cli, zoo, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    outcome = cli("export", *arguments, "--network", zoo.path)
    assert (outcome.status, list(tmp_path.iterdir())) == (1, [])
    assert message in outcome.err


def test_import_files_need_a_folder(zoo, neo4j, tmp_path):
    with Network(zoo.path, uri=neo4j.uri) as loader:
        loader.load()
    with Network(uri=neo4j.uri) as network, pytest.raises(InputError, match="--network"):
        network.export(tmp_path / "files", format="neo4j")


@pytest.mark.neo4j
def test_import_files_make_a_database_that_is_served(zoo, edges, tmp_path, monkeypatch):
    files, home = tmp_path / "files", tmp_path / "home"
    zoo.export(files, format="neo4j")
    with pytest.raises(InputError, match="not empty"):
        zoo.export(files, format="neo4j")

    # Neither program lives long enough to gain from Java's optimizing compiler.
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    for name in ("conf", "logs"):
        (home / name).mkdir(parents=True)
    (home / "conf" / "neo4j.conf").touch()
    (home / "conf" / "custom.conf").write_text(
        "dbms.security.auth_enabled=false\nserver.http.enabled=false\n"
    )
    lines = (files / "README.txt").read_text().splitlines()
    arguments = next(line.split()[1:] for line in lines if line.startswith("    neo4j-admin"))
    command = [*java.java_command(), java.ADMIN, *arguments]
    subprocess.run(command, cwd=files, env=java.environment(home), check=True)

    server = LocalServer(home)
    try:
        server.start(bolt_port=0, http_port=0)
        store = Neo4jStore(Address(server.status().uri))
        for statement in (files / "finish.cypher").read_text().split(";\n")[:-1]:
            store.run(statement)
        store.close()
        with Network(uri=server.status().uri) as network:
            assert counts(network) == edges
            assert network.cypher("hal_neighbors")[0]["arc"] == 3.25
            assert len(network.cypher("SHOW UNIQUENESS CONSTRAINTS")) == 2
    finally:
        server.stop()


# It is signaled twice, as by `timeout`: once the files are written, and again while it cleans up.
TERMINATED = """
import os, signal, sys
from lexnet.cli import main

sent = []

def terminate(event, paths):
    is_result = event == "os.rename" and os.path.abspath(paths[1]).startswith(os.getcwd())
    if is_result or (sent and event == "os.remove"):
        sent.append(event)
        signal.raise_signal(signal.SIGTERM)

sys.addaudithook(terminate)
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
@pytest.mark.parametrize("arguments", [["edges.csv"], ["files", "--as", "neo4j"]])
def test_a_terminated_export_leaves_nothing(zoo, tmp_path, arguments):
    command = [sys.executable, "-c", TERMINATED, "export", *arguments, "--network", zoo.path]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (128 + signal.SIGTERM, "Exporting...\n")
    assert not list(tmp_path.iterdir())
