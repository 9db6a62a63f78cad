"""Looks lines up in a sorted text file without reading it."""

import mmap
from bisect import bisect_left
from pathlib import Path

_BLOCK = 2_048
"""Bytes. Scanning so many is quicker than halving them further."""


class SortedLines:
    """A UTF-8 file whose lines are in the order of their bytes. Threads may share one."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def starting(self, prefix: str) -> list[str]:
        """Return the lines that start with `prefix`."""
        wanted = prefix.encode(errors="replace")
        blocks = range(0, len(self._bytes), _BLOCK)
        end = _BLOCK * bisect_left(blocks, wanted, key=self._line_around)
        before = max(end - _BLOCK, 0)
        start = end and self._bytes.find(b"\n" + wanted, before, end + len(wanted)) + 1
        lines = []
        while self._bytes[start : start + len(wanted)] == wanted:
            line = self._line_around(start)
            lines.append(line.decode())
            start += len(line) + 1
        return lines

    def at(self, offset: int) -> str:
        """Return the line that holds this byte."""
        return self._line_around(offset).decode()

    def _line_around(self, offset: int) -> bytes:
        text = self._bytes
        return text[text.rfind(b"\n", 0, offset) + 1 : text.find(b"\n", offset)]
