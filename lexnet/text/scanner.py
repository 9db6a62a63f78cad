"""Cuts UTF-8 text into tokens, in compiled code.

The kernels look a few bytes behind and ahead without checking bounds: `MARGIN` surrounds every
document, and no look passes it. They avoid `min`, `max` and `in`, each of which numba would
compile as a function of its own while a first ingest waits.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.compiled import helper, kernel
from lexnet.text import abbreviations as short
from lexnet.text.characters import (
    APOSTROPHE,
    DIGIT,
    HYPHEN,
    INVISIBLE,
    LINE_BREAK,
    LOWER,
    SPACE,
    UPPER,
    classify,
    width,
)
from lexnet.text.strings import PADDING, Bytes, Integers, StringTable

Roles = NDArray[np.int64]

GLUED, SPACED, NEW_LINE, NEW_PARAGRAPH = range(4)
MARGIN = b"\n" * PADDING

_CR, _LF, _QUOTE, _AMPERSAND, _PLUS, _COMMA, _DOT, _SLASH = b'\r\n"&+,./'
_HASH, _COLON, _SEMICOLON, _LESS, _EQUALS, _GREATER, _AT, _UNDERSCORE, _S = b"#:;<=>@_s"
_IS_MAILBOX_SIGN = np.array([byte in b".-+_" for byte in range(256)])
_SOFT_HYPHEN_END = 0xAD
_NOT_SIGN_START, _NOT_SIGN_END = "¬".encode()  # OCR programs write it for a line-end hyphen
_LOWER_CASE_BIT = 0x20
_LONGEST_MAILBOX = 40  # bytes
_LONGEST_TAG = 96  # bytes


@dataclass(frozen=True)
class Scan:
    """The tokens of a batch of documents. Offsets count bytes from the start of the batch."""

    spellings: pa.Array
    """Each distinct token, as written."""

    ids: Integers
    """Each token's place in `spellings`."""

    starts: Integers
    stops: Integers

    gaps: Bytes
    """What precedes each token, from `GLUED` to `NEW_PARAGRAPH`."""

    document_starts: Integers


def scan(documents: pa.Array, character_kinds: Bytes) -> Scan:
    """Find the tokens of `documents`."""
    encoded = documents.cast(pa.binary()).to_pylist()
    text = np.frombuffer(MARGIN.join([b"", *encoded, b""]), np.uint8)
    sizes = np.fromiter(map(len, encoded), np.int32, len(encoded))
    document_starts = np.cumsum(sizes + len(MARGIN), dtype=np.int32) - sizes
    kinds, gaps = classify(text, character_kinds), np.empty_like(text)
    starts, stops = np.empty((2, len(text)), np.int32)
    count = _find_tokens(text, kinds, short.ROLES, len(MARGIN), starts, stops, gaps)
    starts, stops, gaps = starts[:count], stops[:count], gaps[:count]
    table = StringTable(text, starts, stops)
    return Scan(table.strings(), table.ids, starts, stops, gaps, document_starts)


@kernel
def _find_tokens(
    text: Bytes, kinds: Bytes, roles: Roles, at: int, starts: Integers, stops: Integers, gaps: Bytes
) -> int:
    count, gap = 0, NEW_PARAGRAPH
    while at < len(text):
        start, kind = at, kinds[at]
        at += 1
        if kind >= DIGIT:
            while kinds[np.uintp(at)] >= INVISIBLE:
                at += 1
            if kinds[at] != SPACE:
                at = _word_end(text, kinds, roles, start, at)
        elif kind == SPACE:
            gap = SPACED if gap == GLUED else gap
            continue
        elif kind == LINE_BREAK:
            if _ends_line(text, start):
                gap = NEW_PARAGRAPH if gap >= NEW_LINE else NEW_LINE
            continue
        elif kind >= INVISIBLE:
            continue
        else:
            at = _sign_end(text, kinds, start)
        starts[count], stops[count], gaps[count] = start, at, gap
        # Skipping the one space that usually follows saves an iteration.
        gap = SPACED if kinds[np.uintp(at)] == SPACE else GLUED
        count, at = count + 1, at + (gap == SPACED)
    return count


@helper
def _ends_line(text: Bytes, at: int) -> bool:
    """Whether this is the one byte of a line break that counts, as the LF of a CRLF does."""
    if text[at] == _CR:
        return bool(text[at + 1] != _LF)
    return bool(text[at] & 0xC0 != 0x80)


@helper
def _word_end(text: Bytes, kinds: Bytes, roles: Roles, start: int, at: int) -> int:
    """Return where a word ends, given the end of its first run of letters and digits."""
    part = start
    while True:
        dotted = part > start and text[part - 1] == _DOT and kinds[part] >= LOWER
        byte, kind = text[at], kinds[at]
        after = at + width(byte)
        if _begins_address(text, kinds, at, dotted):
            return _address_end(text, kinds, at)
        if kind == HYPHEN:
            after = _past_line_break(text, kinds, after)
            joins = kinds[after] >= DIGIT
        elif byte == _NOT_SIGN_START and text[at + 1] == _NOT_SIGN_END:
            after = _past_line_break(text, kinds, after)
            joins = after > at + width(byte)
        elif kind == LINE_BREAK:
            after = _past_line_break(text, kinds, at)
            soft = kinds[at - 1] == INVISIBLE and text[at - 1] == _SOFT_HYPHEN_END
            joins = soft and kinds[after] >= LOWER
        elif kind == APOSTROPHE:
            joins = kinds[after] >= LOWER
            if _is_lone_s(text, kinds, after):
                joins = _role(text, roles, start, at) & short.CONTRACTS != 0
        elif byte == _DOT:
            joins = _dot_joins(text, kinds, roles, part, at)
            if not joins:
                return at + _keeps_dot(text, kinds, roles, part, at, dotted)
        elif byte == _AMPERSAND:
            # AT&T and R&D, but not salt&pepper.
            brief = at - part <= 2 and (kinds[after + 1] < LOWER) | (kinds[after + 2] < LOWER)
            joins = brief and kinds[after] >= LOWER
        elif byte == _UNDERSCORE:
            joins = kinds[after] >= DIGIT
        elif byte == _PLUS:
            joins = _in_mailbox(text, kinds, after)
        else:
            numeric = kinds[at - 1] == DIGIT and kinds[after] == DIGIT
            joins = numeric and (byte == _COMMA) | (byte == _COLON)
        if not joins:
            return at
        part = at = after
        while kinds[at] >= INVISIBLE:
            at += 1


@helper
def _past_line_break(text: Bytes, kinds: Bytes, at: int) -> int:
    """Where a word resumes after its hyphen: on the next line, if it was broken there."""
    line_end = at
    while kinds[line_end] == SPACE:
        line_end += 1
    after = line_end + (text[line_end] == _CR)
    after += text[after] == _LF
    if after == line_end:
        return at
    while kinds[after] == SPACE:
        after += 1
    return after if kinds[after] >= LOWER else at


@helper
def _is_lone_s(text: Bytes, kinds: Bytes, at: int) -> bool:
    return bool(text[at] | _LOWER_CASE_BIT == _S and kinds[at + 1] < DIGIT)


@helper
def _role(text: Bytes, roles: Roles, start: int, stop: int) -> int:
    if stop - start > short.LONGEST:
        return 0
    key = 0
    for at in range(start, stop):
        key = key << 8 | text[at] | _LOWER_CASE_BIT
    low, high = 0, len(roles) - 1
    while low < high:
        middle = (low + high) >> 1
        if roles[middle, 0] < key:
            low = middle + 1
        else:
            high = middle
    return roles[low, 1] if roles[low, 0] == key else 0


@helper
def _dot_joins(text: Bytes, kinds: Bytes, roles: Roles, part: int, dot: int) -> bool:
    """Whether the dot is inside 3.14, U.S., Ph.D. or example.org, not "the end.Then"."""
    following = kinds[dot + 1]
    if following < DIGIT:
        return False
    if _in_mailbox(text, kinds, dot + 1):
        return True
    if following == DIGIT:
        return bool(kinds[dot - 1] == DIGIT)
    if following == LOWER:
        return not _role(text, roles, part, dot) & short.TITLE
    return bool(dot - part <= 2 and (kinds[dot + 2] < DIGIT or text[dot + 3] == _DOT))


@helper
def _keeps_dot(text: Bytes, kinds: Bytes, roles: Roles, part: int, dot: int, dotted: bool) -> bool:
    """Whether the word that ends in `text[part:dot]` is an abbreviation or an initial."""
    letter = dot - part == width(text[part]) and kinds[part] >= LOWER
    if dotted:
        return bool(letter or (dot - part == 2 and kinds[part] == UPPER))
    role = _role(text, roles, part, dot)
    if role & (short.TITLE | short.TRAILER):
        return bool(kinds[part - 1] != HYPHEN or kinds[part] == UPPER)
    if role & short.CAPITALIZED_TITLE:
        return bool(kinds[part] == UPPER)
    start = dot + 1
    while kinds[start] == SPACE:
        start += 1
    start = _past_line_break(text, kinds, start)
    if role & short.NUMBERED:
        return bool(kinds[start] == DIGIT)
    if not letter or kinds[part - 1] >= HYPHEN or kinds[start] < DIGIT:
        return False
    stop = start
    while kinds[stop] >= INVISIBLE:
        stop += 1
    return not _role(text, roles, start, stop) & short.OPENER


@helper
def _in_mailbox(text: Bytes, kinds: Bytes, start: int) -> bool:
    """Whether the name of a mailbox runs from here to an @."""
    for at in range(start, start + _LONGEST_MAILBOX):
        if kinds[at] < DIGIT and not _IS_MAILBOX_SIGN[text[at]]:
            return bool(at > start and text[at] == _AT and kinds[at + 1] >= DIGIT)
    return False


@helper
def _begins_address(text: Bytes, kinds: Bytes, at: int, dotted: bool) -> bool:
    if text[at] == _COLON:
        return bool(text[at + 1] == _SLASH and text[at + 2] == _SLASH)
    if text[at] == _SLASH:
        return bool(dotted and kinds[at - 2] >= LOWER)
    return bool(text[at] == _AT and kinds[at + 1] >= DIGIT)


@helper
def _address_end(text: Bytes, kinds: Bytes, at: int) -> int:
    """The end of a URL or e-mail address, less the punctuation that follows it."""
    stop = at + 1
    while kinds[at] > LINE_BREAK and text[at] != _LESS and text[at] != _QUOTE:
        at += 1
        if kinds[at - 1] >= DIGIT or text[at - 1] == _SLASH:
            stop = at
    return stop


@helper
def _sign_end(text: Bytes, kinds: Bytes, start: int) -> int:
    """The end of a token that starts with no letter: a sign, a run, `'s`, markup or @name."""
    byte = text[start]
    at = start + width(byte)
    if kinds[start] == APOSTROPHE:
        return at + (kinds[start - 1] > LINE_BREAK and _is_lone_s(text, kinds, at))
    if byte == _AT and (kinds[at] >= LOWER or text[at] == _UNDERSCORE):
        while kinds[at] >= INVISIBLE or text[at] == _UNDERSCORE:
            at += 1
        return at
    if (byte == _LESS) | (byte == _AMPERSAND):
        name: int = at + ((text[at] == _SLASH) | (text[at] == _HASH))
        stop = name
        while kinds[stop] >= DIGIT:
            stop += 1
        if byte == _LESS and kinds[name] >= LOWER:
            return _tag_end(text, kinds, stop)
        if byte == _AMPERSAND and stop > name and text[stop] == _SEMICOLON:
            return stop + 1
    while byte < 0x80 and byte != _QUOTE and text[at] == byte:
        at += 1
    return at


@helper
def _tag_end(text: Bytes, kinds: Bytes, name_end: int) -> int:
    """The end of `<br>` or `<ref name=x>`; or only of its name, as in "if a <b then"."""
    attributes = False
    for at in range(name_end, name_end + _LONGEST_TAG):
        if text[at] == _GREATER and (attributes or at - name_end <= 2):
            return at + 1
        if kinds[at] == LINE_BREAK or text[at] == _LESS:
            break
        attributes |= text[at] == _EQUALS
    return name_end
