"""Which format a file is in, judged by its first bytes and then by its name."""

import codecs
import re

from lexnet.corpus import gutenberg
from lexnet.corpus.model import NotTextError
from lexnet.corpus.source import ZIP_MARKS, Source

_UNREADABLE = {
    b"%PDF-": "a PDF. Save it as text first",
    b"{\\rtf": "in Rich Text Format. Save it as .docx or as text first",
    b"%!PS": "PostScript. Save it as text first",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file. Save it as .docx or .xlsx first",
    b"7z\xbc\xaf": "a 7z archive. Unpack it first",
    b"Rar!\x1a": "a RAR archive. Unpack it first",
    b"\x89PNG": "an image, not text",
    b"\xff\xd8\xff": "an image, not text",
    b"GIF87a": "an image, not text",
    b"GIF89a": "an image, not text",
    b"\0\0\0\1Bud1": "a Finder file, not text",
}
_NOT_PROSE = (".css", ".js", ".svg", ".pyc", ".ipynb", ".ini", ".gitignore", ".gitattributes")
_CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
_SNIFFED = 4096
"""Bytes or characters that are searched for a format's marks."""

_PROLOG = r"(?:\s|<\?xml[^>]*>|<!--.*?-->|<!DOCTYPE(?! html)[^>\[]*(?:\[[^\]]*\]\s*)?>)*+"
_MARKUP = {
    "mediawiki": r"<mediawiki\b",
    "abstracts": r"<feed>\s*<doc>",
    "html": r"<(?:!doctype html|html|head|body)[\s>]",
}
_WIKIEXTRACTOR = re.compile(r'\s*+(?:<doc id="[^\n]*\btitle="|\{.*?"url": ?"[^"]*\?curid=)')
_JSON = re.compile(
    r'\s*(?:\[\s*)?\{\s*(?:"(?:[^"\\\n]|\\.)*"\s*:|\}\s*\n)|\s*\[\s*"[^\n]*"\s*[,\]]'
)
_CONLLU = re.compile(r"(?:(?:#[^\n]*)?\n)*+\d+(?:-\d+)?(?:\t[^\t\n]*){9}(?:\n|$)")
_TAG_CELL = re.compile(r"\t[A-Z][A-Z0-9$:a-z]{1,8}[\t\n]")
_ROW = re.compile(r"^[^\n]{0,200}[0-9][\"',;\t ]*$|^\"?[0-9]+\"?[,;\t ]", re.MULTILINE)
_HEADER = re.compile(r"^[^\n.]{0,200}[,;\t|][^\n.]{0,200}\n", re.MULTILINE)

_BY_SUFFIX = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".csv", ".tsv", ".tab", ".edges", ".edgelist"], "table"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".conllu": "conllu",
    ".vrt": "vertical",
    ".vert": "vertical",
}


def binary_format(source: Source) -> str | None:
    """Return "archive", "docx" or "table" for a binary file that can be read; None for text."""
    head = source.raw_head
    if head.startswith(ZIP_MARKS):
        return _zip_format(source)
    if head[257:262] == b"ustar" and b"\0" in head[:257]:
        return "archive"
    if head.startswith(b"PAR1") and b"\0" in head:
        return "table"
    for mark, kind in _UNREADABLE.items():
        if head.startswith(mark):
            raise NotTextError(f"{source.name} is {kind}.")
    _check_is_text(source, head[:_SNIFFED])
    return None


def _zip_format(source: Source) -> str:
    names = source.zip.namelist()
    if "[Content_Types].xml" in names:
        if any(name.startswith("word/document") for name in names):
            return "docx"
        if "xl/workbook.xml" in names:
            return "table"
    elif "content.xml" not in names or "mimetype" not in names:
        return "archive"
    raise NotTextError(f"{source.name} is an office file. Save it as .docx or .xlsx first.")


def _check_is_text(source: Source, head: bytes) -> None:
    is_wide = re.match(r"(?i)utf.?(16|32)", source.options.encoding or "")
    if is_wide or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if controls <= max(1, len(head) // 50):
        return
    if re.match(rb"(?:[\t-~]\0){3}|(?:\0[\t-~]){3}", head) and b"\0\0" not in head:
        order = "le" if head[0] else "be"
        raise source.error(f"it seems to be UTF-16. If so, use --encoding utf-16-{order}.")
    raise NotTextError(f"{source.name} is a binary file, not text.")


def text_format(source: Source) -> str:
    """Return the format of a text file."""
    if source.suffix in _NOT_PROSE:
        raise NotTextError(f"{source.name} is code, not prose. To read it anyway, use --as text.")
    head = source.head[:_SNIFFED]
    if not source.head.strip():
        return "text"
    if "\t" in head and (format := _tagged_format(source)):
        return format
    if _WIKIEXTRACTOR.match(source.head) and not source.options.column:
        return "wikiextractor"
    if _JSON.match(head) and (source.suffix != ".txt" or "{" in head[:20]):
        return "jsonl"
    if "<" in head and (format := _markup_format(source, head)):
        return format
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if "gutenberg" in head.lower() and gutenberg.is_book(source.head):
        return "gutenberg"
    if source.options.column or _ROW.search(head) or _HEADER.search(head, 0, 500):
        from lexnet.corpus.layouts import is_table

        if is_table(source):
            return "table"
    return "text"


def _tagged_format(source: Source) -> str | None:
    if _CONLLU.match(source.head):
        return "conllu"
    if _TAG_CELL.search(source.head, 0, _SNIFFED) and not source.options.column:
        from lexnet.corpus.vertical import is_vertical

        if is_vertical(source):
            return "vertical"
    return None


def _markup_format(source: Source, head: str) -> str | None:
    for format, start in _MARKUP.items():
        if re.match(_PROLOG + start, head, re.IGNORECASE | re.DOTALL):
            return format
    is_xml = source.suffix == ".xml" or head.lstrip().startswith("<?xml")
    if is_xml and source.suffix not in _BY_SUFFIX:
        raise NotTextError(
            f"{source.name} is XML of a kind that lexnet does not know. "
            "To read all the text in it, use --as html."
        )
    return None
