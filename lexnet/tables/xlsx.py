"""Writing an xlsx file. Only values are needed, and a general library is several times slower."""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from html import escape
from itertools import chain, product
from string import ascii_uppercase
from types import NoneType
from typing import Any

from lexnet.errors import InputError
from lexnet.results import display
from lexnet.tables.numerals import Numeral

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767
"""Excel's own limits."""

_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_A_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
_STYLES = f"""<styleSheet {_MAIN}><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>
<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="22"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""
"""Style 1 shows a date, and style 2 a date and time."""

_FROZEN_HEADER = """<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>"""


def workbook_bytes(sheets: Mapping[str, tuple[Sequence[str], Iterable[Sequence[Any]]]]) -> bytes:
    """Return a workbook of the given sheets, each a header and its rows."""
    paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    parts = dict.fromkeys(paths, "worksheet") | {"styles.xml": "styles"}
    types = "".join(
        f'<Override PartName="/xl/{path}" '
        f'ContentType="{_TYPE}officedocument.spreadsheetml.{kind}+xml"/>'
        for path, kind in (parts | {"workbook.xml": "sheet.main"}).items()
    )
    listing = "".join(
        f'<sheet name="{escape(name)}" sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(sheets, 1)
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default '
        f'Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _relations({"xl/workbook.xml": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": _relations(parts),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/>'
        f"</bookViews><sheets>{listing}</sheets></workbook>",
        "xl/styles.xml": _STYLES,
    }
    for path, sheet in zip(paths, sheets.values(), strict=True):
        data = f"<sheetData>{''.join(_rows(*sheet))}</sheetData>"
        files[f"xl/{path}"] = f"<worksheet {_MAIN}>{_FROZEN_HEADER}{data}</worksheet>"
    with zipfile.ZipFile(
        book := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for name, xml in files.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}')
    return book.getvalue()


def _relations(parts: Mapping[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _rows(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    names = (product(ascii_uppercase, repeat=size) for size in (1, 2, 3))
    letters = list(map("".join, chain.from_iterable(names)))
    # Norms repeat most of their values, so each is written out only once.
    known: dict[type, dict[Any, str]] = {float: {}, int: {}, str: {}, NoneType: {}}
    for number, row in enumerate(chain([columns], rows), 1):
        if number > MAX_ROWS or len(row) > MAX_COLUMNS:
            limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
            raise InputError(f"A sheet holds at most {limit}. Write CSV instead.")
        digits, cells = str(number), []
        for letter, value in zip(letters, row, strict=False):
            if (alike := known.get(type(value))) is None:
                content = _content(letter + digits, value)
            elif value in alike:
                content = alike[value]
            else:
                content = alike[value] = _content(letter + digits, value)
            if content:
                cells.append(f'<c r="{letter}{digits}"{content}</c>')
        yield f'<row r="{number}">{"".join(cells)}</row>'


def _content(place: str, value: Any) -> str:
    """Return a cell's XML between its place and its end tag, or "" for an empty cell."""
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v>'
    if (
        hasattr(value, "__float__")
        and math.isfinite(value)
        and (abs(value) < 1e15 or isinstance(value, float))
    ):
        return f"><v>{repr(float(value)).removesuffix('.0')}</v>"
    if isinstance(value, date) and value.year > 1900 and not getattr(value, "tzinfo", None):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        days = (moment - datetime(1899, 12, 30)).total_seconds() / 86400
        return f' s="{1 + (moment is value)}"><v>{days}</v>'
    text = str(value) if isinstance(value, Numeral) else "" if value != value else display(value)
    if (
        2 * len(text) > MAX_CHARACTERS
        and len(text.encode("utf-16-le", "replace")) > 2 * MAX_CHARACTERS
    ):
        raise InputError(
            f"Cell {place} has {len(text):,} characters, and a cell in xlsx holds at most "
            f"{MAX_CHARACTERS:,}. Write CSV, JSON or Parquet instead."
        )
    # A spreadsheet would read _x0041_ as the letter A.
    text = _LIKE_A_CODE.sub("_x005F_", escape(_ILLEGAL.sub(" ", text), quote=False))
    return text and f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'
