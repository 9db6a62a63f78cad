"""The figures by which the paper describes its network."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.folder.counts import PAIRS, summed
from lexnet.folder.layers import Layer

HEAVIEST = 10


def statistics(base: Layer, delta: Layer | None, edges_seen_once: int) -> dict[str, Any]:
    """Describe the sum of a base and its delta."""
    layers = [base, delta] if delta else [base]

    def total(column: str) -> int:
        return sum(int(layer.words.table[column].to_numpy().sum()) for layer in layers)

    def words_with(column: str, value: int) -> int:
        """Count the words whose sum in a column is at least `value`."""
        count = np.count_nonzero(base.words.table[column].to_numpy() >= value)
        if delta:
            before = base.words.named(delta.words.names).select(["name", column])
            after = summed([before, delta.words.table.select(before.column_names)], "name")
            count += np.count_nonzero(after[column].to_numpy() >= value)
            count -= np.count_nonzero(before[column].to_numpy() >= value)
        return int(count)

    weight = "frequency" if total("frequency") else "strength"
    return {
        "words": words_with("shards", 1),
        "words_seen_once": words_with("frequency", 1) - words_with("frequency", 2),
        "edges": total("degree") // 2,
        "edges_seen_once": edges_seen_once,
        "total_strength": total("strength"),
        "heaviest_words": _heaviest_words(base, delta, weight),
        "heaviest_edges": _heaviest_edges(base, delta),
    }


def _heaviest_words(base: Layer, delta: Layer | None, weight: str) -> list[list[Any]]:
    words = _top(base.words.table, HEAVIEST + (len(delta.words.names) if delta else 0), weight)
    if delta:
        words = words.filter(delta.words.rows(words["name"]) < 0)
        words = summed([words, base.words.named(delta.words.names), delta.words.table], "name")
    words = _top(words.filter(pc.greater(words["shards"], 0)), HEAVIEST, weight)
    return [[word["name"], word[weight]] for word in words.to_pylist()]


def _heaviest_edges(base: Layer, delta: Layer | None) -> list[list[Any]]:
    """Only an edge near the top of the base, or one that the delta raises so far, is among them."""
    changes = pa.concat_tables(delta.edges.batches()) if delta else PAIRS.empty_table()
    # Of this many of the base's heaviest edges, at least `HEAVIEST` have lost nothing.
    enough = HEAVIEST + int(np.count_nonzero(changes["count"].to_numpy() < 0))
    tops = pa.concat_tables(_top(batch, 2 * enough, "count") for batch in base.edges.batches())
    tops = _top(tops, 2 * enough, "count")
    candidates = [base.edges.with_names(tops)]
    if delta:
        weights = np.pad(tops["count"].to_numpy(), (0, 2 * enough - len(tops)))
        least_rise = weights[enough - 1] - weights[-1]
        candidates.append(
            delta.edges.with_names(changes.filter(changes["count"].to_numpy() >= least_rise))
        )
    edges = summed(candidates, "source", "target")
    layers = [base, delta] if delta else [base]
    counts = np.sum([layer.edges.values(edges, "count") for layer in layers], axis=0)
    edges = edges.set_column(2, "count", pa.array(counts)).filter(counts > 0)
    return [list(edge.values()) for edge in _top(edges, HEAVIEST, "count").to_pylist()]


def _top(table: pa.Table, count: int, weight: str) -> pa.Table:
    """Return the heaviest rows. Of equal ones the earlier wins, which is the first by name."""
    weights = table[weight].to_numpy()
    sample = np.sort(weights[::64])  # What is too light for its top is too light for the whole's.
    least = sample[-count] if len(sample) > count else 0
    places = np.flatnonzero(weights >= least)
    return table.take(places[np.argsort(-weights[places], kind="stable")[:count]])
