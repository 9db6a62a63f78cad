"""Draws a scene as SVG, and turns that into PNG. The same scene always gives the same bytes."""

from html import escape
from importlib.util import find_spec
from pathlib import Path

import resvg_py

from lexnet import export
from lexnet.export.scenes import BOX_HEIGHT, FONT_SIZE, GRAY, INK, Box, Line, Scene

PIXEL_RATIO = 2

_FONT = "DejaVu Sans"
_LAST_LATIN = "\u024f"
"""The font has every letter up to this one."""


def svg(scene: Scene) -> str:
    """Return a file that holds its words as text, which the reader's fonts will show."""
    width, height = round(scene.width), round(scene.height)
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONT}, sans-serif">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(24, 30, scene.title, 16, INK, ' font-weight="bold"'),
        _text(24, 49, scene.legend, 11, GRAY),
        *(_line(scene, line) for line in scene.lines),
        *map(_box, scene.boxes),
        "</svg>\n",
    ]
    return "\n".join(elements)


def png(scene: Scene) -> bytes:
    # This font comes with matplotlib, which would take half a second to import.
    matplotlib = find_spec("matplotlib")
    folder = Path(str(matplotlib and matplotlib.origin)).parent / "mpl-data" / "fonts" / "ttf"
    fonts = [str(folder / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]
    letters = {letter for box in scene.boxes for letter in box.label if letter.isalpha()}
    if max(letters, default="") > _LAST_LATIN:
        fonts += export.fonts_with(letters, fonts[0])
    return resvg_py.svg_to_bytes(
        svg(scene), zoom=PIXEL_RATIO, font_files=fonts, skip_system_fonts=True
    )


def _line(scene: Scene, line: Line) -> str:
    a, b = scene.boxes[line.source], scene.boxes[line.target]
    route = f"M{a.x:g},{a.y:g} L{b.x:g},{b.y:g}"
    if scene.curved:
        start, end = a.x + a.width / 2 - 4, b.x - b.width / 2 + 4
        middle = (start + end) / 2
        route = f"M{start:g},{a.y:g} C{middle:g},{a.y:g} {middle:g},{b.y:g} {end:g},{b.y:g}"
    dashes = ' stroke-dasharray="5 3"' * line.dashed
    return (
        f'<path d="{route}" fill="none" stroke="{line.color}" stroke-width="{line.width:g}" '
        f'stroke-opacity="{line.opacity}"{dashes}/>'
    )


def _box(box: Box) -> str:
    fill, ink = (box.color, "white") if box.filled else ("white", INK)
    left, baseline = box.x - box.width / 2, box.y + 0.35 * FONT_SIZE
    shape = (
        f'<rect x="{left:g}" y="{box.y - BOX_HEIGHT / 2:g}" width="{box.width:g}" '
        f'height="{BOX_HEIGHT}" rx="9" fill="{fill}" stroke="{box.color}" stroke-width="1.4"/>'
    )
    label = _text(box.x, baseline, box.label, FONT_SIZE, ink, ' text-anchor="middle"')
    aside = box.aside and _text(left + box.width + 10, baseline, box.aside, FONT_SIZE - 1, GRAY)
    return shape + label + aside


def _text(x: float, y: float, text: str, size: int, color: str, style: str = "") -> str:
    place = f'x="{x:g}" y="{y:g}"'
    return f'<text {place} font-size="{size}" fill="{color}"{style}>{escape(text)}</text>'
