"""The typed clues as the ranker reads them: one text for the sentence model, and its terms."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lexnet.lexicon.vectors import FORMS, Lexicon
from lexnet.search import wording
from lexnet.search.clues import Clues
from lexnet.spelling import normalize

_MOST_TERMS = 20
_FEW_CLUES = 3
"""So few clues are read as singulars. In a longer list, plurals call for a plural answer."""

_ASKING = re.compile(
    r"^(?:what(?:'s| is) |i (?:need|want) |i'm looking for )?(?:(?:an?|the|another) )?"
    r"(?:(?:word|term|name|synonym|phrase) (?:for|meaning|that means)|what do you call"
    r"|what(?:'s| is) it called) (?=\S)"
)
_NOUN = re.compile(r"(?:an?|the) (\S+)")
_BETWEEN_PARTS = re.compile(r";|(?<=\w{4})\. ")
_MOST_PARTS = 3
_OPPOSING = frozenset({"opposite", "antonym"})
_NEGATION_REACH = 3


class Term(NamedTuple):
    """One word or phrase of the clues."""

    name: str
    word: int
    """Its id in the lexicon."""

    node: str = ""
    """The `Word` of the graph that it stands for."""

    place: int = -1
    """Its place among the terms of a description."""

    is_negated: bool = False


@dataclass(frozen=True)
class Query:
    text: str
    parts: list[str]
    """The descriptions in a text that has several, as of a word's different senses."""

    terms: list[Term]
    """Never empty."""

    typed: frozenset[str]
    """No answer is spelled like one of these."""

    is_description: bool
    pos: str
    """The letter of the wanted part of speech, or "" for any."""

    is_lone: bool
    """The only clue is one word or phrase of the lexicon."""

    @property
    def nodes(self) -> list[str]:
        """The words of the graph that the terms stand for."""
        return sorted({term.node for term in self.terms} - {""})


def read_query(clues: Clues, lexicon: Lexicon, pos: str = "") -> Query:
    """A description keeps the order of its words. A list becomes a sorted set."""
    text = normalize(" ".join(clues.texts or sorted(clues.words)))
    text, is_asked = _ASKING.subn("", text) if clues.is_description else (text, 0)
    if name := _lone_clue(text, clues, lexicon, bool(is_asked)):
        term = _term(name, clues, lexicon)
        typed = frozenset({text, *text.split(), *clues.words})
        return Query(name, [], [term], typed, False, pos, is_lone=True)
    words = [bare for word in wording.split(text) if (bare := wording.bare(word))]
    phrase = text
    if not clues.is_description:
        singulars = {_singular(word, clues, lexicon) for word in words}
        words = sorted(singulars if len(singulars) <= _FEW_CLUES else set(words))
        text = " ".join(words)

    terms: dict[str, Term] = {}
    for place, word in enumerate(words):
        if word in terms or (clues.is_description and word in wording.FILLERS):
            continue
        terms[word] = _term(word, clues, lexicon)
        if clues.is_description:
            is_negated = any(map(_negates, words[max(place - _NEGATION_REACH, 0) : place]))
            terms[word] = terms[word]._replace(place=len(terms) - 1, is_negated=is_negated)
    for node in sorted(clues.words - {term.node for term in terms.values()} - terms.keys()):
        terms[node] = Term(node, lexicon.ids.get(node, lexicon.blank), node)

    known = [term for term in terms.values() if term.node or term.word != lexicon.blank]
    rarest = sorted(known, key=lambda term: lexicon.words.zipf[term.word])[:_MOST_TERMS]
    kept = [term for term in known if term in rarest] or [Term("", lexicon.blank)]
    parts = [part for part in _BETWEEN_PARTS.split(text) if part.strip()][:_MOST_PARTS]
    return Query(
        text,
        parts if parts[1:] else [],
        kept,
        frozenset({phrase, *words, *clues.words}),
        clues.is_description,
        pos,
        not clues.is_description and len(kept) == 1 and kept[0].word != lexicon.blank,
    )


def _term(word: str, clues: Clues, lexicon: Lexicon) -> Term:
    readings = [word, lexicon.names[lexicon.words.lemma[lexicon.find([word])[0]]]]
    readings += [clues.guessed.get(word, ""), *wording.stems(word)]
    node = next((each for each in readings if each in clues.words), "")
    number = next(filter(None, map(lexicon.ids.get, filter(None, readings))), lexicon.blank)
    return Term(word, number, node)


def _lone_clue(text: str, clues: Clues, lexicon: Lexicon, is_asked: bool) -> str | None:
    """Return the one clue of "red herring", "a thimble" or "another word for happy"."""
    if is_asked or (" " in text and clues.words == {text}):
        return text if text in lexicon.ids else None
    noun = _NOUN.fullmatch(text) if clues.is_description else None
    return noun[1] if noun and noun[1] in lexicon.ids else None


def _singular(word: str, clues: Clues, lexicon: Lexicon) -> str:
    """Return the lemma of a plural, unless the network has the plural as a word of its own."""
    (number,) = lexicon.find([word])
    if FORMS[lexicon.words.form[number]] == "plural" and word not in clues.words:
        return lexicon.names[int(lexicon.words.lemma[number])]
    return word


def _negates(word: str) -> bool:
    return word in _OPPOSING or wording.stand_in(word) == wording.NOT
