from typing import NamedTuple

from lexnet import Table


class Row(NamedTuple):
    word: str
    ncount: int | None


TABLE = Table.of(Row, [Row("<script>", 0), Row("null", None)], ["a <b>note</b>"])


def test_rows_are_typed_and_convert():
    assert TABLE[0].ncount == 0
    assert TABLE[1:].records() == [{"word": "null", "ncount": None}]
    assert TABLE.to_pandas()["word"].tolist() == ["<script>", "null"]


def test_words_stay_text_in_a_notebook():
    page = TABLE._repr_html_()
    assert "<td>&lt;script&gt;</td><td>0</td>" in page
    assert "<td>null</td><td></td>" in page
    assert "<b>" not in page


def test_a_long_table_shows_its_start():
    shown = repr(Table.of(Row, [Row("word", number) for number in range(1000)]))
    assert shown.endswith("... and 940 more rows")
