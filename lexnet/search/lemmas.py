"""Chooses among a spelling's lemmas: *spoke* is the noun beside *wheel*, and *speak* beside *talk*.

A lemma's score is the weighted log of how often the corpus used the spelling for it, plus a bonus
if it is that spelling, plus the log of each other clue's pull on it, as in the `linked` ranking.
"""

import math
from collections.abc import Collection, Mapping

from lexnet import lexicon
from lexnet.graph.queries import query
from lexnet.graph.store import Store
from lexnet.search.lookup import Lemmas, Word

_COUNT_WEIGHT = 0.25
"""People write *felt* in a sentence for the verb, but seldom give a past tense as a clue."""

_COUNT_WEIGHT_ALONE = 0.4
_OWN_SPELLING = 2.0
_OWN_SPELLING_IF_DOUBTFUL = 0.7
"""For a plural such as *glasses*, and for a word that the corpus never spelled so."""

_TELLING_PULL = 20
"""A common verb has a weaker pull from almost any clue."""


def choose_lemmas(
    store: Store, ambiguous: Mapping[str, Lemmas], clues: Collection[str], *, links: bool
) -> dict[str, Word]:
    """Return a lemma for each spelling. `clues` are all the words, by their likeliest lemmas."""
    alone = len(clues) == 1
    count_weight = _COUNT_WEIGHT_ALONE if alone else _COUNT_WEIGHT
    pulls = {} if alone else _pulls(store, ambiguous, clues, links)

    def best(spelling: str, lemmas: Lemmas) -> Word:
        names = {word.name for word in lemmas}
        others = {*clues} - names

        def score(word: Word) -> float:
            pulled = (pulls.get((word.name, clue), 0) for clue in others)
            fit = math.fsum(math.log1p(pull / _TELLING_PULL) for pull in pulled)
            own = _own_spelling_bonus(word, lemmas) if word.name == spelling else 0
            return count_weight * math.log1p(lemmas[word]) + own + fit

        return max(lemmas, key=score)

    return {spelling: best(spelling, lemmas) for spelling, lemmas in ambiguous.items()}


def _own_spelling_bonus(word: Word, lemmas: Lemmas) -> float:
    others = {lemma.name for lemma in lemmas if lemma != word}
    if any(word.name in (f"{other}s", f"{other}es") for other in others):
        return _OWN_SPELLING_IF_DOUBTFUL
    if any(lemma in others and pos == "noun" for lemma, pos in lexicon.lemmas(word.name)):
        return 0  # An irregular plural, such as *geese*, is a lemma only by the tagger's mistake.
    return _OWN_SPELLING if lemmas[word] else _OWN_SPELLING_IF_DOUBTFUL


def _pulls(
    store: Store, ambiguous: Mapping[str, Lemmas], clues: Collection[str], links: bool
) -> dict[tuple[str, str], float]:
    names = sorted({word.name for lemmas in ambiguous.values() for word in lemmas})
    parameters = {"lemmas": names, "clues": sorted(clues), "links": links}
    rows = store.run(
        query("search/fit"), parameters, around=clues, via=["CO_OCCURS", "LINK"], to=names
    )
    return {(row["lemma"], row["clue"]): row["pull"] for row in rows}
