"""Finding where a table starts, and whether its first row names the columns."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from lexnet.corpus.numerals import decimal_mark, is_missing, is_number, parse
from lexnet.spelling import normalize

Row = tuple[int, Sequence[Any]]
"""A line number, and the cells on that line."""

TEXT_NAMES = (
    *("text", "fulltext", "content", "contents", "body", "texte", "texto", "rawcontent"),
    *("article", "document", "abstract", "sentence", "paragraph", "review", "tweet", "transcript"),
)
"""What a column or field of running text is called, the likeliest first."""

_USUAL_NAMES = frozenset(["id", "item", "word", "condition", "category", "pos", "label", "notes"])
_MAX_PREAMBLE = 30
"""Rows above a header."""


def key(name: object) -> str:
    """Reduce a column's name to what matters in it.

    >>> key(" Word_1 "), key("# Source")
    ('word1', 'source')
    """
    text = normalize(cell_text(name))
    return re.sub(r"[\s_\-#:]", "", text) or text


def cell_text(cell: object) -> str:
    """Return a cell as its user typed it. Excel turns the word "true" into a truth value."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def filled(cells: Sequence[Any]) -> list[str]:
    """Return the text of the cells that are not empty."""
    return [text for text in map(cell_text, cells) if text]


def holds_numbers(rows: Sequence[Row], column: int) -> bool:
    """Whether most of a column's cells, of those that hold anything, are numbers."""
    cells = [row[column] for _, row in rows if column < len(row) and not is_missing(row[column])]
    return 2 * sum(map(is_number, cells)) > len(cells)


def find_start(rows: Sequence[Row], wanted: Collection[str]) -> tuple[int, bool]:
    """Return the index of the table's first row, past any title, and whether it is a header.

    `rows` are a file's first rows, without the empty ones. `wanted` are keys of likely names.
    """
    if not rows:
        return 0, False
    sizes = [len(filled(cells)) for _, cells in rows]
    width = max(Counter(sizes[len(sizes) // 2 :]).most_common(), key=lambda pair: pair[::-1])[0]
    top = range(min(len(rows), _MAX_PREAMBLE))
    named = (index for index in top if any(key(cell) in wanted for cell in rows[index][1]))
    if headers := [index for index in named if _can_head(rows, sizes, index)]:
        # A note above the table, such as "Stimulus, version 2", is narrower than the header.
        return max(headers, key=sizes.__getitem__), True
    start = next((index for index in top if not _is_title(rows, index, sizes[index], width)), 0)
    for index in top[start:]:
        if sizes[index] >= max(width, 2):
            if _names_columns(rows, index):
                return index, True
            break
    return start, False


def is_units(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row under a header gives units, such as "(ms)", above the numbers alone."""
    units = {i: text for i, cell in enumerate(row[1]) if (text := cell_text(cell))}
    numeric = {i for i in units if holds_numbers(below, i)}
    if not numeric or any(map(is_number, units.values())):
        return False
    return all(i in numeric or text[0] + text[-1] in ("()", "[]") for i, text in units.items())


def is_total(rows: Sequence[Row]) -> bool:
    """Whether the last row is a spreadsheet's total. The word "total" alone proves nothing."""
    if len(rows) < 3 or key(filled(rows[-1][1])[0]) not in ("total", "totals", "grandtotal", "sum"):
        return False
    for column, total in enumerate(rows[-1][1]):
        if is_number(total):
            texts = [cell_text(cells[column]) for _, cells in rows if column < len(cells)]
            texts = list(filter(is_number, texts))
            with suppress(ValueError):
                mark = decimal_mark(texts, None) or "."
                *values, last = (parse(text, mark) for text in texts)
                if len(values) > 1 and last and math.isclose(sum(values), last, rel_tol=1e-6):
                    return True
    return False


def _can_head(rows: Sequence[Row], sizes: list[int], index: int) -> bool:
    """Tell a header from a row of data that happens to hold a word such as "word"."""
    below = rows[index + 1 : index + 21]
    if sizes[index] == 1 and below and min(sizes[index + 1 : index + 4]) > 1:
        return not _names_columns(rows, index + 1) and len(rows[index][1]) > 1
    if _tops_numbers(rows, index):
        return True
    numbers = [
        it for i, it in enumerate(rows[index][1]) if is_number(it) and holds_numbers(below, i)
    ]
    if numbers and not _are_years_or_trials(filled(numbers)):
        return False
    if index == 0 or max(sizes[:index]) < sizes[index]:
        return True
    is_set_off = _has_gap(rows, index - 1) and not _has_gap(rows, index)
    return (index <= 5 and is_set_off) or _are_titles(rows[:index], below)


def _are_years_or_trials(numbers: list[str]) -> bool:
    """Whether numbers can name columns, as in `word,2019,2020` and `word,1,2,3`."""
    counting = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return counting or all(re.fullmatch(r"(1[89]|20)\d\d", number) for number in numbers)


def _has_gap(rows: Sequence[Row], index: int) -> bool:
    """Whether an empty line stands between this row and the next."""
    return index + 1 < len(rows) and rows[index + 1][0] > rows[index][0] + 1


def _are_titles(above: Sequence[Row], below: Sequence[Row]) -> bool:
    """Whether the lines above a plain list stand out from it, by a space or a capital."""
    is_lower = all(filled(cells)[0].islower() for _, cells in below)
    return all(
        len(texts) == 1 and (" " in texts[0] or (is_lower and texts[0].istitle()))
        for texts in (filled(cells) for _, cells in above)
    )


def _is_title(rows: Sequence[Row], index: int, size: int, width: int) -> bool:
    cells = rows[index][1]
    first = filled(cells)[0]
    if first.startswith("# "):
        return True
    gaps = (_has_gap(rows, i) for i in range(index, index + 5))
    return size < width and (any(gaps) or (size == 1 and " " in first))


def _names_columns(rows: Sequence[Row], index: int) -> bool:
    cells = rows[index][1]
    if _tops_numbers(rows, index):
        return True
    return not any(map(is_number, cells)) and any(key(cell) in _USUAL_NAMES for cell in cells)


def _tops_numbers(rows: Sequence[Row], index: int) -> bool:
    below = rows[index + 1 : index + 21]
    tops = [cell for i, cell in enumerate(rows[index][1]) if holds_numbers(below, i)]
    return any(not is_missing(cell) and not is_number(cell) for cell in tops)
