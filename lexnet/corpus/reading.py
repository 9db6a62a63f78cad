"""From a file to its documents: choose the reader, and tidy what it yields."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from lexnet.corpus.archives import members
from lexnet.corpus.model import (
    MAX_DOCUMENT,
    Chunk,
    CorpusFile,
    Document,
    Fields,
    Item,
    ReadOptions,
    Tagged,
    Tally,
)
from lexnet.corpus.readers import plain
from lexnet.corpus.recognition import recognize
from lexnet.errors import InputError
from lexnet.inputs import NotTextError

_READERS = {
    "text": "plain:read",
    "jsonl": "jsonlines:read",
    "table": "table:read",
    "edges": "table:read",
    "mediawiki": "mediawiki:read",
    "abstracts": "abstracts:read",
    "wikiextractor": "wikiextractor:read",
    "gutenberg": "gutenberg:read",
    "html": "webpage:read",
    "markdown": "markdown:read",
    "docx": "office:read_docx",
    "odt": "office:read_odt",
    "rtf": "rtf:read",
    "pdf": "pdf:read",
    "subtitles": "subtitles:read",
    "chat": "chat:read",
    "tei": "tei:read",
    "conllu": "conllu:read",
    "vertical": "vertical:read",
    "tagged": "word_tags:read",
}
"""Each format's reader. It loads, with its libraries, when a file needs it."""

FORMATS = tuple(_READERS)

_APPLIES_TO = {
    "column": "--column applies to tables and JSON",
    "encoding": "--encoding applies to text files",
    "format": "--as does not apply to PDF, office or Parquet files of another format",
}
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{2,8};)")
_GAP = re.compile(r"@(?: @){2,}")
"""COCA's stand-in for words that were taken out."""


def read_file(path: Path, options: ReadOptions, tally: Tally) -> Iterator[Item]:
    """Yield a file's documents, tagged sentences or edges.

    A file that is not text raises `NotTextError` before anything is yielded.
    """
    for item in split_file(path, options, tally):
        yield from parse_chunk(item, tally.skipped) if isinstance(item, Chunk) else [item]


def split_file(
    path: Path, options: ReadOptions, tally: Tally, name: str | None = None
) -> Iterator[Item | Chunk]:
    """Like `read_file`, but leave the slow parsing to `parse_chunk`. `name` is for messages."""
    if options.format not in (None, *FORMATS):
        raise InputError(f"--as must be one of {', '.join(FORMATS)}, not {options.format!r}.")
    codes = {"encoding": options.encoding, "language": options.language}
    with CorpusFile.open(path, name, options=options, tally=tally, **codes) as file:
        for item in _read(file):
            tally.position = file.disk.position
            yield item
        tally.position = file.disk.size


def parse_chunk(chunk: Chunk, skipped: Counter[str]) -> Iterator[Document]:
    """Yield a chunk's documents, and count the empty ones in `skipped`."""
    parse = resolve_name(
        f"lexnet.corpus.readers.{_READERS[chunk.format].replace(':read', ':parse')}"
    )
    for document in parse(chunk, *chunk.settings):
        if chunk.fields:
            document = document._replace(fields=chunk.fields | document.fields)
        yield from _tidied(document, skipped)


def check_options_used(options: ReadOptions, used: set[str]) -> None:
    """Raise InputError for an option that had no effect on any file."""
    for name, scope in _APPLIES_TO.items():
        if getattr(options, name) and name not in used:
            raise InputError(f"{scope}, so it would have no effect here. Leave it out.")


def _read(file: CorpusFile) -> Iterator[Item | Chunk]:
    format = recognize(file)
    if format in ("zip", "tar"):
        for name, member in members(file, format):
            try:
                yield from (_with_fields(item, {"file": name}) for item in _read(member))
            except NotTextError as error:
                file.tally.ignored[name] = error.cause
        return
    if file.options.leads and format not in ("mediawiki", "abstracts"):
        raise file.error(f"--leads applies to MediaWiki dumps, and this file's format is {format}.")
    if format in ("jsonl", "table", "edges"):
        file.tally.used_options.add("column")
    for item in resolve_name(f"lexnet.corpus.readers.{_READERS[format]}")(file):
        yield from _tidied(item, file.tally.skipped) if isinstance(item, Document) else [item]


def _tidied(document: Document, skipped: Counter[str]) -> list[Document]:
    """Return a document with its entities and gaps resolved: in pieces if long, or not if empty."""
    text = document.text
    if not text or text.isspace():
        skipped["empty"] += 1
        return []
    text = _ENTITY.sub(_character, text) if "&" in text else text
    text = _GAP.sub("\n\n", text) if "@" in text else text
    if text is document.text and len(text) <= MAX_DOCUMENT:
        return [document]
    return [document._replace(text=part) for part in plain.pieces(text) if part.strip()]


def _character(entity: re.Match[str]) -> str:
    return html.unescape(f"&{entity[1]}")


def _with_fields(item: Item | Chunk, fields: Fields) -> Item | Chunk:
    if isinstance(item, Chunk):
        return replace(item, fields=fields | item.fields)
    if isinstance(item, Document):
        return item._replace(fields=fields | item.fields)
    if isinstance(item, Tagged):
        return replace(item, fields=[fields | own for own in item.fields])
    return item
