"""Whole columns of words: their normal spelling, and the table of their readings."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.spelling import MAX_WORD_LENGTH, normalize
from lexnet.tokens import VOCABULARY, Tokens

_NONE = np.empty(0, np.int32)
NO_TOKENS = Tokens(VOCABULARY.empty_table(), _NONE, _NONE, _NONE.reshape(0, 2), _NONE)

# No longer spelling has a form within the limit, and normalizing takes quadratic time at worst.
_LONGEST_SPELLING = 4 * MAX_WORD_LENGTH


def normal_forms(spellings: pa.Array) -> pa.Array:
    """Return `spelling.normalize` of each string. Only unusual ones pass through Python."""
    simple = pc.and_not(pc.ascii_is_printable(spellings), pc.match_substring(spellings, " "))
    return rewrite(pc.ascii_lower(spellings), ~flags(simple), spellings, _normal_form)


def _normal_form(spelling: str) -> str:
    if len(spelling) > _LONGEST_SPELLING:
        return spelling
    # Twice, because a letter in lower case may compose with a mark that its capital did not.
    return normalize(normalize(spelling))


def rewrite(
    column: pa.Array, chosen: NDArray[np.bool_], source: pa.Array, change: Callable[[str], str]
) -> pa.Array:
    """Return `column`, with `change` of `source` in the `chosen` rows."""
    mask = pa.array(chosen)
    changed = pa.array(map(change, source.filter(mask).to_pylist()), pa.string())
    return pc.replace_with_mask(column, mask, changed)


def flags(column: pa.Array) -> NDArray[np.bool_]:
    """Return a column of booleans as an array."""
    return np.asarray(column.to_numpy(zero_copy_only=False), np.bool_)


def among(forms: pa.Array, words: frozenset[str]) -> NDArray[np.bool_]:
    """For each form, whether it is one of `words`."""
    return flags(pc.is_in(forms, pa.array(words, pa.string())))


def matching(forms: pa.Array, pattern: str) -> NDArray[np.bool_]:
    """For each form, whether the RE2 `pattern` is found in it."""
    return flags(pc.match_substring_regex(forms, pattern))


def overlong(forms: pa.Array) -> NDArray[np.bool_]:
    """For each form, whether it is too long to be a word."""
    return np.asarray(pc.utf8_length(forms).to_numpy() > MAX_WORD_LENGTH)
