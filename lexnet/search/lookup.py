"""From spellings to the network's words, through the forms that the corpus showed."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from lexnet.errors import UnknownWordError
from lexnet.graph.queries import query
from lexnet.graph.store import Store
from lexnet.spelling import MAX_WORD_LENGTH, SURROGATE, normalize

_OWN_SPELLING = 4
"""Who types *rose* as a clue means the flower, unless *rise* is this many times as common."""

_SUGGESTIONS = 3
_LONGEST_MENDED = 30
_COMPARED = 3000
_LIKENESS = 0.75


class Word(NamedTuple):
    name: str
    strength: int
    in_corpus: bool
    """False for a word that only links brought."""


def readings(store: Store, spellings: Iterable[str], *, links: bool) -> list[tuple[str, Word, int]]:
    """Return each spelling, a word that it can stand for, and how often the corpus had it so."""
    wanted = sorted(filter(_can_be_stored, set(spellings)))
    found = []
    for row in store.run(query("search/resolve"), {"spellings": wanted}) if wanted else ():
        word = Word(row["word"], row["strength"], row["strength"] + row["frequency"] > 0)
        if links or word.in_corpus:
            found.append((row["spelling"], word, row["count"]))
    return sorted(found)


def look_up(store: Store, spellings: Iterable[str], *, links: bool = True) -> dict[str, Word]:
    """Return the word that each known spelling stands for. Without `links`, only the corpus's."""

    def claim(reading: tuple[str, Word, int]) -> tuple[int, bool, int]:
        spelling, word, count = reading
        own = word.name == spelling
        return count * (_OWN_SPELLING if own else 1), own, word.strength

    weakest_first = sorted(readings(store, spellings, links=links), key=claim)
    return {spelling: word for spelling, word, _ in weakest_first}


def require_word(store: Store, typed: str, *, links: bool = True) -> str:
    """Return the name of the one word that the user means."""
    known = look_up(store, [typed, normalize(typed)], links=links)
    if word := known.get(normalize(typed)):
        return typed if typed in known and normalize(word.name) == normalize(typed) else word.name
    raise UnknownWordError(unknown_notice(store, normalize(typed), links=links))


def unknown_notice(store: Store, spelling: str, *, links: bool = True) -> str:
    """Say that a word is not known, and what may have been meant."""
    if not links and look_up(store, [spelling]):
        return f"{spelling!r} has links, but is not in the corpus."
    notice = f"{spelling[:MAX_WORD_LENGTH]!r} is not in the network."
    close = _suggestions(store, spelling, links)
    return f"{notice} Did you mean {' or '.join(map(repr, close))}?" if close else notice


def completions(store: Store, start: str, limit: int) -> list[str]:
    """Return the strongest words that begin with `start`."""
    if not _can_be_stored(start := normalize(start)):
        return []
    parameters = {"start": start, "least": 0, "most": MAX_WORD_LENGTH, "limit": limit}
    return [row["word"] for row in store.run(query("search/starting_with"), parameters)]


def _suggestions(store: Store, spelling: str, links: bool) -> list[str]:
    if not 2 < len(spelling) <= _LONGEST_MENDED or not _can_be_stored(spelling):
        return []
    if found := set(look_up(store, _slips(spelling), links=links).values()):
        strongest = sorted(found, key=lambda word: (-word.strength, word.name))[:_SUGGESTIONS]
        return [word.name for word in strongest if 20 * word.strength >= strongest[0].strength]

    from difflib import get_close_matches

    lengths = {"least": len(spelling) - 2, "most": len(spelling) + 2}
    parameters = {"start": spelling[0], "limit": _COMPARED, **lengths}
    alike = store.run(query("search/starting_with"), parameters)
    return get_close_matches(spelling, [row["word"] for row in alike], _SUGGESTIONS, _LIKENESS)


def _slips(word: str) -> set[str]:
    """Return the spellings that are one slip of the finger away."""
    letters = {"", *ascii_lowercase, *word, *"àâäçéèêëîïñôöùûü"}
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    swapped = {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    return swapped | {
        head + letter + tail[skip:] for head, tail in cuts for letter in letters for skip in (0, 1)
    }


def _can_be_stored(spelling: str) -> bool:
    return bool(spelling) and not SURROGATE.search(spelling)
