"""Plain text: a file is one document, unless HiDEx's separator divides it."""

import re
from collections.abc import Iterator

from lexnet.corpus.limits import MAX_DOCUMENT
from lexnet.corpus.source import Source

_SEPARATOR = "---END.OF.DOCUMENT---"

_BREAKS = [
    re.compile(rf"(?s).*{place}")
    for place in (r"\n[ \t]*\n", r"[.!?][\"'”’)]?\s(?![a-z])", "\n", r"\s")
]
"""Each matches up to the last place of its kind to cut at. The best kind is first."""


def read(source: Source) -> Iterator[str]:
    """Yield the documents, holding little more than one in memory."""
    text = ""
    is_divided = False
    for block in source.blocks():
        searched = max(0, len(text) - len(_SEPARATOR))
        text += block.decode()
        if text.find(_SEPARATOR, searched) >= 0:
            *documents, text = text.split(_SEPARATOR)
            is_divided = True
            yield from documents
        if len(text) > MAX_DOCUMENT + len(_SEPARATOR):
            end = _cut(text, 0)
            yield text[:end]
            text = text[end:]
    if text.strip() or not is_divided:
        yield text


def pieces(text: str) -> Iterator[str]:
    """Cut a text into documents of at most `MAX_DOCUMENT` characters."""
    start = 0
    while len(text) - start > MAX_DOCUMENT:
        end = _cut(text, start)
        yield text[start:end]
        start = end
    yield text[start:]


def _cut(text: str, start: int) -> int:
    stop = start + MAX_DOCUMENT
    for place in _BREAKS:
        if match := place.match(text, start + MAX_DOCUMENT // 2, stop):
            return match.end()
    return stop
