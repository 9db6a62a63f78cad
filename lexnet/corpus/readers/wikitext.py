"""Wikitext to prose. Each step is one linear scan, many times faster than a full parser.

Nearly every pattern starts with a fixed character, which `re` finds far faster than a class.
"""

import html
import re
from collections.abc import Collection, Iterator
from itertools import chain

_REDIRECT = re.compile(r"\s*#[^\W\d]+\s*:?\s*\[\[[^\]\n]+\]\](?!\s*\n#)")
_ASIDE = re.compile(
    r"(?si)<(?:!--.*?(?:-->|\Z)"
    r"|(ref|references|math|chem|ce|gallery|timeline|score|source|syntaxhighlight|pre|graph"
    r"|imagemap|hiero|table|templatedata|mapframe|includeonly)(?:\s[^<>]*+|/)?>"
    r"(?:(?<!/>)(?:[^<]++|<(?!/?\1[\s>]))*+</\1\s*>)?)"
)
"""A comment, or a tag such as <ref> with all that it holds."""

_TABLE_EDGE = re.compile(r"\n[ \t:]*+(?:(\{\|)|\|\})")
_BRACKETS = re.compile(r"\[\[|\]\](?!\](?!\]))")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:\n]{2,32}+):")
_HIDDEN = frozenset(
    ["file", "image", "category", "fichier", "catégorie", "datei", "bild", "archivo", "imagen"]
)
"""A wiki accepts the English names, and older ones of its own, beside those that it lists."""

_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z-]+)?|simple")
_LINK_START = re.compile(r"\[\[(?:[^\[\]|\n]*+\|(?!\])|:)?")
_EMPHASIS = re.compile("''(?:'''|')?")
_HEADING = re.compile(r"\n=(={0,5}+)([^\n]*)=[ \t]*(?=\n|\{\{)")
_APPENDIX = re.compile(
    r"(?i)references?|notes?|footnotes|citations|sources|see also|external links?|bibliography"
    r"|further reading|notes and references|other websites|related pages"
    r"|(?:notes et )?références|voir aussi|liens externes|bibliographie|annexes"
    r"|einzelnachweise|weblinks|literatur|siehe auch|referencias|enlaces externos|véase también"
)
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*+ *([^\[\]\n]*+)\]")
_LINE_BREAK = re.compile(r"<[bB][rR] ?/?>")
_LEFTOVERS = [
    re.compile(pattern)
    for pattern in (r"\]\]", r"</?[a-zA-Z]+\b[^<>\n]*>", r"__[A-Z]+__", r"https?://[^\s<>]+")
]
_ENTITY = re.compile(r"&#?\w+;")
_HOLLOW = re.compile(r"\([\s,;:]*+\)|\((?:\s*+[,;])++\s*")
_MAX_CAPTION = 5000
_MAX_DEPTH = 4
"""Of links in a caption, and of templates whose words are kept."""

_LAST_ARGUMENT = frozenset(
    ["lang", "langue", "transl", "nowrap", "nobr", "small", "smaller", "sc", "em", "lien"]
)
_FIRST_ARGUMENT = frozenset(
    ["nihongo", "ill", "abbr", "quote", "blockquote", "cquote", "citation", "val"]
)
_ALL_ARGUMENTS = frozenset(["date", "unité", "nombre"])
_MEASURES = frozenset(["convert", "cvt"])
_WORDY = _LAST_ARGUMENT | _FIRST_ARGUMENT | _ALL_ARGUMENTS | _MEASURES
_SYMBOLS = {"ndash": "–", "snd": " – ", "spaced ndash": " – ", "mdash": "—", "nbsp": " ", "'": "'"}


def is_redirect(text: str) -> bool:
    """Whether a page only points to another, in any language."""
    return bool(_REDIRECT.match(text))


def prose(text: str, hidden: Collection[str] = (), lead_only: bool = False) -> str:
    """Return a page's paragraphs, headings and list items, with a blank line between them.

    `hidden` holds the wiki's own names, in lower case, for the file and category namespaces.

    >>> prose("{{Infobox|a=b}}'''Tusks'''<ref>Smith</ref> are long [[tooth|teeth]].")
    'Tusks are long teeth.'
    """
    text = "\n\n".join(_sections(_ASIDE.sub("", f"\n{text}\n") + "\n", lead_only))
    text = _without_tables(_without_templates(text))
    text = _LINK_START.sub("", _without_hidden_links(text, _HIDDEN.union(hidden)))
    text = _LINE_BREAK.sub(" ", _EXTERNAL_LINK.sub(lambda link: link[1], text))
    for markup in (_EMPHASIS, *_LEFTOVERS):
        text = markup.sub("", text)
    text = "\n\n".join(_paragraphs(text))
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text))


def tidy(text: str) -> str:
    """Mend the brackets that a removed pronunciation or template leaves hollow."""
    return _HOLLOW.sub(lambda match: "" if match[0].endswith(")") else "(", text)


def _without_templates(text: str) -> str:
    """Replace each template, however they nest, with the words that it adds to its sentence."""
    first, *pieces = re.split(r"\{\{", text)
    parts = [first]
    starts: list[int] = []  # Where in `parts` each open template starts.
    for piece in pieces:
        inside, *after_ends = piece.split("}}")
        starts.append(len(parts) + 1)
        parts += "{{", inside
        for after in after_ends:
            if starts:
                start = starts.pop()
                is_shallow = len(starts) < _MAX_DEPTH
                parts[start - 1 :] = [_template_words("".join(parts[start:])) * is_shallow]
            parts.append(after)
    return "".join(parts)


def _without_tables(text: str) -> str:
    spans: list[tuple[int, int]] = []
    starts: list[int] = []
    for edge in _TABLE_EDGE.finditer(text):
        if edge[1]:
            starts.append(edge.start() + 1)
        elif starts:
            start = starts.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, edge.end()))
    bounds = [0, *chain.from_iterable(spans), len(text)]
    return "".join(text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))


def _template_words(template: str) -> str:
    """Return what a template adds to its sentence, for the few common ones that add anything."""
    name, _, body = template.partition("|")
    name = name.strip().lower()
    if name.endswith("e siècle"):
        return name
    if name not in _WORDY:
        return _SYMBOLS.get(name, "")
    body = _LINK_START.sub("", body)
    arguments = [argument for argument in body.split("|") if "=" not in argument] or [""]
    if name in _ALL_ARGUMENTS:
        return " ".join(arguments)
    if name in _MEASURES:
        is_range = len(arguments) > 3 and arguments[2][:1].isdigit()
        return " ".join(arguments[: 4 if is_range else 2])
    return arguments[-1 if name in _LAST_ARGUMENT else 0]


def _sections(text: str, lead_only: bool) -> Iterator[str]:
    """Yield the lead, then each heading and its text, apart from references and the like."""
    lead, *rest = _HEADING.split(text, maxsplit=int(lead_only))
    yield lead
    appendix = 0
    for marks, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        level = 1 + len(marks)
        if lead_only or 0 < appendix < level:
            continue
        heading = heading.strip("= \t")
        appendix = level if _APPENDIX.fullmatch(heading) else 0
        if not appendix:
            yield from (heading, body)


def _without_hidden_links(text: str, hidden: Collection[str]) -> str:
    """Remove pictures with their captions, categories, and links to other languages."""
    kept, position = [], 0
    for match in _PREFIXED_LINK.finditer(text):
        start, prefix = match.start(), match[1].strip()
        is_translation = text[start - 1 : start] in "\n]" and _LANGUAGE.fullmatch(prefix)
        if start >= position and (is_translation or prefix.lower() in hidden):
            kept.append(text[position:start])
            position = _link_end(text, start)
    return "".join([*kept, text[position:]])


def _link_end(text: str, start: int) -> int:
    depth = 0
    limit = min(len(text), start + _MAX_CAPTION)
    for match in _BRACKETS.finditer(text, start, limit):
        depth += 1 if match[0] == "[[" else -1
        if not depth:
            return match.end()
        if depth > _MAX_DEPTH:
            break
    return text.find("\n", start, limit) + 1 or limit


def _paragraphs(text: str) -> Iterator[str]:
    """Join the lines of a paragraph. A list item is a paragraph of its own."""
    lines: list[str] = []
    for line in [*text.split("\n"), ""]:
        is_item = line.startswith(("*", "#", ":", ";", "----"))
        line = (line.lstrip("*#:;- ") if is_item else line).strip()
        if line.startswith(("|", "!", "{|", "{{")):  # What is left of a broken table or template.
            line = ""
        if lines and (is_item or not line):
            yield " ".join(lines)
            lines = []
        if line and is_item:
            yield line
        elif line:
            lines.append(line)
