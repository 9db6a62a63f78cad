"""Finds installed fonts for the letters that a picture's own font lacks, as Chinese needs."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from lexnet.errors import InputError


def fonts_with(letters: Iterable[str], own_font: str) -> list[str]:
    """Return the files of fonts that, with `own_font`, have all the letters between them."""
    missing = set(map(ord, letters)) - FT2Font(own_font).get_charmap().keys()
    files = []
    for font in font_manager.fontManager.ttflist:
        if missing and not font.name.startswith("Last Resort"):
            with suppress(OSError, RuntimeError):
                if covered := missing & FT2Font(font.fname).get_charmap().keys():
                    files.append(str(font.fname))
                    missing -= covered
    if missing:
        raise InputError(
            f"No installed font has the letter {chr(min(missing))!r}. "
            "Draw to a .svg or .html file, which the reader's own fonts will show."
        )
    return files
