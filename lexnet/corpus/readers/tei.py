"""TEI and BNC XML: each text, or each speaker in it, is one document. Word tags are kept."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lexnet.corpus.model import CorpusFile, Fields, Item, by_speaker
from lexnet.corpus.readers import tagsets
from lexnet.corpus.readers.elements import GrowingTree, local_name
from lexnet.corpus.readers.tagged import SENTENCE_END, Event, batches
from lexnet.inputs import MEGABYTE

MAX_TEXT = 100 * MEGABYTE

_TEXTS = ("TEI", "TEI.2", "bncDoc")
_LEFT_OUT = re.compile(
    "teiHeader|facsimile|standOff|note|fw|del|figDesc|desc|speaker|rdg|formula|binaryObject|linkGrp"
)
_BLOCKS = re.compile(
    r"div\d?|p|ab|s|u|sp|head|item|label|cell|lg|stage|gap|trailer|byline|dateline|salute|signed"
    "|opener|closer|titlePart|docAuthor|docImprint|castItem|bibl|front|body|back"
)
_BREAK = "\n\n"
_EDGES = {"l": "\n", "lb": "\n", "w": " "}

_Token = tuple[str, str | None, str]
_Part = tuple[str, str | _Token]
"""A speaker, and either some text or a token's form, lemma and tag."""


def read(file: CorpusFile) -> Iterator[Item]:
    tree = GrowingTree(file, _TEXTS, MAX_TEXT)

    def search(element: Any) -> Iterator[Item]:
        if local_name(element) in _TEXTS:
            yield from _Text(tree, element).items()
            return
        for child in tree.content(element, strict=False):
            yield from () if isinstance(child, str) else search(child)

    yield from () if tree.root is None else search(tree.root)


class _Text:
    """The parts of one text. As a tree, tagged text would take twenty times its size."""

    def __init__(self, tree: GrowingTree, root: Any) -> None:
        self._tree, self._root = tree, root
        self._parts: list[_Part] = []
        self._known: dict[_Part, _Part] = {}
        self._inner: list[_Text] = []
        self._about: Fields = {}
        self._has_sentences = False
        self._gather(root, "")
        self._known.clear()

    def items(self) -> Iterator[Item]:
        for inner in self._inner:
            yield from inner.items()
        parts, about = self._parts, self._about
        tags = [event[2] for event in _events(parts[:5000], {}) if isinstance(event, tuple)]
        if tagsets.coverage(tags) > 0.5:
            yield from batches(_events(parts, about), tags, ends_at_stops=not self._has_sentences)
        else:
            for document in by_speaker(((who, _text(part)) for who, part in parts), about):
                yield document._replace(text=_tidy(document.text))

    def _add(self, *part: Any) -> None:
        """Equal parts are stored once."""
        self._parts.append(self._known.setdefault(part, part))

    def _gather(self, element: Any, speaker: str) -> None:
        """Add an element's text and tokens."""
        name, tree = local_name(element), self._tree
        if name in ("u", "sp") and not (speaker := element.get("who", "").replace("#", "")):
            tree.finish(element)
            speaker = element.findtext("{*}speaker", "").strip(" .:\n")
        if name in ("w", "c", "pc") and (tag := _tag(element, name)):
            tree.finish(element)
            form = "".join(element.itertext()) if len(element) else element.text or ""
            self._add(speaker, (form.strip(), element.get("lemma") or element.get("hw"), tag))
        elif name == "choice":
            tree.finish(element)
            readings = [child for child in element if local_name(child) in ("corr", "reg", "expan")]
            for child in (readings or element)[:1]:
                self._gather(child, speaker)
        elif name in _TEXTS and element is not self._root:
            self._inner.append(_Text(tree, element))
        elif name == "teiHeader" and element.getparent() is self._root:
            tree.finish(element)
            for field in ("title", "author"):
                if (found := element.find(f".//{{*}}titleStmt/{{*}}{field}")) is not None:
                    self._about.setdefault(field, " ".join(" ".join(found.itertext()).split()))
        elif _LEFT_OUT.fullmatch(name):
            self._skip(element)
        else:
            self._has_sentences |= name == "s"
            edge = _BREAK if _BLOCKS.fullmatch(name) else _EDGES.get(name, "")
            self._add(speaker, "\0" if element.get("break") == "no" else edge)
            for each in tree.content(element):
                if isinstance(each, str):
                    self._add(speaker, each.replace("\n", " "))
                else:
                    self._gather(each, speaker)
            self._add(speaker, edge * (edge == _BREAK))

    def _skip(self, element: Any) -> None:
        for each in self._tree.content(element):
            if not isinstance(each, str):
                self._skip(each)


def _tag(token: Any, name: str) -> str:
    if (features := token.get("msd")) and (universal := re.search(r"UPosTag=(\w+)", features)):
        return universal[1]
    return token.get("c5") or token.get("pos") or token.get("type") or "PUNCT" * (name == "pc")


def _text(part: str | _Token) -> str:
    return part if isinstance(part, str) else " " * part[0][:1].isalnum() + part[0]


def _tidy(text: str) -> str:
    """Reduce white space, and close up the words that <lb break="no"/> has marked."""
    text = re.sub("[-¬]? ?\0 ?", "", re.sub(r"[^\S\n]+", " ", text))
    return re.sub(r"\n{3,}", _BREAK, re.sub(r" ?\n ?", "\n", text))


def _events(parts: list[_Part], about: Fields) -> Iterator[Event]:
    spoken: dict[str, list[Event]] = {}
    for speaker, part in parts:
        events = spoken.get(speaker) or spoken.setdefault(speaker, [about | {"speaker": speaker}])
        if not isinstance(part, str):
            events.append(part)
        elif part == _BREAK:
            events.append(SENTENCE_END)
        elif part.strip("\0 "):
            events.extend((word, None, "") for word in part.strip("\0").split())
    return chain.from_iterable(spoken.values())
