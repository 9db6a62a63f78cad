"""A user's file or an archive's member, as a stream of decompressed bytes or of UTF-8 text."""

import os
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import IO, Any, BinaryIO, Self, cast

import indexed_bzip2
from xopen import xopen

from lexnet.decoding import to_utf8
from lexnet.errors import InputError, LexnetError

MEGABYTE = 1 << 20

MAX_RECORD = 256 * MEGABYTE
"""Bytes of anything that is parsed whole: a line of JSON or CSV, a web page, a sheet."""

FREE_EXPANSION = 256 * MEGABYTE
MAX_EXPANSION = 200
"""Past `FREE_EXPANSION`, how many times its own size a file may unpack to. Prose takes 3 to 6."""

_BLOCK = 1 << 17
"""Bytes read at once: few enough to stay in the processor's cache from one step to the next."""

_BZIP2 = re.compile(rb"BZh[1-9]1AY&SY")
_MAX_THREADS = 4


class NotTextError(InputError):
    """A file that holds no text that lexnet can read. `cause` says what it is, in a few words."""

    def __init__(self, message: str, cause: str = "not text") -> None:
        super().__init__(message)
        self.cause = cause


def file_error(name: str, problem: str, line: int | None = None) -> InputError:
    """Return an error that names a file and, if given, the line."""
    return InputError(f"{name}{f', line {line}' if line else ''}: {problem}")


@dataclass
class Disk:
    """The file on disk, which an archive's members share."""

    file: BufferedReader
    size: int
    position: int = 0
    unpacked: Counter[int] = field(default_factory=Counter)
    """Bytes so far, at each depth of nesting."""


@dataclass(kw_only=True)
class InputFile:
    """The start (`raw_head`, `head`) can be looked at freely. The whole can be read once."""

    name: str
    stream: IO[bytes]
    disk: Disk
    cleanup: ExitStack
    encoding: str | None = None
    language: str | None = None
    depth: int = 0

    @classmethod
    @contextmanager
    def open(cls, path: Path, name: str | None = None, **settings: Any) -> Iterator[Self]:
        """Open a file on disk. Messages call it `name`, or else by its path."""
        with ExitStack() as cleanup:
            try:
                stream = cleanup.enter_context(path.open("rb"))
            except OSError as error:
                raise InputError(f"Cannot read {path}: {error.strerror}.") from None
            disk = Disk(stream, os.fstat(stream.fileno()).st_size)
            yield cls(name=name or str(path), stream=stream, disk=disk, cleanup=cleanup, **settings)

    @contextmanager
    def member(self, name: str, stream: IO[bytes]) -> Iterator[Self]:
        """Open a member of this archive. Its name is only ever shown."""
        with stream, ExitStack() as cleanup:
            name = f"{self.name}/{name}"
            yield replace(self, name=name, stream=stream, cleanup=cleanup, depth=self.depth + 1)

    def error(self, problem: str, line: int | None = None) -> InputError:
        """Return an error that names this file and, if given, the line."""
        return file_error(self.name, problem, line)

    def refusal(self, cause: str, remedy: str = "") -> NotTextError:
        """Return the error for a file that a folder may hold beside its texts."""
        return NotTextError(f"{self.name} is {cause}. {remedy}".rstrip(), cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Blame the file for whatever a decompressor or parser raises; they share no base error."""
        try:
            yield
        except (LexnetError, MemoryError):
            raise
        except BaseException as error:
            if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
                raise
            detail = str(error).rstrip(".!")
            raise InputError(f"{self.name} is damaged or cut short: {detail}.") from error

    @cached_property
    def suffix(self) -> str:
        """The name's last suffix, in lower case, under that of any compression."""
        path = Path(self.name.lower())
        return (
            Path(path.stem).suffix if path.suffix in (".gz", ".bz2", ".xz", ".zst") else path.suffix
        )

    @cached_property
    def raw_head(self) -> bytes:
        """The first block of decompressed bytes."""
        return self._read()

    @cached_property
    def head(self) -> str:
        """The first block of text."""
        return next(self._text, b"").decode()

    def head_lines(self, count: int) -> list[str]:
        """Return up to `count` whole lines from the start."""
        lines = self.head.split("\n", count)
        is_whole = len(lines) == 1 or (len(lines) <= count and len(self.raw_head) < _BLOCK)
        return lines if is_whole else lines[:-1]

    def raw_blocks(self) -> Iterator[bytes]:
        """Yield the decompressed bytes."""
        return chain([self.raw_head], iter(self._read, b""))

    def blocks(self) -> Iterator[bytes]:
        """Yield the text as valid UTF-8, in whole characters, with \\n for every line end."""
        return chain([self.head.encode()], self._text)

    def line_blocks(self, size: int = 0) -> Iterator[bytes]:
        """Yield the text in blocks of about `size` bytes, each ending with a line end."""
        parts: list[bytes] = []
        held = 0
        for block in self.blocks():
            held += len(block)
            if held >= size and (end := block.rfind(b"\n") + 1):
                yield b"".join([*parts, block[:end]])
                parts, held = [block[end:]], len(block) - end
            else:
                parts.append(block)
                self.check_size(held, "a line")
        if rest := b"".join(parts):
            yield rest.removesuffix(b"\n") + b"\n"

    def lines(self) -> Iterator[str]:
        """Yield each line, without its end."""
        for block in self.line_blocks():
            yield from block[:-1].decode().split("\n")

    def whole(self, limit: int = MAX_RECORD, blocks: Iterable[bytes] | None = None) -> bytes:
        """Return all the text, or all of `blocks`, for a format that cannot be read in pieces."""
        data = bytearray()
        for block in self.blocks() if blocks is None else blocks:
            data += block
            self.check_size(len(data), "a file of this format", limit)
        return bytes(data)

    @cached_property
    def seekable(self) -> IO[bytes]:
        """The decompressed bytes, as a file that can be read in any order."""
        file = self._unpacked
        if file is not self.disk.file or not file.seekable():
            file = self.cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            file.writelines(self.raw_blocks())
        file.seek(0)
        return file

    @cached_property
    def zip(self) -> zipfile.ZipFile:
        """The file as a zip archive, which is also what most office files are."""
        file = self.seekable
        with self.blamed():
            archive = zipfile.ZipFile(file)
        self.check_expansion(sum(member.file_size for member in archive.infolist()))
        return archive

    def check_size(self, size: int, what: str, limit: int = MAX_RECORD) -> None:
        """Refuse to hold more than `limit` bytes of one thing."""
        if size > limit:
            raise self.error(f"{what} may hold at most {limit // MEGABYTE} MB. Split it.")

    def check_expansion(self, size: int) -> None:
        """Refuse a file that unpacks to `size` bytes, if no real corpus would."""
        if self.disk.size and size > max(FREE_EXPANSION, MAX_EXPANSION * self.disk.size):
            raise self.error(
                f"it unpacks to more than {MAX_EXPANSION} times its size. "
                "If you trust it, unpack it yourself."
            )

    def report(self, share: float) -> None:
        """Move the position to a share of the file, for a reader that does not go in order."""
        if not self.depth:
            self.disk.position = int(share * self.disk.size)

    @cached_property
    def _unpacked(self) -> IO[bytes]:
        if self.depth or not _BZIP2.match(self.disk.file.peek(10)):
            return xopen(cast(BinaryIO, self.stream), "rb", threads=0)
        # Wikipedia's dumps come in bzip2, which this library unpacks five times as fast a core.
        threads = min(os.cpu_count() or 1, _MAX_THREADS)
        unpacked: IO[bytes] = indexed_bzip2.open(self.stream, threads)
        return self.cleanup.enter_context(unpacked)

    def _read(self) -> bytes:
        with self.blamed():
            block = self._unpacked.read(_BLOCK)
        self.disk.unpacked[self.depth] += len(block)
        self.check_expansion(self.disk.unpacked[self.depth])
        if isinstance(self._unpacked, indexed_bzip2.IndexedBzip2File):
            self.disk.position = max(self.disk.position, self._unpacked.tell_compressed() // 8)
        elif self.disk.size:
            self.disk.position = max(self.disk.position, self.disk.file.tell())
        return block

    @cached_property
    def _text(self) -> Iterator[bytes]:
        return to_utf8(self.raw_blocks(), self.name, self.encoding, self.language)
