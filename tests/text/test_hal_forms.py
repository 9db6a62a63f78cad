import pyarrow as pa

from lexnet.text.hal_forms import hal_forms

EXPECTED = {
    "elephants": ["elephants"],
    "café": ["café"],
    "mother-in-law": ["mother", "in", "law"],
    "new york": ["new", "york"],
    "covid-19": ["covid"],
    "'s": ["'s"],
    "he's": ["he's"],
    "dr.": ["dr"],
    "u.s.": ["u.s."],
    "3.14": [],
    "--": [],
    "<br>": [],
    "http://example.org/red-wine": [],
}


def test_forms():
    forms = pa.chunked_array([list(EXPECTED)[:2], list(EXPECTED)[2:]])
    assert hal_forms(forms).to_pylist() == list(EXPECTED.values())


def test_no_forms():
    assert hal_forms(pa.array([], pa.string())).to_pylist() == []
