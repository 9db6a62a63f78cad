"""Documents to token arrays: form, part of speech, lemma, sentence and document ends."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol

from lexnet.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from numpy.typing import NDArray

    from lexnet.tokens import Tokens

__all__ = ["Analyzer", "from_tagged", "load_analyzer"]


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

    def analyze(self, documents: Sequence[str]) -> Tokens:
        """Analyze a batch. A document's tokens do not depend on the other documents."""

    def foreign(self, tokens: Tokens) -> NDArray[np.bool_]:
        """For each document, whether it is plainly in another language."""


@cache
def load_analyzer(spec: str) -> Analyzer:
    """Return the analyzer `english`, or `spacy:MODEL` for a pipeline's package or folder."""
    if spec == "english":
        from lexnet.text.english import EnglishAnalyzer

        return EnglishAnalyzer()
    family, _, model = spec.partition(":")
    if family == "spacy" and model:
        from lexnet.text.spacy_analyzer import SpacyAnalyzer

        return SpacyAnalyzer(model)
    raise InputError(
        f"There is no tagger {spec!r}. Use `english`, or `spacy:MODEL` as in spacy:fr_core_news_md."
    )


def from_tagged(table: pa.Table) -> tuple[list[str], Tokens]:
    """Return the documents and tokens of text that keeps its own tags and lemmas.

    `table` has a row for each token: `form`, `lemma` (null if unknown), `tag`, and the
    nondecreasing numbers `sentence` and `document`. A document is its forms joined by spaces.
    """
    from lexnet.text.tagged import join_forms

    return join_forms(table)
