"""How quickly `lexnet web` answers on wiki70."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

from benchmarks.harness import Bench, stopwatch
from lexnet import Network

TYPED = "a large grey animal with a trunk", "finger wrist glove", "to make something less painful"
WORDS = "elephant bright heart take river glass ancient whisper engine harvest".split()  # noqa: SIM905
PARTS = "senses", "sketch", "spread", "graph", "neighbors", "measures"


def table(bench: Bench) -> Iterator[list[str]]:
    yield ["On wiki70", "Result"]
    folder = prepared(bench)
    yield from _timings(folder, "")
    with TemporaryDirectory(dir=bench.work) as scratch:
        copy, without = Path(scratch, "network"), shutil.ignore_patterns("graph")
        shutil.copytree(folder, copy, ignore=without, copy_function=os.link)
        yield from _timings(copy, ", while the graph's index is first made")


def _timings(folder: Path, state: str) -> Iterator[list[str]]:
    with serving(folder) as (client, _, start_up):
        yield [f"Start-up, to the first page{state}", f"{start_up:.2f} s"]
        _word_page(client, "house")
        pages = [_word_page(client, word) for word in WORDS]
        yield [f"A word's page, all of its parts{state}", _spread(pages)]
        keys = [text[:end] for text in TYPED for end in range(1, len(text) + 1)]
        yield [f"A keystroke's results{state}", _spread([client.time("/", q=it) for it in keys])]


def prepared(bench: Bench) -> Path:
    """Return wiki70 with measures, search by meaning and the indexes of its text and graph."""
    if not (folder := bench.work / "wiki70-page").exists():
        Network(bench.wiki70()).copy(folder)
    with Network(folder) as network:
        if not network.spaces():
            network.density()
        network.link("meaning")
        network.index_text()
        network.cypher("RETURN 1")
    return folder


class Client:
    def __init__(self, address: str) -> None:
        self._root, self._token = address.split("/?token=")

    def get(self, path: str, **parameters: str) -> requests.Response:
        return requests.get(self._root + path, parameters | {"token": self._token}, timeout=300)

    def time(self, path: str, **parameters: str) -> float:
        with stopwatch() as watch:
            self.get(path, **parameters).raise_for_status()
        return watch.seconds


@contextmanager
def serving(folder: Path, *options: str) -> Iterator[tuple[Client, psutil.Process, float]]:
    command = [sys.executable, "-m", "lexnet", "web", "--no-browser", "--port", "0", *options]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    with subprocess.Popen([*command, "--network", folder], text=True, **output) as process:
        try:
            client = Client(process.stdout.readline().split()[-1])
            client.time("/")
            yield client, psutil.Process(process.pid), time.perf_counter() - start
        finally:
            process.terminate()


def _word_page(client: Client, word: str) -> float:
    """Ask for the page, and then for its parts all at once, as a browser does."""
    with stopwatch() as watch, ThreadPoolExecutor(len(PARTS)) as pool:
        client.time("/word", w=word)
        list(pool.map(lambda part: client.time(f"/view/{part}", w=word), PARTS))
    return watch.seconds


def _spread(times: list[float]) -> str:
    return f"median {1000 * statistics.median(times):.0f} ms, longest {1000 * max(times):.0f} ms"
