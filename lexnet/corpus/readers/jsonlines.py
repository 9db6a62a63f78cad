"""JSON Lines, and JSON that holds a list of records. A record is one document."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from lexnet.corpus.model import Chunk, CorpusFile, Document, described
from lexnet.corpus.readers.table import TEXT_NAMES
from lexnet.inputs import file_error
from lexnet.spelling import SURROGATE
from lexnet.tables.cells import cell_text, key

_SAMPLE = 100
"""Records from which the text's field is chosen."""

_WRAPPER = re.compile(r'\{[^\[]*:\s*\[\s*[{"]')
"""An object around the list of records, as in {"data": [...]}."""

_ABSENT = object()
_DECODER = msgspec.json.Decoder()


def read(file: CorpusFile) -> Iterator[Document | Chunk]:
    """Yield the first records as documents. They tell the text's field, for the other chunks."""
    first, blocks = (_listed(file), iter(())) if _is_one_value(file) else ([], _blocks(file))
    while len(first) < _SAMPLE and (block := next(blocks, None)):
        first += _lines(file.name, *block)
    sample = first[:_SAMPLE]
    field = _choose_field(file, sample)
    is_found = not _fields(sample) or _have_field(first, field)
    documents = list(_documents(file.name, first, field))
    yield from documents
    characters = sum(len(document.text) for document in documents[:_SAMPLE])
    text_share = characters / len(msgspec.json.encode(sample))
    for data, line in blocks:
        is_found = is_found or _have_field(_lines(file.name, data, line), field)
        yield Chunk("jsonl", data, (line, field), file.name, text_share)
    if not is_found:
        fields = _fields(sample)
        choice = f"Choose one with --column: {', '.join(list(fields)[:20])}."
        if file.options.column or any(map(_is_prose, chain.from_iterable(fields.values()))):
            raise file.error(f"no record has the field {field!r}. {choice}")
        raise file.refusal("JSON with no field of prose", choice)


def parse(chunk: Chunk, line: int, field: str) -> Iterator[Document]:
    """Yield the documents of whole lines, of which the first has the number `line`."""
    return _documents(chunk.name, _lines(chunk.name, chunk.data, line), field)


def _have_field(records: Iterable[Any], field: str) -> bool:
    return any(_look_up(record, field) is not _ABSENT for record in records)


def _documents(name: str, records: Iterable[Any], field: str) -> Iterator[Document]:
    """Yield each record's text, with its other values as fields."""
    for record in records:
        is_object = isinstance(record, dict)
        value = (record.get(field) or _look_up(record, field)) if is_object else record
        text = value if isinstance(value, str) else _text(name, field, value)
        yield described(text, _other_values(record, value)) if is_object else Document(text)


def _other_values(
    record: dict[str, Any], text: object, prefix: str = ""
) -> Iterator[tuple[str, str]]:
    """Yield a record's values other than its text. One level down, a name is as in `user.name`."""
    for name, value in record.items():
        if value is text or value is None:
            continue
        if isinstance(value, str):
            yield prefix + name, value
        elif isinstance(value, dict):
            yield from () if prefix else _other_values(value, text, f"{name}.")
        elif not isinstance(value, list):
            yield prefix + name, cell_text(value)
        elif all(isinstance(item, str | int) for item in value):
            yield prefix + name, ", ".join(map(str, value))


def records(file: CorpusFile) -> Iterator[Any]:
    """Yield the value on each line or, if one value fills the file, the records that it lists."""
    if _is_one_value(file):
        return iter(_listed(file))
    return chain.from_iterable(_lines(file.name, *block) for block in _blocks(file))


def _is_one_value(file: CorpusFile) -> bool:
    first = file.head.lstrip().partition("\n")[0].rstrip()
    if "\n" in file.head.strip():
        is_open = first.endswith(("{", "[", ",")) and not first.endswith("},")
        return is_open or (first.startswith("[") and not first.endswith("]"))
    return first.startswith("[") or (
        file.suffix not in (".jsonl", ".ndjson") and bool(_WRAPPER.match(first))
    )


def _blocks(file: CorpusFile) -> Iterator[tuple[bytes, int]]:
    """Yield blocks of whole lines, each with the number of its first line."""
    line = 1
    for block in file.line_blocks():
        yield block, line
        # `bytes.count` takes six times as long.
        line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def _lines(name: str, data: bytes, first: int) -> list[Any]:
    try:
        return _DECODER.decode_lines(data)
    except (msgspec.DecodeError, RecursionError):
        lines = enumerate(data.decode().split("\n"), first)
        return [value for number, line in lines for value in _lenient(name, line, number)]


def _listed(file: CorpusFile) -> list[Any]:
    text = file.whole()
    try:
        values: Iterable[Any] = [_DECODER.decode(text)]
    except (msgspec.DecodeError, RecursionError):
        values = _lenient(file.name, text.decode(), 1)
    found: list[Any] = []
    names = {key(file.options.column.partition(".")[0])} if file.options.column else TEXT_NAMES
    for value in values:
        if isinstance(value, dict) and not any(key(name) in names for name in value):
            lists = [item for item in value.values() if isinstance(item, list)]
            if len(lists) == 1 and not any(_is_prose(item) for item in value.values()):
                value = lists[0]
        found += value if isinstance(value, list) else [value]
    return found


def _lenient(name: str, text: str, line: int) -> Iterator[Any]:
    """Read what Python writes and strict JSON forbids: NaN, half an emoji, values in a row."""
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"[\s,\ufeff]*")
    position = 0
    while (space := gap.match(text, position)) and space.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, space.end())
            yield json.loads(SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        except json.JSONDecodeError as error:
            line += min(error.lineno - 1, text.rstrip().count("\n"))
            problem = f"this is not valid JSON ({error.msg.removesuffix(' at').lower()})."
            raise file_error(name, problem, line) from None
        except (RecursionError, ValueError):
            raise file_error(name, "this JSON is nested too deeply or is too long.", line) from None


def _choose_field(file: CorpusFile, sample: list[Any]) -> str:
    if file.options.column:
        return file.options.column
    fields = _fields(sample)
    named = {key(name): name for name in reversed(fields)}
    for name in TEXT_NAMES:
        if name in named:
            return named[name]
    texts = [name for name, values in fields.items() if any(_is_prose(it, 1) for it in values)]
    if len(texts) > 1:
        texts = [name for name in texts if any(map(_is_prose, fields[name]))]
    return texts[0] if len(texts) == 1 else "text"


def _fields(sample: list[Any]) -> dict[str, list[Any]]:
    fields: dict[str, list[Any]] = {}
    for record in sample:
        for name, value in record.items() if isinstance(record, dict) else ():
            fields.setdefault(name, []).append(value)
    return fields


def _is_prose(value: object, spaces: int = 3) -> bool:
    return isinstance(value, str) and value.count(" ", 0, 1000) >= spaces


def _look_up(record: object, field: str) -> object:
    """Find a field whatever its case, or one inside another, as in `article.body`."""
    if not isinstance(record, dict):
        return _ABSENT
    if field in record:
        return record[field]
    values = {key(name): value for name, value in record.items()}
    if key(field) in values or "." not in field:
        return values.get(key(field), _ABSENT)
    outer, _, inner = field.partition(".")
    return _look_up(values.get(key(outer)), inner)


def _text(name: str, field: str, value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        is_tokens = not any(" " in item for item in value)
        return (" " if is_tokens else "\n\n").join(value)
    if isinstance(value, list | dict) and value:
        raise file_error(
            name,
            f"{field!r} holds nested data, not text. Name the text's field with --column, "
            "as in --column article.body.",
        )
    return str(value) if type(value) is int else ""
