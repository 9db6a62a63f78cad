"""Generates new editions of a corpus, whose vocabulary and word pairs grow as real text's do.

Plain copies would add no word and no edge. In each edition the rare words swap places with others
like them, which makes new pairs, and the rarest are spelled anew, which makes new words.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xopen import xopen

from tools.tagger.teacher import read_documents

_HEAPS = 0.63  # From a tenth of wiki70 to all of it, words grow as this power of the text.
_SWAPPED = 0.095  # The share of tokens. Edges then grow as the power 0.76; there it is 0.78.
_SYLLABLES = ("ba", "do", "ki", "lu", "me", "no", "ri", "sa", "tu")
_DOCUMENTS_AT_ONCE = 2000


def editions(corpora: Sequence[Path], numbers: Iterable[int], stem: Path) -> list[Path]:
    """Return the files of these editions, from 1 to 9, and write those that are missing."""
    files = {number: stem.with_name(f"{stem.name}-{number}.jsonl.zst") for number in numbers}
    if missing := {number: file for number, file in files.items() if not file.exists()}:
        text = _Text(corpora)
        for number, file in missing.items():
            draft = file.with_name(f"draft-{file.name}")
            text.write(number, draft)
            draft.rename(file)
    return list(files.values())


class _Text:
    """A corpus as tokens between spaces, each with one word and the marks around it."""

    def __init__(self, corpora: Sequence[Path]) -> None:
        documents = pa.array(chain.from_iterable(map(read_documents, corpora)), pa.large_string())
        split = pc.split_pattern(documents, " ")
        tokens = pc.dictionary_encode(split.flatten())
        self.documents = pa.ListArray.from_arrays(split.offsets, tokens.indices)
        self.parts = pc.extract_regex(
            tokens.dictionary.cast(pa.string()), r"(?s)(?P<left>\PL*)(?P<word>\pL*)(?P<right>.*)"
        )
        words = pc.dictionary_encode(self.parts.field("word"))
        self.words, self.word_of_token = words.dictionary, words.indices
        self.counts = np.bincount(words.indices, np.bincount(tokens.indices))

    def write(self, number: int, file: Path) -> None:
        words = self._edition_words(number).take(self.word_of_token)
        left, right = self.parts.field("left"), self.parts.field("right")
        tokens = pc.binary_join_element_wise(left, words, right, "")
        with xopen(file, "wb", compresslevel=1) as output:
            for start in range(0, len(self.documents), _DOCUMENTS_AT_ONCE):
                some = self.documents.slice(start, _DOCUMENTS_AT_ONCE)
                offsets = pc.subtract(some.offsets, some.offsets[0])
                lists = pa.ListArray.from_arrays(offsets, tokens.take(some.flatten()))
                for text in pc.binary_join(lists, " ").to_pylist():
                    output.write(msgspec.json.encode({"text": text}) + b"\n")

    def _edition_words(self, number: int) -> pa.Array:
        """Return what this edition writes for each word."""
        rarest_first = np.argsort(self.counts, kind="stable")
        new_words = len(self.words) * ((number + 1) ** _HEAPS - number**_HEAPS)
        is_new = np.zeros(len(self.words), bool)
        is_new[rarest_first[: int(new_words)]] = True
        respelled = pc.utf8_replace_slice(self.words, 2, 2, _SYLLABLES[number - 1])

        is_rare = np.cumsum(self.counts[rarest_first]) < _SWAPPED * self.counts.sum()
        rare = rarest_first[is_rare]
        # Words with the same capitals and ending are mostly the same part of speech.
        likeness = pa.table(
            {
                "lower": pc.utf8_is_lower(self.words.take(rare)),
                "ending": pc.utf8_slice_codeunits(self.words.take(rare), -2),
            }
        )
        alike = rare[pc.sort_indices(likeness, [(it, "ascending") for it in likeness.column_names])]
        swaps = np.arange(len(self.words))
        swaps[alike] = np.roll(alike, number)
        return pc.if_else(is_new, respelled, self.words).take(swaps)
