"""The kinds of character that the scanner tells apart."""

import numpy as np
from numpy.typing import NDArray

from lexnet.compiled import helper

# The kinds from INVISIBLE up continue a word, those from DIGIT up begin one,
# and those from LOWER up are letters. Scripts without case count as LOWER.
SPACE, LINE_BREAK, SIGN, PUNCTUATION, HYPHEN, APOSTROPHE = range(6)
INVISIBLE, MARK, DIGIT, LOWER, UPPER = range(6, 11)


def classify(text: NDArray[np.uint8], table: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Give each byte of UTF-8 `text` the kind that `table` gives its code point."""
    kinds = np.frombuffer(bytearray(text.data).translate(table[:256].tobytes()), np.uint8)
    places = np.flatnonzero(text >= 0x80)
    beyond_ascii = text[places]
    points = np.frombuffer(beyond_ascii.tobytes().decode().encode("utf-32-le"), "<u4")
    kinds[places] = table[points][np.cumsum(beyond_ascii >= 0xC0) - 1]
    return kinds


@helper
def width(lead: int) -> int:
    """The number of bytes in the UTF-8 sequence that starts with the byte `lead`."""
    return 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)
