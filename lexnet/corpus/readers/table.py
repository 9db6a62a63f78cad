"""A table in a corpus: an edge list, or a column of text with its other columns as fields."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, repeat

from lexnet.corpus.model import CorpusFile, Document, Item, described
from lexnet.corpus.readers import edges, tagsets
from lexnet.errors import InputError
from lexnet.tables.cells import Row, are_numbers, are_prose, cell_text, column_texts, key
from lexnet.tables.formulas import unescape
from lexnet.tables.grids import Grid, open_grids
from lexnet.tables.numerals import is_number
from lexnet.tables.reading import SHEET, distinct_names

TEXT_NAMES = (
    *("text", "fulltext", "content", "contents", "body", "texte", "texto", "rawcontent"),
    *("article", "document", "abstract", "sentence", "paragraph", "review", "tweet", "transcript"),
)
"""What a column or field of running text is called, the likeliest first."""

_PAIRS = [
    *[("source", "target"), ("from", "to"), ("src", "dst"), ("src", "tgt"), ("source", "cible")],
    *[("cue", "response"), ("cue", "target"), ("stimulus", "response"), ("left", "right")],
    *[("word", "collocate"), ("node", "collocate"), ("word", "neighbor"), ("word", "context")],
    *[("head", "dependent"), ("first", "second"), ("u", "v"), ("worda", "wordb")],
    *[(f"{name}1", f"{name}2") for name in ("word", "w", "node", "term", "item", "lemma", "mot")],
    *[("sourceword", "targetword"), ("mot", "voisin"), ("wort1", "wort2")],
]
_COUNT_NAMES = (
    *("count", "counts", "weight", "frequency", "freq", "n", "cooccurrences", "cooccurrence"),
    *("cooc", "occurrences", "value", "strength", "f", "w", "cnt", "times", "number", "total"),
    *("poids", "fréquence", "effectif", "nombre", "anzahl", "häufigkeit", "gewicht", "frecuencia"),
)
_HEADER_NAMES = frozenset(
    [*TEXT_NAMES, "source", "from", "cue", *(a for a, _ in _PAIRS if "1" in a)]
)
_NUMBERED_LINE = re.compile(r"""(?m)\d["',;\t ]*$|^"?\d+"?[,;\t ]""")


def read(file: CorpusFile) -> Iterator[Item]:
    for grid in _open(file):
        yield from _items(file, grid)


def _items(file: CorpusFile, grid: Grid) -> Iterator[Item]:
    if not grid.sample:
        # No row fits in the head: the table is empty, or its first text is very long.
        sample = list(islice(grid.rows, 1))
        grid = replace(grid, sample=sample, rows=chain(sample, grid.rows))
    is_named = not _HEADER_NAMES.isdisjoint(map(key, grid.names))
    if count := sum(row is not grid.header or not is_named for row, _ in grid.left_out):
        file.tally.skipped["rows read as a title or header"] += count
    if not grid.sample:
        yield Document("")
    elif columns := _edge_columns(file, grid):
        yield from edges.read(grid, columns, file.tally)
    else:
        yield from _documents(grid, _text_column(grid, file.options.column))


def is_table(file: CorpusFile) -> bool:
    """Whether text with no telling name is a table. Prose with commas must never pass."""
    top = "\n".join(filter(str.strip, file.head_lines(20)))[:4000]
    names = {key(cell.strip('"')) for cell in re.split(r"[,;\t|\n]", top[:500])}
    is_numbered = 2 * len(_NUMBERED_LINE.findall(top)) > top.count("\n")
    if not (file.options.column or is_numbered or names & _HEADER_NAMES):
        return False
    try:
        [grid] = _open(file)
    except InputError:
        return False
    names, widths = set(map(key, grid.names)), [len(cells) for _, cells in grid.sample]
    if file.options.column and key(file.options.column) in names:
        return True
    if not widths or 2 * widths.count(grid.width) <= len(widths):
        return False
    _, first_cells = grid.header or grid.sample[0]
    is_spaced = grid.delimiter == " " or any(cell[:1] == " " for cell in first_cells)
    has_text = "text" in names or (not is_spaced and not names.isdisjoint(TEXT_NAMES))
    if len(names) > 1 and (has_text or _named_pair(grid)):
        return True
    # A line or two, such as "Paris, May, 1968", can fit by chance.
    return grid.width == 3 and (len(widths) >= 3 or not is_spaced) and bool(_shaped_columns(grid))


def _open(file: CorpusFile) -> list[Grid]:
    return open_grids(file, _HEADER_NAMES | {file.options.column or "text"})


def _edge_columns(file: CorpusFile, grid: Grid) -> list[int] | None:
    """Return the columns of source, target and any count, if the table is an edge list."""
    column, pair = file.options.column, _named_pair(grid)
    if file.options.format == "edges":
        used = _used_columns(grid)
        words = [index for index in used if not are_numbers(_texts(grid, index))]
        if len(used) < 2:
            raise file.error("an edge list needs the columns source, target and count.")
        pair = pair or (words if len(words) >= 2 else used)[:2]
    elif file.options.format or (column and not are_numbers(_texts(grid, _find(grid, column)))):
        return None
    elif not pair:
        return None if grid.header or column else _shaped_columns(grid)
    elif "text" in map(key, grid.names) or any(are_prose(_texts(grid, index)) for index in pair):
        return None
    return pair + ([_find(grid, column)] if column else _count_column(grid, pair))


def _named_pair(grid: Grid) -> list[int] | None:
    names = list(map(key, grid.names))
    return next(([names.index(a), names.index(b)] for a, b in _PAIRS if {a, b} <= {*names}), None)


def _count_column(grid: Grid, pair: list[int]) -> list[int]:
    """Return the column of counts, or none if each row counts once."""
    names = dict(enumerate(map(key, grid.names)))
    named = [i for name in _COUNT_NAMES for i in names if names[i] == name and i not in pair]
    others = [
        i
        for i in _used_columns(grid)
        if i not in pair and names.get(i) not in ("id", "type", "label")
    ]
    found = named[:1] or [i for i in others if are_numbers(_texts(grid, i))] or others
    if len(found) > 1:
        raise _unclear(grid, "which column holds the counts? Use --as edges --column NAME.")
    return found


def _shaped_columns(grid: Grid) -> list[int] | None:
    """Find two columns of words and one of counts: no tags, no row numbers and nothing else."""
    used = _used_columns(grid)
    counts = [index for index in used if are_numbers(_texts(grid, index))]
    if not counts and any(is_number(cells[-1]) for _, cells in grid.sample):
        counts = used[2:]
    words = [index for index in used if index not in counts]
    if len(words) != 2 or len(counts) != 1 or any(are_prose(_texts(grid, i)) for i in words):
        return None
    numbers = _texts(grid, counts[0])
    is_numbered = any(numbers == list(map(str, range(i, i + len(numbers)))) for i in (0, 1))
    is_other = (counts == [0] and is_numbered) or tagsets.coverage(_texts(grid, words[1])) > 0.9
    return None if is_other and len(numbers) >= 10 else words + counts


def _text_column(grid: Grid, column: str | None) -> int:
    if column:
        return _find(grid, column)
    names, used = list(map(key, grid.names)), _used_columns(grid)
    prose = [index for index in used if are_prose(_texts(grid, index))]
    named = [names.index(name) for name in TEXT_NAMES if name in names]
    likely = [index for index in named if index in prose or names[index] == "text"]
    if len(candidates := likely[:1] or prose or named or used) == 1:
        return candidates[0]
    raise _unclear(
        grid,
        "it is not clear what this table holds. Name its text column with --column, or use "
        "--as edges for an edge list, or --as text to read every line.",
    )


def _find(grid: Grid, name: str) -> int:
    names = list(map(key, grid.names))
    if key(name) in names:
        return names.index(key(name))
    if name.isdecimal() and 1 <= int(name) <= grid.width:
        return int(name) - 1
    raise _unclear(grid, f"there is no column {name!r} (--column).")


def _unclear(grid: Grid, problem: str) -> InputError:
    names = filter(None, grid.names) if grid.header else map(str, range(1, grid.width + 1))
    return grid.file.error(f"{problem} Its columns are {', '.join(islice(names, 50))}.")


def _texts(grid: Grid, column: int) -> list[str]:
    return column_texts(grid.sample, column)


def _used_columns(grid: Grid) -> list[int]:
    """Leave out empty columns, and the nameless row numbers that pandas and R write."""
    if not grid.header:
        return [i for i in range(grid.width) if 4 * len(_texts(grid, i)) > len(grid.sample)]
    nameless = ("", "Unnamed: 0", "__index_level_0__")
    return [i for i, name in enumerate(grid.names) if name not in nameless and _texts(grid, i)]


def _documents(grid: Grid, column: int) -> Iterator[Document]:
    names = distinct_names(grid.names or [""] * grid.width)
    names = tuple("title" if key(name) == "title" else name for name in names)
    for line, cells in _parquet_rows(grid, column) if grid.parquet else grid.rows:
        grid.check_width((line, cells), len(grid.names))
        if not grid.header and grid.delimiter == "," and len(cells) != len(grid.sample[0][1]):
            raise grid.error("the rows differ in length. If this is prose, use --as text.", line)
        about = dict(zip(names, map(_cell, cells), strict=False))
        yield described(about.pop(names[column], ""), [(SHEET, grid.sheet), *about.items()])


def _parquet_rows(grid: Grid, column: int) -> Iterator[Row]:
    """Leave out columns of vectors, pictures and the like, which make no fields."""
    kinds = [(it.name, it.type) for it in grid.parquet.schema_arrow]
    flat = [name for name, kind in kinds if not kind.num_fields and "binary" not in str(kind)]
    for first, batch in grid.batches(list({*flat, kinds[column][0]}), 256):
        cells = batch.to_pydict()
        columns = (cells.get(name, repeat(None)) for name, _ in kinds)
        yield from enumerate(zip(*columns, strict=False), first)


def _cell(cell: object) -> str:
    if isinstance(cell, str):
        return unescape(cell.strip())
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "\n\n".join(map(cell_text, cell)) if isinstance(cell, list) else cell_text(cell)
