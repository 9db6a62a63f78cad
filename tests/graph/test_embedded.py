"""What is particular to the embedded store: excerpts, the index, threads, memory, safety."""

import errno
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pyarrow as pa
import pytest

from lexnet import Network, StoreError
from lexnet.export.library import library
from lexnet.graph import embedded, excerpts, indexing
from lexnet.graph.database import Database
from lexnet.graph.store import Floors
from lexnet.graph.workspace import Workspace
from tests.graphs import edges, everything

COUNT = "MATCH (w:Word) RETURN count(*) AS n"


@pytest.fixture
def large(monkeypatch):
    """Treats every network as one that is too large to keep in memory."""
    monkeypatch.setattr(embedded, "IN_MEMORY_ROWS", 0)


def indexes(network):
    return list(network.path.glob("index/graph/*[0-9]/graph.lbug"))


def run_python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_an_excerpt_gives_what_the_index_gives(new_network, sample, large, monkeypatch):
    monkeypatch.setattr(embedded, "_RUN_SHARE", float("inf"))
    network = new_network()
    network.ingest(sample)
    network.link("similar")
    network.density()
    names = [
        name
        for name, query in library().items()
        if {"word", "clues", "source"} & query.example.keys() and "Picture" not in query.purpose
    ]

    def answers():
        rankings = [network.search("tusks", "ear", ranking=it) for it in ("linked", "paper")]
        return rankings, {name: network.cypher(name).cells() for name in names}

    from_excerpts = answers()
    assert all(from_excerpts[0])
    assert indexes(network) == []
    network.cypher(COUNT)
    assert len(indexes(network)) == 1
    assert answers() == from_excerpts


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({}, {"wine", "rose", "apple"}),
        ({"to": ["rose"]}, {"rose"}),
        ({"floors": Floors(edge_share=0.3, link_weight=0)}, {"wine", "rose"}),
    ],
)
def test_an_excerpt_copies_only_what_is_read(new_network, monkeypatch, limits, expected):
    monkeypatch.setattr(excerpts, "SETUP_ROWS", 0)
    network = new_network("Red wine. " * 6 + "Red rose. " * 3 + "Red apple. Sweet wine.")
    cypher = "MATCH (:Word {name: 'red'})-[:CO_OCCURS]-(t:Word) RETURN t.name AS word"
    with Workspace(network.path).reading() as store:
        rows = store.run(cypher, around=["red"], via=["CO_OCCURS"], **limits)
        assert {row["word"] for row in rows} == expected
        assert len(store.run(cypher, around=["red"], via=["CO_OCCURS"])) == 3


@pytest.mark.parametrize("most_shared", [0, 10_000])
def test_a_batch_gives_what_each_search_gives(new_network, sample, large, monkeypatch, most_shared):
    monkeypatch.setattr(embedded, "_RUN_SHARE", float("inf"))
    monkeypatch.setattr(embedded, "_MOST_SHARED", most_shared)
    network = new_network()
    network.ingest(sample)
    network.link("similar")
    queries = ["tusks ear", "grape", "an animal with a trunk", "leaves tree", "wine", "tusks ear"]
    alone = [
        (number, rank, *row)
        for number, query in enumerate(queries, 1)
        for rank, row in enumerate(network.search(query), 1)
    ]
    assert list(Network(network.path).search_batch(queries)) == alone


def test_an_excerpt_may_be_as_large_as_a_hundred_common_clues_make_it():
    names = pa.array(map(str, range(1000)))
    source, target = np.triu_indices(1000, 1)
    pairs = pa.table({"source": names.take(source), "target": names.take(target), "count": source})
    database = Database.in_memory({"Word": pa.table({"name": names}), "CO_OCCURS": pairs})
    counted = database.run("MATCH ()-[e]->() RETURN count(e) AS n", {}, keep_plan=False)
    assert counted[0]["n"] == 1000 * 999 // 2


def test_the_index_equals_the_graph_in_memory(new_network, sample, monkeypatch):
    network = new_network()
    network.ingest(sample)
    in_memory = everything(network)
    assert indexes(network) == []
    monkeypatch.setattr(embedded, "IN_MEMORY_ROWS", 0)
    assert everything(Network(network.path)) == in_memory
    assert len(indexes(network)) == 1


def test_a_long_run_of_searches_gets_an_index_without_waiting(new_network, large, monkeypatch):
    network = new_network("Red wine.")
    monkeypatch.setattr(indexing, "_build", None)  # Only another process can build it now.
    deadline = time.monotonic() + 120
    while not indexes(network) and time.monotonic() < deadline:
        assert network.search("red")[0].word == "wine"
        time.sleep(0.2)
    monkeypatch.setattr(embedded, "read_excerpt", None)
    assert network.search("wine")[0].word == "red"


def test_closing_stops_the_process_that_builds_the_index(new_network, large):
    network, before = new_network("Red wine."), psutil.Process().children()
    network.search("red")
    network.search("wine")
    (builder,) = set(psutil.Process().children()) - set(before)
    network.close()
    assert not builder.is_running()
    assert list(network.path.glob("index/graph/*.part")) == []


@pytest.mark.parametrize("damage", [b"", b"not a database" * 1000])
def test_a_damaged_index_is_built_again(new_network, large, damage):
    network = new_network("Red wine.")
    edges(network)
    network.close()
    indexes(network)[0].write_bytes(damage)
    assert edges(network) == {("red", "wine"): 1}


def test_an_index_of_a_removed_source_is_not_kept(new_network, large):
    network = new_network("Red wine.")
    network.ingest_texts(["Zymurgist Quarrington."], name="rare")
    with Workspace(network.path).reading() as store:
        network.remove("rare", yes=True)
        assert store.run(COUNT)[0]["n"] == 4
    assert indexes(network) == []


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_a_failed_write_of_the_index_names_its_cause(new_network):
    network = new_network("Red wine.")
    code = """
import resource, sys
from lexnet.cli import main
from lexnet.graph import embedded
embedded.IN_MEMORY_ROWS = 0
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
main(["cypher", "hubs", "--network", sys.argv[1]])
"""
    done = run_python(code, network.path)
    assert (done.returncode, indexes(network)) == (1, [])
    assert done.stderr.endswith(f"{os.strerror(errno.EFBIG)}.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
def test_the_first_search_fits_into_four_gigabytes_of_addresses():
    code = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
from lexnet import Network
print(Network().search("tusk", "trunk", "ear", ranking="linked")[0].word)
"""
    done = run_python(code)
    assert done.stdout == "elephant\n", done.stderr


@pytest.mark.parametrize("rows_in_memory", [0, 1000])
def test_distinct_queries_leave_nothing_behind(new_network, monkeypatch, rows_in_memory):
    monkeypatch.setattr(embedded, "IN_MEMORY_ROWS", rows_in_memory)
    # Kept plans would fill this buffer after about a hundred queries.
    monkeypatch.setattr("lexnet.graph.database._QUERY_BUFFER", 64 << 20)
    network = new_network("Red wine.")
    for number in range(400):
        query = f"MATCH (w:Word) WHERE w.name <> $word RETURN w.name, count(*) + {number} AS n"
        assert network.cypher(query, word="red")[0]["n"] == 1 + number
    assert network.search("red")[0].word == "wine"


def test_many_threads_read_while_another_process_ingests(new_network, sample):
    network = new_network()
    network.ingest(sample)
    code = """
import sys, lexnet
for number in range(4):
    lexnet.Network(sys.argv[1]).ingest_texts([f"Sweet wine number{number}."])
"""

    def read(number):
        seen = set()
        while writer.poll() is None:
            assert network.search("tusk", "trunk", "ear")[0].word == "elephant"
            if number % 2:
                seen.add(network.cypher(COUNT)[0]["n"])
            time.sleep(0.1)
        return seen

    before = network.cypher(COUNT)[0]["n"]
    with (
        subprocess.Popen([sys.executable, "-c", code, network.path]) as writer,
        ThreadPoolExecutor(8) as pool,
    ):
        seen = set().union(*pool.map(read, range(8)))
    assert writer.returncode == 0
    assert before == min(seen) < network.cypher(COUNT)[0]["n"]


@pytest.mark.parametrize(
    "query",
    [
        "COPY (MATCH (w:Word) RETURN w.name) TO 'notes.csv'",
        "RETURN 1; copy (RETURN 1) to 'new.csv'",
        "// a comment\nPROFILE COPY (RETURN 1) TO 'new.csv'",
        "EXPORT DATABASE 'new'",
        "IMPORT DATABASE 'notes.csv'",
        "INSTALL json FROM 'missing/'",
        "LOAD EXTENSION 'missing'",
        "ATTACH 'new.lbug' AS other (dbtype lbug)",
        "LOAD FROM 'notes.csv' RETURN *",
        "UNWIND [1] AS one LOAD/**/FROM 'notes.csv' RETURN *",
        "WITH 1 AS one LIMIT 1LOAD WITH HEADERS (a STRING) FROM 'notes.csv' RETURN *",
        "CALL read_csv_serial('notes.csv') RETURN *",
        "UNWIND [1] AS one CALL `read_csv_serial`('notes.csv') RETURN *",
        "CALL spill_to_disk=true",
        "COMMIT; MATCH (w:Word) SET w.frequency = 0",
        "CREATE (:Word {name: 'new'})",
        "MATCH (w:Word) SET w.frequency = 0",
        "RETURN 'to_json($word)'",
    ],
)
def test_cypher_only_reads_the_graph(wine, tmp_path, monkeypatch, query):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text("mine")
    with pytest.raises(StoreError, match="read-only"):
        wine.cypher(query, **({"word": "1"} if "$word" in query else {}))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.csv", "mine")]
    assert edges(wine) == {("red", "wine"): 1}


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("RETURN 'a; COPY x TO y' AS load // ; INSTALL json", "a; COPY x TO y"),
        ("/* **/ RETURN '*/ LOAD FROM' AS `call x(`;", "*/ LOAD FROM"),
        ("WITH 1 AS copy RETURN copy AS call", 1),
        ("CALL table_info('Form') RETURN name LIMIT 1", "name"),
    ],
)
def test_a_query_may_mention_what_it_may_not_do(wine, query, value):
    assert wine.cypher(query).cells() == [(value,)]


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    with Network(tmp_path_factory.mktemp("wine") / "network") as network:
        network.ingest_texts(["Red wine."])
        yield network
