"""How common a word is in a language at large, from wordfreq."""

from collections.abc import Iterable
from functools import cache

import wordfreq

from lexnet.spelling import MAX_WORD_LENGTH, SURROGATE

_NEEDS_SEGMENTER = {"ja", "ko", "zh"}
"""wordfreq splits these only with further libraries, so they get listed words alone."""


@cache
def has_general_rates(language: str | None) -> bool:
    return language in wordfreq.available_languages()


def commonest_spellings(language: str, count: int) -> list[str]:
    """Return the commonest spellings that hold only letters."""
    return [word for word in wordfreq.top_n_list(language, count) if word.isalpha()]


def listed_rates(words: Iterable[str], language: str) -> list[float]:
    """Return each spelling's share of all words, or 0 if wordfreq lacks it.

    It lists no phrases or hyphenated words: ask `density.general_rates` for those.

    >>> [round(rate, 3) for rate in listed_rates(["the", "flurbish"], "en")]
    [0.054, 0.0]
    """
    listed = wordfreq.get_frequency_dict(language)

    def rate(word: str) -> float:
        # wordfreq's own look-up is slow. It is needed only to split or fold a spelling.
        if language in _NEEDS_SEGMENTER or (word.isalpha() and (word.isascii() or word in listed)):
            return float(listed.get(word, 0))
        is_word = len(word) <= MAX_WORD_LENGTH and not SURROGATE.search(word)
        return float(wordfreq.word_frequency(word, language)) if is_word else 0.0

    return list(map(rate, words))
