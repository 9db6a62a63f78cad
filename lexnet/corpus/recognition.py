"""Which format a file is in, judged by its first bytes and then by its name."""

import codecs
import re

from lexnet.corpus.model import CorpusFile
from lexnet.corpus.prose import check_is_prose
from lexnet.corpus.readers import gutenberg, table, vertical, word_tags
from lexnet.signatures import binary_format

_PROLOG = r"(?is)(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE(?! html)[^>\[]*(?:\[[^\]]*\]\s*)?>)*+"
_BY_ROOT = {
    "mediawiki": r"<mediawiki\b",
    "abstracts": r"<feed>\s*<doc>",
    "html": r"<(?:!doctype html|html|head|body)[\s>]",
    "tei": r"<(?:\w+:)?(?:TEI(?:\.2)?|teiCorpus(?:\.2)?|bncDoc)[\s>]",
}
_BY_START = {
    "conllu": r"# global\.columns|(?:(?:#.*)?\n)*+\d+(?:-\d+)?(?:\t[^\t\n]*){9}(?:\n|$)",
    "wikiextractor": r'\s*+(?:<doc id=".*\btitle="|\{.*?"url": ?"[^"]*\?curid=)',
    "jsonl": r'\s*+(?:\[\s*+)?\{\s*+(?:"(?:[^"\\\n]|\\.)*+"\s*:|\}\s*\n)',
    "subtitles": r"\s*+(?:WEBVTT|\[Script Info\]|(?:\d+\s+)?[\d:]+[.,]\d+ *--> *\d)",
    "chat": r"\s*+(?:@(?:UTF8|Begin)\s*\n|\*[A-Z0-9]{3}:\t)",
}
_JSON_STRINGS = re.compile(r'\s*+\[\s*+".*"\s*[,\]]')
_MARKDOWN = re.compile(r"---\n[\w-]+:.*\n(?:.*\n){0,50}?---\n|#+ (?s:.*?)(?:\n```|\]\()")
"""Front matter, or a heading and then code or a link."""

_BY_SUFFIX = {
    "jsonl": ".jsonl .ndjson .json",
    "table": ".csv .tsv .tab .edges .edgelist",
    "html": ".html .htm .xhtml",
    "markdown": ".md .markdown .mdown .rmd .qmd",
    "subtitles": ".srt .vtt .ass .ssa",
    "chat": ".cha",
    "conllu": ".conllu .conllup .cupt",
    "vertical": ".vrt .vert",
}
_REFUSED_SUFFIXES = {
    "source code": ".py .pyi .ipynb .r .js .mjs .jsx .ts .tsx .css .scss .svg .c .h .cc .cpp .hpp "
    ".java .kt .scala .go .rs .rb .php .lua .jl .swift .sh .bash .bat .ps1 .sql .cypher .praat",
    "a file of settings": ".ini .cfg .conf .toml .yaml .yml .env .lock .properties .pem .rproj",
    "LaTeX": ".tex .sty .cls .bib",
    "a Praat TextGrid": ".textgrid",
    "an e-mail file": ".eml .mbox",
}
_PROJECT_FILES = re.compile(
    r"(?:^|[/\\])(?:Makefile|Dockerfile|requirements\.txt|(?:package(?:-lock)?|tsconfig)\.json)$"
)
_REFUSED_STARTS = {
    "source code": r"#! ?/",
    "LaTeX": r"(?:%.*\n|\s)*+\\documentclass",
    "a Praat TextGrid": r'File type = "ooTextFile',
}
_AS_TEXT = "To read it as prose anyway, use --as text."


def recognize(file: CorpusFile) -> str:
    """Return the file's format, or zip or tar. Raise NotTextError for a kind that is not read."""
    forced, format = file.options.format, binary_format(file)
    if format in ("workbook", "parquet"):
        if forced not in (None, "table", "edges"):
            raise file.error(f"a workbook or Parquet file cannot be read --as {forced}.")
        format = forced or "table"
    elif format is None:
        if forced in ("docx", "odt", "rtf", "pdf"):
            raise file.refusal(f"no {forced} file", "Leave out --as.")
        format = forced or _text_format(file)
        file.tally.used_options.add("encoding")
    if format == forced:
        file.tally.used_options.add("format")
    return format


def _text_format(file: CorpusFile) -> str:
    for kind, suffixes in _REFUSED_SUFFIXES.items():
        if file.suffix in suffixes.split():
            raise file.refusal(kind, _AS_TEXT)
    if _PROJECT_FILES.search(file.name):
        raise file.refusal("source code", _AS_TEXT)
    named = next(
        (it for it, suffixes in _BY_SUFFIX.items() if file.suffix in suffixes.split()), None
    )
    # Markup declares its own encoding, so it is recognized before it is decoded.
    markup = file.raw_head[:8192].replace(b"\0", b"").lstrip(codecs.BOM_UTF8 + b"\xfe\xff")
    for format, root in _BY_ROOT.items():
        if re.match((_PROLOG + root).encode(), markup):
            return format
    if named == "html":
        return named
    is_xml = file.suffix == ".xml" or markup.lstrip().startswith(b"<?xml")
    if not file.head.strip():
        return "text"
    for format, start in _BY_START.items():
        if re.match(start, file.head):
            return "jsonl" if format == "wikiextractor" and _names_field(file) else format
    if _JSON_STRINGS.match(file.head, 0, 4096) and file.suffix != ".txt" and not named:
        return "jsonl"
    if not file.options.column and vertical.is_vertical(file):
        return "vertical"
    if named:
        return named
    if is_xml:
        raise file.refusal("XML of an unknown kind", "To read all the text in it, use --as html.")
    for kind, start in _REFUSED_STARTS.items():
        if re.match(start, file.head):
            raise file.refusal(kind, _AS_TEXT)
    if gutenberg.is_book(file.head):
        return "gutenberg"
    if word_tags.is_tagged(file):
        return "tagged"
    if table.is_table(file):
        return "table"
    if _MARKDOWN.match(file.head):
        return "markdown"
    check_is_prose(file)
    return "text"


def _names_field(file: CorpusFile) -> bool:
    return bool(file.options.column) and file.head.lstrip().startswith("{")
