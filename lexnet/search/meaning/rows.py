"""What a result's row says of its word: the sense that matched, its phrases and its edges."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

import numpy as np

from lexnet.lexicon import wordnet
from lexnet.lexicon.arrays import Ids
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


def sense_columns(
    candidates: Candidates, places: list[int], matches: Mapping[str, Match]
) -> Iterator[Row]:
    """Yield each result's sense that matched, in a dictionary of the user's or else in WordNet."""
    nearest = candidates.senses.nearest_first(places, candidates.query.is_description)
    for place, ordered, phrases in zip(places, nearest, _phrases(candidates, places), strict=True):
        if match := matches.get(candidates.names[place]):
            pos, definition = _LETTERS.get(match.sense.pos or "", ""), match.sense.definition
        else:
            pos, definition = _nearest_sense(candidates, place, ordered)
        yield {"pos": pos, "definition": definition or None, "phrases": phrases}


def _nearest_sense(candidates: Candidates, place: int, ordered: Ids) -> tuple[str, str]:
    """Return the part of speech and the definition of WordNet's sense that fits the query best."""
    lexicon, query = candidates.lexicon, candidates.query
    senses, word = lexicon.senses, candidates.words[place]
    possible = lexicon.words.pos[word]  # *Swims* is a noun and a verb, but *swam* only a verb.
    if query.pos:
        possible = 1 << POS_LETTERS.index(query.pos)
    nearest = ordered[possible >> senses.pos[ordered] & 1 > 0]
    showable = nearest[senses.source[nearest] == Source.WORDNET.value]
    if not len(showable):
        return POS_LETTERS[senses.pos[nearest[0]]] if len(nearest) else query.pos, ""
    # Another dictionary's sense may be nearer. It cannot be shown, but its part of speech holds.
    shown = showable[(senses.pos[showable] == senses.pos[nearest[0]]).argmax()]
    letter, number = POS_LETTERS[senses.pos[shown]], int(senses.number[shown])
    headword = lexicon.names[candidates.senses.defined[place]]
    return letter, wordnet.definition(headword, PARTS_OF_SPEECH[letter], number)


def _phrases(candidates: Candidates, places: list[int]) -> list[dict[str, str]]:
    """Return the compound or phrase that each word forms with each clue, if it forms one."""
    found: list[dict[str, str]] = [{} for _ in places]
    values = candidates.ties_of(KINDS["phrases"])[:, places].T
    for kind, row, number in np.argwhere(values > _TELLING_PHRASE).tolist():
        table, _, side = KINDS["phrases"][kind].partition("_")
        word, term = candidates.names[places[row]], candidates.query.terms[number]
        parts = (term.name, word) if side == "after" else (word, term.name)
        found[row][term.node or term.name] = _PHRASES[table].format(*parts)
    return found
