import pytest

from lexnet.corpus import Chunk, NotTextError, ReadOptions, parse_chunk, split_file
from lexnet.errors import InputError
from tests.corpus.test_reading import zipped


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 1, "text": "One two."}\n\n{"id": NaN, "Text": "null"}',
        '{"title": "A long title of words", "content": "One two."}\n{"content": "null"}\n',
        '{"id": 1, "story": "One two."}\n{"id": 2, "story": "null"}\n',
        '"One two."\n"null"\n',
        '["One", "two."]\n["null"]\n',
        '["One two.", "null"]',
        '[{"text": "One two."},\n{"text": "null"}]',
        '{\n "data": [\n  {"text": "One two."},\n  {"text": "null"}\n ]\n}',
        '{"data": [{"text": "One two."}, {"text": "null"}]}',
        '{\n "text": "One two."\n}\n{\n "text": "null"\n}\n',
    ],
)
def test_layouts(items, content):
    assert items("a.json", content) == ["One two.", "null"]


def test_records_without_text_are_counted(items, tally):
    assert items("a.jsonl", '{"text": null}\n{"text": "x"}\n{"id": 3}\n{"text": " "}\n') == ["x"]
    assert tally.skipped == {"empty": 3}


def test_a_chosen_field(items):
    content = '{"text": "no", "article": {"body": "yes"}}\n'
    assert items("a.jsonl", content, column="article.body") == ["yes"]
    with pytest.raises(InputError, match=r"no record has the field 'story'.*text, article"):
        items("a.jsonl", content, column="story")


def test_two_likely_fields_need_a_choice(items):
    with pytest.raises(InputError, match="--column: question, answer"):
        items("a.jsonl", '{"question": "Is it an elephant?", "answer": "Yes, it is one."}\n')


def test_half_an_emoji(items):
    assert items("a.jsonl", '{"text": "a \\ud83d b"}\n') == ["a \ufffd b"]


@pytest.mark.parametrize("line", ['{"text": "cut', "[" * 100_000], ids=["cut", "deep"])
def test_a_malformed_line_is_named(items, line):
    with pytest.raises(InputError, match=r"a\.jsonl, line 3: "):
        items("a.jsonl", f'{{"text": "x"}}\n\n{line}\n')


def test_settings_are_no_text(items):
    with pytest.raises(NotTextError, match=r"no field of prose.*--column: password"):
        items("a.json", '{"password": "hunter2"}')


LONG = "".join(f'{{"id": {n}, "text": "Cold soup &amp; bread."}}\n' for n in range(10_000))


def test_a_long_file_leaves_most_parsing_to_chunks(save, documents, tally):
    path = save("a.zip", zipped({"a.jsonl": LONG + '{"text": null}'}))
    chunks = [it for it in split_file(path, ReadOptions(), tally) if isinstance(it, Chunk)]
    parsed = [document for chunk in chunks for document in parse_chunk(chunk, tally.skipped)]
    assert len(parsed) > 5000
    assert parsed[-1] == ("Cold soup & bread.", None, {"file": "a.jsonl", "id": "9999"})
    assert tally.skipped == {"empty": 1}
    assert [it.fields["id"] for it in documents("a.jsonl", LONG)] == list(map(str, range(10_000)))


def test_a_malformed_line_in_a_chunk_is_named(items):
    with pytest.raises(InputError, match=r"a\.jsonl, line 10001: "):
        items("a.jsonl", LONG + '{"text": "cut')


def test_a_field_that_only_late_records_have(items):
    assert items("a.jsonl", LONG + '{"story": "Hot tea."}', column="story") == ["Hot tea."]
