"""Chooses a subcorpus by --source and --where."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.errors import InputError
from lexnet.graph.workspace import Workspace
from lexnet.suggestions import did_you_mean
from lexnet.usage.arrays import Array, Flags
from lexnet.usage.subcorpus import Subcorpus, whole_corpus
from lexnet.usage.text_index import TEXT, TextIndex

Sources = str | PurePath | Iterable[str | PurePath] | None
Where = str | Iterable[str] | Mapping[str, str | int | Iterable[str | int]] | None

_LONGEST_VALUE = 1000
_CONDITION = re.compile(r"(?s)([^=]*[^=!<>\s])\s*(!?=)(.*)")
_NUMBER = r"-?[0-9]{1,18}(?:\.[0-9]+)?"


class Selection(NamedTuple):
    """The options --source and --where, as they were given."""

    source: Sources = None
    where: Where = None

    def __bool__(self) -> bool:
        return bool(self.source or self.where)


def open_subcorpus(workspace: Workspace, selection: Selection) -> Subcorpus:
    """Return the chosen documents, with their text indexed. Raise InputError if there are none."""
    conditions = _conditions(selection.where) if selection.where else {}
    corpus = whole_corpus(workspace)
    corpus.prepare(TEXT)
    if selection.source:
        typed = selection.source
        corpus = _of_sources(corpus, [typed] if isinstance(typed, str | PurePath) else list(typed))
    for (field, wanted), values in conditions.items():
        corpus = _with_field(corpus, field, values, wanted)
    return corpus


def _narrowed(corpus: Subcorpus, chosen: Iterable[Flags]) -> Subcorpus:
    parts = []
    for part, flags in zip(corpus.parts, chosen, strict=True):
        documents = flags if part.documents is None else flags & part.documents
        if documents.any():
            parts.append(replace(part, documents=None if documents.all() else documents))
    return Subcorpus(corpus.indexes, tuple(parts))


def _of_sources(corpus: Subcorpus, typed: list[str | PurePath]) -> Subcorpus:
    """A source is named by its file, with or without folders and suffixes, or by a folder."""
    files = [
        (it.digest, PurePath(file.name).as_posix())
        for it in corpus.indexes.manifest.sources
        for file in it.files
    ]
    names = pa.array([name for _, name in files], pa.string())
    texts = [part.text() for part in corpus.parts]
    chosen = [np.zeros(len(text.titles), bool) for text in texts]
    for path in (PurePath(each).as_posix() for each in typed):
        expression = rf"(?:^|/){_wildcards(path)}(?:\.[^/]*)?(?:$|/)"
        digests = {
            digest
            for (digest, name), matches in zip(files, _matching(names, expression), strict=True)
            if matches or path.endswith(f"/{name}")
        }
        found = False
        for text, flags in zip(texts, chosen, strict=True):
            whole = np.array([digest in digests for digest in text.digest_list], bool)
            matches = whole[text.document_sources] | _matching(text.files.arrow, expression)
            flags |= matches
            found |= bool(matches.any())
        if not found:
            members = {file for text in texts for file in text.files.arrow.to_pylist()}
            known = [PurePath(name) for name in sorted(members.union(names.to_pylist()))]
            close = did_you_mean(
                path, dict.fromkeys(it for name in known for it in (name.name, name.stem))
            )
            raise InputError(
                f"No source with text is called {path!r}.{close} `lexnet fields source` lists them."
            )
    return _narrowed(corpus, chosen)


def _conditions(where: Where) -> dict[tuple[str, bool], list[str]]:
    """Group the values by their field, and by whether they are wanted or ruled out."""
    if isinstance(where, Mapping):
        where = [
            f"{field}={value}"
            for field, values in where.items()
            for value in (
                [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
            )
        ]
    found: dict[tuple[str, bool], list[str]] = {}
    for condition in [where] if isinstance(where, str) else where or ():
        if not (parts := _CONDITION.fullmatch(condition[: 2 * _LONGEST_VALUE])):
            raise InputError(
                "--where takes FIELD=VALUE, FIELD!=VALUE or a range such as year=1840..1860, "
                f"not {condition[:80]!r}."
            )
        found.setdefault((parts[1].strip(), parts[2] == "="), []).append(parts[3].strip())
    return found


def require_field(corpus: Subcorpus, typed: str) -> str:
    """Return the field that the user means, whatever its case."""
    known = [*corpus.field_names, "source"]
    for name in (typed, *(name for name in known if name.lower() == typed.lower())):
        if name in known:
            return name
    listed = ", ".join(list(dict.fromkeys(known))[:30])
    raise InputError(f"No document has the field {typed[:80]!r}. The fields are: {listed}.")


def field_rows(text: TextIndex, field: str) -> Array:
    """Return the rows of the index's three field columns that are of this field."""
    return np.flatnonzero(np.asarray(pc.equal(text.field_names.arrow, field)))


def _with_field(corpus: Subcorpus, typed: str, values: list[str], wanted: bool) -> Subcorpus:
    field = require_field(corpus, typed)
    if field == "source" and field not in corpus.field_names:
        named = {part.shard.id: part for part in _of_sources(corpus, list(values)).parts}
        having = [
            named.get(part.shard.id, part).document_flags(part.text()) & (part.shard.id in named)
            for part in corpus.parts
        ]
    else:
        having = [_having(part.text(), field, values) for part in corpus.parts]
    narrowed = _narrowed(corpus, (flags == wanted for flags in having))
    if not narrowed.parts:
        asked = f"{field}{'=' if wanted else '!='}{' or '.join(values)}"
        raise InputError(
            f"No chosen document has {asked}. `lexnet fields {field}` lists the values."
        )
    return narrowed


def _having(text: TextIndex, field: str, values: list[str]) -> Flags:
    rows = field_rows(text, field)
    held = text.field_values.take(rows)
    matches = _matching(held, f"^(?:{'|'.join(map(_wildcards, values))})$")
    for value in values:
        if bounds := re.fullmatch(rf"({_NUMBER})?\.\.({_NUMBER})?", value):
            starts = (re.match(_NUMBER, each) for each in held.to_pylist())
            numbers = np.array([float(start[0]) if start else np.nan for start in starts])
            least, most = float(bounds[1] or "-inf"), float(bounds[2] or "inf")
            matches |= (least <= numbers) & (numbers <= most)
    flags = np.zeros(len(text.titles), bool)
    flags[text.field_documents[rows[matches]]] = True
    return flags


def _wildcards(value: str) -> str:
    """Return the regular expression for a value in which `*` stands for any text."""
    if len(value) > _LONGEST_VALUE:
        raise InputError(f"A source or a value can have at most {_LONGEST_VALUE:,} characters.")
    plain = value.encode(errors="replace").decode()
    return "".join(".*" if letter == "*" else f"\\x{{{ord(letter):x}}}" for letter in plain)


def _matching(texts: pa.Array, expression: str) -> Flags:
    return np.asarray(pc.match_substring_regex(texts, f"(?s){expression}", ignore_case=True))
