"""What every analyzer offers, and how one is chosen by name."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol

from lexnet import text
from lexnet.errors import InputError
from lexnet.text.stop_words import STOP_WORDS

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from numpy.typing import NDArray

    from lexnet.tokens import Tokens


class Analyzer(Protocol):
    """Splits, tags and lemmatizes the text of one language."""

    name: str
    """`english`, or `spacy:` and the pipeline's own name."""

    version: str
    """Differs whenever the same text may be analyzed differently."""

    language: str
    """An ISO 639 code."""

    stop_words: frozenset[str]
    """Normalized lemmas that never become nodes."""

    def analyze(self, documents: Sequence[str] | pa.Array) -> Tokens:
        """Analyze a batch. A document's tokens do not depend on the other documents."""

    def foreign(self, tokens: Tokens) -> NDArray[np.bool_]:
        """For each document, whether it is plainly in another language."""


class EnglishAnalyzer:
    """The one that ships with lexnet. A process that only hands out work never loads its model."""

    name = "english"
    version = "2"
    language = "en"
    stop_words = STOP_WORDS

    def analyze(self, documents: Sequence[str] | pa.Array) -> Tokens:
        return text.english.analyze(documents)

    def foreign(self, tokens: Tokens) -> NDArray[np.bool_]:
        return text.english.foreign(tokens)


@cache
def load_analyzer(spec: str) -> Analyzer:
    """Return the analyzer `english`, or `spacy:MODEL` for a pipeline's package or folder."""
    if spec == "english":
        return EnglishAnalyzer()
    family, _, model = spec.partition(":")
    if family == "spacy" and model:
        return text.spacy_analyzer.SpacyAnalyzer(model)
    raise InputError(
        f"There is no tagger {spec!r}. Use `english`, or `spacy:MODEL` as in spacy:fr_core_news_md."
    )
