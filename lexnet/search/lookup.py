"""From spellings to the network's words, through the forms that the corpus showed."""

from collections.abc import Container, Iterable
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from lexnet import lexicon
from lexnet.errors import UnknownWordError
from lexnet.graph.offensive import hidden_words
from lexnet.graph.store import Store
from lexnet.graph.workspace import Workspace
from lexnet.spelling import MAX_WORD_LENGTH, SURROGATE, normalize
from lexnet.suggestions import closest, edit_distances, suggesting

_OWN_SPELLING = 4
"""Who types *rose* alone means the flower, unless *rise* is this many times as common."""

_LONGEST_CORRECTED = 30
_SHORTLIST = 20
_SAME_SOUND = 0.1


class Word(NamedTuple):
    name: str
    strength: int
    in_corpus: bool
    """False for a word that only links brought."""


Lemmas = dict[Word, int]
"""The words that a spelling can stand for, the likeliest first, each with how often it did."""


def find_lemmas(store: Store, spellings: Iterable[str], *, links: bool) -> dict[str, Lemmas]:
    """Return the lemmas of each known spelling.

    Without `links`, leave out the words that only links brought.
    """
    wanted = sorted(filter(_can_be_stored, set(spellings)))
    if not wanted:
        return {}
    weighted = []
    for row in store.lemmas(wanted):
        word = Word(row["word"], row["strength"], row["strength"] + row["frequency"] > 0)
        own = word.name == row["spelling"]
        if links or word.in_corpus:
            weight = row["count"] * (_OWN_SPELLING if own else 1)
            weighted.append((weight, own, word.strength, word, row["spelling"], row["count"]))
    found: dict[str, Lemmas] = {}
    for *_, word, spelling, count in sorted(weighted, reverse=True):
        found.setdefault(spelling, {}).setdefault(word, count)
    return found


def look_up(store: Store, spellings: Iterable[str], *, links: bool = True) -> dict[str, Word]:
    """Return the likeliest lemma of each known spelling."""
    found = find_lemmas(store, spellings, links=links)
    return {spelling: next(iter(lemmas)) for spelling, lemmas in found.items()}


def require_word(
    store: Store, typed: str, *, links: bool = True, hidden: Container[str] = ()
) -> str:
    """Return the name of the one word that the user means. No `hidden` word is suggested."""
    spelling = normalize(typed)
    known = look_up(store, [typed, spelling], links=links)
    if word := known.get(spelling):
        return typed if typed in known and normalize(word.name) == spelling else word.name
    raise UnknownWordError(unknown_notice(store, spelling, links=links, hidden=hidden))


def unknown_notice(store: Store, spelling: str, *, links: bool, hidden: Container[str]) -> str:
    """Say that a word is not known, and what may have been meant."""
    if not links and look_up(store, [spelling]):
        return f"{spelling!r} has links, but is not in the corpus."
    notice = f"{spelling[:MAX_WORD_LENGTH]!r} is not in the network."
    if len(spelling) > _LONGEST_CORRECTED or not _can_be_stored(spelling):
        return notice
    letters = ("", *ascii_lowercase)
    other_starts = [letter + spelling[skip:] for letter in letters for skip in (0, 1)]
    choices = [*_starting(store, spelling[0]), *look_up(store, other_starts, links=links)]
    close = [word for word in edit_distances(spelling, choices, _SHORTLIST) if word not in hidden]
    return notice + suggesting([*_same_sound(spelling, close)[:1], *closest(spelling, close)])


def _same_sound(spelling: str, words: list[str]) -> list[str]:
    """Return the words that sound the same, as *elephant* does for *elefant*."""
    if not words or not lexicon.syllables([spelling])[0]:
        return []
    distances = lexicon.sound_distances(spelling, words)
    return [
        word for word, distance in zip(words, distances, strict=True) if distance <= _SAME_SOUND
    ]


def complete(workspace: Workspace, start: str, limit: int, offensive: bool) -> list[str]:
    """Return the strongest words that begin with `start`."""
    if not _can_be_stored(start := normalize(start)):
        return []
    with workspace.reading() as store:
        hidden = hidden_words(workspace, offensive)
        return list(islice((word for word in _starting(store, start) if word not in hidden), limit))


def _starting(store: Store, start: str) -> list[str]:
    """Return the corpus's words that begin with `start`, the strongest first."""
    words = store.words(start).select(["name", "strength"])
    words = words.filter(np.asarray(words["strength"]) > 0)
    return list(
        words.sort_by([("strength", "descending"), ("name", "ascending")])["name"].to_pylist()
    )


def _can_be_stored(spelling: str) -> bool:
    return bool(spelling) and not SURROGATE.search(spelling)
