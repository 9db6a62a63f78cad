"""A repeatable random sample of pairs of rows."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from scipy.sparse import csr_array, tril

from lexnet.compiled import helper, kernel
from lexnet.hal.kernels.blocks import BLOCK_ROWS, spans
from lexnet.hal.settings import Settings
from lexnet.progress import log
from lexnet.workers import ALL_CORES, Workers

PairBits = list[NDArray[np.uint8]]
"""Which rows co-occur, in blocks of `BLOCK_ROWS` rows that are as wide as their last row needs.

For b < a, bit b of row a is set if they do, lowest bit first.
"""

MIN_SAMPLE = 100_000
"""Pairs. A share of a small lexicon's pairs would leave the threshold to chance."""

MAX_SAMPLE = 30_000_000
"""Pairs. More would cost gigabytes, and move only the threshold's fourth digit."""


def draw_pairs(
    usable: NDArray[np.bool_],
    co_occurring: PairBits | None,
    settings: Settings,
    workers: Workers = ALL_CORES,
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Draw distinct pairs of different usable rows, each with the same chance.

    A hash of the seed and the two rows decides, so the sample is the same on any machine.
    """
    blocks = spans(len(usable), BLOCK_ROWS)
    if co_occurring is None:
        population = int(usable.sum()) * (int(usable.sum()) - 1) // 2
        co_occurring = [np.full((BLOCK_ROWS, len(usable) // 8 + 1), 255, np.uint8)] * len(blocks)
    else:
        mask = np.packbits(usable, bitorder="little")
        population = sum(
            int(np.bitwise_count(bits[usable[start:stop]] & mask[: bits.shape[1]]).sum())
            for (start, stop), bits in zip(blocks, co_occurring, strict=True)
        )
    share = min(1.0, max(settings.sample, MIN_SAMPLE / max(population, 1)))
    if share * population > MAX_SAMPLE:
        share = MAX_SAMPLE / population
        log.warning("The sample is held to its limit of about %s pairs.", f"{MAX_SAMPLE:,}")
    parts = workers.local.map_shared(
        lambda bits, at: _draw(usable, *blocks[at], bits[at], share, settings.seed),
        co_occurring,
        range(len(blocks)),
    )
    first, second = np.hstack(list(parts))
    return first, second


def pair_bits(adjacency: csr_array) -> PairBits:
    """Return which rows co-occur, from a square matrix whose cells are not 0 where they do."""
    earlier = tril(adjacency + adjacency.T, -1, "csr").astype(bool)
    return [
        np.packbits(earlier[start:stop, :stop].toarray(), 1, "little")
        for start, stop in spans(earlier.shape[0], BLOCK_ROWS)
    ]


@kernel
def _draw(
    usable: NDArray[np.bool_],
    start: int,
    stop: int,
    co_occurring: NDArray[np.uint8],
    share: float,
    seed: int,
) -> NDArray[np.int32]:
    drawn, limit, salt = 0, np.uint64(share * 2.0**53), _mix(np.uint64(seed))
    pairs = np.empty((2, (stop - start) * stop), np.int32)
    for a in range(start, stop):
        for byte in range((a + 7) // 8 if usable[a] else 0):
            bits = np.int64(co_occurring[a - start, byte])
            while bits:
                b = 8 * byte + trailing_zeros(bits)
                bits &= bits - 1
                wins = _mix(salt + np.uint64((a << 32) + b)) >> np.uint64(11) < limit
                if wins and b < a and usable[b]:
                    pairs[0, drawn], pairs[1, drawn] = a, b
                    drawn += 1
    return pairs[:, :drawn].copy()


@helper
def _mix(x: np.uint64) -> np.uint64:
    """SplitMix64 (Steele, Lea and Flood, 2014)."""
    x *= np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))
