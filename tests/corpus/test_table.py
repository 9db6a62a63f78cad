import pytest

from lexnet.errors import InputError

TEXTS = ['He said, "no".\nThen he left.', "null"]
CELL = '"He said, ""no"".\nThen he left."'


@pytest.mark.parametrize(
    "content",
    [
        f"id,text\n1,{CELL}\n2,null\n",
        f"Export of May\n\nsource;TEXT;year\nweb;{CELL};2001\nweb;null;2002\n",
        f"id\tstory\n1\t{CELL}\n2\tnull\n",
        f"1,{CELL}\n2,null\n",
        f"text\n{CELL}\nnull\n",
    ],
)
def test_the_text_column_is_found(items, content):
    assert items("a.csv", content) == TEXTS


def test_a_table_is_known_without_its_name(items):
    assert items("stdin", f"id,text\n1,{CELL}\n2,null\n") == TEXTS


def test_workbooks_and_parquet(items, tally, workbook, parquet):
    assert items("a.xlsx", workbook([["id", "text"], *enumerate(TEXTS)])) == TEXTS
    assert items("a.parquet", parquet(id=[1, 2, 3], text=[*TEXTS, None])) == TEXTS
    assert tally.skipped == {"empty": 1}


def test_a_first_text_longer_than_the_head(items):
    text = "Long words, many.\n" * 20_000 + "End."
    assert items("a.csv", f'id,text\n1,"{text}"\n2,b\n') == [text, "b"]


def test_unquoted_tsv(items):
    content = 'id\ttext\n1\t"Go," he said.\n2\t"Never\n3\tagain."\n'
    assert items("a.tsv", content) == ['"Go," he said.', '"Never', 'again."']


@pytest.mark.parametrize(
    "content",
    [
        "id,question,answer\n1,Is it an elephant?,Yes it is one.\n",
        "word,pos,count\ntusk,noun,3\n",
        "tusk,NN,3\n" * 10,
        "tusk,ivory\near,trunk\n",
    ],
)
def test_an_unclear_table_names_the_options(items, content):
    with pytest.raises(InputError, match=r"--column.*--as edges"):
        items("a.csv", content)


def test_a_chosen_column(items):
    content = "id,Question,Answer\n1,Is it an elephant?,Yes it is one.\n"
    assert items("a.csv", content, column="answer") == ["Yes it is one."]
    with pytest.raises(InputError, match="Its columns are id, Question, Answer"):
        items("a.csv", content, column="body")


def test_an_unquoted_comma_loses_no_text(items):
    with pytest.raises(InputError, match="line 3: it has 3 cells"):
        items("a.csv", "id,text\n1,One\n2,Two, three\n")


@pytest.mark.parametrize("name", ["a.csv", "stdin"])
def test_names_and_cities_are_not_silently_edges(items, name):
    content = "name,city,count\nAnn,Oslo,3\nBo,Rome,4\n"
    with pytest.raises(InputError, match="--as edges"):
        items(name, content)
    assert items(name, content, format="edges") == [("Ann", "Oslo", 3), ("Bo", "Rome", 4)]


@pytest.mark.parametrize(
    "headers",
    [
        'StartDate,Q1\nStart Date,How was the meal?\n"{""ImportId"":""startDate""}",x\n',
        "StartDate,Q1\nStart Date,How was the meal today?\n",
        "Date,How was the meal today?\n,Open-Ended Response\n",
        "Timestamp,How was the meal today?\n",
    ],
)
def test_only_a_surveys_answers_are_documents(items, headers):
    answers = ["The soup was much too cold.", "I liked the fresh bread."]
    rows = "".join(f"2024-03-04 21:15:00,{answer}\n" for answer in answers)
    assert items("a.csv", headers + rows) == answers


def test_every_sheet_of_texts_or_edges_is_read(documents, items, workbook):
    book = workbook([["id", "text"], [1, "Cold soup."]], [["Text"], ["Hot tea."]])
    assert documents("a.xlsx", book) == [
        ("Cold soup.", None, {"sheet": "Sheet", "id": "1"}),
        ("Hot tea.", None, {"sheet": "Sheet1"}),
    ]
    book = workbook([["source", "target"], ["a", "b"]], [["source", "target", "n"], ["c", "d", 2]])
    assert items("a.xlsx", book) == [("a", "b", 1), ("c", "d", 2)]
