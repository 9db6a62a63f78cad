"""Zip and tar archives. Members are read as streams, so no path in one ever reaches the disk."""

import io
import tarfile
from collections.abc import Iterator
from typing import IO, Any

from lexnet.corpus.files import is_private_folder
from lexnet.corpus.limits import MAX_NESTING
from lexnet.corpus.source import ZIP_MARKS, Source, damage


def members(source: Source) -> Iterator[tuple[str, Source]]:
    """Yield each regular file's name and contents. Links and devices are passed over."""
    if source.depth >= MAX_NESTING:
        raise source.error(f"archives may be nested at most {MAX_NESTING} deep. Unpack it first.")
    is_zip = source.raw_head.startswith(ZIP_MARKS)
    for name, file in _zip_files(source) if is_zip else _tar_files(source):
        # An EPUB's "mimetype" is the one part of its packaging that passes for prose.
        if name != "mimetype" and not any(map(is_private_folder, name.split("/")[:-1])):
            shown = "".join(char if char.isprintable() else "?" for char in name)
            yield shown, source.member(shown, file)


def _zip_files(source: Source) -> Iterator[tuple[str, IO[bytes]]]:
    entries = sorted(source.zip.infolist(), key=lambda entry: entry.filename)
    for entry in entries:
        is_link = entry.external_attr >> 28 == 0o12
        if entry.filename.endswith("/") or is_link:
            continue
        if entry.flag_bits & 1:
            raise source.error("it is protected by a password. Unpack it first.")
        with damage(source.name):
            file = source.zip.open(entry)
        with file:
            yield entry.filename, file


def _tar_files(source: Source) -> Iterator[tuple[str, IO[bytes]]]:
    stream = io.BufferedReader(_Blocks(source.raw_blocks()))
    with damage(source.name), tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            if entry.isfile() and (file := archive.extractfile(entry)):
                yield entry.name, file


class _Blocks(io.RawIOBase):
    """A file made of a stream of blocks."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._current.readinto(buffer)):
            self._current = io.BytesIO(next(self._blocks, b""))
            size = self._current.readinto(buffer)
        return size
