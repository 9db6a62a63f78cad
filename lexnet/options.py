"""Checks of the options that several jobs take."""

from lexnet.errors import InputError

LARGEST = 2**62

PARTS_OF_SPEECH = ("noun", "adjective", "verb", "adverb")
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "adj": "adjective", "adv": "adverb"}
POS_NAMES |= {name: name for name in PARTS_OF_SPEECH}
"""What users type for each part of speech."""


def check_range(option: str, value: int | None, least: int, most: int = LARGEST) -> None:
    """Raise InputError if a number was given that is out of range."""
    if value is not None and not least <= value <= most:
        is_open = most == LARGEST and value < least
        allowed = f"at least {least}" if is_open else f"from {least} to {most:,}"
        raise InputError(f"{option} must be {allowed}, not {value}.")


def part_of_speech(typed: str) -> str:
    """Return the one of `PARTS_OF_SPEECH` that `--pos` names.

    >>> part_of_speech("Adverbs"), part_of_speech("adj")
    ('adverb', 'adjective')
    """
    if not (name := POS_NAMES.get(typed.lower().removesuffix("s"))):
        choices = ", ".join(PARTS_OF_SPEECH)
        raise InputError(f"--pos cannot be {typed!r}. The choices are {choices}.")
    return name
