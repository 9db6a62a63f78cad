"""The files of a density space that go onto the graph. A space's folder may hold others too.

The built-in space is packed to ship small. An empty `lemma` stands for the word's own name, and
`nearest.parquet` stands for `near.parquet`. It has a row for each measured word, the lexicon first:
whether it `is_node`, the `rows` of its nearest words, and the `steps` between their distances.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.files import json_bytes, read_json
from lexnet.folder import parquet

MEASURES = pa.schema(
    {
        "name": pa.string(),
        "frequency": pa.int64(),
        "ncount": pa.int64(),
        "arc": pa.float64(),
        "bsd": pa.float64(),
        "neutral_density": pa.float64(),
        "contextual_diversity": pa.int64(),
        "semantic_diversity": pa.float64(),
        "topic_spread": pa.float64(),
        # For the Form of this name.
        "lemma": pa.string(),
        "pos": pa.string(),
        # For the Word of this name.
        "name_share": pa.float64(),
        "clustering": pa.float64(),
        # Of the lemma. No node takes these.
        "lemma_name_share": pa.float64(),
        "lemma_degree": pa.int64(),
        "lemma_clustering": pa.float64(),
    }
)
NEAR = pa.schema(
    {"source": pa.string(), "target": pa.string(), "distance": pa.float64(), "rank": pa.int64()}
)
NEAR_EDGES = 20


@dataclass(frozen=True)
class Measures:
    """What a density run writes back."""

    unit: Literal["form", "word"]
    """Whether the lexicon holds spellings, or the names of `Word` nodes."""

    description: str
    """The space in a sentence or two, which say whether a high ARC means near or far."""

    values: pa.Table
    """`MEASURES`: a row for each entry of the lexicon. A missing measure is null, not NaN."""

    near: pa.Table
    """`NEAR`: from each Word of the lexicon to its 20 nearest Words, ranked from 1."""

    tokens: int = 0
    """What a frequency per million divides by, or 0 if that is not known."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", with_schema(self.values, MEASURES))

    def write(self, path: Path) -> None:
        header = {"unit": self.unit, "description": self.description}
        (path / "measures.json").write_bytes(json_bytes(header))
        parquet.write(self.values, path / "measures.parquet")
        parquet.write(self.near.cast(NEAR), path / "near.parquet")

    @classmethod
    def read(cls, path: Path, *, with_near: bool = True) -> "Measures":
        header = read_json(path / "measures.json")
        values = read_measures(path / "measures.parquet")
        if not with_near:
            near = NEAR.empty_table()
        elif (packed := path / "nearest.parquet").exists():
            lists = parquet.read(packed)[: len(values)]
            near = near_edges(values["name"], np.asarray(lists["is_node"]), *unpack_nearest(lists))
        else:
            near = parquet.read(path / "near.parquet")
        space = read_json(file) if (file := path / "space.json").exists() else None
        tokens = space["record"]["corpus"]["tokens"] if space else 0
        return cls(header["unit"], header["description"], values, near, tokens)


def near_edges(
    names: pa.Array,
    are_nodes: NDArray[np.bool_],
    rows: NDArray[np.int32],
    distances: NDArray[np.float64],
) -> pa.Table:
    """Return `NEAR`, from each word's nearest `rows`, which -1 pads."""
    is_edge = (rows >= 0) & are_nodes[rows] & are_nodes[:, None]
    ranks = is_edge.cumsum(axis=1)
    sources, places = cells = np.nonzero(is_edge & (ranks <= NEAR_EDGES))
    ends = names.take(sources), names.take(rows[sources, places])
    return pa.table([*ends, distances[cells].round(6), ranks[cells]], schema=NEAR)


def unpack_nearest(lists: pa.Table) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """Return the rows and distances in a part of `nearest.parquet`, padded with -1 and NaN."""
    lengths = np.asarray(pc.list_value_length(lists["rows"]))
    is_filled = np.arange(lengths.max(initial=0)) < lengths[:, None]
    rows, steps = np.full(is_filled.shape, -1, np.int32), np.full(is_filled.shape, np.nan)
    rows[is_filled], steps[is_filled] = (pc.list_flatten(lists[each]) for each in ("rows", "steps"))
    return rows, steps.cumsum(axis=1)


def read_measures(file: Path) -> pa.Table:
    """Read a table of `MEASURES`."""
    table = with_schema(parquet.read(file), MEASURES)
    lemmas = pc.if_else(pc.equal(table["lemma"], ""), table["name"], table["lemma"])
    return table.set_column(MEASURES.get_field_index("lemma"), "lemma", lemmas)


def with_schema(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Return the columns of `schema`. One that the table lacks is null."""
    columns = [
        table[name] if name in table.column_names else pa.nulls(len(table)) for name in schema.names
    ]
    return pa.table(columns, names=schema.names).cast(schema)
