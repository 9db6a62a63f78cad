"""What an ingest reports."""

from collections import Counter
from dataclasses import dataclass, field

_NAMED = 10


@dataclass
class IngestSummary:
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """Sources that had changed. Their old counts are gone."""

    removed: list[str] = field(default_factory=list)
    removed_spaces: list[str] = field(default_factory=list)
    """The spaces that had measured a removed source."""

    kept_copies: list[str] = field(default_factory=list)
    """Files with the same content as a removed one, for which that content stays."""

    duplicates: list[str] = field(default_factory=list)
    """Files whose content was already in the network."""

    not_read: dict[str, str] = field(default_factory=dict)
    """The files of a folder or archive that are not text, each with the cause."""

    skipped: Counter[str] = field(default_factory=Counter)
    """How much was left out, for each reason."""

    fields: list[str] = field(default_factory=list)
    """The other columns and metadata, which are stored with the text and travel with the folder."""

    documents: int = 0
    corpus_words: int = 0
    edge_rows: int = 0
    recounted: int = 0
    """Stored documents that were counted again, for a new analyzer or new settings."""

    words: int = 0
    """The whole network's nodes."""

    edges: int = 0
    seconds: float = 0.0

    def __str__(self) -> str:
        read = [f"{_count(self.documents, 'document')} ({_count(self.corpus_words, 'word')})"]
        read = read * bool(self.corpus_words) + [_count(self.edge_rows, "edge row")] * bool(
            self.edge_rows
        )
        skipped = [
            f"{reason}: {count:,}" for reason, count in sorted(self.skipped.items()) if count
        ]
        lines = {
            "Added": listed(self.added),
            "Replaced, since changed": listed(self.replaced),
            "Removed": listed(self.removed),
            "Deleted, since they measured it": listed(
                [f"space {it}" for it in self.removed_spaces]
            ),
            "Still counted, with the same content": listed(self.kept_copies),
            "Already in the network, so skipped": listed(self.duplicates),
            "Not read": listed([f"{name} ({cause})" for name, cause in self.not_read.items()]),
            "Read": " and ".join(read),
            "Fields stored with the text": listed(self.fields),
            "Skipped": "; ".join(skipped),
            "Counted again": _count(self.recounted, "stored document") if self.recounted else "",
            "Network": f"{_count(self.words, 'word')} and {_count(self.edges, 'edge')}",
            "Time": f"{self.seconds:.1f} s",
        }
        return "\n".join(f"{title}: {text}" for title, text in lines.items() if text)

    __repr__ = __str__


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def listed(names: list[str]) -> str:
    """Join the first few names, and say how many more there are."""
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + (f" and {more:,} more" if more > 0 else "")
