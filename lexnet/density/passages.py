"""The diversity of every word of a text, in memory that does not hold the text.

One pass counts the words of each passage. The counts wait on disk in two orders: by passage, to
find the passages' vectors, and by stretch of the alphabet, to add those up for each word.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.density.counters import TextCounter, hal_words, spell_out
from lexnet.density.diversity import (
    LSA_WORDS,
    Passages,
    analyze_passages,
    cut_passages,
    diversities,
)
from lexnet.density.vocabulary import positions
from lexnet.hal.kernels.blocks import compact
from lexnet.hal.settings import Unit
from lexnet.progress import progress
from lexnet.tokens import Tokens

_SHARDS_PER_STRETCH = 8
_MOST_STRETCHES = 100

Item = TypeVar("Item")


class Spellings(NamedTuple):
    """The words in some readings: their HAL words and, among forms, the hyphenated forms too."""

    words: pa.Array
    ids: NDArray[np.int32]
    """For each word of each reading, its place in `words`."""

    readings: NDArray[np.int32]
    is_whole: NDArray[np.bool_]
    """Whether that word is all of its reading."""

    @classmethod
    def of(cls, readings: pa.Table, unit: Unit) -> "Spellings":
        pieces, sizes = hal_words(readings, unit)
        owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        is_whole = sizes[owners] == 1
        if unit == "forms":
            forms = readings["form"].combine_chunks()
            is_hyphenated = np.asarray(pc.match_substring(forms, "-")) & (sizes > 0)
            extra = np.flatnonzero(is_hyphenated).astype(np.int32)
            is_whole = np.append(is_whole & ~is_hyphenated[owners], np.ones(len(extra), bool))
            pieces, owners = pa.concat_arrays([pieces, forms.take(extra)]), np.append(owners, extra)
        encoded = pieces.dictionary_encode()
        return cls(encoded.dictionary, np.asarray(encoded.indices), owners, is_whole)


class _Occurrences(NamedTuple):
    """The passages of a shard that some words occur in, one word after another."""

    words: pa.Array
    sizes: NDArray[np.integer]
    passages: NDArray[np.integer]


class _Spill(Generic[Item]):
    """A list that is kept in a file. It is filled first, and then read any number of times."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._length = file, 0

    def append(self, item: Item) -> None:
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
        self._length += 1

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._length))


@contextmanager
def counted_passages(
    text: TextCounter, unit: Unit, length: int, words: pa.Table
) -> Iterator[Callable[[], tuple[Passages, pa.Table]]]:
    """Count the passages of `length` words, and yield the function that measures them.

    That returns the passages, and the `name` and diversities of every word. `words` has the `name`
    and `frequency` of the text's `Spellings`.
    """
    chosen = np.argsort(-np.asarray(words["frequency"]), kind="stable")[:LSA_WORDS]
    commonest = words["name"].take(np.sort(chosen)).combine_chunks()
    count = min(_MOST_STRETCHES, len(text.shards) // _SHARDS_PER_STRETCH + 1)
    borders = commonest.sort().take(np.arange(1, count) * len(commonest) // count)
    count_shard = partial(_count_shard, unit, length, commonest, borders)
    local = text.workers.local

    with ExitStack() as stack:
        files = [stack.enter_context(TemporaryFile(dir=text.folder.root)) for _ in range(count + 1)]
        by_passage = _Spill[csr_array](files.pop())
        stretches = list(map(_Spill[_Occurrences], files))
        documents, first_document = [], 0
        for counts, own_documents, parts in text.read("Counting passages", count_shard):
            by_passage.append(counts)
            for stretch, part in zip(stretches, parts, strict=True):
                stretch.append(part)
            documents.append(own_documents + first_document)
            first_document += own_documents.max(initial=-1) + 1

        @progress("Measuring the diversity of contexts")
        def measure() -> tuple[Passages, pa.Table]:
            passages = analyze_passages(
                by_passage, np.concatenate(documents, dtype=np.int32), local
            )
            firsts = np.cumsum([0, *map(len, documents[:-1])], dtype=np.int32)
            tables = local.map_shared(_measure_stretch, (passages, firsts), stretches)
            return passages, pa.concat_tables(list(tables))

        yield measure


def _count_shard(
    unit: Unit, length: int, commonest: pa.Array, borders: pa.Array, tokens: Tokens
) -> tuple[csr_array, NDArray[np.int64], list[_Occurrences]]:
    """Return each passage's counts of the `commonest` words, its document, and all occurrences."""
    spelled = Spellings.of(tokens.vocabulary, unit)
    words, in_order = spelled.words, spelled.ids[np.argsort(spelled.readings, kind="stable")]
    sizes = np.bincount(spelled.readings, minlength=len(tokens.vocabulary))
    is_word = (sizes > 0).take(tokens.ids)
    ends, documents = cut_passages(is_word, tokens.document_token_ends(), length)
    text, text_ends = spell_out(tokens.ids, ends, sizes, in_order)
    by_passage = np.ones(len(text), np.int32), text, np.insert(text_ends, 0, 0)
    by_word = csr_array(by_passage, (len(ends), len(words))).T.tocsr()
    by_word.sum_duplicates()

    by_word.resize(len(words) + 1, len(ends))  # The last row answers for -1.
    counts = by_word[positions(commonest, words)].T.tocsr()
    counts.data = compact(counts.data)
    stretches, parts = np.asarray(pc.search_sorted(borders, words)), []
    for stretch in range(len(borders) + 1):
        part = by_word[rows := np.flatnonzero(stretches == stretch)]
        lists = map(compact, (np.diff(part.indptr), part.indices))
        parts.append(_Occurrences(words.take(rows), *lists))
    return counts, documents, parts


def _measure_stretch(
    shared: tuple[Passages, NDArray[np.int32]], stretch: _Spill[_Occurrences]
) -> pa.Table:
    (passages, firsts), parts = shared, list(stretch)
    encoded = pa.concat_arrays([part.words for part in parts]).dictionary_encode()
    rows = np.repeat(encoded.indices, np.concatenate([part.sizes for part in parts], dtype=np.intp))
    columns = [part.passages + first for part, first in zip(parts, firsts, strict=True)]
    cells = np.ones(len(rows), bool), (rows, np.concatenate(columns, dtype=np.int32))
    occurs = csr_array(cells, (len(encoded.dictionary), len(passages.topics)))
    return diversities(occurs, passages).add_column(0, "name", encoded.dictionary)
