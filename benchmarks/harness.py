"""Runs one side of a comparison in a fresh process, and takes its time and peak memory."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil

WIKI70 = ("simplewiki", "schools", "enwiki")
SAMPLE = Path(__file__).parents[1] / "docs" / "sample"
EARLIER = "lexnet 0.1.0"
_SAMPLE_SECONDS = 0.2


@dataclass(frozen=True)
class Bench:
    """Where a benchmark finds its input, and may keep what it prepares."""

    data: Path
    spacy_models: Path
    work: Path
    earlier: Path  # the Python of an install of lexnet 0.1.0 (commit c26a3dc), which is a peer

    def corpus(self, name: str) -> Path:
        return self.data / "corpora" / f"{name}.jsonl.zst"

    def spacy_model(self, name: str) -> Path:
        return next(self.spacy_models.glob(f"**/{name}-*/config.cfg")).parent

    def wiki70(self) -> Path:
        """Return the folder of a network of wiki70, made on first use."""
        from lexnet import Network

        folder = self.work / "wiki70"
        if not (folder / "manifest.json").exists():
            Network(folder).ingest(*map(self.corpus, WIKI70))
        return folder

    def earlier_wiki70(self) -> Path:
        """Return the same network as lexnet 0.1.0 makes it."""
        folder = self.work / "wiki70-earlier"
        if not (folder / "manifest.json").exists():
            corpora = map(self.corpus, WIKI70)
            measure_command("ingest", *corpora, "--network", folder, python=self.earlier)
        return folder


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int
    cpu_seconds: float = 0.0  # known only for a whole process

    def scaled(self, factor: float) -> "Measurement":
        """Carry a sample's time over to the whole input."""
        return Measurement(self.seconds * factor, self.peak_bytes)


@dataclass(frozen=True)
class Comparison:
    work: str
    peer: str
    ours: Measurement
    theirs: Measurement
    note: str = ""


@dataclass
class Stopwatch:
    seconds: float = 0.0


@contextmanager
def stopwatch() -> Iterator[Stopwatch]:
    """Time a block by the wall clock."""
    watch, start = Stopwatch(), time.perf_counter()
    yield watch
    watch.seconds = time.perf_counter() - start


def measure(job: Callable[..., float], *arguments: Any) -> Measurement:
    """Run `job` in a new process. It returns the seconds that its timed part took.

    Memory is the peak resident size of that process and all of its children together.
    """
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        process = psutil.Process(pool.submit(_process_id).result())
        result, peak = pool.submit(job, *arguments), 0
        while True:
            peak = max(peak, _resident_bytes([process, *process.children(recursive=True)]))
            if wait([result], _SAMPLE_SECONDS).done:
                return Measurement(result.result(), peak)


def measure_process(
    arguments: Sequence[object],
    environment: Mapping[str, str] | None = None,
    python: Path | str = sys.executable,
) -> Measurement:
    """Run a whole Python. GNU time gives its peak, as a child's own count includes its parent.

    That is the peak of the largest process, so use `measure_command` for a job with workers.
    """
    command = ["/usr/bin/time", "--format=%U %S %M", python, "-P", *map(str, arguments)]
    with stopwatch() as watch:
        done = subprocess.run(command, check=True, capture_output=True, env=environment)
    user, system, kilobytes = done.stderr.split()[-3:]
    return Measurement(watch.seconds, 1024 * int(kilobytes), float(user) + float(system))


def measure_command(*arguments: object, python: Path | str = sys.executable) -> Measurement:
    """Run a `lexnet` command. Memory is the peak resident size of all its processes together."""
    with ThreadPoolExecutor(1) as pool:
        result, peak = pool.submit(measure_process, ["-m", "lexnet", *arguments], None, python), 0
        while not wait([result], _SAMPLE_SECONDS).done:
            peak = max(peak, _resident_bytes(psutil.Process().children(recursive=True)))
    return replace(result.result(), peak_bytes=max(peak, result.result().peak_bytes))


def median(runs: Sequence[Measurement]) -> Measurement:
    seconds, peaks = [run.seconds for run in runs], [run.peak_bytes for run in runs]
    cpu_seconds = statistics.median(run.cpu_seconds for run in runs)
    return Measurement(statistics.median(seconds), statistics.median_low(peaks), cpu_seconds)


def cost(measurement: Measurement) -> str:
    return f"{duration(measurement.seconds)}, {measurement.peak_bytes / 1e9:.2f} GB"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.1f} s"


def _process_id() -> int:
    return int(psutil.Process().pid)


def _resident_bytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total
