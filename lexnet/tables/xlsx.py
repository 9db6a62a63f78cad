"""Writing an xlsx file, in which text stays text and nothing is cut."""

import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import chain
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from lexnet.errors import InputError
from lexnet.results import display
from lexnet.tables.numerals import Numeral

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767
"""Excel's own limits."""

_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def workbook_bytes(sheets: Mapping[str, tuple[Sequence[str], Iterable[Sequence[Any]]]]) -> bytes:
    """Return a workbook of the given sheets, each a header and its rows."""
    book = Workbook(file := io.BytesIO(), {"in_memory": True})
    day, moment = (book.add_format({"num_format": built_in}) for built_in in (14, 22))
    for name, (columns, rows) in sheets.items():
        sheet = book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(chain([columns], rows)):
            if row >= MAX_ROWS or len(cells) > MAX_COLUMNS:
                limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
                raise InputError(f"A sheet holds at most {limit}. Write CSV instead.")
            for column, cell in enumerate(cells):
                if isinstance(cell, bool):
                    sheet.write_boolean(row, column, cell)
                elif _is_number(cell):
                    sheet.write_number(row, column, float(cell))
                elif isinstance(cell, date) and cell.year > 1900 and not getattr(cell, "tzinfo", 0):
                    sheet.write_datetime(
                        row, column, cell, moment if isinstance(cell, datetime) else day
                    )
                elif text := _text(cell, row, column):
                    sheet.write_string(row, column, text)
    book.close()
    return file.getvalue()


def _is_number(cell: Any) -> bool:
    """Whether a cell is a number of which a spreadsheet would lose no digit."""
    is_finite = hasattr(cell, "__float__") and math.isfinite(cell)
    return is_finite and (isinstance(cell, float) or abs(cell) < 1e15)


def _text(cell: Any, row: int, column: int) -> str:
    text = str(cell) if isinstance(cell, Numeral) else "" if cell != cell else display(cell)
    if len(text.encode("utf-16-le", "replace")) > 2 * MAX_CHARACTERS:
        raise InputError(
            f"Cell {xl_rowcol_to_cell(row, column)} has {len(text):,} characters, and a cell in "
            f"xlsx holds at most {MAX_CHARACTERS:,}. Write CSV, JSON or Parquet instead."
        )
    return _ILLEGAL.sub(" ", text)
