"""Analyzed text as arrays: what `text` makes, `storage` keeps, and `counts` and `hal` read."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class Tag(IntEnum):
    """The Universal Dependencies parts of speech. Stored networks hold these numbers."""

    NOUN = 0
    PROPN = 1
    ADJ = 2
    VERB = 3
    ADV = 4
    ADP = 5
    AUX = 6
    CCONJ = 7
    DET = 8
    INTJ = 9
    NUM = 10
    PART = 11
    PRON = 12
    PUNCT = 13
    SCONJ = 14
    SYM = 15
    X = 16


VOCABULARY = pa.schema([("form", pa.string()), ("lemma", pa.string()), ("tag", pa.uint8())])


@dataclass(frozen=True)
class Tokens:
    """A batch of documents, analyzed. No sentence is empty, though a document may be."""

    vocabulary: pa.Table
    """A row for each reading that occurs (`VOCABULARY`). Forms and lemmas are normalized."""

    ids: NDArray[np.int32]
    """Each token's row in the vocabulary."""

    sentence_ends: NDArray[np.int32]
    """For each sentence, the number of tokens up to its end."""

    sentence_spans: NDArray[np.int32]
    """For each sentence, its start and stop in its document, in UTF-8 bytes. Shape (n, 2)."""

    document_ends: NDArray[np.int32]
    """For each document, the number of sentences up to its end."""

    overlong: int = 0
    """How many tokens were skipped for being longer than `MAX_WORD_LENGTH`."""

    def document_token_ends(self) -> NDArray[np.int32]:
        """For each document, the number of tokens up to its end."""
        return np.insert(self.sentence_ends, 0, 0)[self.document_ends]

    def select(self, wanted: NDArray[np.bool_]) -> Tokens:
        """Keep the documents whose flag is true."""
        if wanted.all():
            return self
        sentence_counts = np.diff(self.document_ends, prepend=0)
        token_counts = np.diff(self.sentence_ends, prepend=0)
        sentences = np.repeat(wanted, sentence_counts)
        readings, ids = np.unique(self.ids[np.repeat(sentences, token_counts)], return_inverse=True)
        return Tokens(
            self.vocabulary.take(readings),
            ids.astype(np.int32),
            np.cumsum(token_counts[sentences], dtype=np.int32),
            self.sentence_spans[sentences],
            np.cumsum(sentence_counts[wanted], dtype=np.int32),
            self.overlong,
        )
