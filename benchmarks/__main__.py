"""Run the benchmarks, and print a Markdown table."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench, Comparison, Measurement

ROWS = ("tagging", "ingest", "windows", "neighborhoods", "loading", "searching", "startup")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--data", type=Path, required=True, help="holds corpora/ and gold/")
    parser.add_argument("--spacy-models", type=Path, required=True, help="holds en_core_web_sm")
    parser.add_argument("--work", type=Path, required=True, help="a folder for scratch files")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.data, options.spacy_models, options.work)

    print("| Work | Peer | Times as fast | lexnet | The peer | Note |")
    print("|---|---|---|---|---|---|")
    for row in options.rows:
        for comparison in import_module(f"benchmarks.{row}").run(bench):
            print(_line(comparison), flush=True)


def _line(row: Comparison) -> str:
    ratio = f"{row.theirs.seconds / row.ours.seconds:.3g}"
    cells = [row.work, row.peer, ratio, _cost(row.ours), _cost(row.theirs), row.note]
    return f"| {' | '.join(cells)} |"


def _cost(cost: Measurement) -> str:
    time = f"{cost.seconds * 1000:.3g} ms" if cost.seconds < 1 else f"{cost.seconds:,.1f} s"
    return f"{time}, {cost.peak_bytes / 1e9:.2f} GB"


if __name__ == "__main__":
    main()
