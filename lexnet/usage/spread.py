"""How the text, and the hits of a query, are shared out among sources or a field's values."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Table
from lexnet.usage.arrays import Array, Flags
from lexnet.usage.hits import Finder
from lexnet.usage.measures import dispersion
from lexnet.usage.queries import parse
from lexnet.usage.selection import Selection, field_rows, open_subcorpus, require_field
from lexnet.usage.subcorpus import Part, Subcorpus
from lexnet.usage.text_index import TextIndex
from lexnet.usage.words import no_hits_notice

SOURCE = "source"
_LISTED_VALUES, _MOST_VALUES = 5, 1_000_000


class Spread(NamedTuple):
    value: str
    """A source, or a value of the field. It is empty for the documents that lack the field."""

    count: int  # type: ignore[assignment]
    words: int
    per_million: float
    relative: float
    """`per_million` over that of all the chosen text."""


class FieldValue(NamedTuple):
    field: str
    value: str
    documents: int
    words: int


def measure_spread(
    workspace: Workspace, query: str, selection: Selection, by: str, limit: int
) -> Table[Spread]:
    check_range("--limit", limit, 1, _MOST_VALUES)
    parsed = parse(query)
    corpus = open_subcorpus(workspace, selection)
    field = require_field(corpus, by)
    values_of, finder = _value_reader(corpus, field), Finder(corpus, parsed)
    counts, words = Counter[str](), Counter[str]()
    for part in corpus.parts:
        text = part.text()
        values, hits = values_of(part, text), finder.hits(part, text)
        values.add(words, text.document_words)
        values.add(counts, np.bincount(text.documents_at(hits.starts), minlength=len(text.titles)))
    if not counts.total():
        return Table.of(Spread, (), [no_hits_notice(corpus, [parsed])])

    rate = counts.total() / max(words.total(), 1)
    rates = {value: counts[value] / size for value, size in words.items() if size}
    # The cut is by hits, so that one hit in a tiny document does not lead.
    kept = sorted(rates, key=lambda value: (-counts[value], value))[:limit]
    rows = [
        Spread(it, counts[it], words[it], round(1e6 * rates[it], 1), round(rates[it] / rate, 2))
        for it in sorted(kept, key=lambda value: (-rates[value], value))
    ]
    evenness = dispersion(
        np.array([counts[it] for it in rates]), np.array([words[it] for it in rates])
    )
    having = sum(count > 0 for count in counts.values())
    hits_in_all = f"{counts.total():,} hit{'s' * (counts.total() > 1)}"
    among = f"source{'s' * (len(rates) > 1)}" if field == SOURCE else f"groups by `{field}`"
    notes = [
        f"{hits_in_all}, {1e6 * rate:,.1f} per million words, in {having:,} of "
        f"{len(rates):,} {among}. Dispersion {evenness:.2f}."
    ]
    if len(rates) > limit:
        notes.append(f"The {limit:,} with the most hits are shown.")
    if "" in kept:
        notes.append(f"The row without a value is the documents that have no `{field}`.")
    return Table.of(Spread, rows, notes + corpus.notes)


def list_fields(
    workspace: Workspace, field: str | None, selection: Selection, limit: int | None
) -> Table[FieldValue]:
    check_range("--limit", limit, 1, _MOST_VALUES)
    corpus = open_subcorpus(workspace, selection)
    names = (
        [require_field(corpus, field)]
        if field
        else dict.fromkeys([SOURCE, *(it for it in corpus.field_names if it != "file")])
    )
    limit = limit or (50 if field else _LISTED_VALUES)
    rows, notes = [], []
    for name in names:
        values_of, documents, words = _value_reader(corpus, name), Counter[str](), Counter[str]()
        for part in corpus.parts:
            text = part.text()
            values = values_of(part, text)
            values.add(documents, np.ones(len(text.titles), int))
            values.add(words, text.document_words)
        largest = sorted(words.keys() - {""}, key=lambda value: (-words[value], value))
        rows += [FieldValue(name, it, documents[it], words[it]) for it in largest[:limit]]
        if len(largest) > limit:
            notes.append(f"`{name}` has {len(largest):,} values. Raise --limit to see more.")
    return Table.of(FieldValue, rows, notes)


class _Values(NamedTuple):
    """A field's values in one part."""

    labels: list[str]
    rows: Array
    """Each document's row of `labels`."""

    chosen: Flags
    """Which documents are in the subcorpus."""

    def add(self, sums: Counter[str], amounts: Array) -> None:
        """Add each document's amount to the sum of its value."""
        rows = self.rows[self.chosen]
        used, totals = np.flatnonzero(np.bincount(rows)), np.bincount(rows, amounts[self.chosen])
        for row, total in zip(used.tolist(), totals[used].tolist(), strict=True):
            sums[self.labels[row]] += int(total)


def _value_reader(corpus: Subcorpus, field: str) -> Callable[[Part, TextIndex], _Values]:
    is_source = field == SOURCE and field not in corpus.field_names

    def read(part: Part, text: TextIndex) -> _Values:
        if is_source:  # A file inside an archive is a source of its own.
            labels = [corpus.source_names[it] for it in text.digest_list]
            rows, documents = (
                text.document_sources.copy(),
                np.flatnonzero(np.diff(text.files.offsets)),
            )
            values = text.files.take(documents)
        else:
            labels, rows, own = [""], np.zeros(len(text.titles), np.int32), field_rows(text, field)
            documents, values = text.field_documents[own], text.field_values.take(own)
        rows[documents] = len(labels) + np.arange(len(documents))
        return _Values(labels + values.to_pylist(), rows, part.document_flags(text))

    return read
