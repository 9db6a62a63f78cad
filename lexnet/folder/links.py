"""The files of a set of typed links."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.folder import derived, parquet
from lexnet.folder.counts import numbered, summed
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Addition, Manifest
from lexnet.folder.mapped import NamedRows
from lexnet.folder.pairs import Pairs

LINKS = pa.schema(
    {
        "source": pa.string(),
        "target": pa.string(),
        "kind": pa.string(),
        "weight": pa.float64(),
        "back": pa.float64(),
    }
)
"""`weight` is how strongly the target, as a clue, points to the source, and `back` the reverse.

Their unit is that of an edge in the `smoothed` ranking: times as often as chance.
"""

ENTRIES = pa.schema({"name": pa.string(), "dictionary_pos": pa.string()})
_GRAMMAR = pa.schema([*list(LINKS)[:2], ("relation", pa.string()), ("count", pa.int64())])

RECENT_GRAMMAR = "grammar-recent"
"""A set whose counts add to those of the set `grammar`. Users see the two as one."""


def write_links(links: pa.Table, path: Path, entries: pa.Table | None = None) -> None:
    """Store `LINKS`, of which no two have the same source, target and kind.

    Weights keep two significant digits. A dictionary also gives its `ENTRIES`.
    """
    links = links.cast(LINKS).sort_by([(name, "ascending") for name in LINKS.names[:3]])
    ends = pa.chunked_array(links["source"].chunks + links["target"].chunks, pa.string())
    names, rows = numbered(ends)
    entries = ENTRIES.empty_table() if entries is None else entries.cast(ENTRIES)
    parts = entries["dictionary_pos"].take(pc.index_in(names, entries["name"]))
    parquet.write(pa.table([names, parts], schema=ENTRIES), path / "words.parquet")
    weights = (_two_digits(links[name].to_numpy()) for name in ("weight", "back"))
    table = pa.table([*np.split(rows, 2), links["kind"], *weights], LINKS.names)
    parquet.write_small(table, path / "links.parquet", LINKS.names[2:])


def read_links(path: Path) -> pa.Table:
    """Return the `LINKS`, whose ends are rows of `read_entries`."""
    return parquet.read(path / "links.parquet")


def read_entries(path: Path) -> pa.Table:
    """Return the `ENTRIES` of all the words that the links join."""
    return parquet.read(path / "words.parquet")


def count_links(path: Path) -> int:
    return len(parquet.read(path / "links.parquet", ["source"]))


class MappedLinks:
    """A set of links, mapped into memory. One of grammar has a `relation` and a `count`."""

    def __init__(self, folder: Folder, name: str, addition: Addition) -> None:
        self.name, self.addition = name, addition
        stored = folder.addition(addition)

        def make(path: Path) -> None:
            NamedRows.write(read_entries(stored), path / "words.arrow")
            with parquet.opened(stored / "links.parquet") as file:
                texts = [it.name for it in file.schema_arrow if it.type == pa.string()]
            links = parquet.read(stored / "links.parquet", read_dictionary=texts)
            for place, column in enumerate(links.schema):
                if pa.types.is_floating(column.type):
                    links = links.set_column(place, column.name, links[place].dictionary_encode())
            Pairs.write([links.unify_dictionaries()], links.schema, path / "links")

        path = derived.ensure(folder.index(f"links/{addition.key}-1"), make)
        self.entries = NamedRows(path / "words.arrow")
        self.links = Pairs(path / "links", self.entries, self.entries)
        self.is_grammar = "relation" in self.links.columns


def link_sets(folder: Folder, manifest: Manifest) -> list[MappedLinks]:
    """Open the sets that are part of the graph. Others hold only what a search needs."""
    return [
        MappedLinks(folder, name, addition)
        for name, addition in sorted(manifest.links.items())
        if not folder.addition(addition).exists()
        or (folder.addition(addition) / "links.parquet").exists()
    ]


class RecentGrammar:
    """The grammar of the `pairs` of words that the recent set joins. Their ends are names."""

    def __init__(self, sets: list[MappedLinks]) -> None:
        older, recent = (each.links for each in sets if each.is_grammar)
        added = recent.named()
        self.pairs = summed([added.select(["source", "target"])], "source", "target", sort=False)
        earlier = older.with_names(older.between(self.pairs))
        self.links = summed_grammar([earlier, added])
        """All relations between those pairs, with their counts in both sets together."""

        self.new_links = len(self.links) - len(earlier)


def summed_grammar(tables: list[pa.Table]) -> pa.Table:
    """Add up the counts of the same links from both sets of grammar."""
    return summed([it.cast(_GRAMMAR) for it in tables], *_GRAMMAR.names[:3], sort=False)


def _two_digits(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Round, but to no more than two decimals.

    >>> _two_digits(np.array([1234.0, 5.67, 0.123, 0.004, 0.0])).tolist()
    [1200.0, 5.7, 0.12, 0.0, 0.0]
    """
    step = 10 ** np.floor(np.log10(np.maximum(weights, 0.1)) - 1)
    return np.asarray(np.round(weights / step) * step).round(2)
