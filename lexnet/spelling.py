"""The one spelling of a word that text, clues and word lists are all reduced to."""

import re
import unicodedata

MAX_WORD_LENGTH = 100
"""Characters. A longer token is a URL, a gene sequence or debris, and is skipped."""

SURROGATE = re.compile("[\ud800-\udfff]")
"""Half of a character, or a byte of a command line that was not decoded. No store accepts one."""

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u2010\u2011", "-")
    # Soft hyphen, zero-width space, word joiner, byte-order mark.
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)


def plain(text: str) -> str:
    """Undo typography that does not change a word: ligatures, curly apostrophes, soft hyphens.

    >>> plain("The elephant’s ﬁnger")
    "The elephant's finger"
    """
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def normalize(word: str) -> str:
    """Return the form under which a word is counted: plain, trimmed and in lower case.

    >>> normalize("  O’Brien ")
    "o'brien"
    """
    return " ".join(plain(word).lower().split())
