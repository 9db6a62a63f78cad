"""Tells which documents are plainly not in the analyzer's language.

A flagged document is left out of the network, so every rule errs toward keeping one. Lists and
headings have few function words in any language, and so only prose or another script counts.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.text.counting import count_flagged
from lexnet.text.lexicon import UNKNOWN, Lexicon
from lexnet.text.stop_words import FUNCTION_WORDS, words
from lexnet.text.vocabulary import FULL_STOPS, Flags, among, flags, has_letter, matching
from lexnet.tokens import Tokens

Counts = NDArray[np.float64]

_OTHER_FUNCTION_WORDS = words("""
    le la les un une des du de et est sont dans sur avec pour qui que ne pas il elle ils nous vous
    je au aux ce cette ces ses sa mais ou où été être très à en se ont était leur c'est
    der die das den dem ein eine einen einem einer und ist sind nicht mit von zu zum zur auf für
    im sich auch ich sie es wir er wird wurde werden aus bei nach über oder aber dass haben sehr
    el los las una unos del y por para con su sus al lo como más pero muy está están fue tiene
    di che è gli della delle dei nel nella sono non anche più molto ha si alla sul
    os um uma da dos em na não são com foi ao muito mais seu sua é
    het een van zijn niet op voor ook naar heeft dat wordt ik hij zij
    och att är som på av för inte og ikke det har til ett jag jeg
    w z się nie jest że od jak ale je jsou și în cu este az egy és hogy nem ja ei ovat
    ve bir bu için çok yang dan ini itu dengan untuk và của là ad sunt
""")

# Those taken out are everyday words of French, German, Dutch, Spanish, Polish or Danish too.
_ONLY_ENGLISH = FUNCTION_WORDS - words("""
    a all also am an as at by do for had he her i in is me my no of on or over so to under was we
    will 's
""")
_ELISION = r"^(l|d|j|n|s|c|m|qu|dell|all|nell|un)'[aeiouhyàâéèêîô]"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTERS_A_WORD = 2  # in scripts that leave no spaces
_ENDINGS = FULL_STOPS | {"?", "!"}


class _Suspects:
    """The documents with few of the `native` function words. The others are never flagged."""

    def __init__(self, tokens: Tokens, native: frozenset[str]) -> None:
        forms = tokens.vocabulary["form"].combine_chunks()
        ends = tokens.document_token_ends()
        sizes = np.diff(ends, prepend=0)
        self.native = count_flagged(among(forms, native), tokens.ids, ends)
        chosen = 20 * self.native < sizes
        rows, self._ids = np.unique(tokens.ids[np.repeat(chosen, sizes)], return_inverse=True)
        self._documents = np.repeat(np.arange(len(sizes)), sizes * chosen)
        self.forms: pa.Array = forms.take(rows)
        self.is_word = has_letter(self.forms)
        self.words = self.count(self.is_word)
        self.sentences = np.diff(tokens.document_ends, prepend=0)
        self.stops = self.count(among(self.forms, _ENDINGS))

    def count(self, weights: Flags | Counts) -> Counts:
        """For each document, the sum of its tokens' weights, given for each of `forms`."""
        sums = np.bincount(self._documents, weights[self._ids], len(self.native))
        return np.asarray(sums, np.float64)

    def distinct(self, chosen: Flags) -> NDArray[np.intp]:
        """For each document, how many of the `chosen` forms it holds."""
        tokens = chosen[self._ids]
        pairs = np.unique(self._documents[tokens] * len(chosen) + self._ids[tokens])
        return np.bincount(pairs // max(len(chosen), 1), minlength=len(self.native))

    def is_prose(self) -> Flags:
        """Whether each document is made of sentences, rather than of lines or names in a row."""
        punctuated = (2 * self.stops >= self.sentences) | (self.words >= 12 * self.sentences)
        commas = self.count(among(self.forms, words(", ; (")))
        return np.asarray(punctuated & (self.words >= 3 * self.stops) & (4 * commas < self.words))

    def in_other_script(self) -> Flags:
        """Whether each document is mostly in letters that are not Latin."""
        other = matching(self.forms, r"^[^\PL\p{Latin}]", self.is_word)
        lengths = pc.utf8_length(self.forms).to_numpy()
        unspaced = matching(self.forms, _UNSPACED, other)
        weights = np.where(unspaced, lengths / _LETTERS_A_WORD, other & (lengths > 1))
        foreign = self.count(weights)
        return np.asarray((foreign >= 3) & (foreign > 2 * self.count(self.is_word & ~other)))


def not_english(tokens: Tokens, lexicon: Lexicon) -> Flags:
    """Flag documents in another script, or with another language's function words or vocabulary."""
    suspects = _Suspects(tokens, _ONLY_ENGLISH)
    forms, length = suspects.forms, suspects.words
    rows = lexicon.find(forms)
    is_foreign = among(forms, _OTHER_FUNCTION_WORDS) | matching(forms, _ELISION)
    foreign = suspects.count(is_foreign)
    english = suspects.count(lexicon.english[rows] & ~is_foreign)
    unknown = suspects.count((rows == UNKNOWN) & flags(pc.utf8_is_alpha(forms)))
    # Names bring "de" and "von" along, but few different function words.
    known_language = (suspects.distinct(is_foreign) >= 3) & (8 * foreign >= length)
    known_language &= (2 * english < length) & (foreign > 8 * suspects.native)
    unknown_language = (length >= 12) & (suspects.stops >= 2) & (2 * unknown > length)
    unknown_language &= (6 * english < length) & (100 * suspects.native <= length)
    return suspects.in_other_script() | (suspects.is_prose() & (known_language | unknown_language))


def lacks_stop_words(tokens: Tokens, stop_words: frozenset[str]) -> Flags:
    """Flag prose that hardly uses a language's `stop_words`, and text in another script."""
    suspects = _Suspects(tokens, stop_words)
    long = (suspects.words >= 20) & (suspects.stops >= 2) & (suspects.words >= 5 * suspects.stops)
    latin = 2 * sum(word.isascii() for word in stop_words) > len(stop_words)
    unlike = suspects.is_prose() & long & bool(stop_words)
    return np.asarray(unlike | (suspects.in_other_script() & latin))
