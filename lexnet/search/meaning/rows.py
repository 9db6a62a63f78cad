"""What a result's row says of its word: the sense that matched, its phrases and its edges."""

from collections.abc import Container
from typing import Any

import numpy as np

from lexnet.lexicon import wordnet
from lexnet.lexicon.vectors import POS_LETTERS, Source
from lexnet.search.filters import PARTS_OF_SPEECH
from lexnet.search.meaning.dictionaries import Match
from lexnet.search.meaning.features import Candidates
from lexnet.search.meaning.ties import KINDS

Row = dict[str, Any]

_LETTERS = {name: letter for letter, name in PARTS_OF_SPEECH.items()}
_PHRASES = {"compound": "{}{}", "phrase": "{} {}", "bigram": "{} {}"}
_TELLING_PHRASE = 0.25


def word_row(candidates: Candidates, place: int, score: float, matched: Container[str]) -> Row:
    """Start a row. A word that `matched` in a dictionary of the user's is no inflected form."""
    word, lemma = candidates.names[place], None
    if candidates.senses.of_lemma[place] and word not in matched:
        lemma = candidates.lexicon.names[candidates.lemmas[place]]
    return {"word": word, "lemma": lemma, "score": score}


def sense_columns(candidates: Candidates, place: int, match: Match | None) -> Row:
    """Return the sense that matched, in a dictionary of the user's or else in WordNet."""
    if match:
        pos, definition = _LETTERS.get(match.sense.pos or "", ""), match.sense.definition
    else:
        pos, definition = _nearest_sense(candidates, place)
    return {"pos": pos, "definition": definition or None, "phrases": _phrases(candidates, place)}


def _nearest_sense(candidates: Candidates, place: int) -> tuple[str, str]:
    """Return the part of speech and the definition of WordNet's sense that fits the query best."""
    lexicon, query = candidates.lexicon, candidates.query
    senses, word = lexicon.senses, candidates.words[place]
    possible = lexicon.words.pos[word]  # *Swims* is a noun and a verb, but *swam* only a verb.
    if query.pos:
        possible = 1 << POS_LETTERS.index(query.pos)
    ordered = candidates.senses.nearest_first(place, query.is_description)
    nearest = [sense for sense in ordered if possible >> senses.pos[sense] & 1]
    showable = [sense for sense in nearest if int(senses.source[sense]) == Source.WORDNET]
    if not showable:
        return POS_LETTERS[senses.pos[nearest[0]]] if nearest else query.pos, ""
    # Another dictionary's sense may be nearer. It cannot be shown, but its part of speech holds.
    shown = min(showable, key=lambda sense: senses.pos[sense] != senses.pos[nearest[0]])
    letter, number = POS_LETTERS[senses.pos[shown]], int(senses.number[shown])
    headword = lexicon.names[candidates.senses.defined[place]]
    return letter, wordnet.definition(headword, PARTS_OF_SPEECH[letter], number)


def _phrases(candidates: Candidates, place: int) -> dict[str, str]:
    """Return the compound or phrase that a word forms with each clue, if it forms one."""
    found: dict[str, str] = {}
    word = candidates.names[place]
    values = candidates.ties_of(KINDS["phrases"])[:, place].T
    for kind, number in np.argwhere(values > _TELLING_PHRASE).tolist():
        table, _, side = KINDS["phrases"][kind].partition("_")
        term = candidates.query.terms[number]
        parts = (term.name, word) if side == "after" else (word, term.name)
        found[term.node or term.name] = _PHRASES[table].format(*parts)
    return found
