"""Ranks the candidates for terms and phrases provisionally, and spells them out."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lexnet.usage.arrays import Array, Groups, lowest, rows_by_value, word_key
from lexnet.usage.candidates import PHRASAL_VERBS, TERMS_AND_PHRASES, count_candidates
from lexnet.usage.lemma_counts import frequencies
from lexnet.usage.queries import phrase_query, relation_query
from lexnet.usage.shapes import KINDS, LONGEST, PHRASAL_VERB, SHAPES, TERM, WORD_COLUMNS
from lexnet.usage.subcorpus import Subcorpus
from lexnet.usage.sums import concatenated, selected
from lexnet.usage.tallies import Tally

_KIND_OF_SHAPE = np.array([KINDS.index(shape.kind) for shape in SHAPES], np.int8)
_CONSIDERED = 50_000
_NESTED_SHARE = 0.6
"""A candidate is only a piece of a longer one that accounts for this much of its count."""

_FIXED_WITH_OF = 0.3
"""*Of course* is a phrase. A looser one, such as *of the house*, belongs to the word before it."""


class Term(NamedTuple):
    term: str
    kind: str
    count: int  # type: ignore[assignment]
    fixedness: float
    """The share of its rarest word's occurrences that are in it."""

    score: float
    """`count` times `fixedness`."""

    query: str


class Expression(NamedTuple):
    """A candidate in words. Its count leaves out the occurrences that were tagged otherwise."""

    words: tuple[str, ...]
    shape: int
    key: int
    count: int  # type: ignore[assignment]
    rarest: int
    """The frequency of its rarest word."""

    @property
    def kind(self) -> str:
        return SHAPES[self.shape].kind

    @property
    def query(self) -> str:
        if self.kind == PHRASAL_VERB:
            return relation_query((self.words[0], None), "particle", (self.words[1], None))
        return phrase_query(self.words, SHAPES[self.shape].inflected)

    def spelled(self, counted: Tally) -> str:
        """Give a word in its usual form if it is seldom plain: *human rights*, *aching heart*."""
        words, inflected = list(self.words), SHAPES[self.shape].inflected
        for end in (0, -1) if self.kind != PHRASAL_VERB else ():
            forms = Counter(wording[end] for wording in counted.wordings.elements())
            form, count = max(forms.items(), key=lambda it: it[1], default=("", 0))
            if inflected[end] and 5 * count > 4 * forms.total() and (end or form.endswith("ing")):
                words[end] = form
        return " ".join(words)

    def term(self, spelling: str, count: int) -> Term:
        fixedness = min(1.0, count / self.rarest)
        score = round(count * fixedness, 2)
        return Term(spelling, self.kind, count, round(fixedness, 3), score, self.query)


def expressions(
    corpus: Subcorpus, kinds: Sequence[str], lemma: str | None, *, names: bool, most: int
) -> list[Expression]:
    """Return up to `most` candidates of each kind, by their provisional score."""
    sums = dict.fromkeys(PHRASAL_VERBS if it == PHRASAL_VERB else TERMS_AND_PHRASES for it in kinds)
    commonest = []
    for found in (count_candidates(corpus, each, lemma) for each in sums):
        counts, kind_of = found["count"].astype(np.int64), _KIND_OF_SHAPE.take(found["shape"])
        wanted = names | (found["as_name"] <= counts // 2)
        for kind in kinds:
            rows = np.flatnonzero(wanted & (kind_of == KINDS.index(kind)))
            commonest.append(selected(found, rows[_highest(counts[rows], max(most, _CONSIDERED))]))
    found = concatenated(commonest)
    kind_of = _KIND_OF_SHAPE.take(found["shape"])
    words = np.column_stack([found[column] for column in WORD_COLUMNS])

    keys = np.empty(words.shape, np.int64)
    for number, rows in rows_by_value(found["part"]):
        keys[rows] = corpus.parts[number].text().keys[words[rows]]
    each_word = Groups(keys.ravel())
    uses = np.maximum(*frequencies(corpus, each_word.keys))[each_word.numbers()].reshape(keys.shape)
    rarest = np.where(keys == word_key(""), uses.max(initial=0), uses).min(axis=1)
    fixedness = found["count"] / rarest
    is_complement = (keys[:, 0] == word_key("of")) & (fixedness < _FIXED_WITH_OF)
    scores = found["count"] * fixedness
    scores *= _is_well_formed(corpus, found["shape"], keys) & ~is_complement
    lists = (np.flatnonzero((kind_of == kind) & (scores > 0)) for kind in range(len(KINDS)))
    rows = np.concatenate([it[_highest(scores[it], most)] for it in lists])

    spelled = corpus.spell(np.repeat(found["part"][rows], LONGEST), words[rows].ravel())
    columns = found["shape"], found["key"], found["count"], rarest
    texts = (
        tuple(filter(None, spelled[at : at + LONGEST])) for at in range(0, len(spelled), LONGEST)
    )
    numbers = (column[rows].tolist() for column in columns)
    return [Expression(*row) for row in zip(texts, *numbers, strict=True)]


def _highest(values: Array, size: int) -> Array:
    """Return the rows of the `size` highest values, the highest first."""
    rows = lowest(-values, size)
    return rows[np.argsort(-values[rows], kind="stable")[:size]]


def _is_well_formed(corpus: Subcorpus, shapes: Array, keys: Array) -> Array:
    """A term has no stop word but its preposition. In English that is *of*, and adjectives lead."""
    is_stop, is_english = corpus.is_stop_word(keys), corpus.language == "en"
    classes = np.array([shape.classes for shape in SHAPES])
    is_term = np.array([shape.kind == TERM for shape in SHAPES])[shapes]
    joins = (keys[:, 1] == word_key("of")) | (keys[:, 0] == keys[:, 2]) | (not is_english)
    is_stop[:, 1] = np.where((classes == "noun prep noun")[shapes], ~joins, is_stop[:, 1])
    is_faulty = is_stop.any(axis=1) | (is_english & (classes == "noun adjective")[shapes])
    return np.asarray(~(is_term & is_faulty))


def without_pieces(found: list[Expression]) -> list[Expression]:
    """Drop *in spite*, which is nearly always part of *in spite of*."""
    inside: dict[tuple[str, ...], int] = {}
    for words, _, _, count, _ in found:
        for start, stop in combinations(range(len(words) + 1), 2):
            if stop - start < len(words):
                inside[words[start:stop]] = max(inside.get(words[start:stop], 0), count)
    return [it for it in found if inside.get(it.words, 0) < _NESTED_SHARE * it.count]
