"""XML as a stream of elements. Entities are never expanded, and nothing is fetched."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from lxml import etree

from lexnet.inputs import MAX_RECORD, InputFile

_PROBLEMS = {
    "entit": "it uses XML entities of its own, which lexnet does not expand.",
    "huge": "it is past a limit for XML: 10 MB of text in one page or element, or 256 levels.",
    "encod": "it is not in the encoding that it declares. Name the right one with --encoding.",
}
"""By a word in the parser's message."""


class _NoFiles(etree.Resolver):  # type: ignore[misc]
    """Answers with nothing when the parser asks for the DTD that a DOCTYPE names."""

    def resolve(self, url: str, public_id: str | None, context: Any) -> Any:
        return self.resolve_string("", context)


def elements(file: InputFile, *names: str, limit: int = MAX_RECORD) -> Iterator[Any]:
    """Yield each complete element of these names, in any namespace, and then forget it."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        encoding=file.encoding and "utf-8",
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # Real files repeat their ids.
    )
    parser.resolvers.add(_NoFiles())
    held = 0
    try:
        for block in chain(
            filter(None, file.blocks() if file.encoding else file.raw_blocks()), [b""]
        ):
            if block:
                parser.feed(block if held else block.lstrip())
            else:
                parser.close()
            file.check_size(held := held + len(block), "an XML element", limit)
            for _, element in parser.read_events():
                if next(element.iter(etree.Entity), None) is not None:
                    raise file.error(_PROBLEMS["entit"])
                yield element
                held = 1
                element.clear(keep_tail=True)
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from None
        known = (problem for word, problem in _PROBLEMS.items() if word in error.msg.lower())
        raise file.error(next(known, f"this XML is damaged or cut short ({error.msg}).")) from None


def local_name(element: Any) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]
