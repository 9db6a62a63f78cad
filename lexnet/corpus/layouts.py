"""What a table in a corpus is: an edge list, or a column of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from lexnet.corpus.grids import Grid, open_grid, parquet_batches, with_first_row
from lexnet.corpus.headers import TEXT_NAMES, cell_text, holds_numbers, key
from lexnet.corpus.model import Item
from lexnet.corpus.numerals import is_number
from lexnet.corpus.source import Source

_PAIRS = [
    *[("source", "target"), ("from", "to"), ("src", "dst"), ("src", "tgt"), ("source", "cible")],
    *[("cue", "response"), ("cue", "target"), ("stimulus", "response"), ("left", "right")],
    *[("word", "collocate"), ("node", "collocate"), ("word", "neighbor"), ("word", "context")],
    *[("head", "dependent"), ("first", "second"), ("u", "v"), ("worda", "wordb")],
    *[(f"{name}1", f"{name}2") for name in ("word", "w", "node", "term", "item", "lemma", "mot")],
    ("sourceword", "targetword"),
]
_COUNT_NAMES = (
    *("count", "counts", "weight", "frequency", "freq", "n", "cooccurrences", "cooccurrence"),
    *("cooc", "occurrences", "value", "strength", "f", "w", "cnt", "times", "number", "total"),
    *("poids", "fréquence", "effectif", "nombre", "anzahl", "häufigkeit", "gewicht", "frecuencia"),
)
_NOT_WORDS = re.compile(r"u?pos|tag|partofspeech|label|category|class|type|condition|title|author")
_LISTED = 50
_PROSE_WORDS = 3
"""The cells of a column of text hold more words than this, on average."""


@dataclass(frozen=True)
class EdgeColumns:
    """Indexes of an edge list's columns. Without counts, each row counts once."""

    source: int
    target: int
    count: int | None


def read(source: Source) -> Iterator[Item]:
    """Yield a table's edges, or each cell of its text column as a document."""
    with open_grid(source, _wanted(source)) as grid:
        if not grid.sample:
            # No row fits in the head: the table is empty, or its first text is very long.
            grid = with_first_row(grid)
        if not grid.sample:
            yield ""
        elif columns := _edge_columns(grid):
            from lexnet.corpus import edges

            yield from edges.read(grid, columns)
        else:
            yield from _texts(grid, _text_column(grid))


def is_table(source: Source) -> bool:
    """Whether text with no telling name is a table. Prose with commas must never pass."""
    with open_grid(source, _wanted(source)) as grid:
        return _is_regular(grid)


def _is_regular(grid: Grid) -> bool:
    source = grid.source
    widths = [len(cells) for _, cells in grid.sample]
    if not widths:
        return False
    names = list(map(key, grid.names))
    if source.options.column and key(source.options.column) in names:
        return True
    if grid.header and len(names) > 1 and 2 * widths.count(len(names)) > len(widths):
        if _named_pair(names):
            return True
        if set(names) & set(TEXT_NAMES):
            return not any(name.startswith(" ") for name in grid.header[1]) or "text" in names
    # A line or two, such as "Paris, May, 1968", can fit by chance.
    has_spaces = grid.delimiter == " " or any(cell[:1] == " " for cell in grid.sample[0][1])
    is_enough = len(widths) >= 3 or not has_spaces
    is_even = 10 * widths.count(3) >= 6 * len(widths)
    return is_enough and is_even and _shaped_columns(grid) is not None


def _wanted(source: Source) -> list[str]:
    pair_names = [name for pair in _PAIRS for name in pair if name in ("source", "from", "cue")]
    numbered = [first for first, _ in _PAIRS if first.endswith("1")]
    return [*filter(None, [source.options.column]), *TEXT_NAMES, *pair_names, *numbered]


def _edge_columns(grid: Grid) -> EdgeColumns | None:
    options, names = grid.source.options, list(map(key, grid.names))
    is_forced = options.format == "edges"
    pair = _named_pair(names)
    if options.format == "table":
        return None
    if options.column and not is_forced:
        is_count = pair and holds_numbers(grid.sample, _named_column(grid, options.column))
        if not is_count:
            return None
    if pair:
        is_prose = any(_is_prose(grid, column) for column in pair) or "text" in names
        if is_forced or not is_prose:
            return EdgeColumns(*pair, _count_column(grid, pair))
    if (columns := _shaped_columns(grid)) or not is_forced:
        _check_header(grid, columns)
        return columns
    used = _used_columns(grid)
    words = [column for column in used if not holds_numbers(grid.sample, column)]
    if len(used) < 2:
        raise grid.source.error("an edge list needs the columns source, target and count.")
    first, second = (words if len(words) >= 2 else used)[:2]
    return EdgeColumns(first, second, _count_column(grid, (first, second)))


def _named_pair(names: list[str]) -> tuple[int, int] | None:
    for first, second in _PAIRS:
        if first in names and second in names:
            return names.index(first), names.index(second)
    return None


def _count_column(grid: Grid, pair: tuple[int, int]) -> int | None:
    if grid.source.options.column:
        return _named_column(grid, grid.source.options.column)
    names = list(map(key, grid.names))
    for name in _COUNT_NAMES:
        if name in names and names.index(name) not in pair:
            return names.index(name)
    others = [column for column in _used_columns(grid) if column not in pair]
    if names:
        others = [column for column in others if names[column] not in ("id", "type", "label")]
    if len(others) > 1:
        others = [column for column in others if holds_numbers(grid.sample, column)] or others
    if len(others) > 1:
        raise grid.source.error(
            f"which column holds the counts? Use --as edges --column NAME. {_listing(grid)}"
        )
    return others[0] if others else None


def _shaped_columns(grid: Grid) -> EdgeColumns | None:
    """Find two columns of words and one of numbers, and nothing else."""
    used = _used_columns(grid)
    counts = [column for column in used if holds_numbers(grid.sample, column)]
    words = [column for column in used if column not in counts]
    if len(used) == 3 and not counts and any(is_number(row[-1]) for _, row in grid.sample):
        words, counts = used[:2], used[2:]
    if len(words) != 2 or len(counts) != 1 or any(_is_prose(grid, column) for column in words):
        return None
    if (names := list(map(key, grid.names))) and (
        names[counts[0]] in ("id", "year", "index")
        or any(_NOT_WORDS.fullmatch(names[c]) or names[c] in TEXT_NAMES for c in words)
    ):
        return None
    if not grid.source.options.format and _is_other_table(grid, words[1], counts[0]):
        return None
    return EdgeColumns(words[0], words[1], counts[0])


def _is_other_table(grid: Grid, second: int, count: int) -> bool:
    """Tell a tagged frequency list, or numbered items with a label, from an edge list."""
    from lexnet.corpus.tagsets import coverage

    numbers = _cells(grid, count)
    is_numbered = any(numbers == list(map(str, range(i, i + len(numbers)))) for i in (0, 1))
    tags = [cell.upper() for cell in _cells(grid, second)]
    return len(numbers) >= 10 and ((count == 0 and is_numbered) or coverage(tags) > 0.9)


def _check_header(grid: Grid, columns: EdgeColumns | None) -> None:
    """A first row with a bad count looks just like a header, so a header must prove itself."""
    if not (grid.header and columns and columns.count is not None) or grid.parquet:
        return
    name = grid.names[columns.count]
    stems = [key(grid.names[column])[:-1] for column in (columns.source, columns.target)]
    is_known = any(key(word) in _COUNT_NAMES for word in [name, *re.split(r"[\W_]+", name)])
    is_numbered = any(a == b and len(a) > 2 for a, b in combinations(stems, 2))
    if not (is_known or is_numbered or grid.source.options.column):
        raise grid.error(
            f"the count {name!r} is not a number. If this line is a header, "
            f"use --as edges --column {name!r}.",
            grid.header[0],
        )


def _text_column(grid: Grid) -> int:
    if grid.source.options.column:
        return _named_column(grid, grid.source.options.column)
    names = list(map(key, grid.names))
    used = _used_columns(grid)
    prose = [column for column in used if _is_prose(grid, column)]
    named = [names.index(name) for name in TEXT_NAMES if name in names]
    likely = [column for column in named if column in prose or names[column] == "text"]
    if likely:
        return likely[0]
    for candidates in (prose, named, used):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            break
    raise grid.source.error(
        "it is not clear what this table holds. Name its text column with --column, or use "
        f"--as edges for an edge list, or --as text to read every line. {_listing(grid)}"
    )


def _named_column(grid: Grid, name: str) -> int:
    names = list(map(key, grid.names))
    if key(name) in names:
        return names.index(key(name))
    if name.isdecimal() and 1 <= int(name) <= _width(grid):
        return int(name) - 1
    raise grid.source.error(f"there is no column {name!r} (--column). {_listing(grid)}")


def _listing(grid: Grid) -> str:
    names = filter(None, grid.names) if grid.header else map(str, range(1, _width(grid) + 1))
    return f"Its columns are {', '.join(islice(names, _LISTED))}."


def _width(grid: Grid) -> int:
    return len(grid.names) or max(len(cells) for _, cells in grid.sample)


def _cells(grid: Grid, column: int) -> list[str]:
    texts = (cell_text(cells[column]) for _, cells in grid.sample if column < len(cells))
    return [text for text in texts if text]


def _used_columns(grid: Grid) -> list[int]:
    """Leave out empty columns, and the nameless row numbers that pandas and R write."""
    names = grid.names
    return [
        column
        for column in range(_width(grid))
        if 4 * len(_cells(grid, column)) > (0 if names else len(grid.sample))
        and not (names and names[column] in ("", "Unnamed: 0", "__index_level_0__"))
    ]


def _is_prose(grid: Grid, column: int) -> bool:
    cells = _cells(grid, column)
    return sum(len(cell.split(None, 100)) for cell in cells) > _PROSE_WORDS * len(cells)


def _texts(grid: Grid, column: int) -> Iterator[str]:
    if grid.parquet:
        for _, batch in parquet_batches(grid.source, grid.parquet, [grid.names[column]], 256):
            yield from map(_document, batch.column(0).to_pylist())
        return
    for row in grid.rows:
        grid.check_width(row)
        if not grid.header and grid.delimiter == "," and len(row[1]) != len(grid.sample[0][1]):
            raise grid.error("the rows differ in length. If this is prose, use --as text.", row[0])
        yield _document(row[1][column]) if column < len(row[1]) else ""


def _document(cell: object) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, list):
        return "\n\n".join(map(cell_text, cell))
    return cell_text(cell)
