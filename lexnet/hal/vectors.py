"""From counts to vectors: the choice of context words, and normalization."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.hal.kernels.blocks import split, stack
from lexnet.hal.settings import Settings
from lexnet.workers import ALL_CORES, Workers

_WORTH_THREADS = 16
"""Blocks."""


class Block(Protocol):
    """Some rows of a sparse matrix: a `csr_array`, or anything that can make one.

    The columns are in order within each row, and no stored value is 0.
    """

    @property
    def shape(self) -> tuple[int, int]: ...

    @property
    def nnz(self) -> int: ...

    def tocsr(self) -> csr_array: ...


@dataclass(frozen=True)
class ContextCounts:
    """Co-occurrence counts, with the frequencies that normalize them."""

    blocks: Sequence[Block]
    """Runs of rows, one for each word. The columns are the context words, once for each side."""

    frequencies: NDArray[np.number]
    context_frequencies: NDArray[np.number]
    total: float
    """The size of the corpus, in the unit of the frequencies."""

    @classmethod
    def of(
        cls,
        matrix: csr_array,
        frequencies: NDArray[np.number],
        context_frequencies: NDArray[np.number],
        total: float,
    ) -> "ContextCounts":
        """Make counts from one sparse matrix."""
        return cls(split(matrix), frequencies, context_frequencies, total)

    @property
    def sides(self) -> int:
        """2 for counts behind and ahead, or 1 for counts without direction."""
        return int(self.blocks[0].shape[1]) // len(self.context_frequencies)

    def narrowed(self, block: Block, context: NDArray[np.integer]) -> csr_array:
        """Return a block with only the columns of some context words, which are in order."""
        size = len(self.context_frequencies)
        if len(context) == size:
            return block.tocsr()
        return block.tocsr()[:, np.concatenate([n * size + context for n in range(self.sides)])]


def make_vectors(
    counts: ContextCounts,
    settings: Settings,
    context: NDArray[np.integer] | None = None,
    workers: Workers = ALL_CORES,
) -> csr_array:
    """Return each word's vector, in single precision, over the `context` columns (or all).

    With x a count, f the word's frequency, c the context word's, and N the corpus's size:

    - `frequency`: x / f (Shaoul and Westbury, 2006);
    - `length`: x over the Euclidean length of the row (Lund and Burgess, 1996);
    - `ppmi`: max(0, ln((x / f) / (c / N)) - ln shift). HiDEx has a shift of 1.
    """
    capacity = sum(block.nnz for block in counts.blocks)
    return stack(_normalized(counts, settings, context, workers), capacity)


def most_variable(
    counts: ContextCounts, settings: Settings, context: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Return the `context` words whose normalized columns vary most, in their original order."""
    moments = sum(
        np.array([block.sum(axis=0), block.power(2).sum(axis=0)])
        for block in _normalized(counts, settings, context, ALL_CORES)
    )
    mean, mean_square = np.asarray(moments) / len(counts.frequencies)
    of_columns = mean_square - mean**2
    of_words = of_columns.reshape(-1, len(context)).sum(axis=0)
    return context[np.sort(np.argsort(-of_words, kind="stable")[: settings.context_size])]


def _normalized(
    counts: ContextCounts,
    settings: Settings,
    context: NDArray[np.integer] | None,
    workers: Workers,
) -> Iterator[csr_array]:
    context = np.arange(len(counts.context_frequencies)) if context is None else context
    frequencies = counts.frequencies.astype(float) + settings.frequency_offset
    chances = (counts.context_frequencies[context] + settings.frequency_offset) / counts.total
    chances = np.tile(chances * settings.shift, counts.sides)
    starts = np.cumsum([0, *(block.shape[0] for block in counts.blocks)])

    def normalize(context: NDArray[np.integer], number: int) -> csr_array:
        block = counts.narrowed(counts.blocks[number], context)
        if settings.directions == "summed" and counts.sides == 2:
            block = block[:, : len(context)].astype(float) + block[:, len(context) :]
        if settings.normalization == "length":
            divisors = np.sqrt(block.astype(float).power(2).sum(axis=1))
        else:
            divisors = frequencies[starts[number] : starts[number + 1]]
        values = np.repeat(divisors, np.diff(block.indptr))
        np.divide(block.data, values, out=values)
        if settings.normalization != "ppmi":
            return csr_array((values, block.indices, block.indptr), block.shape)
        values = np.maximum(0, np.log(values / chances[block.indices]))
        block = csr_array((values, block.indices, block.indptr), block.shape, copy=True)
        block.eliminate_zeros()
        return block

    numbers = range(len(counts.blocks))
    if len(numbers) < _WORTH_THREADS:
        return (normalize(context, number) for number in numbers)
    return workers.local.map_shared(normalize, context, numbers)
