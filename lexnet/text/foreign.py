"""Tells which documents are plainly not in the analyzer's language."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.text.lexicon import UNKNOWN, Lexicon
from lexnet.text.stop_words import FUNCTION_WORDS, words
from lexnet.text.vocabulary import among, flags, matching
from lexnet.tokens import Tag, Tokens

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

_FEWEST_SIGNS = 3
_LETTERS_A_WORD = 3  # in scripts that leave no spaces
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"


def not_english(tokens: Tokens, lexicon: Lexicon) -> NDArray[np.bool_]:
    """Flag the documents whose foreign words far outnumber their English ones.

    Names say nothing about a language, and unknown words say little outside full sentences,
    so a list of French towns or of Latin species passes.
    """
    forms, tags = (tokens.vocabulary[name].combine_chunks() for name in ("form", "tag"))
    grammar = among(forms, FUNCTION_WORDS)
    flagged = np.zeros(len(tokens.document_ends), np.bool_)
    ends = tokens.document_token_ends()
    sizes = np.diff(ends, prepend=0)
    # Nearly every document is cleared by its function words alone.
    for document in np.flatnonzero(document_sums(tokens, grammar) * 5 < sizes):
        flagged[document] = True
    if not flagged.any():
        return flagged
    rows = lexicon.find(forms)
    alien = among(forms, _OTHER_FUNCTION_WORDS)
    english = (lexicon.english[rows] | grammar) & ~alien
    unknown = ~english & ~alien & flags(pc.utf8_is_alpha(forms)) & (tags.to_numpy() != Tag.PROPN)
    signs = document_sums(tokens, alien) + document_sums(tokens, _other_script(forms))
    return (
        flagged
        & (signs >= _FEWEST_SIGNS)
        & (signs + document_sums(tokens, unknown) > 2 * document_sums(tokens, english))
        & (signs * 8 > sizes)
    )


def _other_script(forms: pa.Array) -> NDArray[np.int32]:
    """About how many words each form holds in scripts other than Latin."""
    counts = np.zeros(len(forms), np.int32)
    unusual = np.flatnonzero(~flags(pc.string_is_ascii(forms)))
    forms = forms.take(unusual)
    run = np.where(
        matching(forms, _UNSPACED), pc.utf8_length(forms).to_numpy() // _LETTERS_A_WORD, 1
    )
    counts[unusual] = matching(forms, r"^[^\PL\p{Latin}].") * run
    return counts


def document_sums(tokens: Tokens, weights: NDArray[np.generic]) -> NDArray[np.int32]:
    """For each document, the sum of its tokens' weights, given by row of the vocabulary."""
    running = np.zeros(len(tokens.ids) + 1, np.int32)
    np.cumsum(weights.take(tokens.ids), out=running[1:])
    return np.diff(running[tokens.document_token_ends()], prepend=0)


def lacks_stop_words(tokens: Tokens, stop_words: frozenset[str]) -> NDArray[np.bool_]:
    """Flag the documents of several full sentences that hardly use a language's stop words."""
    forms = tokens.vocabulary["form"].combine_chunks()
    length = document_sums(tokens, matching(forms, r"\pL"))
    stops = document_sums(tokens, among(forms, words(". 。 ।")))
    prose = (stops >= 2) & (length >= 30) & (length >= 6 * stops)
    return prose & (20 * document_sums(tokens, among(forms, stop_words)) < length)
