"""What the tagger knows of a spelling, whatever its context."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.compiled import kernel
from lexnet.text.characters import (
    DIGIT,
    HYPHEN,
    INVISIBLE,
    LINE_BREAK,
    LOWER,
    PUNCTUATION,
    SIGN,
    UPPER,
    classify,
)
from lexnet.text.lexicon import UNKNOWN, Lexicon
from lexnet.text.strings import buffers
from lexnet.text.vocabulary import matching, normal_forms, rewrite

# The bits of a shape. The tagger sees those below `SHAPES`.
CAPITAL, INNER_CAPITAL, HAS_LOWER, HAS_DIGIT, HAS_HYPHEN, HAS_DOT, SHORT, SHAPES = (
    1 << bit for bit in range(8)
)
HAS_PUNCTUATION, HAS_SIGN, BROKEN = (SHAPES << bit for bit in range(3))
HAS_LETTER = CAPITAL | INNER_CAPITAL | HAS_LOWER

LOWER_CASE, TITLE_CASE, UPPER_CASE = CASES = range(3)

# The embedding table has rows for shapes, affixes, common words with capitals, and all words.
_AFFIXES = 1 << 13
_CASED_WORDS = 3000
_FIRST_CASED_ROW = SHAPES + _AFFIXES
FIRST_WORD_ROW = _FIRST_CASED_ROW + 2 * _CASED_WORDS
_SUFFIX_LENGTHS = 4
_PREFIX_LENGTH = 3
_HASH_MODULUS = 1_000_003
_DOT = ord(".")


@dataclass(frozen=True)
class Types:
    """The distinct spellings (word types) of a batch, with their features."""

    forms: pa.Array
    shapes: NDArray[np.int32]
    cases: NDArray[np.int32]

    words: NDArray[np.int32]
    """Each form's row in the lexicon, or `UNKNOWN`."""

    def having(self, bits: int) -> NDArray[np.bool_]:
        """For each type, whether its shape has any of the `bits`."""
        return np.asarray(self.shapes & bits != 0)


def describe(spellings: pa.Array, lexicon: Lexicon, character_kinds: NDArray[np.uint8]) -> Types:
    """Normalize `spellings`, and find their shapes and their rows in the lexicon."""
    offsets, text = buffers(spellings)
    kinds, shapes = classify(text, character_kinds), np.empty(len(spellings), np.int32)
    _find_shapes(offsets, text, kinds, shapes)
    accented = matching(spellings, "[`´]", shapes & HAS_PUNCTUATION != 0)
    spellings = rewrite(spellings, accented, spellings, lambda text: re.sub("[`´]", "'", text))
    forms = lexicon.rejoin(normal_forms(spellings), shapes & BROKEN != 0)
    capitals = np.where(shapes & (HAS_LOWER | INNER_CAPITAL) == INNER_CAPITAL, 2, 1)
    cases = (capitals * (shapes & CAPITAL)).astype(np.int32)
    return Types(forms, shapes, cases, lexicon.find(forms))


def embedding_rows(types: Types, lexicon: Lexicon) -> NDArray[np.int32]:
    """For each type, the rows of the embedding table that add up to its vector."""
    words = types.words.copy()
    compounds = np.flatnonzero((words == UNKNOWN) & types.having(HAS_HYPHEN))
    words[compounds] = lexicon.find(
        pc.replace_substring_regex(types.forms.take(compounds), ".*-", "")
    )
    cased = (types.cases != LOWER_CASE) & (types.words < _CASED_WORDS)
    rows = np.empty((len(words), 4 + _SUFFIX_LENGTHS), np.int32)
    rows[:, 0] = FIRST_WORD_ROW + words
    rows[:, 1] = _FIRST_CASED_ROW + cased * (2 * types.words + types.cases - 1)
    rows[:, 2] = types.shapes % SHAPES
    rows[:, 3:] = SHAPES + _affix_hashes(types.forms) % _AFFIXES
    return rows


@kernel
def _find_shapes(
    offsets: NDArray[np.int32],
    text: NDArray[np.uint8],
    kinds: NDArray[np.uint8],
    shapes: NDArray[np.int32],
) -> None:
    for index in range(len(shapes)):
        shape = length = 0
        for at in range(offsets[index], offsets[index + 1]):
            kind = kinds[at]
            if text[at] & 0xC0 == 0x80 or kind == INVISIBLE:
                continue
            shape |= (kind == UPPER) * (INNER_CAPITAL if length else CAPITAL)
            shape |= (kind == LOWER) * HAS_LOWER | (kind == DIGIT) * HAS_DIGIT
            shape |= (kind == HYPHEN) * HAS_HYPHEN | (text[at] == _DOT) * HAS_DOT
            shape |= (PUNCTUATION <= kind < INVISIBLE) * HAS_PUNCTUATION
            shape |= (kind == SIGN) * HAS_SIGN | (kind == LINE_BREAK) * BROKEN
            length += kind >= DIGIT
        shapes[index] = shape | (length <= 3) * SHORT


def _affix_hashes(forms: pa.Array) -> NDArray[np.int32]:
    """Return a column for each form's last byte, its last two and so on, and one for its prefix."""
    offsets, text = buffers(forms)
    sizes = np.diff(offsets)
    prefix, suffix, suffixes = np.full_like(sizes, 1), np.full_like(sizes, 2), []
    for step in range(_SUFFIX_LENGTHS):
        inside = step < sizes
        if step < _PREFIX_LENGTH:
            prefix = (prefix * 257 + text.take(offsets[:-1] + step) * inside) % _HASH_MODULUS
        suffix = (suffix * 263 + text.take(offsets[1:] - 1 - step) * inside) % _HASH_MODULUS
        suffixes.append(suffix)
    return np.column_stack([*suffixes, prefix])
