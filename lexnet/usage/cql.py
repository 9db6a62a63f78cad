"""Parses the part of the Corpus Query Language (CQL) that lexnet understands."""

import re
from functools import cache
from itertools import accumulate
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from lark import Lark, Transformer, UnexpectedInput, v_args

from lexnet.errors import InputError
from lexnet.spelling import normalize, plain
from lexnet.tokens import Tag
from lexnet.usage import patterns
from lexnet.usage.patterns import LONGEST_MATCH, Attribute, Condition, Pattern, Query

_GRAMMAR = r"""
?start: (choice | related) [_WITHIN] [";"]
related: token ">" (NAME | STRING) token
choice: series ("|" series)*
series: repeat+
?repeat: atom
    | atom "?" -> optional
    | atom "*" -> any_number
    | atom "+" -> at_least_once
    | atom "{" NUMBER "}" -> exactly
    | atom "{" [NUMBER] "," [NUMBER] "}" -> between
?atom: token | "(" choice ")"
?token: "[" "]" -> any_token
    | "[" either "]"
    | STRING [_IGNORE_CASE] -> bare
either: both ("|" both)*
both: test ("&" test)*
?test: NAME OPERATOR STRING [_IGNORE_CASE] -> comparison
    | "!" test -> negation
    | "(" either ")"

OPERATOR: "!==" | "==" | "!=" | "="
NAME: /\w+/
NUMBER: /[0-9]{1,6}/
STRING: /"(\\.|[^"\\])*"/ | /'(\\.|[^'\\])*'/
_IGNORE_CASE: "%c"
_WITHIN.2: /within\s*(<s\s*\/>|s\b)/
%ignore /\s+/
"""
_ATTRIBUTES: dict[str, Attribute] = {
    "word": "word",
    "lc": "word",
    "lemma": "lemma",
    "lemma_lc": "lemma",
}
_LITERAL = r"(?:\\\W|[^\\.^$*+?()\[\]{}|])*"
_DEEPEST = 20
_LONGEST_EXPRESSION = 300
"""Characters of a regular expression, with its counted repeats written out."""

EXAMPLE = '[lemma="take"] []{0,2} [pos="ADP"]'


def parse_cql(text: str) -> Query:
    """Return the meaning of a query, or raise InputError with the place of the fault."""
    signs = re.sub(r'"(\\.|[^"\\])*"|\s', "", text)
    depths = accumulate(((sign == "(") - (sign == ")") for sign in signs), initial=0)
    if max(depths) > _DEEPEST or "!" * _DEEPEST in signs:
        raise InputError(f"A query can be nested at most {_DEEPEST} deep.")
    try:
        query: Query = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        rest = text[error.pos_in_stream :]
        fault = "ends too soon" if ended else f"cannot be read from {rest[:30]!r} on"
        raise InputError(f"The query {fault}. A query in CQL looks like {EXAMPLE}.") from None
    return query


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Meaning())


@v_args(inline=True)
class _Meaning(Transformer[Any, Query]):
    def related(self, head: Condition, relation: str, dependent: Condition) -> Query:
        name = _unescaped(relation[1:-1]) if relation[0] in "\"'" else relation
        return patterns.related(head, normalize(name), dependent)

    def choice(self, *options: Pattern) -> Pattern:
        return patterns.Choice(options) if options[1:] else options[0]

    def series(self, *parts: Pattern) -> Pattern:
        return patterns.Series(parts) if parts[1:] else parts[0]

    def optional(self, part: Pattern) -> Pattern:
        return patterns.Repeat(part, 0, 1)

    def any_number(self, part: Pattern) -> Pattern:
        return patterns.Repeat(part, 0, LONGEST_MATCH)

    def at_least_once(self, part: Pattern) -> Pattern:
        return patterns.Repeat(part, 1, LONGEST_MATCH)

    def exactly(self, part: Pattern, number: str) -> Pattern:
        return self.between(part, number, number)

    def between(self, part: Pattern, least: str | None, most: str | None) -> Pattern:
        repeat = patterns.Repeat(part, int(least or 0), int(most or LONGEST_MATCH))
        if not repeat.least <= repeat.most <= LONGEST_MATCH:
            raise InputError(
                f"A repeat such as {{0,2}} needs its smaller number first, and neither may be "
                f"above {LONGEST_MATCH}."
            )
        return repeat

    def any_token(self) -> Condition:
        return patterns.ANY_TOKEN

    def bare(self, value: str) -> Condition:
        return _spelled("either", value[1:-1])

    def either(self, *conditions: Condition) -> Condition:
        return patterns.Or(conditions) if conditions[1:] else conditions[0]

    def both(self, *conditions: Condition) -> Condition:
        return patterns.And(conditions) if conditions[1:] else conditions[0]

    def negation(self, condition: Condition) -> Condition:
        return patterns.Not(condition)

    def comparison(self, attribute: str, operator: str, value: str) -> Condition:
        name, value = attribute.lower(), value[1:-1]
        if operator.endswith("=="):
            value = re.escape(_unescaped(value))
        if name in ("pos", "upos"):
            condition = _tagged(value)
        elif name in _ATTRIBUTES:
            condition = _spelled(_ATTRIBUTES[name], value)
        else:
            raise InputError(
                f"A token has `word`, `lemma` and `pos`, but no `{attribute}`. "
                'A part of speech is written as in [pos="NOUN"].'
            )
        return patterns.Not(condition) if operator.startswith("!") else condition


def _spelled(attribute: Attribute, value: str) -> Condition:
    """Words that are spelled out are looked up. Only a real regular expression needs a scan."""
    if re.fullmatch(rf"{_LITERAL}(?:\|{_LITERAL})*", value):
        words = re.findall(rf"(?:^|\|)({_LITERAL})", value)
        return patterns.OneOf(attribute, tuple(normalize(_unescaped(word)) for word in words))
    _matches(value, pa.nulls(1, pa.string()))
    return patterns.Like(attribute, plain(value))


def _tagged(value: str) -> Condition:
    names = pa.array([tag.name for tag in Tag])
    tags = tuple(
        tag for tag, wanted in zip(Tag, _matches(value, names).to_pylist(), strict=True) if wanted
    )
    if not tags:
        raise InputError(
            f"No part of speech is {value!r}. They are {', '.join(sorted(names.to_pylist()))}."
        )
    return patterns.Tagged(tags)


def _matches(expression: str, texts: pa.Array) -> pa.Array:
    size = len(expression)
    for counts in re.findall(r"\{([0-9,]+)\}", expression):
        size += size * int(counts.strip(",").rpartition(",")[2][:6] or 0) // 10
    if size > _LONGEST_EXPRESSION:
        raise InputError(
            f"The regular expression {expression[:40]!r} is too long or repeats too much."
        )
    try:
        pc.match_substring_regex(texts, expression)
        return pc.match_substring_regex(texts, f"^(?:{expression})$", ignore_case=True)
    except pa.ArrowInvalid as error:
        cause = str(error).removeprefix("Invalid regular expression: ")
        raise InputError(f"{expression!r} is not a valid regular expression: {cause}.") from None


def _unescaped(text: str) -> str:
    return re.sub(r"\\(\W)", r"\1", text)
