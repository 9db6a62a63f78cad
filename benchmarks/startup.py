"""The whole process of one search, beside a Python that only imports numpy and typer."""

import statistics
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.harness import Bench, Comparison, Measurement, stopwatch
from benchmarks.searching import linked_wiki70

_RUNS = 21


def run(bench: Bench) -> Iterator[Comparison]:
    search = ["-m", "lexnet", "search", "tusk", "trunk", "ear"]
    peer = ["-c", "import numpy, typer"]
    networks = {"built-in network": [], "wiki70": ["--network", str(linked_wiki70(bench))]}
    for name, where in networks.items():
        ours, theirs = zip(*((_run(search + where), _run(peer)) for _ in range(_RUNS)), strict=True)
        yield Comparison(
            work=f"`lexnet search`, the whole process, {name}",
            peer='`python -c "import numpy, typer"`',
            ours=_median(ours),
            theirs=_median(theirs),
            note=f"The median of {_RUNS} runs of each, in turn.",
        )


def _run(arguments: list[str]) -> Measurement:
    """GNU time reports the peak, since a child's own count starts from its parent's size."""
    with stopwatch() as watch:
        command = ["/usr/bin/time", "--format=%M", sys.executable, *arguments]
        done = subprocess.run(command, check=True, capture_output=True)
    return Measurement(watch.seconds, 1024 * int(done.stderr.split()[-1]))


def _median(runs: tuple[Measurement, ...]) -> Measurement:
    seconds, peaks = [run.seconds for run in runs], [run.peak_bytes for run in runs]
    return Measurement(statistics.median(seconds), statistics.median_low(peaks))
