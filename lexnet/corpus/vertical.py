"""Vertical files, as CWB, Sketch Engine and TreeTagger write them: a token on each line."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lexnet.corpus import tagsets
from lexnet.corpus.model import Tagged
from lexnet.corpus.source import Source
from lexnet.corpus.tagged import Batcher

_STRUCTURE = re.compile(r"\s*<[/?!]?([A-Za-z_-][\w:.-]*)(?:[ /][^\t]*)?>\s*$")
_DOCUMENTS = frozenset(["text", "doc", "document", "article", "file", "speaker", "speech"])
_SENTENCES = frozenset(["s", "sentence", "p", "paragraph", "head", "title", "u", "div", "item"])
_NO_LEMMA = frozenset(["", "_", "<unknown>", "@card@", "@ord@", "[number]", "--"])
_LEMPOS = re.compile(r".+-[a-z]")
_HEADER_NAMES = ("word", "token", "form")
_SAMPLE_LINES = 1000


@dataclass(frozen=True)
class _Layout:
    form: int
    tag: int
    lemma: int | None
    is_lempos: bool
    """Sketch Engine ends each lemma with its part of speech, as in "tusk-n"."""

    tags: list[str]


def is_vertical(source: Source) -> bool:
    """Whether the file holds tagged text, and not a list of tagged words with their counts."""
    rows, layout = _sample(source), _find_layout(source)
    if layout is None:
        return False
    has_counts = any(
        all(cell.isdigit() for cell in column) for column in list(zip(*rows, strict=False))[1:]
    )
    return not has_counts or "<s" in source.head or "\n\n" in source.head.strip()


def read(source: Source) -> Iterator[Tagged]:
    """Yield the tokens. Without <s>, a sentence ends at a full stop or an empty line."""
    if (layout := _find_layout(source)) is None:
        raise source.error(
            "it has no column of part-of-speech tags that lexnet knows (Universal Dependencies, "
            "Penn, TreeTagger, STTS or BNC). Ingest its plain text."
        )
    batcher = Batcher(tagsets.translator(layout.tags))
    has_sentences = bool(re.search(r"(?m)^\s?<s(?:entence)?[ >]", source.head))
    for number, line in enumerate(source.lines(), 1):
        if "<" in line and (structure := _STRUCTURE.match(line)):
            if structure[1].lower() in _DOCUMENTS:
                yield from batcher.end_document()
            elif structure[1].lower() in _SENTENCES:
                yield from batcher.end_sentence()
            continue
        cells = line.split("\t")
        if len(cells) <= layout.tag or not cells[layout.form]:
            if line.strip() and not line.startswith("#"):
                raise source.error("this token has no tag after a tab.", number)
            yield from batcher.end_sentence()
        elif number > 1 or not _is_header(cells):
            form, tag = _unescaped(cells[layout.form]), cells[layout.tag].strip()
            is_full = batcher.add(form, _lemma(cells, layout), tag)
            if is_full or (not has_sentences and _ends_sentence(form, tag)):
                yield from batcher.end_sentence()
    yield from batcher.finish()


def _ends_sentence(form: str, tag: str) -> bool:
    return tag in tagsets.SENTENCE_ENDS or form in (".", "!", "?")


def _lemma(cells: list[str], layout: _Layout) -> str | None:
    if layout.lemma is None or layout.lemma >= len(cells):
        return None
    lemma = _unescaped(cells[layout.lemma].strip())
    if layout.is_lempos and lemma[-2:-1] == "-":
        lemma = lemma[:-2]
    if "|" in lemma:
        lemma = lemma.strip("|").partition("|")[0]
    return None if lemma in _NO_LEMMA else lemma


def _unescaped(text: str) -> str:
    return html.unescape(text) if "&" in text and ";" in text else text


def _is_header(cells: list[str]) -> bool:
    names = [cell.strip().lower() for cell in cells]
    return any(name in names for name in _HEADER_NAMES) and ("pos" in names or "tag" in names)


def _sample(source: Source) -> list[list[str]]:
    lines = source.head_lines(_SAMPLE_LINES)
    rows = [line.split("\t") for line in lines if line.strip() and not _STRUCTURE.match(line)]
    tokens = [cells for cells in rows if len(cells) > 1 and not _is_header(cells)]
    return tokens if 2 * len(tokens) > len(rows) else []


def _find_layout(source: Source) -> _Layout | None:
    """The tags are the column that a tag set knows best; the lemmas, the most like the forms."""
    columns = [[cell.strip() for cell in column] for column in zip(*_sample(source), strict=False)]
    if len(columns) < 2:
        return None
    form = int(len(columns) > 2 and all(map(str.isdigit, columns[0])))
    others = range(form + 1, len(columns))
    tag = max(others, key=lambda index: tagsets.coverage(columns[index]))
    if tagsets.coverage(columns[tag]) < 0.7:
        return None

    def likeness(index: int) -> float:
        pairs = list(zip(columns[form], columns[index], strict=True))
        if all(word.lower() == cell for word, cell in pairs) and len(others) > 2:
            return 0.5  # A column of lower-cased forms, which must lose to real lemmas.
        return sum(a[:1].lower() == b.lstrip("|")[:1].lower() for a, b in pairs) / len(pairs)

    candidates = [index for index in others if index != tag and likeness(index) > 0.3]
    lemma = max(candidates, key=likeness, default=None)
    lemmas = [] if lemma is None else columns[lemma]
    is_lempos = 2 * sum(bool(_LEMPOS.fullmatch(cell)) for cell in lemmas) > len(lemmas)
    return _Layout(form, tag, lemma, is_lempos, columns[tag])
