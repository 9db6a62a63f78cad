"""CSV and its relatives: which delimiter a file has, and its rows."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from lexnet.corpus.headers import Row, key
from lexnet.corpus.limits import MAX_RECORD
from lexnet.corpus.numerals import is_number

ONE_COLUMN = "\0"
"""The delimiter of a plain list. Decoded text never holds it."""

_FENCE = re.compile(r"```[a-z]*")
"""The lines around a table that was copied from Markdown."""

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_SAMPLE = 100


class OpenQuoteError(ValueError):
    """A quoted cell has no end. The argument is its line."""


def find_delimiter(lines: list[str], wanted: Collection[str]) -> str:
    """Return the delimiter that best explains a file's first lines."""
    if lines and (declared := _DECLARED.fullmatch(lines[0])):
        return declared[1]
    text = "\n".join(lines)
    scores = {mark: _score(lines, mark, wanted) for mark in "\t;,|" if mark in text}
    best = max(scores, key=scores.__getitem__, default=None)
    is_named = any(key(line.strip('"')) in wanted for line in islice(filter(str.strip, lines), 3))
    if is_named and not (best and scores[best][0]):
        return ONE_COLUMN
    if best and any(scores[best]):
        return best
    return " " if _is_spaced(lines) else ONE_COLUMN


def split_rows(lines: Iterable[str], delimiter: str, first_line: int = 1) -> Iterator[Row]:
    """Yield each row that holds anything. A quoted cell may run over several lines."""
    csv.field_size_limit(MAX_RECORD)
    stream = enumerate(lines, first_line)
    again: deque[tuple[int, str]] = deque()

    def take() -> tuple[int, str] | None:
        return again.popleft() if again else next(stream, None)

    def continued(taken: list[tuple[int, str]]) -> Iterator[str]:
        yield taken[0][1] + "\n"
        while following := take():
            taken.append(following)
            yield following[1] + "\n"

    width = 0
    while current := take():
        number, line = current
        if (number == 1 and _DECLARED.fullmatch(line)) or _FENCE.fullmatch(line):
            continue
        if '"' not in line or (line == '"' and delimiter == ONE_COLUMN):
            cells = split_plainly(line, delimiter)
        else:
            taken = [current]
            try:
                cells = next(_reader(continued(taken), delimiter, line, strict=True))
            except csv.Error:
                again.extendleft(reversed(taken[1:]))
                cells = _split_loosely(line, delimiter, number)
            else:
                if delimiter == "\t" and _are_rows(taken, width):
                    again.extendleft(reversed(taken[1:]))
                    cells = line.split(delimiter)
        if any(map(str.strip, cells)):
            width = len(cells)
            yield number, cells


def _are_rows(lines: list[tuple[int, str]], width: int) -> bool:
    """Much TSV knows no quoting, so two stray quotes must not swallow the rows between them."""
    return len(lines) > 1 and width > 1 and all(text.count("\t") == width - 1 for _, text in lines)


def split_plainly(line: str, delimiter: str) -> list[str]:
    """Split a line in which a quote is a character like any other."""
    return line.split(None if delimiter == " " else delimiter)


def _reader(lines: Iterable[str], delimiter: str, line: str, strict: bool) -> Iterator[list[str]]:
    is_padded = delimiter == " " or f'{delimiter} "' in line
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=is_padded, strict=strict)


def _split_loosely(line: str, delimiter: str, number: int) -> list[str]:
    """Split a line whose quotes break the rules. Only in CSV proper must they pair up."""
    if delimiter not in ",;":
        return split_plainly(line, delimiter)
    if line.count('"') % 2:
        raise OpenQuoteError(number)
    return next(_reader([line], delimiter, line, strict=False))


def sample_rows(lines: list[str], delimiter: str) -> list[Row]:
    """Return the first rows, of lines that may stop in the middle of a cell."""
    rows: list[Row] = []
    with suppress(OpenQuoteError):
        rows.extend(islice(split_rows(lines, delimiter), _SAMPLE))
    return rows


def _score(lines: list[str], delimiter: str, wanted: Collection[str]) -> tuple[bool, float]:
    """Whether the delimiter brings out a header, and the share of rows that it splits alike."""
    rows = [cells for _, cells in sample_rows(lines, delimiter)]
    start = next((index for index, cells in enumerate(rows) if len(cells) > 1), len(rows))
    widths = Counter(len(cells) for cells in rows[start:] if len(cells) > 1)
    if not widths:
        return False, 0
    width, alike = widths.most_common(1)[0]
    has_header = any(
        len(cells) >= max(2, width - 1) and key(cell) in wanted
        for cells in rows[start : start + 10]
        for cell in cells
    )
    is_regular = 2 * (widths.total() if delimiter == "\t" else alike) > len(rows) or (
        start <= 5 and alike == len(rows) - start > 1
    )
    return has_header, alike / len(rows) if is_regular else 0


def _is_spaced(lines: list[str]) -> bool:
    """Spaces divide columns only if the rows are alike and one column holds numbers."""
    rows = [cells for _, cells in sample_rows(lines, " ") if not cells[0].startswith("#")]
    body = rows[1:] or rows
    return (
        len({len(cells) for cells in body}) == 1
        and 1 < len(body[0]) <= len(rows[0]) + 1
        and any(2 * sum(map(is_number, column)) > len(body) for column in zip(*body, strict=True))
    )
