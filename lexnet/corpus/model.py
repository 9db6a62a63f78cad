"""What a reader is told, and what it gives back."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lexnet.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa


class NotTextError(InputError):
    """A PDF, an image or another file that holds no text that lexnet can read."""


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a file. The defaults leave everything to be recognized."""

    format: str | None = None
    """One of `FORMATS`."""

    encoding: str | None = None

    column: str | None = None
    """The column or JSON field that holds the text; in an edge list, the counts."""

    leads: bool = False
    """Keep only the lead section of each article in a MediaWiki dump."""


@dataclass
class Tally:
    """What reading a file has left out, and how far it has come."""

    skipped: Counter[str] = field(default_factory=Counter)
    """For each reason, the number of documents."""

    ignored: list[str] = field(default_factory=list)
    """The members of an archive that are not text."""

    position: int = 0
    """Bytes of the current file, as it is on disk."""


@dataclass(frozen=True)
class Tagged:
    """Whole sentences that came with their own tags."""

    table: pa.Table
    """A row a token: `form`, `lemma` (null if unknown), `tag`, `sentence` and `document`.

    Sentences and documents are numbered from 0 in each batch, with no gaps.
    """


@dataclass(frozen=True)
class Edges:
    """Rows of an edge list, as written: pairs may be reversed, repeated or loops."""

    table: pa.Table
    """`source`, `target` and `count`."""


Item = str | Tagged | Edges
