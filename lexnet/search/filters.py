"""What the searcher half remembers of the word."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import lexicon
from lexnet.errors import InputError
from lexnet.options import part_of_speech
from lexnet.spelling import MAX_WORD_LENGTH, SURROGATE, normalize

PARTS_OF_SPEECH = {"n": "noun", "a": "adjective", "v": "verb", "r": "adverb"}
"""By the letters of `Word.dictionary_pos`."""

_MAX_STARS = 5
_ANY_LENGTH = 0, 999


class Hints(TypedDict, total=False):
    """What is known of the word besides its clues. All of it applies before the limit."""

    like: str | None
    """A pattern: `*` is any letters, `?` is one. Without either, the word's first letters."""

    length: int | str | None
    """A number of characters, or a range such as `"5-7"`."""

    pos: str | None
    """`noun`, `adjective`, `verb` or `adverb`."""

    rhymes: str | None
    syllables: int | str | None
    """A number, or a range."""

    sounds_like: str | None
    """A word, or an attempt to spell one."""

    without: str | Iterable[str] | None
    """Words to rule out."""

    more_like: str | Iterable[str] | None
    """Words that are near the one sought. Results like them move up."""

    less_like: str | Iterable[str] | None

    offensive: bool
    """Also offer the slurs and obscenities of shipped data."""


@dataclass(frozen=True)
class Filter:
    """The spelling, sound and part of speech that a result must have. False if any will do."""

    like: str = ""
    """A regular expression for the word in lower case."""

    length: tuple[int, int] = _ANY_LENGTH
    pos: str = ""
    """A letter of `PARTS_OF_SPEECH`."""

    rhymes: str = ""
    syllables: tuple[int, int] | None = None
    sounds_like: str = ""

    def __bool__(self) -> bool:
        return self != NO_FILTER

    @property
    def is_about_sound(self) -> bool:
        return bool(self.rhymes or self.syllables or self.sounds_like)

    @property
    def parameters(self) -> dict[str, Any]:
        """The part that a ranking's query applies: all but the sound."""
        least, most = self.length
        return {"like": self.like, "min_length": least, "max_length": most, "pos": self.pos}

    def mask(self, words: pa.Array | pa.ChunkedArray) -> NDArray[np.bool_]:
        """Flag the words that have the wanted spelling and sound."""
        lengths = np.asarray(pc.utf8_length(words))
        passes = (self.length[0] <= lengths) & (lengths <= self.length[1])
        if self.like:
            passes &= np.asarray(pc.match_substring_regex(pc.utf8_lower(words), f"^{self.like}$"))
        # Sounds cost more, so each test sees only the words that are left.
        if self.rhymes:
            passes[passes] = lexicon.rhyming(self.rhymes, words.filter(passes))
        if self.syllables:
            counts = lexicon.syllables(words.filter(passes))
            passes[passes] = (self.syllables[0] <= counts) & (counts <= self.syllables[1])
        if self.sounds_like:
            passes[passes] = lexicon.sounding_like(self.sounds_like, words.filter(passes))
        return passes


NO_FILTER = Filter()


def read_filter(hints: Hints) -> Filter:
    """Check the hints, and return the filter that they ask for."""
    if unknown := hints.keys() - Hints.__optional_keys__:
        raise TypeError(f"There is no option {min(unknown)!r}.")
    return Filter(
        like=like_pattern(hints.get("like") or ""),
        length=_range("--length", hints.get("length")) or _ANY_LENGTH,
        pos=pos_letter(hints.get("pos")),
        rhymes=_pronounceable("--rhymes", hints.get("rhymes")),
        syllables=_range("--syllables", hints.get("syllables")),
        sounds_like=_pronounceable("--sounds-like", hints.get("sounds_like")),
    )


def listed(words: str | Iterable[str] | None) -> list[str]:
    """Return the words of a hint that takes one or several.

    >>> listed("Walrus"), listed(["sea lion", "seal, otter"]), listed(None)
    (['walrus'], ['sea lion', 'seal', 'otter'], [])
    """
    texts = [words] if isinstance(words, str) else words or ()
    parts = (normalize(part) for text in texts for part in text.split(","))
    return list(filter(None, dict.fromkeys(parts)))


def like_pattern(like: str) -> str:
    r"""Turn wildcards into a regular expression that means the same in both stores.

    >>> like_pattern("el*t"), like_pattern("x-?"), like_pattern("El")
    ('el.*t', 'x\\x{2d}.', 'el.*')
    """
    like = re.sub(r"\*+", "*", normalize(SURROGATE.sub("?", like)))
    if len(like) > MAX_WORD_LENGTH or like.count("*") > _MAX_STARS:
        raise InputError(
            f"--like takes at most {MAX_WORD_LENGTH} characters, {_MAX_STARS} of them stars."
        )
    if like and not {"*", "?"} & set(like):
        like += "*"
    wildcards = {"*": ".*", "?": "."}
    return "".join(
        letter if letter.isalnum() else wildcards.get(letter, f"\\x{{{ord(letter):x}}}")
        for letter in like
    )


def pos_letter(pos: str | None) -> str:
    """Return the letter by which queries know a part of speech, or "" for none.

    >>> pos_letter("Adverb"), pos_letter("adj"), pos_letter(None)
    ('r', 'a', '')
    """
    letters = {name: letter for letter, name in PARTS_OF_SPEECH.items()}
    return letters[part_of_speech(pos)] if pos else ""


def _pronounceable(option: str, word: str | None) -> str:
    word = normalize(SURROGATE.sub("", word or ""))
    if word and (len(word) > MAX_WORD_LENGTH or not lexicon.syllables([word])[0]):
        raise InputError(f"{option} needs a word of up to {MAX_WORD_LENGTH} Latin letters.")
    return word


def _range(option: str, value: int | str | None) -> tuple[int, int] | None:
    if value is None:
        return None
    if found := re.fullmatch(r"([0-9]{1,3})(?:[-–]([0-9]{1,3}))?", str(value).strip()):
        least, most = int(found[1]), int(found[2] or found[1])
        if 0 < least <= most:
            return least, most
    raise InputError(f"{option} must be a number such as 3 or a range such as 7-9, not {value!r}.")
