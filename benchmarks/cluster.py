"""Where each stage spends its CPU time on a Dask cluster. What is not on the workers bounds it."""

import logging
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil
from numpy.typing import NDArray

from benchmarks.harness import SAMPLE, Bench
from lexnet import Network

Seconds = NDArray[np.float64]
"""The CPU time of the driver, of the scheduler and of all workers."""

_CORPUS = "schools"
_LEXICON_SIZE = 20_000  # Finding the neighbors does not grow with the corpus, so it is kept short.
_WORTH_A_ROW = 0.1  # seconds


def table(bench: Bench) -> Iterator[list[str]]:
    from distributed import LocalCluster

    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with (
        LocalCluster(n_workers=2, **options) as cluster,
        ProcessPoolExecutor(1, mp_context=get_context("spawn")) as driver,
    ):
        processes = [os.getpid(), *(worker.pid for worker in cluster.workers.values())]
        drive = partial(_drive, bench.work / "cluster", cluster.scheduler_address, processes)
        for _ in cluster.workers:  # Import and compile.
            driver.submit(drive, SAMPLE).result()
        words, stages = driver.submit(drive, bench.corpus(_CORPUS)).result()

    title = f"CPU seconds for {words / 1e6:.1f}M words"
    yield [title, "Driver", "Scheduler", "Workers", "Share off the workers"]
    for stage, seconds in stages.items():
        if seconds.sum() > _WORTH_A_ROW:
            share = seconds[:2].sum() / seconds.sum()
            yield [stage, *(f"{each:.2f}" for each in seconds), f"{share:.0%}"]


class _Stages(logging.Handler):
    """Charges CPU time to the stage that lexnet announced last."""

    def __init__(self, scheduler: int, *workers: int) -> None:
        super().__init__()
        self.seconds: dict[str, Seconds] = defaultdict(lambda: np.zeros(3))
        self._processes = [psutil.Process(each) for each in (os.getpid(), scheduler, *workers)]
        self._job, self._stage, self._last = "", "", self._now()

    def begin(self, job: str) -> None:
        self._charge()
        self._job, self._stage = job, ""

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()).endswith("..."):
            self._charge()
            self._stage = f"... {message[0].lower()}{message[1:-3]}"

    def _charge(self) -> None:
        now = self._now()
        for row in filter(None, (self._job, self._stage)):
            self.seconds[row] += now - self._last
        self._last = now

    def _now(self) -> Seconds:
        driver, scheduler, *workers = (sum(it.cpu_times()[:2]) for it in self._processes)
        return np.array([driver, scheduler, sum(workers)])


def _drive(
    folder: Path, scheduler: str, processes: list[int], corpus: Path
) -> tuple[int, dict[str, Seconds]]:
    """Run the three jobs on the cluster. Return the corpus's words, and each stage's time."""
    shutil.rmtree(folder, ignore_errors=True)
    stages, log = _Stages(*processes), logging.getLogger("lexnet")
    log.handlers = [stages]
    log.setLevel(logging.INFO)
    with Network(folder) as network:
        stages.begin("`ingest`")
        words = network.ingest(corpus, scheduler=scheduler).corpus_words
        stages.begin("`index_text`")
        network.index_text(scheduler=scheduler)
        stages.begin(f"`density`, lexicon of {_LEXICON_SIZE:,}")
        network.density(scheduler=scheduler, lexicon_size=_LEXICON_SIZE)
        stages.begin("")
    return words, dict(stages.seconds)
