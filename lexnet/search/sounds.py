"""Spellings that sound alike in English, as a regular expression that both stores can run."""

import re

from lexnet.errors import InputError

_SPELLINGS = {
    "f": "ph|gh|[fv]",
    "k": "ch|ck|[ckqg]",
    "s": "[cst]h|ps|[sczjg]|t[ic]",
    "t": "th|pt|bt|[td]",
    "n": "[kgp]n|m[bn]|[nm]",
    "p": "[pb]",
    "l": "l",
    "r": "r",
}
"""Consonants that are easily taken for one another, and the ways to write them."""

_READINGS = {
    "ph|[fv]": "f",
    "[kgp]n|m[bn]$|[nm]": "n",
    "^ps|t?ch|sh|ti(?=[oa])|c(?=[eiy])|[szj]": "s",
    "x": "ks",
    "(?<=.)gh": "",
    "[ckqg]": "k",
    "[td]": "t",
    "[pb]": "p",
    "l": "l",
    "r": "r",
}
_CONSONANT = re.compile("|".join(f"({letters})" for letters in _READINGS))
_QUIET = "(?:gh|[^bcdfgjklmnpqrstvxz])*"
_ANY_CONSONANT = "[bcdfgjklmnpqrstvxz]{0,2}"
_EXACT_UP_TO = 3
_LONGEST = 30


def consonants(word: str) -> str:
    """Return the classes of a word's consonants, in order.

    >>> consonants("elephant"), consonants("ellefunt"), consonants("knight")
    ('lfnt', 'lfnt', 'nt')
    """
    sounds = list(_READINGS.values())
    found = "".join(sounds[(match.lastindex or 1) - 1] for match in _CONSONANT.finditer(word))
    return re.sub(r"(.)\1+", r"\1", found)


def sound_pattern(word: str) -> str:
    """Match words with the same consonants. In a long word, one after the first may differ."""
    sounds = consonants(word)
    if not sounds or len(word) > _LONGEST:
        raise InputError(
            f"--sounds-like needs a word of up to {_LONGEST} Latin letters, with a consonant."
        )
    # The letter x spells two sounds, so it may stand for either and leave the other unwritten.
    parts = [
        f"(?:(?:{_SPELLINGS[sound]}{'|x' * (sound in 'ks')}){_QUIET}){{{least},3}}"
        for before, sound in zip(f" {sounds}", sounds, strict=False)
        for least in [0 if before + sound == "ks" else 1]
    ]
    variants = [parts]
    if len(sounds) > _EXACT_UP_TO:
        other = _ANY_CONSONANT + _QUIET
        for place in range(1, len(parts) + 1):
            variants += [[*parts[:place], other, *parts[place + skip :]] for skip in (0, 1)]
    return f"{_QUIET}(?:{'|'.join(map(''.join, variants))})"
