"""A network's own Neo4j: a process of the user's, bound to loopback."""

import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from lexnet.errors import InputError, StoreError
from lexnet.files import json_bytes, read_json, staged
from lexnet.graph.neo4j import java
from lexnet.graph.neo4j.address import LOOPBACK, Address
from lexnet.graph.neo4j.home import USERNAME, configure
from lexnet.progress import progress

_BOLT_PORT, _HTTP_PORT = 7687, 7474
_PATIENCE_SECONDS = 300


class ServerStatus(NamedTuple):
    running: bool
    uri: str | None
    browser: str | None
    username: str | None
    password_file: str | None


@dataclass(frozen=True)
class LocalServer:
    home: Path

    def status(self) -> ServerStatus:
        password = self.home / "password"
        account = (USERNAME, str(password)) if password.exists() else (None, None)
        if not self._process():
            return ServerStatus(False, None, None, *account)
        record = self._record()
        browser = f"http://{LOOPBACK}:{record['http_port']}/browser/"
        return ServerStatus(True, f"bolt://{LOOPBACK}:{record['bolt_port']}", browser, *account)

    def address(self) -> Address | None:
        """Return how to reach the server, if it is running."""
        status = self.status()
        if not status.uri:
            return None
        password = (self.home / "password").read_text(encoding="utf-8").strip()
        return Address(status.uri, USERNAME, password, database="neo4j")

    def start(self, bolt_port: int | None = None, http_port: int | None = None) -> None:
        """Start the server unless it runs, and wait until it answers queries."""
        with progress("Starting Neo4j"):
            if not self._process():
                self._launch(bolt_port, http_port)
            self._wait_for(b"Bolt enabled")

    def wait_for_browser(self) -> None:
        """Wait for the web server too, which starts a second after Bolt."""
        self._wait_for(b"Started.")

    def stop(self) -> None:
        """Shut the server down cleanly, and wait until it has gone."""
        if process := self._process():
            with progress("Stopping Neo4j"), suppress(psutil.NoSuchProcess):
                self._stop_file.touch()
                if java.LAUNCHER not in process.cmdline():  # Then nothing watches for that file.
                    process.terminate()
                deadline = time.monotonic() + _PATIENCE_SECONDS
                while self._process():
                    if time.monotonic() > deadline:
                        raise StoreError(f"Neo4j (process {process.pid}) is still shutting down.")
                    time.sleep(0.1)

    def _launch(self, bolt_port: int | None, http_port: int | None) -> None:
        environment = java.environment(self.home)
        folders = (
            f"--home-dir={environment['NEO4J_HOME']}",
            f"--config-dir={environment['NEO4J_CONF']}",
        )
        command = [*java.java_command(), java.LAUNCHER, java.SERVER, *folders, "--console-mode"]
        self._stop_file.unlink(missing_ok=True)
        last = self._record()
        with (
            _reserve(bolt_port, last.get("bolt_port", _BOLT_PORT)) as bolt,
            _reserve(http_port, last.get("http_port", _HTTP_PORT)) as http,
        ):
            ports = {"bolt_port": bolt.getsockname()[1], "http_port": http.getsockname()[1]}
        configure(self.home, **ports)
        with self._log.open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=self.home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
            )
        with staged(self.home / "server.json") as draft:
            draft.write_bytes(json_bytes({"pid": process.pid, **ports}))

    def _wait_for(self, message: bytes) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while message not in self._log.read_bytes():
            time.sleep(0.1)
            if not self._process() or time.monotonic() > deadline:
                raise StoreError(f"Neo4j did not start. Its log is {self._log}.")

    def _process(self) -> psutil.Process | None:
        """Find the process. Its number may have been reused, or copied along with the folder."""
        with suppress(KeyError, psutil.Error, OSError):
            process = psutil.Process(self._record()["pid"])
            if java.SERVER in process.cmdline() and self.home.samefile(process.cwd()):
                return process
        return None

    def _record(self) -> dict[str, int]:
        path = self.home / "server.json"
        return dict(read_json(path)) if path.exists() else {}

    @property
    def _stop_file(self) -> Path:
        return self.home / "stop"

    @property
    def _log(self) -> Path:
        return self.home / "logs" / "console.log"


def _reserve(chosen: int | None, usual: int) -> socket.socket:
    """Hold the port that the user chose; else the usual one if it is free; else any."""
    for port in [usual, 0] if chosen is None else [chosen]:
        with suppress(OSError, OverflowError):
            return socket.create_server((LOOPBACK, port))
    raise InputError(f"Port {chosen} is in use, or is not allowed. Choose another.")
