"""Draws a scene with matplotlib, as PNG or SVG."""

import io
import warnings
from contextlib import suppress

import matplotlib.style
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from lexnet.errors import InputError
from lexnet.export.scenes import BOX_HEIGHT, FONT_SIZE, GRAY, INK, Box, Line, Scene

PIXEL_RATIO = 2

_FONT = "DejaVu Sans"
_POINTS_AN_INCH = 72


def render(scene: Scene, format: str) -> bytes:
    """Return the file's content. The same scene always gives the same bytes."""
    settings = {
        "font.family": _fonts(scene) if format == "png" else [_FONT, "sans-serif"],
        "svg.fonttype": "none",
        "svg.hashsalt": "lexnet",
        "text.parse_math": False,
    }
    content = io.BytesIO()
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        # An SVG file holds its words as text, which the reader's fonts will show.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        dpi = PIXEL_RATIO * _POINTS_AN_INCH
        metadata = {"Date": None} if format == "svg" else None
        _figure(scene).savefig(content, format=format, dpi=dpi, metadata=metadata)
    return content.getvalue()


def _figure(scene: Scene) -> Figure:
    figure = Figure((scene.width / _POINTS_AN_INCH, scene.height / _POINTS_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, scene.width), ylim=(scene.height, 0))
    axes.set_axis_off()
    axes.text(24, 30, scene.title, size=16, weight="bold", color=INK)
    axes.text(24, 49, scene.legend, size=11, color=GRAY)
    for line in scene.lines:
        _draw_line(axes, scene, line)
    for box in scene.boxes:
        _draw_box(axes, box)
    return figure


def _draw_line(axes: Axes, scene: Scene, line: Line) -> None:
    a, b = scene.boxes[line.source], scene.boxes[line.target]
    path = Path([(a.x, a.y), (b.x, b.y)])
    if scene.curved:
        start, end = a.x + a.width / 2 - 4, b.x - b.width / 2 + 4
        middle = (start + end) / 2
        points = [(start, a.y), (middle, a.y), (middle, b.y), (end, b.y)]
        path = Path(points, [Path.MOVETO, *[Path.CURVE4] * 3])
    style = "--" if line.dashed else "-"
    axes.add_artist(
        PathPatch(path, fill=False, color=line.color, alpha=line.opacity, lw=line.width, ls=style)
    )


def _draw_box(axes: Axes, box: Box) -> None:
    corner = box.x - box.width / 2, box.y - BOX_HEIGHT / 2
    face, ink = (box.color, "white") if box.filled else ("white", INK)
    shape = f"round,pad=0,rounding_size={BOX_HEIGHT / 3}"
    axes.add_artist(
        FancyBboxPatch(corner, box.width, BOX_HEIGHT, shape, fc=face, ec=box.color, lw=1.4)
    )
    baseline = box.y + 0.35 * FONT_SIZE
    axes.text(box.x, baseline, box.label, size=FONT_SIZE, color=ink, ha="center")
    if box.aside:
        axes.text(box.x + box.width / 2 + 10, baseline, box.aside, size=FONT_SIZE - 1, color=GRAY)


def _fonts(scene: Scene) -> list[str]:
    """Choose installed fonts that between them have every letter, as Chinese needs."""
    missing = {ord(letter) for box in scene.boxes for letter in box.label if letter.isalpha()}
    installed = sorted(font_manager.fontManager.ttflist, key=lambda font: font.name != _FONT)
    chosen = [_FONT]
    for font in installed:
        if missing and not font.name.startswith("Last Resort"):
            with suppress(OSError, RuntimeError):
                if covered := missing & FT2Font(font.fname).get_charmap().keys():
                    chosen.append(font.name)
                    missing -= covered
    if missing:
        raise InputError(
            f"No installed font has the letter {chr(min(missing))!r}. "
            "Draw to a .svg or .html file, which the reader's own fonts will show."
        )
    return list(dict.fromkeys(chosen))
