"""What a reader is told, and what it gives back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from lexnet.inputs import InputFile
from lexnet.inputs import NotTextError as NotTextError

if TYPE_CHECKING:
    import pyarrow as pa

MAX_DOCUMENT = 4_000_000
"""Characters. A longer text is cut into several documents."""

MAX_FIELD = 1000
"""Characters that are kept of a title or a field."""

Fields = dict[str, str]


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a file. The defaults leave everything to be recognized."""

    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    """The column or JSON field that holds the text; in an edge list, the counts."""

    leads: bool = False
    """Keep only the lead section of each article in a MediaWiki dump."""

    language: str | None = None
    """The network's ISO 639 code, which chooses the code page of files that are not Unicode."""


@dataclass
class Tally:
    """What reading a file has left out, and how far it has come."""

    skipped: Counter[str] = field(default_factory=Counter)
    """For each reason, the number of documents, rows or pages."""

    ignored: dict[str, str] = field(default_factory=dict)
    """The files in a folder or archive that were not read, each with the cause."""

    used_options: set[str] = field(default_factory=set)
    position: int = 0
    """Bytes of the current file, as it is on disk."""


@dataclass(kw_only=True)
class CorpusFile(InputFile):
    options: ReadOptions
    tally: Tally


class Document(NamedTuple):
    """A text, with who and what it is."""

    text: str
    title: str | None = None
    fields: Fields = {}  # noqa: RUF012


@dataclass(frozen=True)
class Tagged:
    """Whole sentences that came with their own tags, and each document's title and fields."""

    table: pa.Table
    """A row a token: `form`, `lemma` (null if unknown), `tag`, `sentence` and `document`.

    Sentences and documents are numbered from 0 in each batch, with no gaps. Parsed text also has
    CoNLL-U's `head` and `deprel`.
    """

    titles: list[str | None]
    fields: list[Fields]


@dataclass(frozen=True)
class Edges:
    """`source`, `target` and `count`, as written: pairs may be reversed, repeated or loops."""

    table: pa.Table


@dataclass(frozen=True)
class Chunk:
    """A part of a large file that is not parsed yet, so that a worker can do it.

    Its data and its `repr` together say what it will give.
    """

    format: str
    data: bytes = field(repr=False)
    settings: tuple[Any, ...]
    """What its reader's `parse` takes after the chunk."""

    name: str = field(repr=False)
    """Its file, for messages."""

    text_share: float
    """Roughly what share of its data will turn out to be text."""

    fields: Fields = field(default_factory=Fields)
    """What each of its documents gains."""

    @property
    def characters(self) -> int:
        """An estimate of its text, never so low that a batch of chunks would fill the memory."""
        return int(len(self.data) * max(self.text_share, 1 / 8))


Item = Document | Tagged | Edges


def described(text: str, about: Iterable[tuple[str, str | None]]) -> Document:
    """Make a document from its text and its metadata, in which `title` is the title."""
    fields = {name: value[:MAX_FIELD] for name, value in about if value}
    return Document(text, fields.pop("title", None) or fields.pop("Title", None), fields)


def by_speaker(turns: Iterable[tuple[str, str]], about: Fields) -> Iterator[Document]:
    """Make a document of all that each speaker says. The speaker "" is nobody in particular."""
    spoken: dict[str, list[str]] = {}
    for speaker, text in turns:
        spoken.setdefault(speaker, []).append(text)
    for speaker, texts in spoken.items():
        if text := "".join(texts).strip():
            yield described(text, [*about.items(), ("speaker", speaker)])
