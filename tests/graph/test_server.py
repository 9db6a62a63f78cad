"""The life of a network's own server."""

import csv
import os
import shutil
import socket
import tarfile
from pathlib import Path

import psutil
import pytest

from lexnet import Network, StoreError
from lexnet.graph.neo4j.server import LocalServer
from tests.conftest import free_port
from tests.graph.test_stores import AWKWARD
from tests.graphs import edges, everything


@pytest.mark.own_server
def test_start_annotate_stop_grow_and_start_again(cli, sample, tmp_path):
    with (tmp_path / "edges.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("source", "target", "count"), *((w, "x", 1) for w in AWKWARD)])
    folder = tmp_path / ".." / tmp_path.name / "a folder's café"
    network, local, where = Network(folder), Network(folder, uri="local"), ("--network", folder)
    network.ingest(sample, tmp_path / "edges.csv")
    network.density()
    (killed_import := folder / "neo4j.0123abcd.part" / "data").mkdir(parents=True)
    try:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            refused = cli("server", "start", *where, "--bolt-port", taken.getsockname()[1])
        assert "is in use" in refused.err
        ports = "--bolt-port", free_port(), "--http-port", free_port()
        started = cli("server", "start", *where, *ports)
        (status,) = cli("server", "status", *where, "--format", "json").rows()
        assert status["running"]
        assert not killed_import.parent.exists()
        assert status["browser"] in started.out
        assert Path(status["password_file"]).read_text() not in started.out + started.err
        assert everything(local) == everything(network)
        assert local.load() == 0

        local.cypher("MATCH (w:Word {name: 'elephant'}) SET w.note = 'mine'")
        network.ingest_texts(["The tusk of the narwhal."])
        assert edges(local)["narwhal", "tusk"] == 1
        shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("data"))
        assert not Network(tmp_path / "copy").server_status().running

        assert "stopped" in cli("server", "stop", *where).out
        assert (folder / "neo4j" / "logs" / "console.log").read_text().endswith("Stopped.\n")
        with pytest.raises(StoreError, match="server start"):
            local.info()
        network.ingest_texts(["The horn of the unicorn."])
        assert network.start_server().uri == status["uri"]
        assert edges(local) == edges(network)
        assert local.cypher("MATCH (w {note: 'mine'}) RETURN w.name").cells() == [("elephant",)]
    finally:
        local.stop_server()


def test_the_server_is_private(neo4j_server, neo4j):
    home = Path(neo4j_server.password_file).parent
    sockets = LocalServer(home)._process().net_connections()
    listening = {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}
    assert listening
    assert listening <= {"127.0.0.1", "::ffff:127.0.0.1"}
    if os.name == "posix":
        assert (home.stat().st_mode | (home / "password").stat().st_mode) & 0o077 == 0
    settings = dict(neo4j.execute_query("SHOW SETTINGS YIELD name, value").records)
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"


def test_status_before_the_first_start(new_network, cli):
    outcome = cli(
        "server", "status", "--network", new_network("Red wine.").path, "--format", "json"
    )
    assert outcome.rows() == [
        {"running": False, "uri": None, "browser": None, "username": None, "password_file": None}
    ]


@pytest.mark.own_server
def test_the_server_of_a_format_1_folder_keeps_its_annotations(tmp_path):
    """Commit c26a3dc made the archive: two sample texts, links, a space, and these annotations."""
    with tarfile.open(Path(__file__).with_name("format-1-with-server.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    network, local = Network(tmp_path / "network"), Network(tmp_path / "network", uri="local")
    # The schema has since taken the names semantic_diversity, pos and GOVERNS's properties.
    annotations = """
        MATCH (study:Study)-[:USES]->(a:Word:Stimulus)-[e:CO_OCCURS]-(b:Word {name: 'tusk'}),
              (a)-[has:GOVERNS]->(b), (a)-[:NEAR {checked: true}]->(), (f:Form {name: 'tusks'})
        RETURN toString(study.began), a.rating, a.user_semantic_diversity, f.user_pos, e.note,
               has.user_relation, has.user_count
    """
    expected = [("2024-02-29", 6.5, 1.62, "NNS", "ivory", "has", 1)]
    try:
        network.start_server(bolt_port=free_port(), http_port=free_port())
        assert local.cypher(annotations).cells() == expected
        assert local.cypher("hal_neighbors") == network.cypher("hal_neighbors")
        network.ingest_texts(["The tusk of the narwhal."])
        assert local.cypher(annotations).cells() == expected
        assert "older than the network" in local.cypher("hal_neighbors").notes[-1]
        assert edges(local) == edges(network)
    finally:
        local.stop_server()
