import pytest

from lexnet import lexicon
from lexnet.lexicon.sorted_lines import SortedLines


@pytest.mark.parametrize(
    ("lemma", "pos", "kind", "form"),
    [
        ("goose", "noun", "plural", "geese"),
        ("criterion", "noun", "plural", "criteria"),
        ("swim", "verb", "past", "swam"),
        ("swim", "verb", "participle", "swum"),
        ("hop", "verb", "ing", "hopping"),
        ("travel", "verb", "past", "travelled"),
        ("good", "adjective", "superlative", "best"),
        ("give up", "verb", "past", "gave up"),
        ("red herring", "noun", "plural", "red herrings"),
        ("bird of prey", "noun", "plural", "birds of prey"),
    ],
)
def test_inflections_both_ways(lemma, pos, kind, form):
    assert (form, pos, kind) in lexicon.inflections(lemma)
    assert (lemma, pos) in lexicon.lemmas(form)


def test_words_that_only_look_inflected():
    assert lexicon.lemmas_of(["his", "news", "seed", "bed", "ring", "owner"]) == [()] * 6
    assert lexicon.lemmas_of(["hoped", "leaves"]) == [("hope",), ("leave", "leaf")]


def test_many_words_at_once_give_what_each_gives_alone():
    words = ["Goose", "geese", "ice cream", "", "zzzz", "'hood", "zyrian", "a\tb", "\ud800"]
    for look_up in (lexicon.sense_counts, lexicon.inflected_forms, lexicon.lemmas_of):
        assert look_up(words * 1000) == look_up(words) * 1000
    assert lexicon.sense_counts(words) == [6, None, 1, None, None, 1, 1, None, None]


@pytest.mark.parametrize("block", [1, 2, 3, 5, 100])
def test_sorted_lines_are_found_at_both_ends_of_a_file(tmp_path, monkeypatch, block):
    monkeypatch.setattr("lexnet.lexicon.sorted_lines._BLOCK", block)
    lines = ["a", "ab", "abc", "b", "é"]
    (tmp_path / "lines").write_bytes("".join(f"{line}\n" for line in lines).encode())
    file = SortedLines(tmp_path / "lines")
    for prefix in ("a", "ab", "abd", "0", "b", "z", "é", "ö"):
        assert file.starting(prefix) == [line for line in lines if line.startswith(prefix)]
