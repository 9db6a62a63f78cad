"""Whatever stops an ingest, the folder holds the old network or the new, and a rerun finishes."""

import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from lexnet import InputError, Network, NetworkError, StoreError
from lexnet.build import batches
from lexnet.build import sharding as job
from lexnet.folder.folder import Folder
from lexnet.graph.neo4j import bolt, writer
from tests.graphs import edges, everything, files_of

pytest.importorskip("resource")

OLD = "The red wine was sour. Old barrels leak."
SHARDS = "lexnet.build.sharding:write_shard", 3
TOTALS = "lexnet.folder.base:write_words", 1
DELTA = "lexnet.folder.delta:write_words", 1
COMMIT = "lexnet.folder.folder.Folder:commit", 1
SWEEP = "lexnet.folder.folder.Folder:sweep", 1
NODES = "lexnet.graph.neo4j.writer.Writer:_commit", 3
EDGES = "lexnet.graph.neo4j.writer.Writer:write_relationships", 2
FINISH = "lexnet.graph.neo4j.writer.Writer:finish", 1


@pytest.fixture(scope="module")
def clean(tmp_path_factory, sample):
    """The counts before and after an ingest that nothing disturbs."""
    with Network(tmp_path_factory.mktemp("clean") / "network") as network:
        network.ingest_texts([OLD])
        before = everything(network)
        network.ingest(sample)
        return before, everything(network)


def ingest(network, source, uri=None):
    return [
        "ingest",
        source,
        "--network",
        network.path,
        "--workers",
        1,
        *["--uri", uri] * bool(uri),
    ]


def interrupt(arguments, mishap, stage):
    script = Path(__file__).with_name("interrupted.py")
    command = [sys.executable, *map(str, [script, mishap, *stage, *arguments])]
    run = subprocess.run(command, input=OLD, capture_output=True, text=True)
    assert run.returncode != 0
    assert "Traceback" not in run.stderr
    return run.stderr


def rerun(network, sample, monkeypatch):
    """Run the same ingest again, and return how many shards it had to make."""
    made, make = [], job.make_shard
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1)
    monkeypatch.setattr(job, "make_shard", lambda batch: made.append(batch) or make(batch))
    network.ingest(sample, workers=1)
    assert not list(network.path.rglob("*.part*"))
    return len(made)


@pytest.mark.parametrize(
    ("mishap", "stage"),
    [
        *(("SIGKILL", stage) for stage in (SHARDS, TOTALS, COMMIT, SWEEP)),
        ("SIGINT", TOTALS),
        *(("FULL", stage) for stage in (SHARDS, TOTALS, COMMIT)),
    ],
)
def test_on_the_embedded_store(new_network, sample, clean, monkeypatch, mishap, stage):
    network = new_network(OLD)
    errors = interrupt(ingest(network, sample), mishap, stage)
    assert (mishap == "FULL") == ("Error: " in errors)
    assert everything(network) == clean[stage == SWEEP]
    assert rerun(network, sample, monkeypatch) == (1 if stage == SHARDS else 0)
    assert everything(network) == clean[1]


@pytest.mark.parametrize("stage", [SHARDS, TOTALS, COMMIT, SWEEP, NODES, EDGES, FINISH])
def test_on_neo4j(new_network, neo4j, sample, clean, monkeypatch, stage):
    network = new_network(OLD, uri=neo4j.uri)
    interrupt(ingest(network, sample, neo4j.uri), "SIGKILL", stage)
    if stage in (SHARDS, TOTALS, COMMIT):
        assert everything(network) == clean[0]
    else:
        with pytest.raises(StoreError, match="lexnet load"):
            network.search("wine")
    assert rerun(network, sample, monkeypatch) == (1 if stage == SHARDS else 0)
    assert everything(network) == clean[1]


@pytest.mark.parametrize("stage", [DELTA, COMMIT, SWEEP])
def test_a_small_addition_that_is_killed(new_network, uri, sample, clean, tmp_path, stage):
    (addition := tmp_path / "old.txt").write_text(OLD)
    network = new_network(uri=uri)
    network.ingest(sample)
    interrupt(ingest(network, addition, uri), "SIGKILL", stage)
    network.ingest(addition)
    assert everything(network) == clean[1]
    assert len(list(network.path.glob("index/totals/*-delta"))) == 1


def test_a_removal_that_is_killed_after_its_commit_is_finished(new_network, sample, clean):
    network = new_network(OLD)
    network.ingest(sample)
    interrupt(["remove", sample, "--network", network.path], "SIGKILL", (SWEEP[0], 2))
    assert everything(network) == clean[0]
    with pytest.raises(InputError, match="No source"):
        network.remove(sample)
    assert len(list(network.path.glob("shards/*"))) == 1
    assert not any(b"walrus" in content for content in files_of(network.path).values())


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_copy_of_standard_input(new_network, tmp_path, monkeypatch, ending):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    interrupt(ingest(new_network(), "-"), ending, (SHARDS[0], 1))
    assert not list(scratch.iterdir())


def test_a_first_ingest_that_is_killed_resumes(new_network, sample, monkeypatch):
    network = new_network()
    interrupt(ingest(network, sample), "SIGKILL", TOTALS)
    with pytest.raises(NetworkError, match="no network"):
        network.info()
    assert rerun(network, sample, monkeypatch) == 0
    assert ("elephant", "tusk") in edges(network)


def test_a_neo4j_that_goes_away(new_network, neo4j, sample, clean, monkeypatch):
    monkeypatch.setattr(writer, "BATCH", 100)
    monkeypatch.setattr(bolt, "_RETRY_SECONDS", 1)
    network = new_network(OLD, uri=neo4j.uri)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = int(neo4j.uri.rsplit(":", 1)[1])
        threading.Thread(target=relay, args=(listener, port, 40_000), daemon=True).start()
        failing = Network(network.path, uri=f"bolt://127.0.0.1:{listener.getsockname()[1]}")
        with pytest.raises(StoreError, match=r"Cannot reach.*folder is complete"):
            failing.ingest(sample)
    with pytest.raises(StoreError, match="half loaded"):
        Network(uri=neo4j.uri).search("wine")
    after_words, after_edges, after_forms, _ = clean[1]
    assert 0 < network.load() < len(after_words) + len(after_edges) + 2 * len(after_forms) - 100
    assert everything(network) == clean[1]


def relay(listener, port, budget):
    """Pass connections on to the server, and cut them all when `budget` bytes have been sent."""
    sockets, left = [listener], [budget]

    def pump(source, target, cost):
        with suppress(OSError):
            while (data := source.recv(4096)) and left[0] > 0:
                left[0] -= cost * len(data)
                target.sendall(data)
        for opened in sockets:
            with suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)

    with suppress(OSError):
        while True:
            client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            sockets += [client, server]
            for ends in ((client, server, 1), (server, client, 0)):
                threading.Thread(target=pump, args=ends, daemon=True).start()


def test_a_second_writer_is_told_so(new_network):
    network = new_network(OLD)
    with Folder(network.path).lock(), pytest.raises(NetworkError, match="Another lexnet command"):
        network.ingest_texts(["Blue cheese."])


def test_an_open_reader_does_not_block_a_writer_and_sees_its_work(new_network, sample, clean):
    reader = new_network(OLD)
    assert everything(reader) == clean[0]
    command = [sys.executable, "-m", "lexnet", "ingest", sample, "--network", reader.path]
    subprocess.run(command, check=True, capture_output=True)
    assert everything(reader) == clean[1]
