"""Files that are computed from a network's record, and made again if they are lost or damaged.

Arrays are mapped into memory, where no library would notice damage. So a folder of derived files
lists their checksums. These are compared only for a file whose size or time has changed.
"""

import glob
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lexnet import libraries
from lexnet.errors import NetworkError
from lexnet.files import json_bytes, read_json, remove, staged

_CHECKSUMS = "checksums.json"


def ensure(path: Path, make: Callable[[Path], object]) -> Path:
    """Return the folder `path`. If it is missing or damaged, `make` first fills an empty one."""
    if is_intact(path):
        return path
    try:
        with libraries.filelock.FileLock(path.with_name(f"{path.name}.lock")):
            if not is_intact(path):  # Another thread or process may just have made it.
                for leftover in (path, *path.parent.glob(f"{glob.escape(path.name)}.*.part")):
                    remove(leftover)
                write(path, make)
    except OSError as error:
        raise NetworkError(f"Cannot write to {path.parent}: {error.strerror or error}.") from error
    return path


def write(path: Path, make: Callable[[Path], object]) -> None:
    """Let `make` fill an empty folder, list the checksums, and move the folder to `path`."""
    with staged(path, durable=False) as draft:
        draft.mkdir()
        make(draft)
        files = {
            file.relative_to(draft).as_posix(): [*_stamp(file), _checksum(file)]
            for file in draft.rglob("*")
            if file.is_file()
        }
        (draft / _CHECKSUMS).write_bytes(json_bytes(files))


def is_intact(path: Path) -> bool:
    """Tell whether a folder of derived files is there, as it was written."""
    try:
        for name, (size, time, checksum) in read_json(path / _CHECKSUMS).items():
            if _stamp(path / name) != (size, time):
                if _checksum(path / name) != checksum:
                    return False
                with suppress(OSError):  # It was only copied. Spare the next reader this check.
                    os.utime(path / name, ns=(time, time))
    except (OSError, ValueError, TypeError, AttributeError):
        return False
    return True


def _stamp(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum
