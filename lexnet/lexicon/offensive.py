"""Which words and senses are slurs or obscenities. `tools/lexicon/offensive.py` makes the lists."""

import re
from functools import cache
from pathlib import Path

import msgspec

from lexnet.spelling import normalize

FILE = Path(__file__).parent / "data" / "offensive.json"

_LABELS = re.compile(r"(?:\((?:[^()]|\([^()]*\))*\)\s*)+")
_OFFENSIVE_LABEL = re.compile(r"offensive|slur|vulgar\b(?! latin)|obscen|racist|profan")
_SOFTENED = re.compile(r"\b(?:mildly|sometimes|possibly|potentially|formerly) [^,)]*")
_SCORNFUL_LABEL = re.compile(r"derogatory|pejorative|disparaging")
_GROUP = re.compile(
    r"""\b(?:(?:black|white|gay|promiscuous)\ (?:person|people|m[ae]n|woman)
    |blacks|homosexuals?|lesbians?|effeminate|trans(?:gender|sexual)?|jews?|jewish|muslims?|arabs?
    |catholics?|catholicism|protestants?|asians?|africans?|chinese|japanese|mexicans?|italians?
    |irish(?:man)?|german|french(?:man)?|english(?:man)?|aborigin\w+|native\ american|immigrant
    |descent|ancestry|mixed[-\ ]race|disab\w+)\b|^an?\ (?:woman|girl)\W*$""",
    re.VERBOSE,
)
_CALLS_ITSELF_OFFENSIVE = re.compile(
    r"""\b(?:offensive|obscene|vulgar|insulting|racist)(?:\ and\ \w+|\ british)?
      \ (?:terms?|names?|words|slang)\ (?:for|used|of\ address)
    |\b(?:considered|regarded\ as)\ offensive(?!\ or\ too)""",
    re.VERBOSE,
)
_CALLS_ITSELF_SCORNFUL = re.compile(r"\b(?:derogatory|disparaging|pejorative)\)? (?:term|name)s?")
_TELLTALE = re.compile(
    "offensive|slur|vulgar|obscen|racist|profan|insulting|derogatory|pejorative|disparaging"
)
"""A definition that the patterns above call offensive has one of these. Very few others do."""

_PARTS = re.compile(r"[ -]")


class Lists(msgspec.Struct, frozen=True):
    words: frozenset[str]
    """Used mainly as a slur or an obscenity, with their inflections."""

    plain_in_phrases: frozenset[str]
    """Those of the `words` that do not make a phrase offensive, as in *maine coon*."""

    senses: dict[str, str]
    """For a word, a pattern that finds its offensive senses where a dictionary has no label."""


def offensive_words() -> frozenset[str]:
    """Return the words that are used mainly as a slur or an obscenity."""
    return _lists().words


def is_offensive(word: str) -> bool:
    """Tell whether a word is mainly a slur or an obscenity, or is a phrase built on one.

    >>> is_offensive("spade"), is_offensive("maine coon"), is_offensive("holy shit")
    (False, False, True)
    """
    lists, word = _lists(), normalize(word).removesuffix("'s")
    return word in lists.words or any(
        part in lists.words and part not in lists.plain_in_phrases for part in _PARTS.split(word)
    )


def is_offensive_sense(word: str, definition: str) -> bool:
    """Tell whether a sense is a slur or an obscenity. Its labels, in brackets, may lead it.

    >>> is_offensive_sense("frog", "(derogatory) A French person.")
    True
    >>> is_offensive_sense("windbag", "(derogatory) One who talks and talks.")
    False
    """
    pattern = _lists().senses.get(normalize(word))
    return is_labelled_offensive(definition) or bool(
        pattern and re.search(rf"\b(?:{pattern})", definition.lower())
    )


def is_labelled_offensive(definition: str) -> bool:
    """Go by what a dictionary says. A scornful sense counts if it names a group of people."""
    text = definition.lower()
    if not _TELLTALE.search(text):
        return False
    leading = _LABELS.match(text)
    labels = _SOFTENED.sub("", leading[0]) if leading else ""
    meaning = text[leading.end() :] if leading else text
    if _OFFENSIVE_LABEL.search(labels) or _CALLS_ITSELF_OFFENSIVE.search(meaning):
        return True
    scornful = _SCORNFUL_LABEL.search(labels) or _CALLS_ITSELF_SCORNFUL.search(meaning)
    return bool(scornful and _GROUP.search(meaning))


def without_labels(definition: str) -> str:
    """Drop the labels, such as "(nautical, dated)", that lead a definition."""
    leading = _LABELS.match(definition)
    return (leading and definition[leading.end() :]) or definition


@cache
def _lists() -> Lists:
    return msgspec.json.decode(FILE.read_bytes(), type=Lists)
