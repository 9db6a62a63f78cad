import pytest

from lexnet.search import patterns


@pytest.mark.parametrize("hints", [{"rhymes": "mat"}, {"sounds_like": "kat"}, {"like": "*a*"}])
def test_stopping_early_changes_no_result(graph_of, monkeypatch, hints):
    words = ["dog", "bat", "cap", "rat", "coat", "hat", "kit", "flat", "cat"]
    network = graph_of({("zoo", word): 9 - place // 2 for place, word in enumerate(words)})
    whole = network.search(limit=100, **hints)
    monkeypatch.setattr(patterns, "_FIRST_WORDS", 1)
    assert len(whole) > 2
    assert network.search(limit=1, **hints).rows == whole.rows[:1]


def test_the_kept_list_of_words_follows_an_ingest(new_network, uri):
    network = new_network("Black cat.", uri=uri)
    assert [row.word for row in network.search(rhymes="mat")] == ["cat"]
    network.ingest_texts(["Red hat."], name="more")
    assert [row.word for row in network.search(rhymes="mat")] == ["cat", "hat"]


def test_a_sound_alone_passes_over_the_rarest_words(new_network, monkeypatch):
    monkeypatch.setattr(patterns, "_PRONOUNCED_WORDS", 2)
    network = new_network("The red cat. The red cat. The red hat.")
    assert [row.word for row in network.search(rhymes="bat")] == ["cat"]
    assert [row.word for row in network.search(like="?at")] == ["cat", "hat"]
