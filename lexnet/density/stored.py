"""The measures that a space has stored: in tables or, without a folder, on a graph's nodes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.density.vocabulary import as_strings, positions
from lexnet.folder.spaces import MEASURES
from lexnet.graph.queries import query
from lexnet.graph.workspace import Workspace
from lexnet.hal.measures import Nearest
from lexnet.hal.settings import MAX_LEXICON, Unit
from lexnet.results import Record

DECIMALS = 6
"""Vectors are kept in single precision, which supports no more."""

NearWords = Iterable[tuple[str, float]]
"""Words with their distances, nearest first."""


class StoredMeasures(Protocol):
    """Words are given normalized, and each only once."""

    def lexicon(self) -> list[str]:
        """Return the words of the lexicon, commonest first."""
        ...

    def rows(self, words: Sequence[str]) -> list[Record]:
        """Return a row for each known word: `MEASURES`, `in_lexicon` and `is_measured`."""
        ...

    def nearest(self, words: Sequence[str]) -> Mapping[str, NearWords]:
        """Return the stored nearest words of words that are measured."""
        ...

    def forms(self, lemmas: Sequence[str]) -> list[tuple[str, str]]:
        """Return the spellings of these lemmas, each with its lemma."""
        ...


@dataclass
class TableMeasures:
    table: pa.Table
    """`MEASURES`: the lexicon, then the other measured words, then the rest of the corpus."""

    lexicon_size: int
    measured: int = 0
    """How many of the first rows were compared with the lexicon."""

    read_nearest: Callable[[NDArray[np.int32]], Nearest] | None = None
    """Returns the nearest words of some measured rows."""

    @cached_property
    def _lexicon(self) -> list[str]:
        return list(self.table["name"][: self.lexicon_size].to_pylist())

    def lexicon(self) -> list[str]:
        return self._lexicon

    def rows(self, words: Sequence[str]) -> list[Record]:
        places = self._places(words)
        places = np.sort(places[places >= 0])
        # Arrow would join the chunks before it took from them.
        parts, stop = [], 0
        for batch in self.table.to_batches():
            start, stop = stop, stop + len(batch)
            parts.append(batch.take(places[(start <= places) & (places < stop)] - start))
        table = pa.Table.from_batches(parts, self.table.schema)
        table = table.append_column("in_lexicon", pa.array(places < self.lexicon_size))
        table = table.append_column("is_measured", pa.array(places < self.measured))
        return list(table.to_pylist())

    def nearest(self, words: Sequence[str]) -> Mapping[str, NearWords]:
        if self.read_nearest is None:
            return {}
        found = self.read_nearest(self._places(words))
        return dict(zip(words, near_words(found, self._lexicon), strict=True))

    def forms(self, lemmas: Sequence[str]) -> list[tuple[str, str]]:
        table = self.table.select(["name", "lemma"])
        table = table.filter(pc.is_in(table["lemma"], as_strings(lemmas)))
        return list(zip(*table.to_pydict().values(), strict=True))

    def _places(self, words: Sequence[str]) -> NDArray[np.int32]:
        """Return each word's row, or -1. Most words are in the lexicon, a small part of all."""
        wanted, names = as_strings(words), self.table["name"]
        places = positions(wanted, names[: self.lexicon_size])
        return places if (places >= 0).all() else positions(wanted, names)


@dataclass
class NodeMeasures:
    workspace: Workspace
    unit: Unit

    def lexicon(self) -> list[str]:
        listing = "density/measured_forms" if self.unit == "forms" else "density/measured_words"
        return [row["word"] for row in self._run(listing, limit=MAX_LEXICON)]

    def rows(self, words: Sequence[str]) -> list[Record]:
        norms = "density/form_norms" if self.unit == "forms" else "density/word_norms"
        flags = ("in_lexicon", "is_measured")
        return [
            dict.fromkeys(MEASURES.names) | node | dict.fromkeys(flags, node["ncount"] is not None)
            for node in self._run(norms, words=as_strings(words).to_pylist())
            # A Word that only links brought has neither a frequency nor measures.
            if node["frequency"] or node["ncount"] is not None
        ]

    def nearest(self, words: Sequence[str]) -> Mapping[str, NearWords]:
        near = defaultdict(list)
        for edge in self._run("density/near", words=list(words)):
            near[edge["source"]].append((edge["word"], edge["distance"]))
        return near

    def forms(self, lemmas: Sequence[str]) -> list[tuple[str, str]]:
        rows = self._run("density/forms", lemmas=as_strings(lemmas).to_pylist())
        return [(row["word"], row["lemma"]) for row in rows]

    def _run(self, name: str, **parameters: object) -> Sequence[Record]:
        with self.workspace.reading() as store:
            return store.run(query(name), parameters)


def near_words(nearest: Nearest, lexicon: Sequence[str]) -> list[NearWords]:
    """Turn rows of the lexicon into its words, but only as far as each list is read."""
    counts = (nearest.rows >= 0).sum(axis=1).tolist()
    rows, distances = nearest.rows.tolist(), nearest.distances.round(DECIMALS).tolist()
    return [
        zip(map(lexicon.__getitem__, own[:count]), apart, strict=False)
        for count, own, apart in zip(counts, rows, distances, strict=True)
    ]
