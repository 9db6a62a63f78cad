"""Bytes to text, block by block."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lexnet.errors import InputError

_UTF8_IN_CP1252 = re.compile(rb"[\xc2\xc3][\xa1-\xbf]|\xe2\x80[\x80-\xbf]")
"""Accents and curly quotes in UTF-8, which Windows-1252 would turn into "Ã©" and "â€™"."""


def to_utf8(blocks: Iterable[bytes], name: str, encoding: str | None) -> Iterator[bytes]:
    """Recode a stream to UTF-8, with \\n for line ends and with no byte-order mark or NUL."""
    carry = b""
    for number, block in enumerate(_recode(iter(blocks), name, encoding)):
        block = carry + block if number else block.removeprefix(codecs.BOM_UTF8)
        carry = b""
        if b"\r" in block:
            if block.endswith(b"\r"):
                block, carry = block[:-1], b"\r"
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if block:
            yield block.replace(b"\0", b" ")
    if carry:
        yield b"\n"


def _recode(blocks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[bytes]:
    """Pass UTF-8 through. Only the first byte past ASCII tells an encoding, however late it is."""
    if encoding:
        yield from _decode(blocks, name, encoding, is_guess=False)
        return
    is_ascii, rest = True, b""
    for block in chain(filter(None, blocks), [b""]):
        is_last, block = not block, rest + block
        try:
            end = codecs.utf_8_decode(block, "strict", is_last)[1]
        except UnicodeDecodeError as error:
            if not is_ascii:
                raise _unclear(name, error) from None
            yield from _decode(chain([block], blocks), name, _guess(block, name), is_guess=True)
            return
        block, rest = block[:end], block[end:]
        is_ascii = is_ascii and block.isascii()
        yield block


def _guess(block: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    match = from_bytes(block, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise _unclear(name)
    return match.encoding


def _decode(blocks: Iterable[bytes], name: str, encoding: str, is_guess: bool) -> Iterator[bytes]:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"--encoding {encoding} is unknown. Try utf-8 or cp1252.") from None
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for block in blocks:
            if is_guess and encoding == "cp1252" and _UTF8_IN_CP1252.search(block):
                raise InputError(
                    f"{name} mixes UTF-8 with another encoding. Save it again as UTF-8, "
                    "or choose one with --encoding."
                )
            yield decoder.decode(block).encode()
        yield decoder.decode(b"", final=True).encode()
    except UnicodeError as error:
        raise _unclear(name, error) from None


def _unclear(name: str, error: UnicodeError | None = None) -> InputError:
    problem = "is not in UTF-8, UTF-16 or Windows-1252"
    if isinstance(error, UnicodeDecodeError):
        near = error.object[max(0, error.start - 20) : error.end + 20]
        encoding = error.encoding.replace("charmap", "text")
        problem = f"is not valid {encoding} near {near.decode('ascii', 'backslashreplace')!r}"
    return InputError(f"{name} {problem}. Name its encoding with --encoding, such as cp1250.")
