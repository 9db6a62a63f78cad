"""Check that `neutral_density` is free of frequency, and is not noise.

    python tools/check_neutral_density.py NETWORK SPACE...

Each space is built again from the odd and from the even documents, each half with its own lexicon
and context words. For each band of frequency this prints Pearson's r between the halves' scores,
and between the stored space's scores and log frequency.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from lexnet.density import Plan, Space, open_space
from lexnet.density.building import build_models, trial_space
from lexnet.density.counters import TextCounter
from lexnet.folder.shards import ShardFiles, read_tokens
from lexnet.graph.workspace import Workspace
from lexnet.study.statistics import Floats
from lexnet.tokens import Tokens
from lexnet.workers import Workers

BANDS = {"under 2": (0, 2), "2-10": (2, 10), "10-100": (10, 100), "100 and more": (100, np.inf)}
"""Occurrences per million."""

WORDS_PER_BAND = 1000


def half_tokens(parity: int, shard: Path | ShardFiles) -> Tokens:
    """Read every other document of a shard."""
    tokens = read_tokens(shard)
    return tokens.select(np.arange(len(tokens.document_ends)) % 2 == parity)


def scores(space: Space, words: list[str]) -> Floats:
    return np.array([each.neutral_density for each in space.measure(words)], float)


def half_scores(workspace: Workspace, space: Space, parity: int, words: list[str]) -> Floats:
    half = TextCounter(*workspace.require_record("text"), Workers())
    half.read_tokens = partial(half_tokens, parity)
    # BSD needs no threshold, so none is drawn.
    plan = Plan("half", space.record.preset, "text", space.settings.changed({"threshold": 1e-9}))
    return scores(trial_space(next(build_models(half, [plan], Workers()))), words)


def pearson(first: Floats, second: Floats) -> str:
    both = ~np.isnan(first + second)
    return f"{np.corrcoef(first[both], second[both])[0, 1]:.2f}" if both.sum() > 2 else ""


def check(workspace: Workspace, name: str) -> None:
    space = open_space(workspace, name)
    frequencies = space.model.vocabulary.frequencies()[space.model.lexicon]
    per_million, whole = 1e6 * frequencies / space.record.corpus.tokens, scores(space, space.words)
    bands = {
        band: np.flatnonzero((low <= per_million) & (per_million < high))
        for band, (low, high) in BANDS.items()
    }
    random = np.random.default_rng(0)
    sample = np.concatenate([random.permutation(rows)[:WORDS_PER_BAND] for rows in bands.values()])
    halves = np.full((2, len(whole)), np.nan)
    if space.record.origin == "text":
        for parity in (0, 1):
            words = [space.words[row] for row in sample]
            halves[parity, sample] = half_scores(workspace, space, parity, words)
    for band, rows in (bands | {"all": np.arange(len(whole))}).items():
        with_frequency = pearson(whole[rows], np.log(frequencies[rows]))
        print(
            name, band, len(rows), with_frequency, pearson(*halves[:, rows]), sep="\t", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("spaces", nargs="+")
    arguments = parser.parse_args()
    print("space", "per million", "words", "r with log frequency", "r between halves", sep="\t")
    for name in arguments.spaces:
        check(Workspace(arguments.network), name)


if __name__ == "__main__":
    main()
