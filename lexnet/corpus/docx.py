"""Word files: the body, with tracked changes accepted, is one document."""

from collections.abc import Iterator
from typing import Any

from lexnet.corpus.elements import elements
from lexnet.corpus.source import Source, damage

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TAGS = [f"{{*}}{name}" for name in ("t", *_CHARACTERS)]
_LEFT_OUT = ["{*}Fallback", "{*}del", "{*}moveFrom", "{*}pPr", "{*}oMath"]
"""A text box's second copy for old programs, deleted text, tab stops and formulas."""


def read(source: Source) -> Iterator[str]:
    """Yield the paragraphs, those of tables and text boxes too, with a blank line between them."""
    name = min(name for name in source.zip.namelist() if name.startswith("word/document"))
    with damage(source.name), source.zip.open(name) as file:
        paragraphs = elements(source, source.member(name, file).raw_blocks(), "p")
        text = "\n\n".join(filter(str.strip, map(_text, paragraphs)))
    yield text


def _text(paragraph: Any) -> str:
    return "".join(
        _CHARACTERS.get(part.tag.rpartition("}")[2], part.text or "")
        for part in paragraph.iter(*_TAGS)
        if next(part.iterancestors(*_LEFT_OUT), None) is None
    )
