"""The words of WordNet's definitions and examples, as lexnet's analyzer reads them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from lexnet.search import wording
from lexnet.text import load_analyzer
from lexnet.tokens import Tag
from tools.wordnet.database import Key, WordNet

_CONTENT = {Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.ADV, Tag.NUM}
_ASIDES = {"especially", "usually", "typically", "often", "sometimes", "e.g.", "i.e."}


class Glosses:
    def __init__(self, wordnet: WordNet) -> None:
        self._known = wordnet.senses
        texts = {
            text
            for synset in wordnet.synsets.values()
            for text in (synset.definition, *synset.examples)
        }
        self._synsets = wordnet.synsets
        self._words = dict(zip(sorted(texts), self._read(sorted(texts)), strict=True))

    def definition(self, key: Key) -> set[str]:
        return self._words[self._synsets[key].definition]

    def company(self, key: Key, word: str) -> set[str]:
        """Return the words of those examples that use this word."""
        examples = (self._words[example] for example in self._synsets[key].examples)
        return set().union(*(words for words in examples if word in words)) - {wording.NOT}

    def _read(self, texts: Sequence[str]) -> Iterator[set[str]]:
        tokens = load_analyzer("english").analyze(texts)
        readings = list(zip(*tokens.vocabulary.to_pydict().values(), strict=True))
        for ids in np.split(tokens.ids, tokens.document_token_ends()[:-1]):
            yield set(self._content([readings[id] for id in ids]))

    def _content(self, tokens: list[tuple[str, str, int]]) -> Iterator[str]:
        for form, lemma, tag in tokens:
            if stand_in := wording.stand_in(form):
                yield stand_in
            elif tag in _CONTENT and lemma not in _ASIDES:
                parts = [lemma] if lemma in self._known else lemma.split("-")
                yield from (part for part in parts if self._is_content(part))
        for (form, lemma, _), (_, second, _) in pairwise(tokens):
            for phrase in (f"{form} {second}", f"{lemma} {second}"):
                if phrase in self._known and lemma not in wording.FILLERS:
                    yield phrase

    def _is_content(self, word: str) -> bool:
        return word in self._known and word not in wording.FILLERS and not word.isdigit()
