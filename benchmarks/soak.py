"""How `lexnet web` bears twenty clients for five minutes, while files are added to wiki70."""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.additions import write_texts
from benchmarks.harness import Bench
from benchmarks.page import WORDS, Client, prepared, serving

CLIENTS, SECONDS = 20, 300


def table(bench: Bench) -> Iterator[list[str]]:
    yield ["On wiki70", "Result"]
    with TemporaryDirectory(dir=bench.work) as scratch:
        copy = shutil.copytree(prepared(bench), Path(scratch, "network"), copy_function=os.link)
        with serving(copy) as (client, process, _):
            yield from _soak(client, process, copy, write_texts(bench, Path(scratch)))


def _soak(
    client: Client, server: psutil.Process, folder: Path, texts: list[Path]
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
