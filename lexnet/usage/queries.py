"""Reads a query (a word, a phrase, a relation or CQL), and writes the queries that rows carry."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lexnet import usage
from lexnet.errors import InputError
from lexnet.folder.counts import TAGS_OF
from lexnet.options import POS_NAMES
from lexnet.spelling import SURROGATE, normalize, plain
from lexnet.usage import patterns
from lexnet.usage.patterns import LONGEST_MATCH, Attribute, Condition, Pattern, Query

LONGEST_QUERY = 5000
"""Characters."""

MOST_STEPS = 400
MOST_EXPRESSIONS = 20

_CURLY_QUOTES = str.maketrans("“”„", '"""')
_RELATION = re.compile(r"(\S+) >(\w+) (\S+)")
_QUOTED_PHRASE = re.compile(r'"([^"|\\]+ [^"|\\]+)"')
_ORDINARY_WORD = re.compile(r"\w+(?:-\w+)*")
_PIECES = re.compile(r"([^\w*']*)(.*?)((?:'s|n't|'ll|'re|'ve|'d|'m|')?)([^\w*]*)")


@lru_cache(maxsize=200)
def parse(text: str) -> Query:
    """Return the meaning of a query. Raise InputError if it is faulty or could run for hours."""
    if len(text) > LONGEST_QUERY:
        raise InputError(f"A query can have at most {LONGEST_QUERY:,} characters.")
    if SURROGATE.search(text):
        raise InputError("The query is not valid text. Check your terminal's encoding.")
    text = " ".join(text.translate(_CURLY_QUOTES).split())
    if not normalize(text):
        raise InputError("The query is empty. Give a word, a phrase or CQL.")
    if phrase := _QUOTED_PHRASE.fullmatch(text):
        text = phrase[1]
    if "[" in text or '"' in text or re.search(r"\b(lemma|word|pos) ?!?=", text):
        query = usage.parse_cql(text)
    elif related := _RELATION.fullmatch(text):
        head, dependent = (_word(word, "lemma") for word in related.group(1, 3))
        query = patterns.related(head, normalize(related[2]), dependent)
    else:
        parts = tuple(map(_typed_word, normalize(text).split()))
        query = patterns.Series(parts) if parts[1:] else parts[0]
    _check(query)
    return query


def word_query(lemma: str, pos: str | None = None) -> str:
    """Return the CQL for a lemma.

    >>> word_query("heart", "noun")
    '[lemma="heart" & pos="NOUN|PROPN"]'
    """
    tags = f' & pos="{"|".join(tag.name for tag in TAGS_OF[pos])}"' if pos else ""
    return f"[lemma={_quoted(lemma)}{tags}]"


def phrase_query(words: Sequence[str], inflected: Sequence[bool]) -> str:
    """Return the CQL for a run of words, of which some are lemmas and the rest forms."""
    pairs = zip(words, inflected, strict=True)
    return " ".join(f"[{'lemma' if is_lemma else 'word'}={_quoted(it)}]" for it, is_lemma in pairs)


def relation_query(
    head: tuple[str, str | None], relation: str, dependent: tuple[str, str | None]
) -> str:
    """Return the query for two lemmas in a relation. Each has a part of speech, or None.

    >>> relation_query(("break", None), "object", ("heart", "noun"))
    'break >object heart/noun'
    """
    if relation.isidentifier() and all(
        _ORDINARY_WORD.fullmatch(end[0]) for end in (head, dependent)
    ):
        first, second = ("/".join(filter(None, end)) for end in (head, dependent))
        return f"{first} >{relation} {second}"
    return f"{word_query(*head)} >{_quoted(relation)} {word_query(*dependent)}"


def _quoted(word: str) -> str:
    return '"' + re.sub(r'([\\.^$*+?()\[\]{}|"])', r"\\\1", word) + '"'


def _typed_word(typed: str) -> Pattern:
    """`heart's`, `l'eau` or `well,` may be one token or several, as the corpus was split."""
    whole = _word(typed, "either")
    if typed.isalnum() or not (found := _PIECES.fullmatch(typed)) or not found[2]:
        return whole
    before, word, clitic, after = found.groups()
    ways = {(*before, word, clitic, *after), (*before, word + clitic, *after)}
    ways.add((*before, word + clitic + after[:1], *after[1:]))
    ways.add((*before, *re.split(r"(?<=')", word, maxsplit=1), clitic, *after))
    pieces = sorted({tuple(filter(None, way)) for way in ways} - {(typed,)})
    split = [patterns.Series(tuple(_word(piece, "either") for piece in way)) for way in pieces]
    return patterns.Choice((whole, *split)) if split else whole


def _word(typed: str, attribute: Attribute) -> Condition:
    """Read `take`, `take/verb`, `take|give` or `bright*`."""
    word, _, pos = normalize(typed).rpartition("/")
    if word and pos in POS_NAMES:
        tagged = patterns.Tagged(TAGS_OF[POS_NAMES[pos]])
        return patterns.And((_word(word, attribute), tagged))
    word = normalize(typed)
    if not word.strip("*"):
        return patterns.ANY_TOKEN
    options = word.split("|") if word.strip("|") else [word]
    if "*" not in word:
        return patterns.OneOf(attribute, tuple(options))
    if word.count("*") > MOST_EXPRESSIONS:
        raise InputError(f"A word can have at most {MOST_EXPRESSIONS} stars.")
    wildcards = (".*".join(map(re.escape, re.split(r"\*+", plain(each)))) for each in options)
    return patterns.Like(attribute, "|".join(wildcards))


def _check(query: Query) -> None:
    if isinstance(query, patterns.Related):
        query = patterns.Series((query.head, query.dependent))
    elif not _asks_something(query):
        raise InputError(
            "This query would match everywhere. It needs a token that is not optional, "
            "with a word, a lemma or a part of speech."
        )
    if patterns.lengths(query)[0] > LONGEST_MATCH:
        raise InputError(f"A match can have at most {LONGEST_MATCH} tokens.")
    if patterns.count_expressions(query) > MOST_EXPRESSIONS:
        raise InputError(f"A query can have at most {MOST_EXPRESSIONS} regular expressions.")
    if patterns.steps(query) > MOST_STEPS:
        raise InputError(
            f"The query is too large: with its repeats written out it has over {MOST_STEPS} tests. "
            "Give repeats a bound, as in []{0,5}."
        )


def _asks_something(pattern: Pattern) -> bool:
    match pattern:
        case patterns.Series(parts):
            return any(map(_asks_something, parts))
        case patterns.Choice(options):
            return all(map(_asks_something, options))
        case patterns.Repeat(part):
            return pattern.least > 0 and _asks_something(part)
        case _:
            return pattern is not patterns.ANY_TOKEN
