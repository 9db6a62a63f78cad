"""Brings the totals in line with a draft's shards, at the cost of what changed."""

from pathlib import Path

from lexnet.files import json_bytes, read_json, remove
from lexnet.folder import derived, parquet
from lexnet.folder.delta import Delta, Step
from lexnet.folder.draft import Draft
from lexnet.folder.layers import Layer
from lexnet.folder.manifest import Manifest
from lexnet.folder.statistics import statistics
from lexnet.folder.totals import SUMMARY, Totals, base_path, delta_path, make_base

DELTA_SHARE = 0.1
"""The totals are compacted once their delta would have this share of the base's edges."""

MOST_CHANGED_EDGES = 2_500_000
"""A delta or a tracked change is held in memory. However large the base, it has no more edges."""

STEP_SHARE = 0.25
"""A change to more of the edges than this is not tracked, and a Neo4j is compared whole."""


def update_totals(draft: Draft, before: Manifest, *, compact: bool = False) -> None:
    """Write the totals of a draft that began as `before`.

    They are compacted if that pays, or if asked. Only then do a dropped shard's words leave them.
    """
    folder = draft.folder
    held, wanted = ({folder.shard(s) for s in each.shards} for each in (before, draft.manifest))
    if held and held == wanted and not compact:
        return
    if held & wanted and held != wanted:
        totals = Totals(folder, before)
        edges, changed = len(totals.base.edges), sum(map(_edge_rows, held ^ wanted))
        if changed <= min(STEP_SHARE * edges, MOST_CHANGED_EDGES):
            shards = (Delta.of_shard(path, 1 if path in wanted else -1) for path in held ^ wanted)
            draft.step = Step(before.totals, Delta.sum(shards))
            changed += len(totals.delta.edges) if totals.delta else 0
            if changed <= min(DELTA_SHARE * edges, MOST_CHANGED_EDGES) and not compact:
                _extend_delta(draft, totals, draft.step.delta)
                return
    _compact(draft)


def _compact(draft: Draft) -> None:
    """Add up all shards into a new base, which needs no delta."""
    make_base(draft.folder, draft.manifest)
    remove(delta_path(draft.folder, draft.manifest.totals))
    draft.update(base=draft.manifest.totals)


def _extend_delta(draft: Draft, totals: Totals, change: Delta) -> None:
    folder, name = draft.folder, draft.manifest.totals

    def make(path: Path) -> None:
        delta = Delta.sum([Delta.of_layer(totals.delta), change]) if totals.delta else change
        seen_once = read_json(base_path(folder, totals.history[0]) / SUMMARY)["edges_seen_once"]
        seen_once += delta.write(totals.base, path)
        summary = statistics(totals.base, Layer(path), seen_once)
        (path / SUMMARY).write_bytes(json_bytes({"history": [*totals.history, name]} | summary))

    remove(delta_path(folder, name))  # An interrupted run may have made it over another base.
    derived.ensure(delta_path(folder, name), make)
    draft.update(base=totals.history[0])


def _edge_rows(shard: Path) -> int:
    with parquet.opened(shard / "edges.parquet") as file:
        return int(file.metadata.num_rows)
