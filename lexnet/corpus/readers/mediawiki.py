"""MediaWiki dumps (`pages-articles`): each article's latest revision is one document."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from lexnet.corpus.model import Chunk, CorpusFile, Document
from lexnet.corpus.readers.elements import elements
from lexnet.corpus.readers.wikitext import is_redirect, prose

_FILES, _ARTICLES, _CATEGORIES = "6", "0", "14"
"""Namespace keys."""


def read(file: CorpusFile) -> Iterator[Chunk]:
    """Yield the wikitext of each article, leaving out redirects and pages of other namespaces."""
    namespaces: dict[str, str] = {}
    hidden: tuple[str, ...] = ()
    text, model = b"", ""
    text_share = 0.1 if file.options.leads else 0.5
    for element in elements(file, "namespace", "revision", "page"):
        if element.tag.endswith("namespace"):
            name = (element.text or "").lower()
            namespaces[name] = element.get("key")
            if namespaces[name] in (_FILES, _CATEGORIES):
                hidden += (name,)
        elif element.tag.endswith("revision"):
            page = element.getparent()
            if page is not None and page.find("{*}title") is not None:
                # The page's own fields come before its first revision, and go with it.
                page.set("title", page.findtext("{*}title"))
                page.set("ns", page.findtext("{*}ns", ""))
                page.set("redirect", "yes" * (page.find("{*}redirect") is not None))
            text = b"".join(map(_utf8, element.iterfind("{*}text")))
            model = element.findtext("{*}model", "wikitext")
        else:
            prefix, colon, _ = element.get("title", "").lower().partition(":")
            namespace = element.get("ns") or namespaces.get(prefix if colon else "", _ARTICLES)
            if namespace != _ARTICLES or model != "wikitext":
                file.tally.skipped["not an article"] += 1
            elif element.get("redirect") or is_redirect(text[:1000].decode(errors="ignore")):
                file.tally.skipped["redirect"] += 1
            else:
                settings = element.get("title"), hidden, file.options.leads
                yield Chunk("mediawiki", text, settings, file.name, text_share)
            text = b""


def parse(chunk: Chunk, title: str, hidden: tuple[str, ...], leads: bool) -> Iterator[Document]:
    """Yield the prose of one article."""
    yield Document(prose(chunk.data.decode(), hidden, leads), title)


def _utf8(element: Any) -> bytes:
    return bytes(etree.tostring(element, method="text", encoding="utf-8", with_tail=False))
