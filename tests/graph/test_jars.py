"""Neo4j's jars are verified, and fetched again when they are damaged."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexnet.graph.neo4j import jars
from lexnet.lexicon import downloads

JARS = {"org/a/1/a-1.jar": b"a" * 500_000, "org/b/1/b-1.jar": b"b" * 1000}


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        content = JARS[self.path[1:]]
        self.server.asked.append(self.path[1:])
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(self.server.faults.pop(0)(content) if self.server.faults else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    lines = (f"{at} {len(jar)} {hashlib.sha256(jar).hexdigest()}\n" for at, jar in JARS.items())
    (tmp_path / "jars.txt").write_text("".join(lines))
    with HTTPServer(("127.0.0.1", 0), Repository) as server:
        server.asked, server.faults = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(jars, "JARS", tmp_path / "jars.txt")
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(downloads, "maven_central", lambda: address)
        monkeypatch.setenv(downloads.SETTING, str(tmp_path / "downloads"))
        monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
        yield server
        server.shutdown()


def fetched():
    return [jar.read_bytes() for jar in sorted(jars.fetch_jars().iterdir())]


def half(content):
    return content[: len(content) // 2]


def test_a_dropped_connection_or_a_garbled_file_is_fetched_again(repository):
    repository.faults += [half, bytes.upper]
    assert fetched() == list(JARS.values())


def test_a_fetch_that_failed_leaves_nothing_that_the_next_would_trust(repository, tmp_path):
    repository.faults += [half] * 3
    with pytest.raises(downloads.DownloadError, match=r"Neo4j Community .* broke"):
        jars.fetch_jars()
    assert list(tmp_path.glob("downloads/*/*")) == []
    assert fetched() == list(JARS.values())


def test_only_what_is_damaged_is_fetched(repository, tmp_path):
    (first, _), (second, content) = JARS.items()
    for path, held in ((first, half(JARS[first])), (second, content)):
        (jar := tmp_path / ".m2" / "repository" / path).parent.mkdir(parents=True)
        jar.write_bytes(held)
    assert fetched() == fetched() == list(JARS.values())
    assert repository.asked == [first]
    (jars.fetch_jars() / "a-1.jar").write_bytes(b"")
    assert fetched() == list(JARS.values())
