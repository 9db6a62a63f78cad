"""Sorts the inputs into new, unchanged (same hash) and replaced (same path, new hash)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lexnet import corpus
from lexnet.build.inputs import Input
from lexnet.folder.locations import identities, locate, location_of
from lexnet.folder.manifest import Source, SourceFile
from lexnet.progress import progress
from lexnet.workers import Workers


@dataclass
class Changes:
    """What an ingest does to the list of sources."""

    sources: dict[str, Source]
    """The list as it will be, by digest."""

    to_read: dict[str, Input] = field(default_factory=dict)
    """The sources that the network does not hold yet, by digest."""

    replaced: list[str] = field(default_factory=list)
    """The names of the files that the network holds in an older version."""

    duplicates: list[str] = field(default_factory=list)


def compare(
    held: Sequence[Source],
    inputs: Sequence[Input],
    options: dict[str, Any],
    network: Path,
    workers: Workers,
) -> Changes:
    """Find out what is new among `inputs`, which are to be read with `options`."""
    found = []
    with progress("Checking for known sources", len(inputs)) as advance:
        digests = workers.map_in_threads(corpus.digest, [given.path for given in inputs])
        for digest, given in zip(digests, inputs, strict=True):
            location = None if given.is_stream else location_of(given.path.resolve(), network)
            found.append((given, digest, SourceFile(given.short_name, location)))
            advance(1)

    changes = Changes({source.digest: source for source in held})
    sources = changes.sources
    known = {key: source for source in held for file in source.files for key in _keys(file)}
    older: dict[SourceFile, Source] = {}
    for given, digest, file in found:
        old = next((known[key] for key in _keys(file) if key in known), None)
        if old and (old.digest, old.options) != (digest, options) and file not in older:
            older[file] = old
            changes.replaced.append(given.name)
            others = tuple(it for it in sources[old.digest].files if not _is_same(it, file))
            sources[old.digest] = replace(sources[old.digest], files=others)

    first_names: dict[str, str] = {}
    for given, digest, file in found:
        source, old = sources.get(digest), older.get(file)
        has_other_options = old and old.digest == digest and digest not in changes.to_read
        if source is None or has_other_options:
            source = replace(source or Source(digest, ()), options=options)
            changes.to_read[digest], first_names[digest] = given, given.name
        elif source.files:
            twin = first_names.get(digest, source.name)
            is_itself = _is_same(source.files[0], file)
            changes.duplicates.append(given.name + ("" if is_itself else f" (the same as {twin})"))
        earlier = {*source.earlier_digests, *((old.digest, *old.earlier_digests) if old else ())}
        files = _with_file(source.files, file, network)
        sources[digest] = replace(source, files=files, earlier_digests=tuple(sorted(earlier)))
    changes.sources = {digest: source for digest, source in sources.items() if source.files}
    return changes


def is_gone(file: SourceFile, network: Path) -> bool:
    """Tell whether a file is known to be no longer where it was."""
    path = file.location and locate(file.location, network)
    return bool(path and not path.exists())


def _with_file(
    files: Iterable[SourceFile], new: SourceFile, network: Path
) -> tuple[SourceFile, ...]:
    """Add a file to those of the same content. One that is gone has been renamed to the new one."""
    files = tuple(files)
    if any(_is_same(file, new) for file in files):
        return tuple(
            replace(it, location=new.location) if _is_same(it, new) else it for it in files
        )
    return (*(file for file in files if not (new.location and is_gone(file, network))), new)


def _is_same(one: SourceFile, other: SourceFile) -> bool:
    return one == other or not {*_keys(one)}.isdisjoint(_keys(other))


def _keys(file: SourceFile) -> list[tuple[str, str]]:
    return identities(file.location) if file.location else []
