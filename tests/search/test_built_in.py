"""The English network that ships with lexnet."""

import pytest

from lexnet import Network, search
from lexnet.errors import NetworkError
from lexnet.graph.workspace import BUILT_IN
from tests.conftest import ROOT
from tests.graphs import fact, files_of


@pytest.mark.parametrize(
    ("clues", "hints", "target"),
    [
        (["tusk", "trunk", "ear"], {}, "elephant"),
        (["tusk", "trunk", "India"], {}, "elephant"),
        (["vintage", "harvest", "grape"], {}, "wine"),
        (["a large grey animal with a trunk"], {"like": "e"}, "elephant"),
        (["a tall animal with a long neck"], {}, "giraffe"),
        (["cannot sleep"], {"like": "in*"}, "insomnia"),
        (["put off"], {"like": "p"}, "postpone"),
        (["New York", "island", "borough"], {}, "manhattan"),
    ],
)
def test_it_finds(english, clues, hints, target):
    assert target in [row.word for row in english.search(clues, limit=3, **hints)]


@pytest.mark.parametrize("ranking", ["linked", "smoothed", "paper"])
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("spoke wheel hub", "hub spoke wheel"),
        ("felt hat wool", "felt hat wool"),
        ("saw hammer chisel", "chisel hammer saw"),
        ("felt emotion sad", "emotion feel sad"),
        ("leaves tree autumn", "autumn leaf tree"),
        ("feet", "foot"),
        ("geese", "goose"),
    ],
)
def test_the_other_clues_choose_the_lemma(english, ranking, typed, read):
    with search.open_searcher(english._workspace, ranking, 1) as searcher:
        assert sorted(searcher.read([typed]).words) == read.split()


def test_a_word_that_is_read_as_a_verb_is_named(english):
    assert "Took 'saw' for 'see'." in english.search("saw eye look", ranking="linked").notes


def test_it_is_announced_and_has_measures(cli):
    outcome = cli("norms", "elephant", "--format", "json")
    assert "built-in" in outcome.err
    assert outcome.rows()[0]["bsd"] > 0


def test_links_do_not_drown_the_corpus(english):
    scores = english.evaluate_clues(ROOT / "docs/sets/company.tsv", rankings=["linked", "smoothed"])
    linked, smoothed = (row.value for row in scores if row.measure == "hits_at_10")
    assert linked >= smoothed > 0.8


def test_it_is_never_changed_nor_mixed_in(english, tmp_path, monkeypatch):
    before = files_of(BUILT_IN.root)
    monkeypatch.chdir(tmp_path)
    for change in (Network().density, lambda: Network().link("similar"), Network().ingest):
        with pytest.raises(NetworkError, match="read-only"):
            change()
    with pytest.raises(NetworkError, match="no network"):
        Network("absent").search("tusk")
    with Network() as own:
        own.ingest_texts(["Red wine."])
        assert fact(own, "words") == 2
    assert files_of(BUILT_IN.root) == before


def test_an_abbreviation_is_one_word_with_or_without_its_dots(english):
    words = {*english.complete("mr", 100), *english.complete("u.k"), *english.complete("uk")}
    assert words & {"mr", "mr.", "mrs", "mrs.", "uk", "u.k."} == {"mr.", "mrs.", "uk"}
