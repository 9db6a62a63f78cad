"""No row of a user's list is dropped without a notice."""

from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook

from lexnet.errors import InputError
from lexnet.results import Table
from lexnet.tables import read_table, read_word_table


def words(source, **options):
    table, column = read_word_table(source, **options)
    return table.texts(column)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("apple\nriver\n\nword\ntable", ["apple", "river", "word", "table"]),
        ("ice cream\nword\napple", ["ice cream", "word", "apple"]),
        ("Paris\nword\napple", ["Paris", "word", "apple"]),
        ("item\ntarget\napple", ["item", "target", "apple"]),
        ("apple,?\nriver,3\ntable,4", ["apple", "river", "table"]),
        ("apple,\n\nword,3\ntable,4", ["apple", "word", "table"]),
        ("ice cream,\napple,3\ntable,4", ["ice cream", "apple", "table"]),
        ("apple\nkick the old bucket today\nspill all the beans", None),
    ],
)
def test_every_row_is_a_stimulus(save, caplog, content, expected):
    assert words(save("a.csv", content)) == (expected or content.split("\n"))
    assert not caplog.text


@pytest.mark.parametrize(
    ("content", "dropped"),
    [
        ("word\ncat\ndog", ["word"]),
        ("Experiment 1\n\nWord\ncat\ndog", ["Experiment 1", "Word"]),
        ("Pilot list\ncat,3\ndog,4", ["Pilot list"]),
        ("apple,unknown\ncat,3\ndog,4", ["apple"]),
        ("word,rt\n,(ms)\ncat,3\ndog,4\nTotal,7", ["(ms)", "Total"]),
    ],
)
def test_a_dropped_row_is_named(save, caplog, content, dropped):
    assert words(save("a.csv", content)) == ["cat", "dog"]
    assert all(f"'{text}" in caplog.text for text in dropped)


@pytest.mark.parametrize("content", ["New York\nword\nLos Angeles", "Apple\n\nWord\nTable"])
def test_an_unclear_header_is_an_error(save, content):
    with pytest.raises(InputError, match="is this a header"):
        words(save("a.txt", content))


def test_a_list_from_an_old_mac(save):
    assert words(save("a.csv", "word\rcafé\rrésumé".encode("mac-roman"))) == ["café", "résumé"]


def test_tables_in_memory():
    frame = pd.DataFrame({"Word": ["cat", "word"], "rt": [612.5, None], "n": [1, 2]})
    assert read_table(frame).rows == (("cat", 612.5, 1), ("word", None, 2))
    listed = Table(("word",), (("cat",), ("word",)))
    for source in (frame, frame[["Word"]], frame["Word"], frame.set_index("Word"), listed):
        assert words(source) == ["cat", "word"]


def test_numbers_come_back_as_numbers_and_words_as_words(save):
    table, _ = read_word_table(save("a.csv", "word;rt;n;id\n1984;22,5;3;007\nnull;;4;8\n"))
    assert table.rows == (("1984", 22.5, 3, "007"), ("null", None, 4, "8"))


@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_other_workbooks(suffix):
    table, column = read_word_table(Path(__file__).with_name(f"list.{suffix}"))
    assert table.texts(column) == ["café", "NA", "null"]
    assert (table.numbers("rt"), table.lines) == ([612.5, None, 1700], (4, 5, 6))


def test_an_encoding_for_a_workbook_is_an_error():
    with pytest.raises(InputError, match="--encoding applies to text"):
        words(Path(__file__).with_name("list.ods"), encoding="cp1252")


def test_every_sheet_of_stimuli_is_read(save, workbook, caplog):
    first, second = [["word", "rt"], ["tusk", 500]], [["RT", "Word", "set"], ["slow", "ear", "b"]]
    path = save("a.xlsx", workbook([["Read me first"]], first, second))
    table, column = read_word_table(path)
    assert (table.columns, column) == (("word", "rt", "set", "sheet"), "word")
    assert table.rows == (("tusk", 500, None, "Sheet1"), ("ear", "slow", "b", "Sheet2"))
    assert "not read: 'Sheet' (other columns)" in caplog.text
    with pytest.raises(InputError, match="row 2 of sheet 'Sheet2': 'slow'"):
        table.numbers("rt")


def test_plain_lists_on_several_sheets(save, workbook):
    path = save("a.xlsx", workbook([["tusk"], ["ear"]], [["trunk"]]))
    assert read_word_table(path)[0].rows == (("tusk",), ("ear",), ("trunk",))


def test_a_hidden_sheet_is_named(tmp_path, caplog):
    book = Workbook()
    book.active.append(["tusk"])
    book.create_sheet("Old").append(["ear"])
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read_word_table(tmp_path / "a.xlsx")[0].rows == (("tusk",),)
    assert "not read: 'Old' (hidden)" in caplog.text
