"""Window counts, 10 + 10 with HAL's ramp, against quanteda's `fcm`.

quanteda is found through `Rscript` on the PATH. conda-forge has it as `r-quanteda`.
"""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Bench, Comparison, measure, stopwatch
from lexnet import hal
from lexnet.density.counters import TextCounter, word_ids
from lexnet.graph.workspace import Workspace
from lexnet.hal.settings import Settings
from lexnet.workers import Workers

TOKENS = 20_000_000
_COLUMNS = {
    9_000: "The paper's context. Both start from integer tokens; fcm cannot keep fewer columns.",
    50_000: "Every column, as fcm counts them.",
}

# fcm's rows are words and its columns the words ahead, so its transpose holds the words behind.
# Only fcm is timed. The sum of its context columns shows that both sides did the same job.
_QUANTEDA = """
suppressMessages(library(quanteda))
arguments <- commandArgs(TRUE)
quanteda_options(threads = as.integer(arguments[3]))
read <- function(path) readBin(path, "integer", file.size(path) / 4, size = 4)
ids <- read(arguments[1])
lengths <- diff(c(0L, read(arguments[2])))
documents <- split(paste0("w", -1:max(ids))[ids + 2L], rep(seq_along(lengths), lengths))
text <- tokens_remove(as.tokens(documents), "w-1", valuetype = "fixed", padding = TRUE)
rm(documents, ids)
invisible(gc())
took <- system.time(counts <- fcm(text, context = "window", window = 10, count = "weighted",
                                  weights = 10:1, ordered = TRUE, tri = FALSE))
context <- colnames(counts) %in% paste0("w", seq_len(as.integer(arguments[4])) - 1L)
cat(took[["elapsed"]], sprintf("%.0f", sum(Matrix::colSums(counts)[context])))
"""


def run(bench: Bench) -> list[Comparison]:
    if not shutil.which("Rscript"):
        raise SystemExit("The row `windows` needs Rscript on the PATH, with quanteda installed.")
    folder = bench.work / "windows"
    folder.mkdir(parents=True, exist_ok=True)
    _write_tokens(bench.wiki70(), folder)
    theirs, rows = measure(_quanteda, folder), []
    for columns, note in _COLUMNS.items():
        ours = measure(_lexnet, folder, columns)
        if len({(folder / f"{side}.sum").read_text() for side in ("lexnet", "quanteda")}) > 1:
            raise SystemExit("lexnet and quanteda counted differently.")
        work = f"Window counts, 10 + 10, 20M tokens, {columns:,} context words"
        rows.append(Comparison(work, "quanteda fcm", ours, theirs, note))
    return rows


def _write_tokens(network: Path, folder: Path) -> None:
    """Write the first `TOKENS` of the corpus, as ranks in its lexicon or -1."""
    counter = TextCounter(*Workspace(network).require_record("text"), Workers())
    lexicon = counter.vocabulary("forms").words(np.arange(Settings.lexicon_size))
    ids, ends, size = [], [], 0
    for places, document_ends in counter.read("Reading", partial(word_ids, lexicon, "forms")):
        ids.append(places)
        ends.append(size + document_ends)
        if (size := size + len(places)) >= TOKENS:
            break
    np.concatenate(ids)[:TOKENS].astype(np.int32).tofile(folder / "ids")
    np.unique(np.minimum(np.concatenate(ends), TOKENS)).astype(np.int32).tofile(folder / "ends")


def _lexnet(folder: Path, columns: int) -> float:
    ids, ends = (np.fromfile(folder / name, np.int32) for name in ("ids", "ends"))
    paper = Settings()
    words, context = np.arange(paper.lexicon_size), np.arange(columns)
    hal.count_windows(
        [(ids[: ends[0]], ends[:1])], context[:9], context[:9], paper.window
    )  # Compile.
    with stopwatch() as watch:
        counts = hal.count_windows([(ids, ends)], words, context, paper.window)
    ahead = sum(int(each[:, columns:][:, : paper.context_size].sum()) for each in counts.blocks)
    (folder / "lexnet.sum").write_text(str(ahead))
    return watch.seconds


def _quanteda(folder: Path) -> float:
    (script := folder / "fcm.R").write_text(_QUANTEDA)
    arguments = [script, folder / "ids", folder / "ends", Workers().cores, Settings.context_size]
    done = subprocess.run(["Rscript", *map(str, arguments)], check=True, stdout=subprocess.PIPE)
    seconds, total = done.stdout.split()
    (folder / "quanteda.sum").write_bytes(total)
    return float(seconds)
