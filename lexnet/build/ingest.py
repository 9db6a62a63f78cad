"""`lexnet ingest`: adds what is new, replaces what has changed, and skips the rest."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Literal, TypedDict

from lexnet import corpus
from lexnet.build import sources
from lexnet.build.analysis import FOREIGN
from lexnet.build.batches import new_batches
from lexnet.build.inputs import Input, PathLike, from_paths, from_texts
from lexnet.build.recipe import Recipe
from lexnet.build.recounting import changing_sources
from lexnet.build.sharding import make_shards, record, staying_shards
from lexnet.build.summary import IngestSummary
from lexnet.errors import InputError
from lexnet.folder.draft import Draft
from lexnet.folder.manifest import Shard, Size
from lexnet.graph.workspace import Workspace
from lexnet.progress import progress
from lexnet.workers import Workers


class IngestOptions(TypedDict, total=False):
    """What is left out is as the network already has it, or else at its default."""

    keep: str | Iterable[str] | None
    """The parts of speech that make nodes: noun, adjective, verb, adverb."""

    tagger: str | None
    """`english`, or `spacy:MODEL`."""

    stop_words: str | os.PathLike[str] | Iterable[str] | None
    """Lemmas that never make nodes, or a file of them, in place of the analyzer's list."""

    foreign: Literal["skip", "keep"] | None
    """What to do with documents in another language. By default a minority is skipped."""

    workers: int | None
    scheduler: str | None


def ingest_paths(
    workspace: Workspace,
    paths: Sequence[PathLike | Iterable[PathLike]],
    options: IngestOptions,
    **reading: str | bool | None,
) -> IngestSummary:
    """Add files and folders. `reading` are the fields of `corpus.ReadOptions`."""
    if not paths:
        workspace.require_own_folder()
        if any(reading.values()) or options.get("foreign"):
            raise InputError("Options for reading files were given, but no file to read.")
    tally = corpus.Tally()
    with from_paths(paths, workspace.own_folder.root, tally) as inputs:
        read_options = corpus.ReadOptions(**reading)  # type: ignore[arg-type]
        return _ingest(
            workspace, inputs, read_options, options, IngestSummary(not_read=tally.ignored)
        )


def ingest_texts(
    workspace: Workspace, texts: Iterable[str], name: str, options: IngestOptions
) -> IngestSummary:
    """Add strings, each one a document, as a source called `name`."""
    with from_texts(texts, name) as source:
        reading = corpus.ReadOptions("jsonl", "utf-8", "text")
        return _ingest(workspace, [source], reading, options, IngestSummary())


def _ingest(
    workspace: Workspace,
    inputs: Sequence[Input],
    reading: corpus.ReadOptions,
    options: IngestOptions,
    summary: IngestSummary,
) -> IngestSummary:
    if unknown := options.keys() - IngestOptions.__optional_keys__:
        raise TypeError(f"There is no option {min(unknown)!r}.")
    if (foreign := options.get("foreign")) not in (None, "skip", "keep"):
        raise InputError(f"--foreign must be skip or keep, not {foreign!r}.")
    workers = Workers(options.get("workers"), options.get("scheduler"))
    chosen = asdict(reading) | {"foreign": foreign == "keep"}
    chosen = {name: value for name, value in chosen.items() if value}

    with changing_sources(workspace, summary, workers) as draft:
        recipe = Recipe.choose(
            draft, options.get("tagger"), options.get("keep"), options.get("stop_words")
        )
        changes = sources.compare(
            draft.manifest.sources, inputs, chosen, draft.folder.root.resolve(), workers
        )
        summary.replaced, summary.duplicates = sorted(changes.replaced), changes.duplicates
        new = _read(draft, changes, reading, recipe, foreign != "keep", workers, summary)
        if foreign is None:
            _check_language(summary, recipe)
        if inputs and not (summary.added or summary.duplicates or summary.replaced):
            raise InputError(f"There is no text in {_described(inputs, summary)}")

        staying = changes.sources.keys() - changes.to_read.keys()
        old, summary.recounted = staying_shards(draft, staying, recipe, workers)
        # A file with no text is forgotten, unless a space has measured what it replaced.
        filled = {digest for shard in old + new for digest in shard.sizes}
        kept = [s for s in changes.sources.values() if s.digest in filled or s.earlier_digests]
        record(draft, kept, old + new, recipe)
    return summary


def _read(
    draft: Draft,
    changes: sources.Changes,
    reading: corpus.ReadOptions,
    recipe: Recipe,
    skip_foreign: bool,
    workers: Workers,
    summary: IngestSummary,
) -> list[Shard]:
    """Make the shards of the new sources, and note in `summary` what they hold."""
    if not changes.to_read:
        return []
    used: set[str] = set()
    reading = replace(reading, language=recipe.tagger.language)
    size = sum(given.path.stat().st_size for given in changes.to_read.values())
    with progress("Reading and counting", size) as advance:
        items = (
            (digest, item)
            for digest, given in changes.to_read.items()
            for item in _items(given, reading, summary, used, advance)
        )
        batches = new_batches(items, recipe, skip_foreign=skip_foreign)
        shards, skipped, fields = make_shards(draft.folder, batches, workers)
    if not changes.duplicates:
        corpus.check_options_used(reading, used)

    total = sum((size for shard in shards for size in shard.sizes.values()), Size())
    summary.documents, summary.corpus_words = total.documents, total.words
    summary.edge_rows, summary.fields = total.edge_rows, sorted(fields)
    summary.skipped += skipped
    filled, replaced = {digest for shard in shards for digest in shard.sizes}, {*changes.replaced}
    names = (given.name for digest, given in changes.to_read.items() if digest in filled)
    summary.added = [name for name in names if name not in replaced]
    return shards


def _items(
    given: Input,
    options: corpus.ReadOptions,
    summary: IngestSummary,
    used_options: set[str],
    advance: Callable[[float], None],
) -> Iterator[corpus.Item | corpus.Chunk]:
    """Yield what a file holds. `advance` takes bytes."""
    tally, shown = corpus.Tally(), 0
    try:
        for item in corpus.split_file(given.path, options, tally, given.name):
            yield item
            if tally.position > shown:
                advance(tally.position - shown)
                shown = tally.position
    except InputError as error:
        if not (given.in_folder and isinstance(error, corpus.NotTextError)):
            raise InputError(str(error).replace(str(given.path), given.name)) from error
        summary.not_read[given.name] = error.cause
    summary.not_read |= tally.ignored
    summary.skipped += tally.skipped
    used_options |= tally.used_options
    advance(given.path.stat().st_size - shown)


def _check_language(summary: IngestSummary, recipe: Recipe) -> None:
    foreign = summary.skipped[FOREIGN]
    if foreign > summary.documents:
        language = "English" if recipe.tagger.language == "en" else f"in `{recipe.tagger.language}`"
        raise InputError(
            f"Most of this text is not {language} ({foreign:,} of "
            f"{foreign + summary.documents:,} documents), so nothing was added. For another "
            "language, use a new network and --tagger spacy:MODEL. To leave those documents out, "
            "add --foreign skip; to count them anyway, --foreign keep."
        )


def _described(inputs: Sequence[Input], summary: IngestSummary) -> str:
    where = inputs[0].name if len(inputs) == 1 else f"these {len(inputs):,} files"
    reasons = +(summary.skipped + Counter(summary.not_read.values()))
    detail = "; ".join(f"{reason}: {count:,}" for reason, count in reasons.items())
    return f"{where} ({detail})." if detail else f"{where}."
