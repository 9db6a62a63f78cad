"""A table's rows, from delimited text, a workbook or Parquet alike."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, islice
from typing import Any

from lexnet.corpus import delimited
from lexnet.corpus.headers import Row, cell_text, filled, find_start, is_units, key
from lexnet.corpus.limits import MAX_SHEET_ROWS
from lexnet.corpus.source import ZIP_MARKS, Source, damage
from lexnet.errors import InputError
from lexnet.progress import log

_SAMPLE = 100
"""Rows from which a table's layout is judged."""

_SAMPLE_LINES = 500


@dataclass(frozen=True)
class Grid:
    """A table whose start has been found."""

    source: Source
    header: Row | None
    sample: list[Row]
    """The first rows of data."""

    rows: Iterator[Row]
    """All the rows of data that hold anything, to be read once."""

    delimiter: str | None = None
    parquet: Any = None
    """The Parquet file, for readers that want whole columns."""

    @property
    def names(self) -> list[str]:
        """The header's cells, if there is one."""
        return list(map(cell_text, self.header[1])) if self.header else []

    def error(self, problem: str, line: int) -> InputError:
        """Return an error that names the line or, where there are no lines, the row."""
        return InputError(
            f"{self.source.name}, {'line' if self.delimiter else 'row'} {line}: {problem}"
        )

    def check_width(self, row: Row) -> None:
        """Refuse a line with cells past the header's, since its columns have surely shifted."""
        line, cells = row
        width = len(self.header[1]) if self.header and self.delimiter else len(cells)
        if len(cells) > width and filled(cells[width:]):
            raise self.error(
                f"it has {len(cells)} cells, but the header has {width}. "
                f"Put quotes around a cell that holds {self.delimiter!r}.",
                line,
            )


@contextmanager
def open_grid(source: Source, wanted: Collection[str]) -> Iterator[Grid]:
    """Open a table of any kind. `wanted` are names that its header is likely to hold."""
    keys = frozenset(map(key, wanted))
    if source.raw_head.startswith(b"PAR1") and b"\0" in source.raw_head:
        with source.seekable() as file:
            yield _parquet(source, file)
    elif source.raw_head.startswith(ZIP_MARKS):
        yield _workbook(source, keys)
    else:
        yield _text_grid(source, keys)


def _text_grid(source: Source, wanted: Collection[str]) -> Grid:
    """Judge the layout by the head alone, so that the text is unread until `rows` is."""
    lines = source.head_lines(_SAMPLE_LINES)
    delimiter = delimited.find_delimiter(lines, wanted)
    grid = _grid(source, iter(delimited.sample_rows(lines, delimiter)), wanted, delimiter)
    start = grid.sample[0][0] if grid.sample else grid.header[0] + 1 if grid.header else 0
    rows = text_rows(source, source.lines(), delimiter)
    return replace(grid, rows=dropwhile(lambda row: row[0] < start, rows))


def _grid(
    source: Source, rows: Iterator[Row], wanted: Collection[str], delimiter: str | None = None
) -> Grid:
    top = list(islice(rows, _SAMPLE))
    start, has_header = find_start(top, wanted)
    header, sample = top[start] if has_header else None, top[start + has_header :]
    if header and delimiter and _has_row_names(header[1], sample):
        header = header[0], ["", *header[1]]
    if header and sample and is_units(sample[0], sample[1:]):
        sample = sample[1:]
    return Grid(source, header, sample, chain(sample, rows), delimiter)


def _has_row_names(names: Sequence[Any], sample: list[Row]) -> bool:
    """R numbers its rows in a first column, for which its header has no cell."""
    return bool(sample) and all(
        len(cells) == len(names) + 1 and cells[0].isdigit() and cells[-1] for _, cells in sample
    )


def text_rows(
    source: Source, lines: Iterable[str], delimiter: str, first: int = 1
) -> Iterator[Row]:
    """Split lines into rows. `first` is the number of the first line."""
    try:
        yield from delimited.split_rows(lines, delimiter, first)
    except delimited.OpenQuoteError as error:
        raise source.error('a quote (") opens a cell and never closes.', error.args[0]) from None


def _workbook(source: Source, wanted: Collection[str]) -> Grid:
    """Choose the first sheet with a wanted header, or else the fullest."""
    from openpyxl import load_workbook

    with damage(source.name), warnings.catch_warnings(action="ignore"):
        results, typed = (
            load_workbook(source.zip.fp, read_only=True, data_only=flag, keep_links=False)
            for flag in (True, False)
        )
    grids = {
        sheet.title: _grid(source, _sheet_rows(source, sheet, typed[sheet.title]), wanted)
        for sheet in results.worksheets
        if sheet.sheet_state == "visible"
    }
    grids = {title: grid for title, grid in grids.items() if grid.header or grid.sample}
    if not grids:
        return _grid(source, iter(()), wanted)
    named = [title for title, grid in grids.items() if set(map(key, grid.names)) & set(wanted)]
    title = named[0] if named else max(grids, key=lambda title: _fullness(grids[title]))
    if len(grids) > 1:
        log.warning("%s has %d sheets; only %r is read.", source.name, len(grids), title)
    return grids[title]


def _fullness(grid: Grid) -> int:
    return sum(len(filled(cells)) for _, cells in grid.sample)


def _sheet_rows(source: Source, results: Any, typed: Any) -> Iterator[Row]:
    """Yield a sheet's values. A formula that no spreadsheet has ever worked out is its text."""

    def value(cell: Any, text: Any) -> Any:
        return text if cell.value is None and cell.data_type == "n" else cell.value

    for sheet in (results, typed):
        sheet.reset_dimensions()  # The size that it declares is often wrong, in either direction.
    pairs = zip(results.iter_rows(), typed.iter_rows(values_only=True), strict=True)
    rows = enumerate((tuple(map(value, *pair)) for pair in pairs), 1)
    while True:
        with damage(source.name), warnings.catch_warnings(action="ignore"):
            batch = list(islice(rows, _SAMPLE))
        if not batch:
            return
        if batch[0][0] > MAX_SHEET_ROWS:
            raise source.error(f"a sheet holds at most {MAX_SHEET_ROWS:,} rows.")
        yield from (row for row in batch if any(map(cell_text, row[1])))


def _parquet(source: Source, file: Any) -> Grid:
    import pyarrow.parquet as pq

    with damage(source.name):
        table = pq.ParquetFile(file)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    source.check_expansion(sum(group.total_byte_size for group in groups))

    def rows() -> Iterator[Row]:
        for first, batch in parquet_batches(source, table, None, _SAMPLE):
            columns = [column.to_pylist() for column in batch.columns]
            yield from enumerate(zip(*columns, strict=True), first)

    header = 0, table.schema_arrow.names
    return Grid(source, header, list(islice(rows(), _SAMPLE)), rows(), parquet=table)


def parquet_batches(
    source: Source, table: Any, columns: list[str] | None, size: int
) -> Iterator[tuple[int, Any]]:
    """Yield Arrow batches of `size` rows, each with the number of its first row."""
    done = 0
    with damage(source.name):
        for group in range(table.num_row_groups):
            for batch in table.iter_batches(size, [group], columns, use_threads=False):
                yield done + 1, batch
                done += len(batch)
                source.report(done / table.metadata.num_rows)


def with_first_row(grid: Grid) -> Grid:
    """Return the grid with its first row, read in full, as the sample."""
    sample = list(islice(grid.rows, 1))
    return replace(grid, sample=sample, rows=chain(sample, grid.rows))
