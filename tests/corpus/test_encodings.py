import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexnet.decoding import to_utf8
from lexnet.errors import InputError

TEXT = "The café’s naïve waiter.\nHe left.\n"
ASCII = "plain words\n" * 30_000


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_common_encodings_and_line_ends(items, encoding, line_end):
    assert items("a.txt", TEXT.replace("\n", line_end).encode(encoding)) == [TEXT]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_long_after_the_start(items, encoding):
    assert items("a.txt", (ASCII + TEXT).encode(encoding)) == [ASCII + TEXT]


@pytest.mark.parametrize(
    "text",
    [
        "été\nélève\nbébé\ncréé",
        "£5 – “ok” … ½ × 3°",
        "é",
        "¿Qué año?",
        "fiancé",
        "‘Off with them!’",
    ],
)
def test_short_windows_text(items, text):
    assert items("a.txt", text.encode("cp1252")) == [text]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode() + TEXT.encode("cp1252"),
        TEXT.encode() + ASCII.encode() + TEXT.encode("cp1252"),
        TEXT.encode("cp1252") + ASCII.encode() + TEXT.encode(),
        TEXT.encode("utf-16-le"),
        "Слон живёт в Африке и в Азии, далеко.".encode("cp1251"),
        "Żółw żyje długo w ciepłej wodzie.".encode("cp1250"),
        "Příliš dobrý čaj.".encode("cp1250"),
        "象はアフリカに住んでいます。".encode("shift-jis"),
    ],
    ids=range(8),
)
def test_doubt_is_an_error_and_never_garbled_words(items, content):
    with pytest.raises(InputError, match=r"a\.txt.*--encoding"):
        items("a.txt", content)


def test_a_windows_quote_is_no_mac_letter(items):
    with pytest.raises(InputError, match="--encoding"):
        items("a.txt", "apple\nriver\n‘lives\ntable".encode("cp1252"))


def test_big_endian_utf16(items):
    assert items("a.txt", f"\ufeff{TEXT}".encode("utf-16-be")) == [TEXT]


def test_a_named_or_declared_encoding(items):
    assert items("a.txt", "żółw".encode("cp1250"), encoding="cp1250") == ["żółw"]
    assert items("a.txt", "żółw".encode("utf-16-le"), encoding="utf-16-le") == ["żółw"]
    assert items("a.html", '<meta charset="iso-8859-2"><p>żółw'.encode("latin2")) == ["żółw"]
    with pytest.raises(InputError, match="'zlib' is unknown"):
        items("a.txt", "x", encoding="zlib")


@given(st.text("aé€😀\r\n"), st.integers(1, 5))
def test_blocks_may_end_anywhere(text, size):
    data = text.encode()
    blocks = [data[start : start + size] for start in range(0, len(data), size)]
    decoded = "".join(block.decode() for block in to_utf8(blocks, "a", None))
    assert decoded == text.replace("\r\n", "\n").replace("\r", "\n")


@pytest.mark.parametrize(
    "text", ["café\nrésumé", "the heron’s fish", "Le café est bon.", "Größe", "naïve"]
)
def test_old_mac_text(items, text):
    assert items("a.txt", text.encode("mac-roman")) == [text]


@pytest.mark.parametrize(
    ("text", "language", "encoding"), [("čaj", "cs", "cp1250"), ("Слон живёт", "ru", "cp1251")]
)
def test_the_code_page_follows_the_language(items, text, language, encoding):
    assert items("a.txt", text.encode(encoding), language=language) == [text]


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-16"])
def test_xml_is_in_the_encoding_that_it_declares(items, encoding):
    content = f'<?xml version="1.0" encoding="{encoding}"?><TEI><p>čaj</p></TEI>'
    assert items("a.xml", content.encode(encoding)) == ["čaj"]
    undeclared = "<TEI><p>čaj</p></TEI>".encode("cp1250")
    with pytest.raises(InputError, match="--encoding"):
        items("a.xml", undeclared)
    assert items("a.xml", undeclared, encoding="cp1250") == ["čaj"]
