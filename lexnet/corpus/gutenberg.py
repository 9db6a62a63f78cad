"""Project Gutenberg's texts: each book, without its header and license, is one document."""

import re
from collections.abc import Iterator

from lexnet.corpus.source import Source

_START = re.compile(
    r"^[ \t]*\*+ ?(?:START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}\*{3}"
    r"|START OF (?:THE|THIS) PROJECT GUTENBERG|END[* ]THE SMALL PRINT).*",
    re.IGNORECASE | re.MULTILINE,
)
_END = re.compile(
    r"^[ \t*]*+(?:END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"|START: FULL LICENSE)",
    re.IGNORECASE | re.MULTILINE,
)
_CREDIT = re.compile(
    r"\s*(?:Produced by|(?:This )?e-?(?:text|book) (?:was )?(?:prepared|produced) by"
    r"|Transcribed from).*(?:\n.*\S.*){0,6}",
    re.IGNORECASE,
)
_NOT_WORDS = re.compile(r"\[Illustration[^\[\]]{0,1000}\]|_")
"""Underscores mark _italics_."""


def is_book(head: str) -> bool:
    """Whether a text's start holds the line with which Project Gutenberg opens a book."""
    return bool(_START.search(head.replace("\xa0", " ")))


def read(source: Source) -> Iterator[str]:
    """Yield each book in the file."""
    return books(source.whole().decode().replace("\xa0", " "))


def books(text: str) -> Iterator[str]:
    """Yield what stands between each pair of Project Gutenberg's markers, or else the text."""
    _, *bodies = _START.split(text)
    for body in bodies or [text]:
        body = _END.split(body, maxsplit=1)[0]
        if bodies:
            body = _NOT_WORDS.sub(
                "", body[credit.end() :] if (credit := _CREDIT.match(body)) else body
            )
        yield body.strip("\n")
