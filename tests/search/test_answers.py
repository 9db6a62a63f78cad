"""What a writer sees: definitions, reasons and groups, with a connection and without."""

import socket

import pandas as pd
import pytest

from lexnet import lexicon
from lexnet.errors import NetworkError


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """Nothing has been fetched, and every request goes to a port that refuses it."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("LEXNET_DOWNLOADS", str(tmp_path / "downloads"))
        yield tmp_path / "downloads"


def test_the_definition_is_of_the_sense_that_matched(english):
    for ranking in ("meaning", "linked"):
        (bird,) = english.search(
            "wading bird with long legs", like="crane", length=5, ranking=ranking
        )
        (machine,) = english.search("lifts heavy objects", like="crane", length=5, ranking=ranking)
        assert (bird.pos, machine.pos) == ("noun", "noun")
        assert "bird" in bird.definition
        assert "heavy" in machine.definition


def test_a_corpus_alone_has_parts_of_speech_and_no_definitions(new_network, uri, cli):
    network = new_network("Red wine. Red wine. The wine of France.", uri=uri)
    glosses = [(row.word, row.pos, row.definition) for row in network.search("wine")]
    assert glosses == [("red", "adjective", None), ("france", "noun", None)]
    with pytest.raises(NetworkError, match="lexnet link meaning"):
        network.search("wine", ranking="meaning")
    header = cli("search", "wine", "--network", network.path).out.splitlines()[0]
    assert header.split() == ["word", "score", "match", "counts", "linked"]


@pytest.mark.parametrize("option", [(), ("--group",), ("--explain",)])
def test_the_table_fits_80_columns(cli, option):
    lines = cli("search", "tusk", "trunk", "ear", *option).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert any(line.split()[:2] == ["elephant", "noun"] for line in lines)


def test_json_keeps_its_columns_and_gains_two(cli):
    first = cli("search", "tusk", "trunk", "ear", "--format", "json").rows()[0]
    assert list(first) == ["word", "score", "match", "counts", "linked", "pos", "definition"]


def test_reasons_are_plain_and_their_shares_add_up(english):
    rows = english.explain("tusk", "trunk", "ear", limit=1)
    assert sum(row.share for row in rows) == pytest.approx(rows[0].score, abs=1e-4)
    said = " ".join(row.reason for row in rows)
    assert "next to 'tusk'" in said
    assert "_" not in said
    assert "inherits" not in said


@pytest.mark.parametrize("ranking", ["meaning", "linked"])
def test_groups_part_money_from_rivers(english, ranking):
    rows = english.search_groups("bank", ranking=ranking, limit=60)

    def labels(*words):
        return {row.label for row in rows if row.word in words}

    money, rivers = (
        labels("robbery", "loan", "banker"),
        labels("river", "riverbank", "riverside", "shore"),
    )
    assert money
    assert rivers
    assert not money & rivers


def test_without_a_connection_a_search_answers_by_links(english, offline, cli):
    found = english.search("tusk trunk ear")
    assert found.rows == english.search("tusk trunk ear", ranking="linked").rows
    assert (found[0].word, found[0].pos) == ("elephant", "noun")
    assert found[0].definition.startswith("similar to")
    assert "LEXNET_DOWNLOADS" in found.notes[-1]
    assert cli("search", "tusk").status == 0


def test_without_a_connection_what_must_not_vary_fails(english, offline):
    items = pd.DataFrame({"target": ["elephant"], "clues": ["tusk"]})
    for job in (
        lambda: english.search("tusk", ranking="meaning"),
        lambda: english.search_batch(["tusk"]),
        lambda: english.evaluate_clues(items),
    ):
        with pytest.raises(lexicon.DownloadError, match="--ranking linked"):
            job()


@pytest.mark.parametrize("ranking", ["linked", "smoothed", "paper"])
def test_the_cypher_rankings_fetch_nothing(english, offline, ranking):
    assert not english.search("tusk", "trunk", ranking=ranking).notes
    assert not offline.exists()


def test_what_is_half_remembered_finds_phrases_and_inflections(english):
    assert "crossword" in [row.word for row in english.search(like="c?o??w?r?")]
    assert english.search(sounds_like="hipopotomus")[0].word == "hippopotamus"
    geese = english.search("honk flock bird", rhymes="peace")[0]
    assert (geese.word, geese.definition.partition(":")[0]) == ("geese", "form of goose")


def test_examples_steer_a_search_by_meaning(english):
    def rank(word, **hints):
        return [row.word for row in english.search("tusk ivory", limit=100, **hints)].index(word)

    assert rank("boar", more_like="pig") < rank("boar")
    assert rank("narwhal") < rank("narwhal", less_like="whale")


def test_a_word_that_only_the_corpus_has_is_shown_with_its_associates(english):
    (found,) = english.search("bank", like="grameen")
    assert found.definition.startswith("goes with bank, ")


def test_the_clues_of_a_word_are_familiar_words(english):
    clues = {clue for row in english.clues("umbrella", size=1, limit=20) for clue in row.clues}
    assert "rain" in clues
    assert clues.isdisjoint({"gamp", "cherbourg", "umbrellas"})
