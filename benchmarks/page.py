"""How quickly `lexnet web` answers on wiki70, and how it bears twenty clients during an ingest."""

import os
import random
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

from benchmarks.additions import write_texts
from benchmarks.harness import WIKI70, Bench, stopwatch
from lexnet import Network

CLIENTS, SECONDS = 20, 300
TYPED = "a large grey animal with a trunk", "finger wrist glove", "to make something less painful"
WORDS = "elephant bright heart take river glass ancient whisper engine harvest".split()  # noqa: SIM905
PARTS = "senses", "sketch", "spread", "graph", "neighbors", "measures"


def table(bench: Bench) -> Iterator[list[str]]:
    yield ["On wiki70", "Result"]
    folder = _prepared(bench)
    with serving(folder) as (client, _, start_up):
        yield ["Start-up, to the first page", f"{start_up:.2f} s"]
        _word_page(client, "house")
        keys = [text[:end] for text in TYPED for end in range(1, len(text) + 1)]
        yield ["A keystroke's results", _spread([client.time("/", q=text) for text in keys])]
        yield ["A word's page, all of its parts", _spread([_word_page(client, it) for it in WORDS])]

    with TemporaryDirectory(dir=bench.work) as scratch:
        copy = shutil.copytree(folder, Path(scratch, "network"), copy_function=os.link)
        with serving(copy) as (client, process, _):
            yield from _soak(client, process, copy, write_texts(bench, Path(scratch)))


def _prepared(bench: Bench) -> Path:
    """Return wiki70 with verbs, measures, search by meaning and the index of its text."""
    if not (folder := bench.work / "wiki70-page").exists():
        Network(folder).ingest(map(bench.corpus, WIKI70), keep="noun,adjective,verb,adverb")
    with Network(folder) as network:
        if not network.spaces():
            network.density()
        network.link("meaning")
        network.index_text()
    return folder


class _Client:
    def __init__(self, address: str) -> None:
        self._root, self._token = address.split("/?token=")

    def get(self, path: str, **parameters: str) -> requests.Response:
        return requests.get(self._root + path, parameters | {"token": self._token}, timeout=300)

    def time(self, path: str, **parameters: str) -> float:
        with stopwatch() as watch:
            self.get(path, **parameters).raise_for_status()
        return watch.seconds


@contextmanager
def serving(folder: Path, *options: str) -> Iterator[tuple[_Client, psutil.Process, float]]:
    command = [sys.executable, "-m", "lexnet", "web", "--no-browser", "--port", "0", *options]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    with subprocess.Popen([*command, "--network", folder], text=True, **output) as process:
        try:
            client = _Client(process.stdout.readline().split()[-1])
            client.time("/")
            yield client, psutil.Process(process.pid), time.perf_counter() - start
        finally:
            process.terminate()


def _word_page(client: _Client, word: str) -> float:
    """Ask for the page, and then for its parts all at once, as a browser does."""
    with stopwatch() as watch, ThreadPoolExecutor(len(PARTS)) as pool:
        client.time("/word", w=word)
        list(pool.map(lambda part: client.time(f"/view/{part}", w=word), PARTS))
    return watch.seconds


def _spread(times: list[float]) -> str:
    return f"median {1000 * statistics.median(times):.0f} ms, longest {1000 * max(times):.0f} ms"


def _soak(
    client: _Client, server: psutil.Process, folder: Path, texts: list[Path]
) -> Iterator[list[str]]:
    """Let the clients ask without a pause, while another process adds one file after another."""
    end = time.monotonic() + SECONDS

    def ask(seed: int) -> list[bool]:
        draw, failed = random.Random(seed), []
        while time.monotonic() < end:
            view = draw.choice(["words", "words", "lines", "senses", "sketch", "spread", "graph"])
            clues = " ".join(draw.sample(WORDS, 3 if view == "words" else 1))
            response = client.get(f"/view/{view}", q=clues, w=draw.choice(WORDS))
            failed.append(not response.ok or 'class="problem"' in response.text)
        return failed

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients, memory = pool.map(ask, range(CLIENTS)), []
        for text in texts:
            if time.monotonic() < end:
                command = [sys.executable, "-m", "lexnet", "ingest", text, "--network", folder]
                subprocess.run(command, check=True, capture_output=True)
                info = server.memory_info()
                memory.append((info.rss - info.shared) / 1e9)
        failed = [each for answers in clients for each in answers]
    work = f"{CLIENTS} clients for {SECONDS} s, during {len(memory)} ingests"
    yield [work, f"{sum(failed)} errors in {len(failed):,} requests"]
    fifths = (memory[len(memory) * n // 5 : len(memory) * (n + 1) // 5] for n in range(5))
    sizes = ", ".join(f"{statistics.median(part):.2f}" for part in fifths)
    yield ["The server's memory in each fifth of that time, without mapped files", f"{sizes} GB"]
