"""The rule that finds a table's header. docs/formats.md states it for users."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import multimode

from lexnet.tables.cells import Row, are_prose, cell_text, column_texts, filled, key
from lexnet.tables.numerals import is_missing, is_number

_USUAL_NAMES = frozenset(
    [
        *("id", "item", "word", "target", "spelling", "form", "lemma", "pos", "condition"),
        *("category", "label", "notes", "rt", "count", "frequency", "title", "speaker", "author"),
    ]
)
"""These head a table of several columns, but never a plain list."""

_SURVEY = re.compile(r"\{.ImportId.:.*|Open-Ended Response")
_MOMENT = re.compile(r"\d[\d\s:/.TZ+-]*(?:[AP]M)?")
_MAX_TITLES = 30


def find_header(rows: Sequence[Row], wanted: Collection[str]) -> tuple[int, bool]:
    """Return the number of title rows, and whether a header follows them.

    `rows` are a file's first rows, without the empty ones. `wanted` are keys of likely names.
    """
    sizes = [len(filled(cells)) for _, cells in rows]
    width = max(multimode(sizes[len(sizes) // 2 :]), default=0)
    first = next(
        (i for i, size in enumerate(sizes) if size >= width and not _is_comment(rows[i])), 0
    )

    def is_header(index: int) -> bool:
        cells, below = rows[index][1], rows[index + 1 : index + 21]
        if len(cells) < min(width, 2) or _holds_data(rows[index], below):
            return False
        if not known_names(rows[index], wanted):
            is_named = _labels(rows[index], below, of_prose="text" in wanted)
            if index == first:
                return is_named or _is_survey(below[:2])
            return (
                width == 1 and _is_survey(below[1:2]) and all(map(looks_like_title, rows[:index]))
            )
        is_sure = sizes[index] > 1 and _labels(rows[index], below, of_prose=False)
        return all(
            size < sizes[index]
            or (looks_like_title(row) and (size == 1 or rows[index][0] > rows[index - 1][0] + 1))
            or (is_sure and not _holds_data(row, below))
            for row, size in zip(rows[:index], sizes, strict=False)
        )

    def rank(index: int) -> tuple[int, int]:
        return min(sizes[index], max(width, 2)), min(known_names(rows[index], wanted), 2)

    if headers := list(filter(is_header, range(min(len(rows), _MAX_TITLES)))):
        return max(headers, key=rank), True
    return next((i for i in range(first) if not looks_like_title(rows[i])), first), False


def doubtful_header(rows: Sequence[Row], titles: int, wanted: Collection[str]) -> int | None:
    """Return the line of a plain list that may as well be its header as one of its words."""
    if any(len(filled(cells)) > 1 for _, cells in rows[titles:]):
        return None
    below = rows[titles + 1 :]
    has_phrases = any(map(looks_like_title, below)) and not are_prose(column_texts(below, 0))
    if titles and has_phrases and not _is_comment(rows[0]):
        return rows[titles][0]
    for above, row in pairwise(rows[titles : titles + 3]):
        if row[0] > above[0] + 1 and known_names(row, wanted) and filled(row[1])[0].istitle():
            return row[0]
    return None


def known_names(row: Row, wanted: Collection[str]) -> int:
    """Count a row's usual names of columns. A wanted name counts twice."""
    names = [key(text) for text in filled(row[1]) if len(text) < 200]
    return sum(2 if name in wanted else len(names) > 1 and name in _USUAL_NAMES for name in names)


def looks_like_title(row: Row) -> bool:
    """Whether a row starts with several words, and not in lower case as "ice cream" does."""
    text = filled(row[1])[0]
    return " " in text and not text[0].islower()


def count_subheaders(header: Row, rows: Sequence[Row]) -> int:
    """Count the rows under a header that give units, or a survey tool's questions and ids."""
    if len(rows) > 1 and _is_survey(rows[1:2]):
        return 2
    if not rows or any(map(is_number, rows[0][1])):
        return 0
    texts = {i: text for i, cell in enumerate(rows[0][1]) if (text := cell_text(cell))}
    labels = [i for i in texts if _are_figures(column_texts(rows[1:], i))]
    is_units = labels and all(i in labels or t[0] + t[-1] in ("()", "[]") for i, t in texts.items())
    repeats = {i for i, name in enumerate(header[1]) if i in texts and key(name) == key(texts[i])}
    return int(bool(is_units or repeats & {*labels}) or len(repeats) > 1 or _is_survey(rows[:1]))


def _is_comment(row: Row) -> bool:
    return filled(row[1])[0].startswith("# ")


def _is_survey(rows: Sequence[Row]) -> bool:
    return any(_SURVEY.fullmatch(text) for _, cells in rows for text in filled(cells))


def _are_figures(texts: list[str]) -> bool:
    """Whether most cells are numbers, dates or times."""
    present = [text for text in texts if not is_missing(text)]
    return 2 * sum(bool(_MOMENT.fullmatch(it)) or is_number(it) for it in present) > len(present)


def _labels(row: Row, below: Sequence[Row], of_prose: bool) -> bool:
    """Whether a row has a word above a column of figures, or a short name above one of prose."""
    for column, cell in enumerate(map(cell_text, row[1])):
        if re.match(r"\W*[^\W\d]", cell) and not is_missing(cell):
            texts = column_texts(below, column)
            is_name = of_prose and re.fullmatch(r"\w+( \w+)?", cell)
            if _are_figures(texts) or (is_name and are_prose(texts)):
                return True
    return False


def _holds_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row has a number above numbers. Years, and trials 1, 2, 3, can be names."""
    texts = enumerate(map(cell_text, row[1]))
    numbers = [
        text for i, text in texts if is_number(text) and _are_figures(column_texts(below, i))
    ]
    if len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]:
        return False
    return not all(re.fullmatch(r"(1[89]|20)\d\d", number) for number in numbers)
