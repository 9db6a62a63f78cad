"""Counts the hits of many queries in one pass, and how evenly each is spread."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexnet.usage.arrays import Array, run_starts
from lexnet.usage.hits import Finder
from lexnet.usage.matching import Hits
from lexnet.usage.measures import dispersion
from lexnet.usage.queries import parse
from lexnet.usage.subcorpus import Subcorpus
from lexnet.usage.text_index import TextIndex

Wordings = Counter[tuple[str, str]]

_SAMPLED = 200
_MOST_STRETCHES = 20
_SHORTEST_STRETCH = 500
"""Tokens."""


@dataclass(frozen=True)
class Tally:
    by_stretch: Array
    """The hits in each of up to 20 equally long stretches of the subcorpus."""

    documents: int
    wordings: Wordings
    """The forms of the first and the last word, in a sample of the hits."""

    @property
    def count(self) -> int:
        return int(self.by_stretch.sum())

    @property
    def dispersion(self) -> float:
        return dispersion(self.by_stretch, np.ones(len(self.by_stretch)))


def tally(corpus: Subcorpus, queries: Sequence[str]) -> list[Tally]:
    finders = [Finder(corpus, parse(query)) for query in queries]
    sizes = [
        np.diff(text.document_starts) * part.document_flags(text)
        for part in corpus.parts
        for text in [part.text()]
    ]
    length, passed = sum(int(each.sum()) for each in sizes), 0
    stretches = min(_MOST_STRETCHES, max(2, length // _SHORTEST_STRETCH))
    by_stretch = np.zeros((len(queries), stretches), np.int64)
    documents, wordings = np.zeros(len(queries), np.int64), [Wordings() for _ in queries]
    for part, own in zip(corpus.parts, sizes, strict=True) if queries else ():
        text = part.text()
        found = [finder.hits(part, text) for finder in finders]
        starts = np.concatenate([hits.starts for hits in found])
        query = np.repeat(np.arange(len(found)), [len(hits.starts) for hits in found])
        document = text.documents_at(starts)
        shifts = passed + np.cumsum(own) - own - text.document_starts[:-1]
        passed += int(own.sum())
        np.add.at(by_stretch, (query, (starts + shifts[document]) * stretches // length), 1)
        np.add.at(documents, query[run_starts(query * len(own) + document)], 1)
        for hits, sample in zip(found, wordings, strict=True):
            if len(hits.starts) and sample.total() < _SAMPLED:
                sample.update(_ends(text, hits))
    return list(map(Tally, by_stretch, documents.tolist(), wordings))


def _ends(text: TextIndex, hits: Hits) -> list[tuple[str, str]]:
    """Return the first and the last form of some of the hits."""
    starts, stops = hits.select(slice(None, None, 1 + 10 * len(hits.starts) // _SAMPLED))
    ends = text.form_of[text.readings[[starts, stops - 1]]].T.tolist()
    return [(text.names[first], text.names[last]) for first, last in ends]
