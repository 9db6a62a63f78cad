"""XML as a stream of elements. Entities are never expanded, and nothing is fetched."""

from collections.abc import Iterator, Sequence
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


def elements(file: InputFile, *names: str) -> Iterator[Any]:
    """Yield each complete element of these names, in any namespace, and then forget it."""
    for found in _parsed(file, "end", names, MAX_RECORD):
        for element in found:
            _refuse_entities(file, element)
            yield element
            element.clear(keep_tail=True)
            while element.getprevious() is not None and element.getparent() is not None:
                del element.getparent()[0]


class GrowingTree:
    """XML that is parsed only as far as it has been walked, and is forgotten behind the walk.

    An element of one of the `names` may hold `limit` bytes. `root` is None if there is none.
    """

    def __init__(self, file: InputFile, names: Sequence[str], limit: int) -> None:
        self._file, self._blocks = file, _parsed(file, "start", names, limit)
        first = next(chain.from_iterable(self._blocks), None)
        self.root = None if first is None else first.getroottree().getroot()

    def finish(self, element: Any) -> None:
        """Parse up to the end of an element, so that all of it can be looked at."""
        while element.getnext() is None and self._grow(element):
            pass
        if len(element):
            _refuse_entities(self._file, element)

    def content(self, element: Any, *, strict: bool = True) -> Iterator[Any]:
        """Yield an element's strings and children in order. A child may not be finished yet.

        An entity is refused if `strict`, and is otherwise a child.
        """
        while not len(element) and self._grow(element):
            pass
        yield element.text or ""
        child = next(iter(element), None)
        while child is not None:
            if strict and child.tag is etree.Entity:
                raise self._file.error(_PROBLEMS["entit"])
            yield child
            while (following := child.getnext()) is None and self._grow(element):
                pass
            if tail := child.tail:
                yield tail
            if following is not None:  # The parser may still hold on to the last child.
                element.remove(child)
            child = following

    def _grow(self, element: Any) -> bool:
        """Parse another block, unless the element is known to have ended."""
        while element is not None and element.getnext() is None:
            element = element.getparent()
        return element is None and next(self._blocks, None) is not None


def _parsed(file: InputFile, event: str, names: Sequence[str], limit: int) -> Iterator[list[Any]]:
    """Parse a block at a time, and yield the elements of these names that start, or end, in it."""
    parser = etree.XMLPullParser(
        [event],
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
            found = [element for _, element in parser.read_events()]
            held = 1 if found else held
            yield found
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from None
        known = (problem for word, problem in _PROBLEMS.items() if word in error.msg.lower())
        raise file.error(next(known, f"this XML is damaged or cut short ({error.msg}).")) from None


def _refuse_entities(file: InputFile, element: Any) -> None:
    if next(element.iter(etree.Entity), None) is not None:
        raise file.error(_PROBLEMS["entit"])


def local_name(element: Any) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]
