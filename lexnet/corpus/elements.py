"""XML as a stream of elements. Entities are never expanded, and nothing is fetched."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from lxml import etree

from lexnet.corpus.source import Source


def elements(source: Source, blocks: Iterable[bytes], *names: str) -> Iterator[Any]:
    """Yield each complete element of these names, in any namespace, and then forget it."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
    )
    held = 0
    try:
        for block in chain(filter(None, blocks), [b""]):
            if block:
                parser.feed(block if held else block.lstrip())
            else:
                parser.close()
            held += len(block)
            source.check_record(held, "an XML element")
            for _, element in parser.read_events():
                _check_no_entities(source, element)
                yield element
                held = 1
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise source.error(f"this XML is damaged or cut short ({error.msg}).") from None


def _check_no_entities(source: Source, element: Any) -> None:
    """An entity that is left out would silently cut the text around it short."""
    if next(element.iter(etree.Entity), None) is not None:
        raise source.error("it uses XML entities of its own, which lexnet does not expand.")
