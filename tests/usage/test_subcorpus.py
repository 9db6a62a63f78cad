import pytest

from lexnet import InputError


@pytest.mark.parametrize(
    ("selection", "count"),
    [
        ({}, 7),
        ({"source": "letters.jsonl"}, 6),
        ({"source": "books"}, 1),
        ({"source": "SEA.txt"}, 1),
        ({"source": "shelf/farm"}, 0),
        ({"source": ["s*a", "letters"]}, 7),
        ({"where": "author=anne"}, 3),
        ({"where": "author!=Anne"}, 4),
        ({"where": "source=sea"}, 1),
        ({"where": {"year": [1815, 1853]}}, 5),
        ({"where": ["Author=Ben", "year=1850.."]}, 3),
        ({"where": "year=1816..1850", "source": "letters"}, 1),
        ({"where": "title=Letter *"}, 6),
    ],
)
def test_sources_and_fields_choose_documents(letters, selection, count):
    assert letters.concordance("heart", **selection).total == count


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"source": "frm.txt"}, "Did you mean 'farm.txt'"),
        ({"source": "ea"}, "No source"),
        ({"where": "author"}, "FIELD=VALUE"),
        ({"where": "year>=1850"}, "a range such as"),
        ({"where": "genre=letter"}, "The fields are: author"),
        ({"where": "author=(Cy"}, "No chosen document has author=.Cy"),
    ],
)
def test_a_subcorpus_that_is_not_there_is_refused(letters, selection, message):
    with pytest.raises(InputError, match=message):
        letters.concordance("heart", **selection)


def test_fields_lists_what_can_be_chosen(letters):
    assert {row.field for row in letters.fields()} >= {"source", "author", "year", "title"}
    assert [row[1:] for row in letters.fields("author")] == [
        ("Anne", 2, 16 + 15),
        ("Ben", 2, 11 + 16),
    ]
    for row in letters.fields("source"):
        assert letters.fields("source", source=row.value).rows == (row,)


def test_a_word_spreads_over_books_and_fields(letters):
    rows = letters.spread("met")
    assert [(row.value, row.count) for row in rows[:2]] == [
        ("shelf/farm.txt", 5),
        ("shelf/sea.txt", 5),
    ]
    assert rows[0].per_million == round(1e6 * 5 / 50, 1)
    assert rows[0].relative == round((5 / 50) / (10 / (50 + 55 + 58)), 2)
    assert f"in 2 of 3 sources. Dispersion {1 - 58 / (50 + 55 + 58):.2f}" in rows.notes[0]
    by_author = letters.spread("engine", by="author", source="letters")
    assert [(row.value, row.count) for row in by_author] == [("Ben", 2), ("Anne", 0)]
