"""General frequency, also of the phrases and hyphenated words that wordfreq does not list."""

import math
from collections.abc import Callable, Iterable, Mapping

from lexnet import lexicon
from lexnet.density.catalog import built_in_space
from lexnet.density.space import parts


def as_zipf(rate: float) -> float | None:
    """Return log10 of a share of all words, per billion. A share of 0 is not known.

    >>> as_zipf(1e-6), as_zipf(0)
    (3.0, None)
    """
    return round(math.log10(rate) + 9, 2) if rate else None


def is_compound(word: str) -> bool:
    return " " in word or "-" in word.strip("-")


def general_rates(
    words: Iterable[str],
    language: str,
    count_in_corpus: Callable[[list[str]], Mapping[str, int]] = lambda _: {},
) -> dict[str, float]:
    """Return each spelling's share of all words, or 0 if it is not known.

    A compound gets the rate of its rarest part, times the share of that part's occurrences that
    are in the compound: in the built-in network for English, and otherwise in the user's corpus.
    """
    spellings = set(words)
    split = {word: parts(word.replace("-", " ")) for word in spellings if is_compound(word)}
    pieces = set[str]().union(*split.values())
    listed = list(spellings - split.keys() | pieces)
    rates = dict(zip(listed, lexicon.listed_rates(listed, language), strict=True))
    if split:
        count = built_in_space().frequencies if language == "en" else count_in_corpus
        counts = count([*split, *pieces])
        for word, own in split.items():
            # A number, as in "f-16", is not counted.
            rarest = min(filter(counts.get, own), key=rates.__getitem__, default="")
            share = min(1, counts.get(word, 0) / counts[rarest]) if rarest else 0
            rates[word] = share * rates.get(rarest, 0)
    return rates
