"""`lexnet density` on wiki70, whole, against lexnet 0.1.0."""

import shutil
import sys
from pathlib import Path

from benchmarks.harness import EARLIER, SAMPLE, Bench, Comparison, Measurement, measure_command


def run(bench: Bench) -> list[Comparison]:
    earlier = bench.earlier_wiki70()
    (ours, our_bytes), (theirs, their_bytes) = (
        _density(network, python, bench.work / "density")
        for network, python in ((bench.wiki70(), Path(sys.executable)), (earlier, bench.earlier))
    )
    note = (
        f"The space takes {our_bytes / 1e6:.0f} MB on disk, and the peer's "
        f"{their_bytes / 1e6:.0f} MB. Only lexnet also finds lemmas, diversities and clustering."
    )
    return [Comparison("`lexnet density`, whole: wiki70", EARLIER, ours, theirs, note)]


def _density(network: Path, python: Path, scratch: Path) -> tuple[Measurement, int]:
    """Return the cost of a run, with its kernels compiled, and the bytes of its space."""
    shutil.rmtree(scratch, ignore_errors=True)
    measure_command("ingest", SAMPLE, "--network", scratch, python=python)
    for reach in (1, 100):  # Short and long vectors take different kernels.
        window = "--behind", reach, "--ahead", reach
        measure_command("density", *window, "--network", scratch, python=python)
    shutil.rmtree(scratch)

    shutil.copytree(network, scratch)
    cost = measure_command("density", "--network", scratch, python=python)
    size = sum(file.stat().st_size for file in scratch.glob("spaces/paper/*/*"))
    shutil.rmtree(scratch)
    return cost, size
