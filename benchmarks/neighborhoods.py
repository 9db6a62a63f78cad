"""NCount and ARC of wiki70's 50,000 words, against dense products and scikit-learn."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, load_npz, save_npz

from benchmarks.harness import Bench, Comparison, measure, stopwatch
from lexnet import density, hal
from lexnet.graph.workspace import Workspace

WORK = "NCount and ARC of 50,000 words, 18,000 dimensions"
DENSE_BLOCK = 1000
SKLEARN_WORDS = 256


def run(bench: Bench) -> list[Comparison]:
    path = bench.work / "paper-vectors.npz"
    if not (stored := path.with_suffix(".threshold")).exists():
        stored.write_text(repr(_write_vectors(bench.wiki70(), path)))
    threshold = float(stored.read_text())
    ours = measure(_lexnet, path, threshold)
    dense = (
        "lexnet also finds BSD and the 20 nearest words. The peer is timed on one block of "
        f"{DENSE_BLOCK:,} rows and scaled; by symmetry it could save about half."
    )
    sampled = f"The peer is timed on {SKLEARN_WORDS} words and scaled."
    return [
        Comparison(WORK, "dense float32 numpy", ours, measure(_dense, path, threshold), dense),
        Comparison(
            WORK, "scikit-learn radius_neighbors", ours, measure(_sklearn, path, threshold), sampled
        ),
    ]


def _write_vectors(network: Path, path: Path) -> float:
    workspace = Workspace(network)
    (space,) = density.trial_spaces(workspace, [density.make_plan(workspace, {"preset": "paper"})])
    save_npz(path, space.vectors, compressed=False)
    return space.record.threshold


def _lexnet(path: Path, threshold: float) -> float:
    vectors = csr_array(load_npz(path))
    hal.measure_lexicon(vectors[:100], hal.Settings(), threshold)  # Compile.
    with stopwatch() as watch:
        hal.measure_lexicon(vectors, hal.Settings(), threshold)
    return watch.seconds


def _dense(path: Path, threshold: float) -> float:
    vectors = load_npz(path).toarray()
    squares = np.einsum("ij,ij->i", vectors, vectors)
    with stopwatch() as watch:
        distances = vectors[:DENSE_BLOCK] @ vectors.T
        distances *= -2
        distances += squares[:DENSE_BLOCK, None]
        distances += squares
        np.sqrt(np.maximum(distances, 0, out=distances), out=distances)
        np.fill_diagonal(distances, np.inf)
        near = distances < threshold / 10
        ncount, sums = near.sum(axis=1), distances.sum(axis=1, where=near)
        np.where(ncount, sums / np.maximum(ncount, 1), distances.min(axis=1))
    return watch.seconds * len(vectors) / DENSE_BLOCK


def _sklearn(path: Path, threshold: float) -> float:
    from sklearn.neighbors import NearestNeighbors

    vectors = load_npz(path).toarray()
    index = NearestNeighbors(radius=threshold / 10, algorithm="brute").fit(vectors)
    words = vectors[:: len(vectors) // SKLEARN_WORDS].copy()
    with stopwatch() as watch:
        index.radius_neighbors(words)
    return watch.seconds * len(vectors) / len(words)
