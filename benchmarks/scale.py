"""How each stage's time, memory and disk grow, from a tenth of wiki70 to ten times wiki70."""

import shutil
import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import msgspec
from xopen import xopen

from benchmarks.generated import editions
from benchmarks.harness import WIKI70, Bench, cost, measure_command
from lexnet import Network
from tools.tagger.teacher import read_documents

_SEARCH = ("search", "tusk", "trunk", "ear", "--ranking", "linked")
_STAGES = (
    ("ingest",),
    ("link", "wordnet", "similar"),
    _SEARCH,
    ("index",),
    ("concordance", '[lemma="take"] []{0,2} [pos="ADP"]'),
    ("sketch", "heart"),
    ("density",),
    ("server", "start"),
    (*_SEARCH, "--uri", "local"),
)


def table(bench: Bench) -> Iterator[list[str]]:
    wiki70 = list(map(bench.corpus, WIKI70))
    corpora = {
        "7M words": [_tenth(wiki70, bench.work)],
        "70M words": wiki70,
        "700M words, generated": wiki70 + editions(wiki70, range(1, 10), bench.work / "wiki70"),
    }
    columns = [_column(files, bench.work / "scaled") for files in corpora.values()]
    yield ["Time, memory, CPU time without the server's, and added disk", *corpora]
    names = [f"`{' '.join(stage)}`" for stage in _STAGES]
    yield from map(list, zip([*names, "The network"], *columns, strict=True))


def _column(files: list[Path], network: Path) -> list[str]:
    shutil.rmtree(network, ignore_errors=True)
    cells = []
    try:
        for stage in _STAGES:
            before = _disk_bytes(network)
            sources = files if stage == ("ingest",) else []
            spent = measure_command(*stage, *sources, "--network", network)
            added = (_disk_bytes(network) - before) / 1e9
            disk = f", +{added:.2f} GB" if added > 0.005 else ""
            cells.append(f"{cost(spent)}, {spent.cpu_seconds:.1f} CPU s{disk}")
            print(*stage, cells[-1], file=sys.stderr)  # The whole takes half an hour.
    finally:
        Network(network).stop_server()
    facts = dict(Network(network).info().cells())
    shutil.rmtree(network)
    return [*cells, f"{facts['words']:,} words, {facts['edges']:,} edges"]


def _tenth(corpora: list[Path], work: Path) -> Path:
    """Write every tenth document, compressed as the whole is."""
    with xopen(work / "wiki7.jsonl.zst", "wb") as file:
        for text in islice(chain.from_iterable(map(read_documents, corpora)), 0, None, 10):
            file.write(msgspec.json.encode({"text": text}) + b"\n")
    return work / "wiki7.jsonl.zst"


def _disk_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
