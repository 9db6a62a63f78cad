"""The sheets of an xlsx, xls or ods file."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lexnet.inputs import InputFile
from lexnet.tables.cells import Row, cell_text

MAX_EXTENT = 20_000_000

_FORMULA = re.compile(
    rb'<c (?![^>]*t="str")([^>]*?)(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
"""A formula that no spreadsheet has worked out: a program wrote a word that starts with =."""


def sheets(file: InputFile) -> Iterator[tuple[str, bool, Iterator[Row]]]:
    """Yield each sheet's name, whether it is hidden, and its rows that hold anything."""
    is_zip = file.raw_head.startswith(b"PK")
    with file.blamed():
        try:
            book = CalamineWorkbook.from_filelike(_checked(file) if is_zip else file.seekable)
        except CalamineError:
            if is_zip:
                raise
            cause = "an old, encrypted or damaged Office file"
            raise file.refusal(cause, "Save it as .docx or .xlsx first.") from None
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                yield about.name, about.visible != SheetVisibleEnum.Visible, _rows(sheet)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True) if sheet.height else ()
    for number, cells in enumerate(rows, 1):
        if any(map(cell_text, cells)):
            yield number, list(map(_value, cells))


def _value(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return str(cell) if type(cell).__name__ == "CellError" else cell


def _checked(file: InputFile) -> IO[bytes]:
    """Copy a zipped workbook, with unworked formulas as text. Refuse a sheet that is too large."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for entry in file.zip.infolist():
            if entry.filename.endswith((".xml", ".rels", "mimetype")):
                file.check_size(copy.tell() + entry.file_size, "an unpacked workbook")
                xml = file.zip.read(entry)
                _check_extent(file, xml)
                if b"<f>" in xml:
                    xml = _FORMULA.sub(rb'<c \1 t="inlineStr"><is><t>=\2</t></is></c>', xml)
                archive.writestr(entry.filename, xml)
    copy.seek(0)
    return copy


def _check_extent(file: InputFile, xml: bytes) -> None:
    """The library allocates a sheet's whole rectangle, and aborts the process if it cannot."""
    if (_ods_extent(xml) if b"<table:table-row" in xml else _xlsx_extent(xml)) > MAX_EXTENT:
        raise file.error(f"a sheet may span at most {MAX_EXTENT:,} cells. Delete stray cells.")


def _xlsx_extent(xml: bytes) -> int:
    """Return the number of cells up to a sheet's farthest value, roughly if that is small."""
    far = re.findall(rb"""r=["']([A-Z]{2,}(?=\d)|[A-Z](?=\d{5}))(\d+)["'][^<>/]*>""", xml)
    letters = max((column for column, _ in far), key=lambda it: (len(it), it), default=b"A")
    width: int = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return width * max([10_000 * (width > 1000), *(int(row) for _, row in far)])


def _ods_extent(xml: bytes) -> int:
    def span(part: bytes, element: bytes, repeats: bytes) -> int:
        part = part[: part.find(b">", last)] if (last := part.rfind(b":value-type")) > 0 else b""
        return part.count(element) + sum(map(int, re.findall(repeats + b'-repeated="(\\d+)', part)))

    # Before a table's first row stand the styles of all its columns, used or not.
    rows = (row.rpartition(b"<table:table-row")[2] for row in xml.split(b"</table:table-row>"))
    tables = xml.split(b"</table:table>")
    width = max(span(row, b"<table:table-cell", b"columns") for row in rows)
    return width * max(span(table, b"<table:table-row", b"rows") for table in tables)
