"""Rhymes, syllables and words that sound alike, by CMU's American pronunciations.

A word that CMU lacks, or a misspelling, is pronounced by `letter_to_sound`. Each function takes
many names at once. One with no letter from a to z has no sound, and matches nothing.
"""

import re
from collections import deque
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from lexnet.errors import InputError
from lexnet.lexicon import letter_to_sound
from lexnet.lexicon.phones import ANY_VOWEL, STRESSED_VOWELS, VOWELS, arpabet, merging, written
from lexnet.spelling import MAX_WORD_LENGTH, SURROGATE, normalize

FILE = Path(__file__).parent / "data" / "sounds.parquet"

ALIKE = 0.34
"""The greatest of the `sound_distances` at which two words sound alike."""

Names: TypeAlias = Sequence[str] | pa.Array | pa.ChunkedArray

_LAST_STRESS = re.compile(f"[{written(STRESSED_VOWELS)}][^{written(STRESSED_VOWELS)}]*$")
_WEAK_VOWELS = written("AH IH")
"""Without stress these two are hardly told apart, so *rabbit* rhymes with *abbot*."""

_GRAINS = (
    merging("AH IH"),
    merging(
        "AH IH EH AE AA AO UH, IY EY, UW OW, ER R, P B, T D, K G, F V, S Z, SH ZH, CH JH, TH DH"
    ),
    merging(f"{VOWELS}, P B, T D TH DH, K G, F V, S Z SH ZH CH JH, M N NG"),
)
"""From fine to coarse. Phones that are easily confused differ in few of these."""

_LONG_LIST = 4_000
_recent: deque[tuple[pa.Array, tuple[NDArray[np.int64], pa.Array]]] = deque(maxlen=12)
"""Long lists of names, with their pronunciations. Search after search goes through the same."""


def pronounce(names: Names) -> list[str]:
    """Return each name's usual pronunciation, with the stress at which a rhyme would begin.

    >>> pronounce(["flower"])
    ['F L AW1 ER0']
    """
    return list(map(arpabet, _usual(names).to_pylist()))


def syllables(names: Names) -> NDArray[np.int64]:
    """Count the syllables of each name, in its usual pronunciation.

    >>> syllables(["through", "recipe", "red herring", "flibbertigibbet", "1984"]).tolist()
    [1, 3, 3, 5, 0]
    """
    return np.asarray(pc.count_substring_regex(_usual(names), ANY_VOWEL), np.int64)


def rhyming(word: str, names: Names) -> NDArray[np.bool_]:
    """Flag the other names that sound like the word from its last stressed vowel on.

    >>> rhyming("bough", ["cow", "cough", "allow", "bough"]).tolist()
    [True, False, True, False]
    """
    endings = {rhyme(sound) for sound in _sounds_of(word)}
    pattern = "|".join(endings).replace(_WEAK_VOWELS[0], f"[{_WEAK_VOWELS}]")
    owners, sounds = _pronunciations(names)
    flags = np.zeros(len(names), bool)
    flags[owners[np.asarray(pc.match_substring_regex(sounds, f"(?:{pattern})$"))]] = True
    flags[np.asarray(pc.equal(pc.utf8_lower(_array(names)), normalize(word)))] = False
    return flags


def rhyme(sound: str) -> str:
    """Return the part of a pronunciation that a rhyme must share."""
    found = _LAST_STRESS.search(sound)
    return (found[0] if found else sound).replace(_WEAK_VOWELS[1], _WEAK_VOWELS[0])


def sounding_like(word: str, names: Names) -> NDArray[np.bool_]:
    """Flag the names that sound much like a word, or like an attempt to spell one.

    >>> sounding_like("ellefunt", ["elephant", "antelope"]).tolist()
    [True, False]
    """
    return sound_distances(word, names) <= ALIKE


def sound_distances(word: str, names: Names) -> NDArray[np.float32]:
    """Return the share of phones that differ, from 0 to 1. Similar phones count in part."""
    asked = _sounds_of(word)
    owners, sounds = _pronunciations(names)
    lines = "\n".join(sounds.to_pylist())
    by_grain = [
        process.cdist(
            [sound.translate(grain) for sound in asked],
            lines.translate(grain).split("\n"),
            scorer=Levenshtein.normalized_distance,
        )
        for grain in _GRAINS
    ]
    distances = np.ones(len(names), np.float32)
    np.minimum.at(distances, owners, np.mean(by_grain, axis=0).min(axis=0)[: len(owners)])
    return distances


def parts(names: pa.Array) -> pa.ListArray:
    """Split each name into runs of the letters a to z, without their accents."""
    plain = pc.replace_substring_regex(pc.utf8_normalize(names, "NFKD"), r"\pM|'", "")
    return pc.split_pattern_regex(pc.utf8_slice_codeunits(plain, 0, MAX_WORD_LENGTH), "[^a-z]+")


def _sounds_of(word: str) -> list[str]:
    sounds: list[str] = _pronunciations([normalize(SURROGATE.sub("", word))])[1].to_pylist()
    if not all(sounds) or len(word) > MAX_WORD_LENGTH:
        raise InputError(
            f"{word[:MAX_WORD_LENGTH]!r} cannot be pronounced. Give a word of up to "
            f"{MAX_WORD_LENGTH} Latin letters."
        )
    return sounds


def _usual(names: Names) -> pa.Array:
    owners, sounds = _pronunciations(names)
    return sounds.filter(np.diff(owners, prepend=-1) > 0)


def _pronunciations(names: Names) -> tuple[NDArray[np.int64], pa.Array]:
    """Return the names' rows, repeated for each of their pronunciations, and those."""
    spellings = pc.utf8_lower(_array(names))
    for known, found in list(_recent):
        if known.equals(spellings):
            return found
    listed = _listed(spellings)
    unlisted = np.flatnonzero(np.asarray(listed.is_null()))
    owners = np.concatenate([np.asarray(pc.list_parent_indices(listed)), unlisted])
    sounds = pa.concat_arrays([listed.flatten(), _by_parts(spellings.take(unlisted))])
    order = np.argsort(owners, kind="stable")
    found = owners[order], sounds.take(order)
    if len(spellings) >= _LONG_LIST:
        _recent.append((spellings, found))
    return found


def _by_parts(names: pa.Array) -> pa.Array:
    """Pronounce phrases word by word, and guess at the words that are not listed."""
    if not len(names):
        return names
    split = parts(names)
    words = split.flatten().dictionary_encode()
    sounds = pc.list_element(_listed(words.dictionary), 0)
    unlisted = pc.and_(sounds.is_null(), pc.not_equal(words.dictionary, ""))
    if unknown := words.dictionary.filter(unlisted).to_pylist():
        sounds = pc.replace_with_mask(sounds, unlisted, pa.array(_model().pronounce(unknown)))
    by_name = pa.ListArray.from_arrays(split.offsets, sounds.fill_null("").take(words.indices))
    return pc.binary_join(by_name, "")


def _listed(names: pa.Array) -> pa.ListArray:
    """Return each name's listed pronunciations, or null."""
    words, sounds = _table()
    if len(names) < len(words) // 4:  # `index_in` hashes its second argument: keep that small.
        wanted = pc.is_in(words, names)
        words, sounds = words.filter(wanted), sounds.filter(wanted)
    return sounds.take(pc.index_in(names, words))


def _array(names: Names) -> pa.Array:
    array = names if isinstance(names, pa.Array | pa.ChunkedArray) else pa.array(names, pa.string())
    return (array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array).cast(
        pa.string()
    )


@cache
def _table() -> tuple[pa.Array, pa.ListArray]:
    with pq.ParquetFile(FILE) as file:
        words, sounds = file.read(use_threads=False).columns
    return words.combine_chunks(), sounds.combine_chunks()


@cache
def _model() -> letter_to_sound.LetterToSound:
    with np.load(letter_to_sound.FILE) as arrays:
        return letter_to_sound.LetterToSound(arrays)
