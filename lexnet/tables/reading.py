"""Users' own tables: stimulus lists, clues, reaction times, word pairs, lexicons, stop lists."""

import math
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TypeGuard

from lexnet.errors import InputError
from lexnet.inputs import InputFile
from lexnet.progress import log
from lexnet.results import Table
from lexnet.tables import numerals
from lexnet.tables.cells import Row, cell_text, column_texts, filled, key
from lexnet.tables.formulas import unescape
from lexnet.tables.grids import Grid, open_grids

MAX_CELLS = 50_000_000
SHEET = "sheet"
"""The column, or a document's field, that names a sheet where several are read."""


class Frame(Protocol):
    """A pandas DataFrame or Series."""

    def notna(self) -> Any: ...


TableSource = str | os.PathLike[str] | Table[Any] | Frame


@dataclass(frozen=True)
class UserTable:
    """A table as its user saved it, without the title above it or its empty rows."""

    name: str
    """The file, for messages."""

    columns: tuple[str, ...]
    """Distinct names. A column that has none is called "column 1", "column 2" and so on."""

    rows: tuple[tuple[Any, ...], ...]
    """A cell for each column: a column of numbers holds numbers, also in a text file."""

    lines: tuple[int | str, ...]
    """Each row's line in the file, from 1, or as in "3 of sheet 'B'"."""

    has_header: bool
    delimiter: str | None = None

    def find(self, *names: str) -> str | None:
        """Return the column called by the first of `names` that is there, whatever its case."""
        for name in names:
            if name in self.columns:
                return name
            for column in self.columns:
                if key(column) == key(name):
                    return column
        return None

    def column(self, *names: str) -> str:
        """Like `find`, but a column that is not there is an error."""
        if (column := self.find(*names)) is not None:
            return column
        found = f"Its columns are {', '.join(self.columns)}."
        if not self.has_header:
            found = "It seems to have no header row." if self.rows else "It is empty."
        raise InputError(f"{self.name} has no column {' or '.join(map(repr, names))}. {found}")

    def texts(self, column: str) -> list[str]:
        """Return a column as trimmed text. An empty cell gives ""; "NA" is a word."""
        return [cell_text(cell).replace("\xa0", " ") for cell in self._cells(column)]

    def numbers(self, column: str) -> list[float | None]:
        """Return a column as numbers. An empty cell or "NA" gives None."""
        cells = self._cells(column)
        # A workbook's true numbers say nothing of how its text cells mark decimals.
        spellings = {cell if isinstance(cell, str) else "0" for cell in cells if cell is not None}
        mark = numerals.decimal_mark(sorted(spellings), self.delimiter)
        values: list[float | None] = []
        for row, cell in enumerate(cells):
            try:
                values.append(_number(cell, mark))
            except ValueError as error:
                problem = f"{cell_text(cell)!r} in column {column!r} {error}"
                raise InputError(f"{self.place(row)}: {problem}.") from None
        return values

    def place(self, row: int) -> str:
        """Say where a row is, for a message."""
        return f"{self.name}, {'line' if self.delimiter else 'row'} {self.lines[row]}"

    def _cells(self, column: str) -> list[Any]:
        index = self.columns.index(self.column(column))
        return [row[index] for row in self.rows]


def is_table(value: object) -> TypeGuard[TableSource]:
    """Whether a value is a DataFrame, a Series, a Table or a path object. A str may be a word."""
    return isinstance(value, os.PathLike | Table) or hasattr(value, "notna")


def read_table(
    source: TableSource,
    *,
    wanted: Sequence[str] = (),
    encoding: str | None = None,
    language: str | None = None,
) -> UserTable:
    """Read a file, or take a table in memory. `wanted` names help to find a file's header."""
    return with_numbers(read_cells(source, wanted, encoding, language))


def read_cells(
    source: TableSource, wanted: Sequence[str], encoding: str | None, language: str | None
) -> UserTable:
    """Like `read_table`, but every cell of a text file is text."""
    if not isinstance(source, str | os.PathLike):
        if encoding:
            raise InputError("An encoding applies to a file, not to a table in memory.")
        return _from_memory(source)
    with InputFile.open(Path(source).expanduser(), encoding=encoding, language=language) as file:
        grids = open_grids(file, wanted)
        if encoding and not grids[0].delimiter:
            raise file.error("--encoding applies to text files, and this is none.")
        return _from_sheets(file.name, grids) if grids[0].sheet else _from_grid(grids[0])


def with_numbers(table: UserTable, words: str | None = None) -> UserTable:
    """Give numbers to a text file's columns of numbers, other than the column `words`."""
    if not (table.delimiter and table.rows):
        return table
    columns = [
        cells if name == words else numerals.as_numbers(cells, table.delimiter)
        for name, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True)
    ]
    return replace(table, rows=tuple(zip(*columns, strict=True)))


def _from_memory(table: Any) -> UserTable:
    if isinstance(table, Table):
        names, rows = table.columns, table.cells()
    elif hasattr(table, "notna"):
        frame = table if table.ndim == 2 else table.to_frame(table.name or "word")
        if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
            frame = frame.reset_index()
        names, rows = frame.columns, frame.astype(object).where(frame.notna(), None).to_numpy()
    else:
        raise InputError(
            f"A table is a file, a DataFrame or a Table, not a {type(table).__name__}."
        )
    lines = tuple(range(1, len(rows) + 1))
    return UserTable("The table", distinct_names(names), tuple(map(tuple, rows)), lines, True)


def _from_sheets(name: str, grids: list[Grid]) -> UserTable:
    """Put sheets under one another, matching columns by name. With a header, `sheet` is added."""
    spellings: dict[str, str] = {}
    records, lines = [], list[str]()
    for grid in grids:
        table = _from_grid(grid)
        names = [spellings.setdefault(key(column), column) for column in table.columns]
        if len(set(names)) < len(names):
            raise grid.file.error("two of its columns have nearly the same name. Rename one.")
        records += [(dict(zip(names, row, strict=True)), grid.sheet) for row in table.rows]
        lines += [f"{line} of sheet {grid.sheet!r}" for line in table.lines]
    columns, has_header = list(spellings.values()), table.has_header
    rows = tuple((*map(row.get, columns), *[sheet] * has_header) for row, sheet in records)
    return UserTable(
        name, distinct_names(columns + [SHEET] * has_header), rows, tuple(lines), has_header
    )


def _from_grid(grid: Grid) -> UserTable:
    names, rows = grid.names, list[Row]()
    used = {i for i, name in enumerate(names) if name}
    for line, cells in grid.rows:
        grid.check_width((line, cells), len(names))
        if len(cells) > len(used) or not names or not all(names):
            used.update(i for i, cell in enumerate(cells) if i not in used and cell_text(cell))
        is_escaped = grid.delimiter and "'" in "".join(cells)
        rows.append((line, list(map(unescape, cells)) if is_escaped else cells))
        if len(rows) * max(len(used), len(cells)) > MAX_CELLS:
            raise grid.file.error(f"a table may hold at most {MAX_CELLS:,} cells. Split it.")
    totals = [(rows.pop(), "a total")] if _ends_with_total(rows) else []
    for (line, cells), kind in grid.left_out + totals:
        log.warning("%s: %r is read as %s.", grid.place(line), ", ".join(filled(cells))[:80], kind)
    kept = sorted(used) or [0]
    blank = "" if grid.delimiter else None
    return UserTable(
        grid.file.name,
        distinct_names([names[i] if i < len(names) else "" for i in kept]),
        tuple(tuple([cells[i] if i < len(cells) else blank for i in kept]) for _, cells in rows),
        tuple(line for line, _ in rows),
        has_header=grid.header is not None,
        delimiter=grid.delimiter,
    )


def _ends_with_total(rows: Sequence[Row]) -> bool:
    """Whether the last row sums a column. The word "total" alone proves nothing."""
    first = filled(rows[-1][1])[:1] if len(rows) > 2 else []
    if not first or key(first[0]) not in ("total", "totals", "grandtotal", "sum"):
        return False
    for column in (i for i, cell in enumerate(rows[-1][1]) if numerals.is_number(cell)):
        texts = list(filter(numerals.is_number, column_texts(rows, column)))
        *values, last = numerals.as_numbers(texts, ",")
        is_sum = isinstance(last, int | float) and last and len(values) > 1
        if is_sum and math.isclose(sum(values), last, rel_tol=1e-6):
            return True
    return False


def distinct_names(names: Sequence[object]) -> tuple[str, ...]:
    """Name a nameless column by its position, and number the repeats of a name."""
    seen: Counter[str] = Counter()
    distinct = []
    for position, name in enumerate(map(cell_text, names), 1):
        name = name or f"column {position}"
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        distinct.append(name)
    return tuple(distinct)


def _number(cell: Any, mark: str | None) -> float | None:
    if numerals.is_missing(cell):
        return None
    if isinstance(cell, str):
        return numerals.parse(cell, mark)
    if not numerals.is_number(cell):
        raise ValueError("is not a number")
    return float(cell)
