"""What the searcher half remembers. Each filter applies before the limit."""


def test_letters_length_sound_and_words_to_rule_out(graph_of, uri):
    words = ["walrus", "task", "tusk", "element", "elephant", "x-ray", "x.ray", "Élan", "knight"]
    network = graph_of({("clue", word): 20 - place for place, word in enumerate(words)}, uri)

    def found(limit=9, **hints):
        return [row.word for row in network.search("clue", ranking="paper", limit=limit, **hints)]

    assert found(like="el*t") == found(like="EL") == ["element", "elephant"]
    assert found(like="t??k") == ["task", "tusk"]
    assert found(like="x.ray") == ["x.ray"]
    assert found(like="él*") == ["Élan"]
    assert found(like="(.*)'\\") == []
    assert found(limit=1, length=8) == ["elephant"]
    assert found(length="6-7") == ["walrus", "element", "knight"]
    assert "elephant" in found(sounds_like="elefunt")
    assert found(sounds_like="nite") == ["knight"]
    assert found(limit=1, without=["Walrus", "task"]) == ["tusk"]
    assert found(like="*t", length=7) == ["element"]


def test_part_of_speech(new_network, uri):
    text = "The old horse ate. The horse of the farmer. They slowly feed the horse."
    network = new_network(text, keep="noun,adjective,verb", uri=uri)
    found = {
        pos: sorted(row.word for row in network.search("horse", pos=pos))
        for pos in ("noun", "adj", "verb")
    }
    assert found == {"noun": ["farmer"], "adj": ["old"], "verb": ["eat", "feed"]}
