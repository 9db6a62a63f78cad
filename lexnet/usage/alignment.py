"""Finds each token in the text as it was written. A shard stores only where its sentences are."""

import unicodedata
from functools import cache
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.spelling import plain
from lexnet.tokens import Tokens
from lexnet.usage.arrays import Array, bytes_of, distinct

_SPACE = ord(" ")
_WIDE_BLANKS = [*range(0x80, 0xA1), *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x3000]
"""Spaces and control characters outside ASCII."""

_STANDS_FOR = {"¬": "-", "`": "'", "´": "'"}

_LONGEST_SKIP = 50_000
"""Characters. How far to look for a token that follows one which was skipped as too long."""


def align(documents: pa.ChunkedArray, tokens: Tokens) -> tuple[Array, Array, Array]:
    """Return the text on one line in UTF-8, each token's start in it, and each sentence's stop.

    A sentence includes the space after it.
    """
    spaced = pc.binary_join_element_wise(documents, " ", " ").combine_chunks()
    sizes, text = pc.binary_length(spaced).to_numpy(), _with_plain_spaces(bytes_of(spaced))
    offsets = np.repeat(np.cumsum(sizes) - sizes, np.diff(tokens.document_ends, prepend=0))
    spans = tokens.sentence_spans + offsets[:, None]
    return text, _token_starts(text, spans, tokens), spans[:, 1] + (text[spans[:, 1]] == _SPACE)


def _with_plain_spaces(written: Array) -> Array:
    """Turn each byte of a space or a control character into a plain space."""
    text, leads = np.maximum(written, _SPACE), np.flatnonzero(written >= 0xC2)
    blanks = [chr(code).encode() for code in _WIDE_BLANKS]
    for size in (2, 3):
        places = leads[:, None] + np.arange(size)
        text[places[np.isin(text[places].view(f"S{size}").ravel(), blanks)]] = _SPACE
    return np.asarray(text)


def _token_starts(text: Array, spans: Array, tokens: Tokens) -> Array:
    """Count off the characters that are not spaces. Most tokens have as many as their forms."""
    characters = np.flatnonzero((text != _SPACE) & (text & 0xC0 != 0x80))
    forms = tokens.vocabulary["form"].combine_chunks()
    lengths = pc.utf8_length(pc.replace_substring(forms, " ", "")).to_numpy().take(tokens.ids)
    before = np.insert(np.cumsum(lengths), 0, 0)
    bounds = np.insert(tokens.sentence_ends, 0, 0)
    first, last = characters.searchsorted(spans.T)
    shifts = np.repeat(first - before[bounds[:-1]], np.diff(bounds))
    starts = characters.take(before[:-1] + shifts, mode="clip")

    initials = bytes_of(pc.binary_slice(forms.cast(pa.binary()), 0, 1))
    expected, found = initials.take(tokens.ids), text.take(starts)
    misplaced = np.flatnonzero((expected | 0x20 != found | 0x20) & (expected | found < 0x80))
    miscounted = np.flatnonzero(last - first != np.diff(before[bounds]))
    irregular = np.append(miscounted, tokens.sentence_ends.searchsorted(misplaced, side="right"))
    for sentence in distinct(irregular):
        (start, stop), run = spans[sentence], slice(bounds[sentence], bounds[sentence + 1])
        written = text[start:stop].tobytes().decode()
        starts[run] = start + np.array(_search(written, forms.take(tokens.ids[run]).to_pylist()))
    return np.asarray(starts)


def _search(sentence: str, forms: list[str]) -> list[int]:
    """Return the byte at which each form starts, where normalizing changed the number of letters.

    >>> _search("A ﬁne ele- phant…", ["a", "fine", "elephant", "..."])
    [0, 2, 8, 18]
    >>> _search("`Old boy!'", ["'", "old", "boy", "!", "'"])
    [0, 1, 5, 8, 9]
    """
    letters = list(map(_folded, sentence))
    offsets = list(accumulate(map(len, map(str.encode, sentence)), initial=0))
    origins = [offset for offset, letter in zip(offsets, letters, strict=False) for _ in letter]
    origins.append(offsets[-1])
    folded, at, starts = "".join(letters), 0, []
    for form in forms:
        wanted = "".join(map(_folded, form))
        size = len(wanted)
        if not folded.startswith(wanted, at):
            if folded[at : at + size + 1].replace("-", "") == wanted.replace("-", ""):
                size += 1
            else:
                at = max(at, folded.find(wanted, at, at + _LONGEST_SKIP))
        starts.append(origins[min(at, len(folded))])
        at += size
    return starts


@cache
def _folded(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", plain(_STANDS_FOR.get(letter, letter))).casefold()
    return "".join(part for part in parts if not (part.isspace() or unicodedata.combining(part)))
