"""How a word's spelling compares with the language's: its lookalikes, letter pairs and parts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, repeat
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from lexnet.density.vocabulary import as_strings
from lexnet.folder import parquet
from lexnet.spelling import MAX_WORD_LENGTH

ENGLISH = Path(__file__).parent / "data" / "spellings.parquet"
"""`word`, `is_reference`, and the two measures of common words. `tools/spellings.py` makes it."""

NEAREST = 20
SHORTEST_PART = 4
"""Letters. Shorter parts are mostly chance, as in "bet-ray"."""

_BLOCK = 256


@dataclass(frozen=True)
class Spellings:
    """The common spellings of a language, with which words are compared."""

    words: Sequence[str]
    description: str
    stored: pa.Table | None = None
    """The `old20` and `coltheart_n` of each likely `word`."""

    def lookalikes(self, words: Sequence[str]) -> dict[str, tuple[float, int]]:
        """Return each word's OLD20 and Coltheart's N. A word is not its own neighbor.

        >>> Spellings(["cat", "cot", "cart", "dog"], "").lookalikes(["cat"])  # (1 + 1 + 3) / 3
        {'cat': (1.67, 1)}
        """
        found = {}
        if self.stored:
            known = self.stored.filter(pc.is_in(self.stored["word"], as_strings(words))).to_pydict()
            measures = zip(known["old20"], known["coltheart_n"], strict=True)
            found = dict(zip(known["word"], measures, strict=True))
        new = [w for w in dict.fromkeys(words) if w not in found and 0 < len(w) <= MAX_WORD_LENGTH]
        for start in range(0, len(new) if len(self.words) > 1 else 0, _BLOCK):
            block = new[start : start + _BLOCK]
            edits = cdist(block, self.words, scorer=Levenshtein.distance, dtype=np.int16)
            nearest = np.partition(edits, min(NEAREST, len(self.words) - 1))[:, : NEAREST + 1]
            for word, row, closest in zip(block, edits, np.sort(nearest), strict=True):
                # One edit between words of the same length is a substitution.
                one_edit = np.flatnonzero(row == 1).tolist()
                changes = sum(len(self.words[at]) == len(word) for at in one_edit)
                found[word] = round(float(closest[closest > 0][:NEAREST].mean()), 2), changes
        return found

    def bigram_frequency(self, word: str) -> float | None:
        """Return the mean of log10(1 + count) over the word's pairs of adjacent letters.

        >>> Spellings(["cat", "cot", "cart"], "").bigram_frequency("cat")  # (log 3 + log 2) / 2
        0.389
        """
        logs = list(map(self._bigrams.get, pairwise(word), repeat(0.0)))
        return round(math.fsum(logs) / len(logs), 3) if logs else None

    def splits(self, word: str) -> list[tuple[str, str]]:
        """Return each way in which a word is two common spellings, one after the other.

        >>> Spellings(["rain", "water", "rainw"], "").splits("rainwater")
        [('rain', 'water')]
        """
        known = self._known
        places = range(SHORTEST_PART, min(len(word), MAX_WORD_LENGTH) - SHORTEST_PART + 1)
        return [
            (word[:at], word[at:]) for at in places if word[:at] in known and word[at:] in known
        ]

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def _bigrams(self) -> dict[tuple[str, str], float]:
        letters = np.frombuffer("\n".join(self.words).encode("utf-32-le"), "<u4").astype(np.int64)
        pairs, counts = np.unique(letters[:-1] << 32 | letters[1:], return_counts=True)
        return {
            (chr(pair >> 32), chr(pair % 2**32)): math.log10(1 + count)
            for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True)
        }


@cache
def english_spellings() -> Spellings:
    table = parquet.read(ENGLISH)
    words = table["word"].filter(table["is_reference"]).to_pylist()
    return Spellings(words, f"{len(words):,} common English spellings, inflected ones too", table)
