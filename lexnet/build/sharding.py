"""Makes the shards of a draft follow its sources and its recipe."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import msgspec

from lexnet.build import batches as batching
from lexnet.build.analysis import REPORT, make_shard
from lexnet.build.batches import Batch, stored_batch
from lexnet.build.recipe import Recipe
from lexnet.files import read_json
from lexnet.folder.draft import Draft
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Shard, Source, fingerprint
from lexnet.folder.shards import write_shard
from lexnet.progress import progress
from lexnet.workers import Workers


class NewShards(NamedTuple):
    shards: list[Shard]
    skipped: Counter[str]
    fields: set[str]
    """The names of the fields that are stored with their documents."""


def make_shards(folder: Folder, batches: Iterable[Batch], workers: Workers) -> NewShards:
    """Make each batch's shard, unless an interrupted run has."""
    ids = []

    def unfinished() -> Iterator[Batch]:
        for batch in batches:
            ids.append(batch.id)
            if not folder.shard(batch.id).exists():
                yield batch

    # Starting workers takes longer than a few small batches do.
    first, rest, size = [], unfinished(), 0
    while size < batching.BATCH_CHARACTERS and (batch := next(rest, None)):
        first.append(batch)
        size += batch.size
    if size < batching.BATCH_CHARACTERS and not workers.scheduler:
        workers = Workers(1)
    for shard_id, files in workers.map(make_shard, chain(first, rest)):
        write_shard(folder.shard(shard_id), files)

    shards, skipped, fields = [], Counter[str](), set[str]()
    for shard_id in ids:
        report = read_json(folder.shard(shard_id) / REPORT)
        shards.append(msgspec.convert(report["shard"], Shard))
        skipped.update(report["skipped"])
        fields.update(report.get("fields", ()))
    return NewShards([shard for shard in shards if shard.sizes], skipped, fields)


def staying_shards(
    draft: Draft, staying: Collection[str], recipe: Recipe, workers: Workers
) -> tuple[list[Shard], int]:
    """Return the shards of the sources whose digests are `staying`.

    A shard that also holds others, or was counted by another recipe, is made again. The number of
    documents that are counted again for the second reason is returned too.
    """
    good, stale, recounted = [], [], 0
    for shard in draft.manifest.shards:
        outdated = shard.recipe != recipe.fingerprint(shard.kind)
        sizes = [size for digest, size in shard.sizes.items() if digest in staying]
        if len(sizes) == len(shard.sizes) and not outdated:
            good.append(shard)
        elif sizes:
            stale.append(shard)
            recounted += sum(size.documents for size in sizes) if outdated else 0
    if not stale:
        return good, 0

    held = draft.manifest.tagger
    retag = not held or (held.name, held.version) != (recipe.tagger.name, recipe.tagger.version)
    with progress("Counting the stored text again", len(stale)) as advance:

        def batches() -> Iterator[Batch]:
            for shard in stale:
                yield stored_batch(draft.folder, shard, staying, recipe, retag=retag)
                advance(1)

        return good + make_shards(draft.folder, batches(), workers).shards, recounted


def record(draft: Draft, sources: Iterable[Source], shards: list[Shard], recipe: Recipe) -> None:
    """List the sources and their shards in the draft's manifest."""
    measured = {digest for space in draft.manifest.spaces.values() for digest in space.sources}
    has_language = recipe.tagger.name != "english" or any(
        shard.kind in ("text", "counts") for shard in shards
    )
    unchanged = {shard.id for shard in shards} == {shard.id for shard in draft.manifest.shards}
    draft.update(
        sources=tuple(
            replace(source, earlier_digests=tuple(sorted(measured & {*source.earlier_digests})))
            for source in sources
        ),
        shards=tuple(shards),
        totals=draft.manifest.totals if unchanged else fingerprint(*sorted(s.id for s in shards)),
        tagger=recipe.tagger if has_language else None,
        keep=recipe.keep,
        stop_words=recipe.stop_words,
    )
