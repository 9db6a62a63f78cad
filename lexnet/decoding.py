"""Bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lexnet.errors import InputError

_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
}
_CODE_PAGES = {code: [page] for page, codes in _LANGUAGES.items() for code in codes.split()}
_WESTERN = ["cp1252", "mac-roman"]

_GARBLED = re.compile(
    r"[ÂÃ][¡-¿]|â€|ï»¿|[À-ÿ]{5}|[a-z\d][À-ÖØ-ÞŠŒŽŸ](?![A-Z])|[a-z][¡¥¯±³¶¸¹¼¾¿‚„†‡‰•][a-z]|[˘˙˚˝˛ˆ˜]"
    r"|√[^\s\d(]|‚Ä|\b[ŽŸ][b-df-hj-t]|[.,!?][íî]|nít\b|ø[íá]|\sÐ\s"
)
"""What a wrong code page makes of words: cafÃ©, clichŽs, d³ugo."""
_GARBLED_AS_MAC = re.compile(rf"{_GARBLED.pattern}|·|\b[ìë]|\b[íóî]\b")
"""Mac Roman also makes letters of Windows quotes and dashes, and a dot of á: ìBogot·î."""

_REMEDY = "Save it as UTF-8, or name its encoding with --encoding, such as cp1250 or mac-roman."


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return the text of a whole file. `name` is for messages."""
    return b"".join(to_utf8([data], name, encoding)).decode()


def to_utf8(
    blocks: Iterable[bytes], name: str, encoding: str | None, language: str | None = None
) -> Iterator[bytes]:
    """Recode a stream to UTF-8, with \\n for line ends and with no byte-order mark or NUL."""
    recoded = (
        _recode(blocks, encoding, name) if encoding else _as_utf8(iter(blocks), name, language)
    )
    carry = b""
    try:
        for number, block in enumerate(recoded):
            block = carry + block if number else block.removeprefix(codecs.BOM_UTF8)
            carry = b"\r" * block.endswith(b"\r")
            if b"\r" in block:
                block = block.removesuffix(b"\r").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if block:
                yield block.replace(b"\0", b" ")
    except UnicodeError as error:
        detail = f"({error})"
        if isinstance(error, UnicodeDecodeError):
            detail = f"near {repr(error.object[max(0, error.start - 15) : error.end + 15])[1:]}"
        raise InputError(f"{name} is not valid {encoding or 'UTF-8'} {detail}. {_REMEDY}") from None
    if carry:
        yield b"\n"


def _as_utf8(blocks: Iterator[bytes], name: str, language: str | None) -> Iterator[bytes]:
    """Pass UTF-8 through. Only the first byte past ASCII tells an encoding, however late it is."""
    is_ascii, rest = True, b""
    for block in chain(filter(None, blocks), [b""]):
        is_last, block = not block, rest + block
        try:
            end = codecs.utf_8_decode(block, "strict", is_last)[1]
        except UnicodeDecodeError as error:
            sample = block[max(0, error.start - 1000) :]
            if not is_ascii or not (encoding := _encoding(sample, language)):
                raise
            yield from _recode(chain([block], blocks), encoding, name, "utf" not in encoding)
            return
        block, rest = block[:end], block[end:]
        is_ascii = is_ascii and block.isascii()
        yield block


def _encoding(sample: bytes, language: str | None) -> str | None:
    import chardet

    pages = _CODE_PAGES.get(language or "", _WESTERN)
    # The library knows prose, so a table's digits and separators would mislead it.
    words = re.sub(rb"[\t-\r\d;]|,(?![\x80-\xff])|(?<!\0)\Z", b" ", sample)
    return chardet.detect(
        words,
        include_encodings=["utf-16", "utf-32", *pages],
        no_match_encoding=pages[0],
        compat_names=False,
    )["encoding"]


def _recode(
    blocks: Iterable[bytes], encoding: str, name: str, is_guess: bool = False
) -> Iterator[bytes]:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"{name}: the encoding {encoding!r} is unknown. {_REMEDY}") from None
    signs = _GARBLED_AS_MAC if encoding == "mac-roman" else _GARBLED
    for text in codecs.iterdecode(blocks, encoding):
        if is_guess and (garbled := signs.search(text)):
            raise UnicodeError(f"as {encoding} it holds {garbled[0]!r}")
        yield text.encode()
