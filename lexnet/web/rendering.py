"""Turns views into HTML. Templates escape all text, so nothing from a corpus becomes markup."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
from markupsafe import Markup

from lexnet.errors import LexnetError
from lexnet.results import Table, display
from lexnet.web import guard, lists, views
from lexnet.web.query import Query
from lexnet.web.site import Site

DATA = Path(__file__).parent / "data"

_BINS = 16
_FIELDS = {
    "--length": "Length",
    "--like": "Letters",
    "--pos": "Part of speech",
    "--relation": "Relation",
    "--rhymes": "Rhymes with",
    "--sample": "Random sample",
    "--sounds-like": "Sounds like",
    "--source": "In the source",
    "--syllables": "Syllables",
    "--where": "Where",
}


class Histogram(NamedTuple):
    name: str
    heights: list[float]
    """From 0 to 1."""

    least: float
    median: float
    greatest: float


def render(site: Site, template: str, query: Query, **values: Any) -> Markup:
    def part(name: str, **changes: object) -> Markup:
        return render_view(site, name, query.changed(**changes))

    page = _TEMPLATES.get_template(f"{template}.html")
    return Markup(page.render(site=site, query=query, part=part, **values))


def render_view(site: Site, name: str, query: Query) -> Markup:
    """Run a view, and return its rows as HTML, or else what went wrong."""
    try:
        with site.noting_steps():
            rows = views.VIEWS[name](site, query)
        return render(site, f"parts/{name}", query, view=name, rows=rows)
    except LexnetError as error:
        return render(site, "parts/problem", query, message=without_scratch(site, str(error)))


def without_scratch(site: Site, message: str) -> str:
    """Name an upload as the user knows it, and not by where it is kept."""
    return re.sub(rf"{re.escape(str(site.scratch))}[/\\]lists[/\\]\w+\.list[/\\]", "", message)


def _cell(value: object) -> str:
    """Spell a value for a table on the page. Downloads keep every digit.

    >>> _cell(12345), _cell(0.123456), _cell(1234.56), _cell(None)
    ('12,345', '0.123', '1,235', '')
    """
    if type(value) is int:
        return f"{value:,}"
    if isinstance(value, float) and math.isfinite(value):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.{2 if abs(value) >= 1 else 3}f}"
    return display(value)


def _message(text: str) -> Markup:
    """Show what a message has between backticks as code, and call options by their fields' names.

    >>> str(_message("Give --pos, or run `lexnet sketch --pos`."))
    'Give “Part of speech”, or run <code>lexnet sketch --pos</code>.'
    """
    return Markup().join(
        Markup("<code>%s</code>") % it if n % 2 else re.sub("--[a-z-]+", _field_name, it)
        for n, it in enumerate(text.split("`"))
    )


def _field_name(option: re.Match[str]) -> str:
    return f"“{_FIELDS[option[0]]}”" if option[0] in _FIELDS else option[0]


def _runs(rows: Iterable[Any], *columns: str) -> list[list[Any]]:
    """Cut rows into runs that agree in some columns. A column that they lack is ignored."""
    runs = groupby(rows, lambda row: [getattr(row, name, None) for name in columns])
    return [list(run) for _, run in runs]


def _histograms(table: Table[Any]) -> Sequence[Histogram]:
    """Return the distribution of each column of numbers."""
    found = []
    for name, cells in zip(table.columns, zip(*table.cells(), strict=True), strict=False):
        values = np.array([it for it in cells if type(it) in (int, float) and math.isfinite(it)])
        if len(values) > 1:
            is_narrow = values.dtype.kind == "i" and np.ptp(values) < _BINS
            counts = np.histogram(values, np.ptp(values) + 1 if is_narrow else _BINS)[0]
            summary = np.percentile(values, [0, 50, 100]).tolist()
            found.append(Histogram(name, (counts / counts.max()).round(3).tolist(), *summary))
    return found


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(DATA / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"cell": _cell, "message": _message, "runs": _runs, "histograms": _histograms}
_TEMPLATES.globals |= {"link": Query(()).address, "views": views, "lists": lists, "guard": guard}
