"""The shipped vocabulary of search by meaning, with its vectors and its tables of word pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexnet.lexicon.arrays import (
    SHIPPED,
    Array,
    Arrays,
    Codes,
    Floats,
    Ids,
    Pairs,
    Runs,
    highest,
    owners,
    spans,
)
from lexnet.numeric import unit

WORD_VECTORS = (
    "spaCy's en_core_web_lg 3.8 vectors (Explosion, CC0), centered and quantized, "
    "with the pull toward pornography taken out"
)

POS_LETTERS = ("n", "v", "a", "r", "")
FORMS = ("", "plural", "past", "ing", "comparative")
"""How a word is inflected. `plural` includes a verb's -s, and `comparative` the superlative."""

_PORNOGRAPHY = ("porn", "xxx", "horny", "busty", "slutty", "fetish", "babe")
_MOST_PORNOGRAPHY = 0.35
"""A cosine with those words. *Asian*, *teen* and *lesbian* reach 0.78, and *girl* 0.66."""

TABLES = ("bigrams", "compounds", "phrases", "definitions", "articles", "thesaurus")


class Source(IntEnum):
    """Where a sense comes from."""

    WORDNET = 0
    AFTER_WORDNET = 1
    """Open English WordNet or Wordset, where they differ from WordNet."""

    WIKTIONARY = 2
    WIKIPEDIA = 3
    THESAURUS = 4
    """A phrase that no dictionary defines stands for the mean of its synonyms."""

    PLAIN = 5
    """Everyday wordings for common words, written for lexnet."""


@dataclass(frozen=True, eq=False)
class Words(Arrays):
    """What is known of each word. Its id is its place here; the commonest words come first."""

    spellings: Array
    """UTF-8, a line each."""

    zipf: Array
    """Frequency, in tenths of the Zipf scale."""

    lemma: Array
    """The id of the word that it is a form of, or its own."""

    form: Array
    pos: Array
    """A bit for each of `POS_LETTERS`."""

    name_share: Array
    """The percentage of its use that is as a name."""

    mean_length: Array
    """The length of the weighted mean of its senses' vectors, in 255ths."""

    described_length: Array
    """The length of its vector in the reverse dictionary's space, in 100ths."""

    hubness: Array
    """Its word vector's mean cosine with its nearest common words, in 255ths."""


@dataclass(frozen=True, eq=False)
class Senses(Arrays):
    """Each word's senses. Synonyms that have one definition share its vector."""

    starts: Array
    vector: Array
    source: Array
    pos: Array
    share: Array
    """Of the word's use, in 255ths."""

    number: Array
    """A WordNet sense's place among those of its word and part of speech, from 1."""


@dataclass(frozen=True, eq=False)
class Projections(Arrays):
    """Matrices that take the sentence model's vector of a text into the spaces of the codes."""

    definitions: Array
    spellings: Array
    """To the space of the sentence model's vectors of single words."""

    hidden: Array
    described: Array
    """These two take a definition's vector to the reverse dictionary's space."""

    of_word: Array
    """Takes a word's mean definition, spelling vector and word vector, joined, to that space."""

    @staticmethod
    def with_hidden(definitions: Floats, hidden: Floats) -> Floats:
        return np.concatenate([definitions, np.maximum(definitions @ hidden, 0)], axis=-1)


class Lexicon:
    """All shipped arrays. The larger ones load on first use. Threads may share one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.words = Words.load(folder / "words")
        self.described_vectors = Codes.load(folder / "described_vectors")
        """The commonest words in the reverse dictionary's space."""

        self.definition_vectors = Codes.load(folder / "definition_vectors")
        self.spelling_vectors = Codes.load(folder / "spelling_vectors")
        self.word_vectors = Codes.load(folder / "word_vectors")
        self.blank = len(self) - 1
        """The id of the last word, which is empty and stands for any unknown word."""

    def __len__(self) -> int:
        return len(self.words.zipf)

    @cached_property
    def names(self) -> list[str]:
        return self.words.spellings.tobytes().decode().split("\n")

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self)), strict=True))

    @cached_property
    def senses(self) -> Senses:
        return Senses.load(self._folder / "senses")

    @cached_property
    def projections(self) -> Projections:
        halved = vars(Projections.load(self._folder / "projections")).values()
        return Projections(*(matrix.astype(np.float32) for matrix in halved))

    @cached_property
    def tables(self) -> dict[str, Pairs]:
        return {name: Pairs.load(self._folder / name) for name in TABLES}

    def find(self, names: Iterable[str]) -> Ids:
        """Return each word's id, or `blank`."""
        return np.array([self.ids.get(name, self.blank) for name in names], np.int64)

    def vectors(self, ids: Ids) -> Floats:
        """Return word vectors, without the pull toward pornography that some have from the web."""
        vectors = vectors_of(self.word_vectors, ids)
        pulls = vectors @ self._pornography
        tainted = pulls > _MOST_PORNOGRAPHY
        vectors[tainted] = unit(vectors[tainted] - pulls[tainted, None] * self._pornography)
        return vectors

    def senses_with(self, vectors: Ids) -> Ids:
        """Return the senses whose definitions are these rows of `definition_vectors`."""
        is_wanted = np.zeros(len(self.definition_vectors), bool)
        is_wanted[vectors] = True
        return np.flatnonzero(is_wanted.take(self.senses.vector))

    @cached_property
    def _pornography(self) -> Floats:
        return unit(vectors_of(self.word_vectors, self.find(_PORNOGRAPHY)).sum(axis=0))

    @cached_property
    def name_array(self) -> pa.Array:
        return pa.array(self.names, pa.string())

    @cached_property
    def sense_owners(self) -> Ids:
        return owners(self.senses.starts)

    @cached_property
    def common_vectors(self) -> Floats:
        """The word vectors of the commonest words, which every search compares with its clues."""
        return self.vectors(np.arange(14_000))


def vectors_of(codes: Codes, ids: Ids) -> Floats:
    """Return the words' vectors, and zeros for those that have none."""
    vectors = np.zeros((len(ids), codes.centers.shape[1]), np.float32)
    known = ids < len(codes)
    known[known] = codes.cells[ids[known]] > 0
    vectors[known] = codes.decode(ids[known])
    return vectors


@cache
def shipped() -> Lexicon:
    return Lexicon(SHIPPED)


def word_vectors(words: Iterable[str]) -> Floats:
    """Return a vector of length 1 for each word (see WORD_VECTORS), or zeros if it has none."""
    return shipped().vectors(shipped().find(words))


def meaning_vectors(words: Sequence[str]) -> Floats:
    """Return each word's vector joined to the mean of its definitions' vectors, or zeros."""
    return unit(np.hstack([word_vectors(words), sense_means(shipped(), shipped().find(words))]))


def vocabulary() -> pa.Table:
    """Return each word's `name`, `zipf`, `pos` letters, `name_share` and, if inflected, `lemma`."""
    lexicon = shipped()
    words, names = lexicon.words, lexicon.name_array
    letters = [
        "".join(letter for bit, letter in enumerate(POS_LETTERS) if bits >> bit & 1)
        for bits in range(1 << len(POS_LETTERS))
    ]
    columns = {
        "name": names,
        "zipf": words.zipf / 10,
        "pos": pa.array(letters).take(words.pos),
        "name_share": words.name_share / 100,
        "lemma": names.take(pa.array(words.lemma, mask=words.form == 0)),
    }
    return pa.table(columns)[: lexicon.blank]


def nearest(word: str, count: int) -> list[str]:
    """Return the words whose definitions are most like a word's, the nearest first.

    Words that the thesaurus lists with it, and common words, have a lead.
    """
    lexicon = shipped()
    own = lexicon.find([word])
    lemma, meaning = lexicon.words.lemma[own[0]], sense_means(lexicon, own)[0]
    listed, _ = lexicon.tables["thesaurus"].row(lemma)
    by_vector = lexicon.common_vectors @ word_vectors([word])[0]
    rows, cosines = lexicon.definition_vectors.search(meaning, 4_000 * meaning.any(), None)
    defined_alike = lexicon.sense_owners[lexicon.senses_with(rows[highest(cosines, 30 + count)])]
    pool = np.unique(np.concatenate([listed, defined_alike, highest(by_vector, 10 + count)]))
    pool = pool[(lexicon.words.lemma[pool] != lemma) & (lexicon.words.form[pool] == 0)]
    likeness = sense_means(lexicon, pool) @ meaning
    likeness += 0.3 * lexicon.vectors(pool) @ word_vectors([word])[0]
    lead = 0.1 * np.isin(pool, listed) + 0.003 * np.minimum(lexicon.words.zipf[pool], 35)
    lead += 0.15 * (lexicon.words.pos[pool] & lexicon.words.pos[own] > 0)
    return [
        lexicon.names[each] for each in pool[highest((likeness + lead) * (likeness > 0), count)]
    ]


def defined(lexicon: Lexicon, ids: Ids) -> Ids:
    """Return each word, or its lemma if it has no senses of its own."""
    starts = lexicon.senses.starts
    return np.where(starts[ids + 1] > starts[ids], ids, lexicon.words.lemma[ids])


def sense_means(lexicon: Lexicon, ids: Ids) -> Floats:
    """Return the mean of each word's definitions as a vector of length 1, or zeros."""
    senses = lexicon.senses
    places, rows = spans(senses.starts, defined(lexicon, ids))
    weighed = lexicon.definition_vectors.decode(senses.vector[places]) * senses.share[places, None]
    return unit(Runs(rows, len(ids)).combine(np.add, weighed))
