"""A table's rows, from delimited text, a workbook or Parquet alike."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, dropwhile, islice
from statistics import mode
from typing import Any

from lexnet.errors import InputError
from lexnet.inputs import InputFile
from lexnet.progress import log
from lexnet.signatures import binary_format
from lexnet.tables import delimited, headers
from lexnet.tables.cells import Row, are_prose, cell_text, column_texts, filled, key
from lexnet.tables.delimited import SAMPLE_ROWS
from lexnet.tables.formulas import unescape


@dataclass(frozen=True)
class Grid:
    """A table whose start has been found."""

    file: InputFile
    header: Row | None
    sample: list[Row]
    """The first rows of data."""

    rows: Iterator[Row]
    """All the rows of data that hold anything, to be read once."""

    delimiter: str | None = None
    parquet: Any = None
    """The Parquet file, for readers that want whole columns."""

    sheet: str | None = None
    """Its name, if several sheets of a workbook are read."""

    left_out: list[tuple[Row, str]] = field(default_factory=list)
    """Rows above the data that its user must be told of, each with what it was taken for."""

    @cached_property
    def names(self) -> list[str]:
        """The header's cells, if there is one."""
        return [unescape(cell_text(cell)) for cell in self.header[1]] if self.header else []

    @cached_property
    def width(self) -> int:
        """The number of cells in the header or, without one, in most rows."""
        return len(self.names) or mode([len(cells) for _, cells in self.sample] or [0])

    def place(self, line: int) -> str:
        """Name a line or, where there are no lines, a row."""
        return f"{self.file.name}, {'line' if self.delimiter else 'row'} {line}"

    def error(self, problem: str, line: int) -> InputError:
        return InputError(f"{self.place(line)}: {problem}")

    def check_width(self, row: Row, width: int) -> None:
        """Refuse a line with cells past the table's `width`, since its columns have shifted."""
        line, cells = row
        if self.delimiter and 0 < width < len(cells) and filled(cells[width:]):
            raise self.error(
                f"it has {len(cells)} cells, but the table has {width} columns. "
                f"Put quotes around a cell that holds {self.delimiter!r}.",
                line,
            )

    def split(self, lines: Iterable[str], first: int = 1) -> Iterator[Row]:
        """Split lines of this table into rows. `first` is the number of the first line."""
        try:
            yield from delimited.split_rows(lines, str(self.delimiter), first)
        except delimited.OpenQuoteError as error:
            raise self.error('a quote (") opens a cell and never closes.', error.args[0]) from None

    def batches(self, columns: list[str] | None, size: int) -> Iterator[tuple[int, Any]]:
        """Yield a Parquet file's Arrow batches, each with the number of its first row."""
        done = 0
        with self.file.blamed():
            for group in range(self.parquet.num_row_groups):
                for batch in self.parquet.iter_batches(size, [group], columns, use_threads=False):
                    yield done + 1, batch
                    done += len(batch)
                    self.file.report(done / self.parquet.metadata.num_rows)


def open_grids(file: InputFile, wanted: Collection[str]) -> list[Grid]:
    """Open a table of any kind, or a workbook's sheets. `wanted` are likely names of columns."""
    keys = frozenset(map(key, wanted))
    match binary_format(file):
        case None:
            return [_text_grid(file, keys)]
        case "workbook":
            return _sheet_grids(file, keys)
        case "parquet":
            return [_parquet_grid(file)]
    raise file.error("this is not a table. Save it as CSV or xlsx.")


def _grid(file: InputFile, rows: Iterator[Row], wanted: Collection[str]) -> Grid:
    top = list(islice(rows, SAMPLE_ROWS))
    start, has_header = headers.find_header(top, wanted)
    if line := headers.doubtful_header(top, start, wanted):
        raise file.error("is this a header, under a title? If so, delete the title.", line)
    left_out = [(row, "a title") for row in top[:start]]
    header, sample = top[start] if has_header else None, top[start + has_header :]
    if header:
        extra = headers.count_subheaders(header, sample)
        doubtful = [header] * (
            len(filled(header[1])) == 1 or headers.known_names(header, wanted) < 2
        )
        left_out += [(row, "a header") for row in doubtful + sample[:extra]]
        sample = sample[extra:]
    return Grid(file, header, sample, chain(sample, rows), left_out=left_out)


def _text_grid(file: InputFile, wanted: Collection[str]) -> Grid:
    """Judge the layout by the head alone, so that the text is unread until `rows` is."""
    lines = file.head_lines(5 * SAMPLE_ROWS)
    delimiter = delimited.find_delimiter(lines, wanted)
    top = delimited.sample_rows(lines, delimiter)
    # R numbers its rows in a first column, for which its header has no cell.
    if top[1:] and all(
        len(c) == len(top[0][1]) + 1 and c[0].isdigit() and c[-1] for _, c in top[1:]
    ):
        top[0] = top[0][0], [""] * (len(top[0][1]) > 1 or '"' in lines[0]) + [*top[0][1]]
    grid = replace(_grid(file, iter(top), wanted), delimiter=delimiter)
    start = grid.sample[0][0] if grid.sample else top[-1][0] + 1 if top else 0
    return replace(grid, rows=dropwhile(lambda row: row[0] < start, grid.split(file.lines())))


def _sheet_grids(file: InputFile, wanted: frozenset[str]) -> list[Grid]:
    """Take the first sheet with a wanted header, or else the fullest, and all that are like it."""
    from lexnet.tables.workbooks import sheets

    grids, unread = {}, []
    for title, is_hidden, rows in sheets(file):
        if is_hidden:
            unread += [f"{title!r} (hidden)" for _ in islice(rows, 1)]
        elif (grid := _grid(file, rows, wanted)).header or grid.sample:
            grids[title] = grid

    def known(grid: Grid) -> frozenset[str]:
        return wanted.intersection(map(key, grid.names))

    def layout(grid: Grid) -> object:
        return sorted(map(key, grid.names)), grid.width, are_prose(column_texts(grid.sample, 0))

    main = next(filter(known, grids.values()), None) or max(
        grids.values(),
        key=lambda grid: sum(len(filled(cells)) for _, cells in grid.sample),
        default=_grid(file, iter(()), wanted),
    )
    alike = {
        title: grid
        for title, grid in grids.items()
        if known(grid) & known(main) or layout(grid) == layout(main)
    }
    unread += [f"{title!r} (other columns)" for title in grids if title not in alike]
    if unread:
        log.warning("These sheets of %s are not read: %s.", file.name, ", ".join(unread))
    if len(alike) < 2:
        return [main]
    log.warning("These sheets of %s are read: %s.", file.name, ", ".join(map(repr, alike)))
    return [
        replace(grid, sheet=title, file=replace(file, name=f"{file.name}, sheet {title!r}"))
        for title, grid in alike.items()
    ]


def _parquet_grid(file: InputFile) -> Grid:
    import pyarrow.parquet as pq

    with file.blamed():
        table = pq.ParquetFile(file.seekable)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    file.check_expansion(sum(group.total_byte_size for group in groups))
    grid = Grid(file, (0, table.schema_arrow.names), [], iter(()), parquet=table)

    def rows() -> Iterator[Row]:
        for first, batch in grid.batches(None, SAMPLE_ROWS):
            columns = [column.to_pylist() for column in batch.columns]
            yield from enumerate(zip(*columns, strict=True), first)

    return replace(grid, sample=list(islice(rows(), SAMPLE_ROWS)), rows=rows())
