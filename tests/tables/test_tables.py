import io
import json
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from lexnet.errors import InputError
from lexnet.tables import escape_column, read_table, write_table
from lexnet.tables.formulas import escape, unescape
from tests.corpus.test_reading import zipped

WORDS, TIMES = ["café", "NA", "true"], [612.5, None, 1700]


@pytest.mark.parametrize(
    "content",
    [
        "word,rt\ncafé,612.5\nNA,NA\ntrue,1700\n",
        "\ufeffRT\t Word \r\n612.5\t café \r\n\tNA\r\n1700\ttrue",
        "Étude 1, finale\n\nword;rt\ncafé;612,5\n;\nNA;#N/A\ntrue;1 700\n".encode("cp1252"),
        "sep=|\nword|rt|\ncafé|612.5|\nNA||\ntrue|1,700|\n".encode("utf-16"),
        'Author,Ann\nword,rt\n,(ms)\ncafé,612.5\nNA\ntrue,"1,700.0"\nTotal,2312.5\n',
        '"word" "rt"\n"1" "café" 612.5\n"2" "NA" NA\n"3" "true" 1700\n',
        "```csv\nword,rt\ncafé,612.5\nNA,\ntrue,1700\n```\n",
    ],
)
def test_tables_as_people_save_them(save, content):
    table = read_table(save("a.csv", content), wanted=["word"])
    assert (table.texts("word"), table.numbers("rt")) == (WORDS, TIMES)


def test_workbooks_and_parquet_keep_their_types(save, workbook, parquet):
    rows = [["Study 1"], [], [None, "Word", "RT"], [None, "café", 612.5], [], [None, "NA", "NA"]]
    path = save("a.xlsx", workbook([["Read me"]], [*rows, [None, True, 1700]]))
    table = read_table(path, wanted=["word"])
    assert table.rows == (("café", 612.5), ("NA", "NA"), (True, 1700))
    assert (table.texts("word"), table.numbers("rt"), table.lines) == (WORDS, TIMES, (4, 6, 7))
    table = read_table(save("a.parquet", parquet(word=WORDS, rt=TIMES)))
    assert (table.texts("word"), table.numbers("rt")) == (WORDS, TIMES)


@pytest.mark.parametrize(
    "words", [["the", "word", "total"], ["a", ",", '"', "b", '"'], ["red wine", "ice cream"], []]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_plain_list_loses_no_word(save, words, gap):
    table = read_table(save("a.txt", gap.join(words)), wanted=["word"])
    assert not table.has_header
    assert table.texts(table.columns[0]) == words


def test_one_column_may_hold_commas(save):
    table = read_table(save("a.csv", "Clues\ntusk, trunk\nwine, grape\n"), wanted=["clues"])
    assert table.texts("clues") == ["tusk, trunk", "wine, grape"]


@pytest.mark.parametrize(
    "content",
    [
        "Experiment 1\nword\ncat\ndog\n",
        "My list, final\n\nWord\ncat\ndog\n",
        "Study 1, final\n\nword,class\ncat,a\ndog,b\n",
        "Word,version 2\n\nid,word,rt\n1,cat,3\n2,dog,4\n",
    ],
)
def test_a_title_above_the_header(save, content):
    assert read_table(save("a.csv", content), wanted=["word"]).texts("word") == ["cat", "dog"]


def test_a_table_without_a_header(save):
    table = read_table(save("a.txt", "word\tletter\t7.5\nsun\tmoon\t5\n"), wanted=["word"])
    assert table.columns == ("column 1", "column 2", "column 3")
    assert table.numbers("column 3") == [7.5, 5]


def test_cells_are_untouched_and_names_distinct(save):
    table = read_table(save("a.csv", "word,id,id,\n Tusk ,007,1e3,x\n"), wanted=["word"])
    assert table.columns == ("word", "id", "id (2)", "column 4")
    assert table.rows == ((" Tusk ", "007", 1000, "x"),)
    assert table.texts("id (2)") == ["1e3"]
    with pytest.raises(InputError, match=r"no column 'rt' or 'ldt'\. Its columns are word, id"):
        table.column("rt", "ldt")


def test_total_is_a_word_unless_it_adds_up(save):
    table = read_table(save("a.csv", "word,rt\na,500\nb,600\ntotal,550\n"))
    assert table.texts("word") == ["a", "b", "total"]


@pytest.mark.parametrize(
    ("cell", "problem"), [("1.234", "could be 1.234 or 1234"), ("fast", "is not a number")]
)
def test_a_doubtful_number_is_named(save, cell, problem):
    table = read_table(save("a.csv", f"word;rt\na;850\n\nb;{cell}\n"), wanted=["word"])
    with pytest.raises(InputError, match=f"line 4: '{cell}' in column 'rt' {problem}"):
        table.numbers("rt")


def test_formulas_stay_text(tmp_path):
    rows = [("=1+1", -1.5), ("-ing", None), ("-1.5", float("nan")), ("#N/A", 2)]
    file = io.StringIO()
    write_table(["@word", "n"], rows, file, "csv")
    assert file.getvalue() == "'@word,n\n'=1+1,-1.5\n'-ing,\n-1.5,\n#N/A,2\n"
    write_table(["@word", "n"], rows, tmp_path / "a.xlsx", "xlsx")
    cells = load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [cell.value for cell in cells] == ["@word", *(word for word, _ in rows)]
    assert {cell.data_type for cell in cells} == {"s"}


@given(st.lists(st.text("'=+-@1.a\t\n", max_size=5)))
def test_escaping_is_undone_and_is_the_same_in_arrow(texts):
    escaped = list(map(escape, texts))
    assert list(map(unescape, escaped)) == texts
    assert escape_column(pa.array(texts, pa.string())).to_pylist() == escaped


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "parquet"])
def test_a_written_edge_list_reads_back(tmp_path, items, format):
    words = ["=a", "'=a", "-ing", "'tis", "-1.5", "a,b", '5"', '"', "soft\\", "null", "true", "007"]
    rows = [(word, word, count) for count, word in enumerate(words)]
    write_table(["source", "target", "count"], rows, tmp_path / "out", format)
    assert items(f"a.{format}", (tmp_path / "out").read_bytes()) == rows


def test_json_is_an_array_of_objects():
    file = io.StringIO()
    write_table(["word", "arc"], [("=a", float("nan")), ("é", {"b": 1})], file, "json")
    expected = [{"word": "=a", "arc": None}, {"word": "é", "arc": {"b": 1}}]
    assert json.loads(file.getvalue()) == expected


@pytest.mark.parametrize("format", ["csv", "json", "xlsx", "parquet"])
def test_a_failed_write_leaves_the_old_file(save, tmp_path, format):
    def rows():
        yield ("new",)
        raise OSError(28, "No space left on device")

    path = save("out", "old")
    with pytest.raises(InputError, match=r"Cannot write .*No space"):
        write_table(["word"], rows(), path, format)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_formula_that_was_never_worked_out_is_its_text(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["word"], ["tusk"], ["=1+1"]):
        book.active.append(row)
    book.save(tmp_path / "words.xlsx")
    table = read_table(tmp_path / "words.xlsx", wanted=["word"])
    assert table.texts("word") == ["tusk", "=1+1"]


@pytest.mark.parametrize(
    ("first", "words"),
    [("word,2019,2020", ["tusk"]), ("word,1,2", ["tusk"]), ("word,512,7", ["word", "tusk"])],
)
def test_years_and_trials_name_columns(tmp_path, first, words):
    (tmp_path / "words.csv").write_text(f"{first}\ntusk,14,3\n")
    table = read_table(tmp_path / "words.csv", wanted=["word"])
    assert table.texts(table.columns[0]) == words


def test_text_in_a_workbook_that_may_be_thousands_is_refused(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["word", "time"], ["tusk", "1.200"], ["ear", "1.631"]):
        book.active.append(row)
    book.save(tmp_path / "times.xlsx")
    with pytest.raises(InputError, match=r"could be 1\.2 or 1200"):
        read_table(tmp_path / "times.xlsx", wanted=["word"]).numbers("time")


def test_a_stray_cell_far_away_is_refused_at_once(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "word", "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="stray"):
        read_table(tmp_path / "a.xlsx")


def test_repeated_cells_in_ods_are_refused_at_once(save):
    row = (
        '<table:table-row table:number-rows-repeated="90000"><table:table-cell '
        'office:value-type="float" table:number-columns-repeated="1000"/></table:table-row>'
    )
    with pytest.raises(InputError, match="may span at most"):
        read_table(save("a.ods", zipped({"mimetype": "a.spreadsheet", "content.xml": row})))


def test_styled_empty_columns_in_ods_do_not_count(save):
    cell = '<table:table-cell office:value-type="string"><text:p>tusk</text:p></table:table-cell>'
    content = (
        '<table:table table:name="a"><table:table-column table:number-columns-repeated="16384"/>'
        f"{f'<table:table-row>{cell}</table:table-row>' * 2000}</table:table>"
    )
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    path = save("a.ods", zipped(parts | {"META-INF/manifest.xml": "<manifest/>"}))
    assert read_table(path).rows == (("tusk",),) * 2000


def test_a_french_csv_saved_again(save, tmp_path):
    table = read_table(save("a.csv", "word;rt\ncafé;22,5\nthé;NA\n".encode("cp1252")))
    for format in ("xlsx", "csv", "json"):
        write_table(table.columns, table.rows, tmp_path / f"b.{format}", format)
    assert list(load_workbook(tmp_path / "b.xlsx").active.values)[1:] == [
        ("café", 22.5),
        ("thé", "NA"),
    ]
    assert (tmp_path / "b.csv").read_bytes().decode() == '\ufeffword,rt\ncafé,"22,5"\nthé,NA\n'
    assert [row["rt"] for row in json.loads((tmp_path / "b.json").read_bytes())] == [22.5, None]


def test_every_kind_of_cell_survives_xlsx(tmp_path):
    row = (" <a> & b\n", "<r>_x0041_</r>", True, 3, 0.1, datetime(2024, 3, 4, 21, 15), "x" * 32_767)
    path = tmp_path / "a.xlsx"
    write_table(["word", *"bcdefg"], [row], path, "xlsx", sheets={"a & b": (["n"], [(1,)])})
    assert read_table(path, wanted=["word"]).rows == (row,)
    assert list(load_workbook(path)["a & b"].values) == [("n",), (1,)]


@pytest.mark.parametrize("text", ["x" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_a_cell_too_long_for_xlsx_is_never_cut(tmp_path, text):
    with pytest.raises(InputError, match=r"Cell A2 .* at most 32,767"):
        write_table(["word"], [(text,)], tmp_path / "a.xlsx", "xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_a_full_disk_gives_one_message(capfd, format):
    with pytest.raises(InputError, match=r"Cannot write .*No space left"):
        write_table(["word"], [("tusk",)], Path("/dev/full"), format)
    assert capfd.readouterr().err == ""
