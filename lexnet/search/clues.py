"""Reads what the user typed: a list of clues, phrases, or a description."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from lexnet.errors import InputError
from lexnet.graph.store import Store
from lexnet.search import wording
from lexnet.search.lemmas import choose_lemmas
from lexnet.search.lookup import Lemmas, Word, find_lemmas
from lexnet.spelling import normalize

MAX_CLUES = 100
"""Words in one search, those of a description included."""

MAX_CHARACTERS = 5_000

_LONGEST_PHRASE = 4


@dataclass
class Clues:
    texts: Sequence[str] = ()
    """As they were typed."""

    words: set[str] = field(default_factory=set)
    """The names of the `Word` nodes that they stand for."""

    typed: set[str] = field(default_factory=set)
    """The known spellings among them. None of these is the answer."""

    unknown: set[str] = field(default_factory=set)
    guessed: dict[str, str] = field(default_factory=dict)
    """Spellings that may have been misread, with the word that each was taken for."""

    is_description: bool = False


def read_clues(
    store: Store,
    queries: Sequence[Sequence[str]],
    *,
    english: bool,
    links: bool,
    whole_phrases: bool = False,
) -> list[Clues]:
    """Find the words of the network in each query's texts, whose order makes no difference.

    With `whole_phrases`, a known phrase that is typed alone does not bring its words too.
    """
    for texts in queries:
        check_size(texts)
    spellings = [_spellings(texts, english) for texts in queries]
    lemmas = find_lemmas(store, chain.from_iterable(spellings), links=links)
    read = [
        _read(store, texts, {it: lemmas[it] for it in own if it in lemmas}, english, links)
        for texts, own in zip(queries, spellings, strict=True)
    ]
    return list(map(_as_one_phrase, read)) if whole_phrases else read


def _as_one_phrase(clues: Clues) -> Clues:
    phrase = normalize(clues.texts[0]) if len(clues.texts) == 1 else ""
    is_known = " " in phrase and phrase in clues.words
    return Clues(clues.texts, {phrase}, clues.typed) if is_known else clues


def _read(
    store: Store, texts: Sequence[str], lemmas: Mapping[str, Lemmas], english: bool, links: bool
) -> Clues:
    known = {spelling: next(iter(words)) for spelling, words in lemmas.items()}
    clues = _Reader(known, english).read(texts)
    # In a description, a form is most likely what it usually is in the corpus's sentences.
    open_to_doubt = wording.after_articles(texts) if clues.is_description else clues.typed
    ambiguous = {
        spelling: lemmas[spelling]
        for spelling in open_to_doubt & clues.typed
        if known[spelling].name in clues.words
        and len({normalize(word.name) for word in lemmas[spelling]}) > 1
    }
    if not ambiguous:
        return clues
    chosen = choose_lemmas(store, ambiguous, clues.words, links=links)
    clues = _Reader(known | chosen, english).read(texts)
    for spelling, word in chosen.items():
        is_also_a_word = any(own.name == spelling and n for own, n in lemmas[spelling].items())
        if is_also_a_word and word.name != spelling:
            clues.guessed[spelling] = word.name
    return clues


def check_size(texts: Sequence[str]) -> None:
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise InputError(f"The clues of one search may have at most {MAX_CHARACTERS:,} characters.")
    if (count := sum(len(wording.split(text)) for text in texts)) > MAX_CLUES:
        raise InputError(f"One search takes at most {MAX_CLUES} words as clues, not {count:,}.")


def _split_at_commas(text: str) -> list[str]:
    return text.replace(";", ",").split(",")


def _spellings(texts: Sequence[str], english: bool) -> set[str]:
    """Return every spelling that `_Reader` may look for, so that one query finds them all."""
    found = {wording.NOT, wording.PERSON}
    for piece in {piece for text in texts for piece in (text, *_split_at_commas(text))}:
        words = wording.split(normalize(piece))
        found.update((piece.strip(), normalize(piece), *words))
        for word in map(wording.bare, words):
            found.update((word, *word.split("-"), *(wording.stems(word) if english else ())))
        for _, phrases in _phrases(words):
            found.update(phrases)
    return found


def _phrases(words: Sequence[str]) -> Iterator[tuple[slice, list[str]]]:
    """Yield each run of words, with the spellings that it could have as a phrase."""
    words = [word.rstrip(".") for word in words]
    for start in range(len(words) - 1):
        for stop in range(start + 2, min(start + _LONGEST_PHRASE, len(words)) + 1):
            first, *middle, last = words[start:stop]
            ends = [(first, last), *((stem, last) for stem in wording.stems(first))]
            ends += [(first, stem) for stem in wording.stems(last)]
            yield slice(start, stop), [" ".join([head, *middle, tail]) for head, tail in ends]


class _Reader:
    """Turns texts into `Clues`, given the word that each known spelling stands for."""

    def __init__(self, known: Mapping[str, Word], english: bool) -> None:
        self._known = known
        self._english = english
        self._clues = Clues()

    def read(self, texts: Sequence[str]) -> Clues:
        self._clues.texts = tuple(texts)
        pieces = [piece for text in texts for piece in self._pieces(text)]
        runs = [self._take_whole(piece) for piece in pieces]
        self._clues.is_description = any(self._is_grammar(word) for run in runs for word in run)
        for run in runs:
            if any(map(self._is_grammar, run)):
                self._add_phrases(run)
            for word in run:
                self._add_word(word)
        return self._clues

    def _pieces(self, text: str) -> list[str]:
        """Split at commas, unless the whole text is a word, as one of an edge list may be."""
        return [text] if normalize(text) in self._known else _split_at_commas(text)

    def _take_whole(self, piece: str) -> list[str]:
        """Add a piece that is one name or phrase as a clue. Return the words still to be read."""
        spelling, written = normalize(piece), piece.strip()
        words, whole = wording.split(spelling), self._known.get(spelling)
        if whole and written != spelling and normalize(whole.name) == spelling:
            whole = self._known.get(written, whole)  # An edge list may hold Turkey and turkey.
        if not whole or (words == [spelling] and whole == self._known[spelling]):
            return words
        self._clues.words.add(whole.name)
        if whole.in_corpus:
            return []
        if any(word in wording.FILLERS for word in words):
            self._clues.typed.update(word for word in words if word in self._known)
            return []  # *put off* has little to do with *put*.
        return words  # The corpus knows *New York* only as *new* and *york*.

    def _is_grammar(self, word: str) -> bool:
        found = self._known.get(word)
        in_corpus = found and found.in_corpus and found.name == word
        return self._english and word in wording.GRAMMAR and not in_corpus

    def _add_phrases(self, words: list[str]) -> None:
        for span, spellings in _phrases(words):
            if not wording.FILLERS.issuperset(words[span]) and (found := self._first(spellings)):
                self._clues.words.add(found.name)

    def _add_word(self, typed: str) -> None:
        clues, word = self._clues, wording.bare(typed)
        if clues.is_description and (meant := wording.stand_in(word) or "") in self._known:
            clues.words.add(meant)
        if word in self._known:
            clues.typed.add(word)
        if clues.is_description and word in wording.FILLERS:
            return
        parts = [self._known.get(part) for part in word.split("-") if part not in wording.FILLERS]
        if found := self._first([typed, word]):
            clues.words.add(found.name)
        elif self._english and (found := self._first(wording.stems(word))):
            clues.words.add(found.name)
            clues.guessed[word] = found.name
        elif parts and all(parts):
            clues.words.update(part.name for part in parts if part)
        else:
            clues.unknown.add(word or typed)

    def _first(self, spellings: list[str]) -> Word | None:
        return next(filter(None, map(self._known.get, spellings)), None)
