"""The tables of a network's totals. The base and the delta each are one such layer."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.folder.counts import PAIRS, TAG_COLUMNS, numbered, sum_by
from lexnet.folder.mapped import NamedRows
from lexnet.folder.pairs import Pairs
from lexnet.text.hal_forms import hal_forms

TAGS = tuple(TAG_COLUMNS.values())

FORM_OF = PAIRS.append(pa.field("shards", pa.int64()))


class Layer:
    """Counts, mapped into memory.

    `shards` counts the shards that have a row, since an edge list's words exist with no frequency.
    In a delta, every number is a change, and may be negative.
    """

    def __init__(self, path: Path) -> None:
        self.words = NamedRows(path / "words.arrow")
        """`frequency`, the `TAGS`, `degree`, `strength` and `shards`."""

        self.forms = NamedRows(path / "forms.arrow")
        """`frequency`, `shards`, and `lemmas`: the number of words that it is a form of."""

        self.pieces = NamedRows(path / "pieces.arrow")
        """The `frequency` of each HAL form, also as a part of a longer spelling."""

        self.form_of = Pairs(path / "form_of", self.forms, self.words)
        self.edges = Pairs(path / "edges", self.words, self.words)


class Degrees:
    """Adds up each word's degree and strength from the edges as they stream past."""

    def __init__(self, words: int) -> None:
        self.degree = np.zeros(words, np.int64)
        self.strength = np.zeros(words, np.int64)
        self.edges_seen_once = 0

    def add(self, edges: pa.Table, before: np.ndarray | None = None) -> pa.Table:
        """Take in edges, or changes to edges whose counts were `before`. Return them."""
        counts = edges["count"].to_numpy()
        after = counts if before is None else before + counts
        appeared = 1 if before is None else np.sign(after) - np.sign(before)
        for end in ("source", "target"):
            np.add.at(self.degree, edges[end].to_numpy(), appeared)
            np.add.at(self.strength, edges[end].to_numpy(), counts)
        self.edges_seen_once += int(np.count_nonzero(after == 1) - np.count_nonzero(before == 1))
        return edges


def write_words(path: Path, words: pa.Table, degrees: Degrees) -> None:
    """Store a layer's words, with the columns that follow from the others."""
    columns = {
        "name": words["name"],
        "frequency": np.sum([words[tag].to_numpy() for tag in TAGS], axis=0),
        **{tag: words[tag] for tag in TAGS},
        "degree": degrees.degree,
        "strength": degrees.strength,
        "shards": words["shards"],
    }
    NamedRows.write(pa.table(columns), path / "words.arrow")


def write_edges(path: Path, edges: Iterable[pa.Table]) -> None:
    Pairs.write(edges, PAIRS, path / "edges")


def write_forms(
    path: Path, forms: pa.Table, form_of: pa.Table, before: np.ndarray | int = 0
) -> None:
    """Store a layer's forms, `form_of` and pieces. A delta gives its pairs' `shards` `before`."""
    Pairs.write([form_of], FORM_OF, path / "form_of")
    appeared = np.sign(before + form_of["shards"].to_numpy()) - np.sign(before)
    lemmas = sum_by(form_of["source"].to_numpy(), appeared, len(forms))
    NamedRows.write(forms.append_column("lemmas", pa.array(lemmas)), path / "forms.arrow")

    pieces = hal_forms(forms["name"])
    names, rows = numbered(pieces.flatten())
    frequencies = forms["frequency"].take(pc.list_parent_indices(pieces)).to_numpy()
    table = pa.table({"name": names, "frequency": sum_by(rows, frequencies, len(names))})
    NamedRows.write(table, path / "pieces.arrow")
