"""Run the benchmarks, and print Markdown tables."""

import argparse
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench, cost
from lexnet.graph.neo4j import class_archive

ROWS = (
    "tagging",
    "ingest",
    "density",
    "windows",
    "neighborhoods",
    "loading",
    "searching",
    "startup",
    "concordances",
    "files",
    "norms",
    "meaning",
    "definitions",
)
TABLES = ("additions", "cluster", "page", "soak", "features", "scale", "paper_scale")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = ROWS + TABLES
    parser.add_argument("parts", nargs="*", default=known, help=f"any of {', '.join(known)}")
    parser.add_argument("--data", type=Path, required=True, help="holds corpora/ and gold/")
    parser.add_argument("--spacy-models", type=Path, required=True, help="holds en_core_web_sm")
    parser.add_argument("--work", type=Path, required=True, help="a folder for scratch files")
    parser.add_argument("--earlier", type=Path, required=True, help="a Python with lexnet 0.1.0")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(known):
        parser.error(f"there is no benchmark {min(unknown)}")
    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.data, options.spacy_models, options.work, options.earlier)
    class_archive.ensure()  # Else the first server would start making it, beside what is timed.

    if rows := [part for part in options.parts if part in ROWS]:
        _print(_comparisons(bench, rows))
    for part in options.parts:
        if part in TABLES:
            _print(import_module(f"benchmarks.{part}").table(bench))


def _comparisons(bench: Bench, rows: list[str]) -> Iterator[list[str]]:
    yield ["Work", "Peer", "Times as fast", "lexnet", "The peer", "Note"]
    for name in rows:
        for row in import_module(f"benchmarks.{name}").run(bench):
            ratio = f"{row.theirs.seconds / row.ours.seconds:.3g}"
            yield [row.work, row.peer, ratio, cost(row.ours), cost(row.theirs), row.note]


def _print(table: Iterator[list[str]]) -> None:
    header = next(table)
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for cells in table:
        print(f"| {' | '.join(cells)} |", flush=True)
    print()


if __name__ == "__main__":
    main()
