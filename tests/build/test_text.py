"""Ordinary text, from a file to the graph."""

import gzip
import json
import unicodedata

import pytest

from lexnet import InputError
from tests.graphs import edges, frequencies, words

CLEAN = "The elephant's trunk is long. The café serves red wine. A finger has a nail."
PDF = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<< /Length 5 >>\nstream\n\x00\x01\x02"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I met a farmer. Newspapers are dull.", {("dull", "newspaper"): 1}),
        ("I met a farmer\n\nNewspapers are dull.", {("dull", "newspaper"): 1}),
        ("The tusk of the elephant", {("elephant", "tusk"): 1}),
        ("Red wine. Red wine. The wine is red.", {("red", "wine"): 3}),
        ("The tusk\r\nof the elephant is\r\nthere.", {("elephant", "tusk"): 1}),
        ("Red wine\nBlue cheese\n", {("red", "wine"): 1, ("blue", "cheese"): 1}),
        ("the United States", {("state", "united"): 1}),
        ("ELEPHANTS HAVE TUSKS.", {("elephant", "tusk"): 1}),
        ("elephants have tusks.", {("elephant", "tusk"): 1}),
        ("We saw the x-ray of a bone.", {("bone", "x-ray"): 1}),
    ],
)
def test_edges(new_network, text, expected):
    assert edges(new_network(text)) == expected


def test_a_repeated_word_makes_no_loop(new_network):
    network = new_network("A dog chased a dog.")
    assert (frequencies(network), edges(network)) == ({"dog": 2}, {})


def test_no_edge_joins_two_documents_or_two_files(new_network, tmp_path):
    (tmp_path / "a.txt").write_text("I met a farmer")
    (tmp_path / "b.jsonl").write_text('{"text": "the newspaper"}\n{"text": "the market"}\n')
    network = new_network()
    network.ingest(tmp_path / "a.txt", tmp_path / "b.jsonl")
    assert (set(words(network)), edges(network)) == ({"farmer", "newspaper", "market"}, {})


def test_one_lemma_is_one_node_whatever_its_part_of_speech(new_network):
    word = words(new_network("The light of the sun. It is a very light box. I saw a light."))[
        "light"
    ]
    assert (word["frequency"], word["as_noun"], word["as_adjective"]) == (3, 2, 1)
    assert (word["degree"], word["strength"]) == (2, 2)


def test_typography_and_encodings_change_nothing(new_network, tmp_path):
    fancy = CLEAN.replace("'", "’").replace("trunk", "tru\u00adnk")
    expected = edges(new_network(CLEAN))
    for number, content in enumerate(
        [
            unicodedata.normalize("NFD", fancy.replace("fi", "ﬁ")).encode("utf-8-sig"),
            fancy.encode("utf-16"),
            fancy.encode("cp1252"),
        ]
    ):
        (tmp_path / f"{number}.txt").write_bytes(content)
        network = new_network()
        network.ingest(tmp_path / f"{number}.txt")
        assert edges(network) == expected


def test_what_is_not_text_is_skipped_and_counted(new_network, tmp_path):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    lines = [{"text": None}, {"text": "It is of the."}, {"text": f"Red wine. {'a' * 10_000}"}]
    (corpus / "good.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (corpus / "empty.txt").touch()
    (corpus / "paper.pdf").write_bytes(PDF)
    network = new_network()
    summary = network.ingest(corpus)
    assert edges(network) == {("red", "wine"): 1}
    assert summary.documents == 1
    assert +summary.skipped == {
        "empty": 2,
        "documents with no kept word": 1,
        "tokens over 100 characters": 1,
    }
    assert "paper.pdf" in str(summary)


def test_a_pdf_given_by_name_is_an_error(new_network, tmp_path):
    (tmp_path / "paper.pdf").write_bytes(PDF)
    with pytest.raises(InputError, match=r"paper\.pdf"):
        new_network().ingest(tmp_path / "paper.pdf")


def test_a_copy_is_counted_once_and_the_user_is_told(new_network, tmp_path):
    (tmp_path / "a.txt").write_text("Red wine.")
    (tmp_path / "copy.txt.gz").write_bytes(gzip.compress(b"Red wine."))
    network = new_network()
    summary = network.ingest(tmp_path / "a.txt", tmp_path / "a.txt", tmp_path / "copy.txt.gz")
    assert edges(network) == {("red", "wine"): 1}
    assert len(summary.duplicates) == 2
    assert "copy.txt.gz (the same as" in str(summary)


def test_a_long_file_with_no_line_break(new_network, tmp_path):
    (tmp_path / "long.txt").write_text("The red wine was poured out for us. " * 300_000)
    network = new_network()
    network.ingest(tmp_path / "long.txt", workers=1)
    assert edges(network) == {("red", "wine"): 300_000}


def test_keep_and_stop_words_choose_the_nodes(new_network, tmp_path):
    (tmp_path / "stop.txt").write_text("Old\nbe\n")
    text = "The old dog is running quickly."
    network = new_network(text, keep="noun, verb, adjective", stop_words=tmp_path / "stop.txt")
    assert edges(network) == {("dog", "run"): 1}
    with pytest.raises(InputError, match="--keep takes"):
        network.ingest(keep="noun,pronoun")


def test_tagged_text_keeps_its_own_tags_and_lemmas(new_network, tmp_path):
    rows = ["1\tRuns\tjog\tNOUN", "2\tthe\tthe\tDET", "3\tmice\trodent\tADJ"]
    (tmp_path / "own.conllu").write_text("".join(row + "\t_" * 6 + "\n" for row in rows) + "\n")
    network = new_network()
    network.ingest(tmp_path / "own.conllu")
    assert edges(network) == {("jog", "rodent"): 1}
    network.ingest(keep="noun")
    assert frequencies(network) == {"jog": 1}


def test_the_english_stop_list_leaves_tagged_french_alone(new_network, data):
    network = new_network()
    network.ingest(data / "gold" / "fr_gsd-ud-test.conllu")
    assert {"an", "but"} <= words(network).keys()


def long_json_lines(path, last_line):
    """Write records of which the later ones are parsed along with their batch."""
    records = [{"text": text, "email": "x" * 900} for text in ["Red wine."] * 300 + [" "] * 400]
    path.write_text("\n".join([*map(json.dumps, records), last_line]))
    return path


@pytest.mark.parametrize("batch_characters", [100_000, 5_000_000])
def test_long_json_lines_are_counted_whole(new_network, tmp_path, monkeypatch, batch_characters):
    monkeypatch.setattr("lexnet.build.batches.BATCH_CHARACTERS", batch_characters)
    path = long_json_lines(tmp_path / "a.jsonl", '{"text": "Blue cheese.", "user": "ann"}')
    summary = (network := new_network()).ingest(path, workers=1)
    assert edges(network) == {("red", "wine"): 300, ("blue", "cheese"): 1}
    assert (summary.documents, summary.skipped["empty"]) == (301, 400)
    assert "Fields stored with the text: email, user" in str(summary)


def test_a_late_error_in_json_lines_names_its_line(new_network, tmp_path):
    with pytest.raises(InputError, match=r"a\.jsonl.*701.*not valid JSON"):
        new_network().ingest(long_json_lines(tmp_path / "a.jsonl", '{"text": '))
