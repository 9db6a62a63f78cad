from itertools import pairwise

import pytest

from lexnet.text import load_analyzer
from lexnet.tokens import Tag


class Reading:
    """An analysis as plain Python values."""

    def __init__(self, tokens, stop_words=frozenset()):
        self.tokens, self._stop_words = tokens, stop_words
        self.rows = tokens.vocabulary.take(tokens.ids).to_pylist()
        self.forms = [row["form"] for row in self.rows]
        self.lemmas = [row["lemma"] for row in self.rows]
        self.tags = [Tag(row["tag"]) for row in self.rows]
        self.sentences = [self.rows[a:b] for a, b in pairwise([0, *tokens.sentence_ends])]

    @property
    def kept(self):
        """For each sentence, the lemmas that would become nodes."""
        return [
            [
                row["lemma"]
                for row in sentence
                if row["tag"] <= Tag.ADJ and row["lemma"] not in self._stop_words
            ]
            for sentence in self.sentences
        ]

    @property
    def documents(self):
        """For each document, its sentences with their spans."""
        sentences = list(zip(self.sentences, self.tokens.sentence_spans.tolist(), strict=True))
        return [sentences[a:b] for a, b in pairwise([0, *self.tokens.document_ends])]

    def quotes(self, document):
        return [document.encode()[a:b].decode() for a, b in self.tokens.sentence_spans]


@pytest.fixture(scope="session")
def english():
    return load_analyzer("english")


@pytest.fixture(scope="session")
def reading():
    return Reading


@pytest.fixture(scope="session")
def read(english):
    return lambda *texts, by=english: Reading(by.analyze(texts), by.stop_words)
