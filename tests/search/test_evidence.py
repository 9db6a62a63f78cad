"""Shares and sentences, groups, the best clues, and collocates."""

from itertools import combinations

import pytest


@pytest.mark.parametrize("ranking", ["linked", "smoothed", "paper"])
def test_shares_add_up_to_the_score(new_network, sample, uri, ranking):
    network = new_network(uri=uri)
    network.ingest(sample)
    network.link("similar")
    evidence = network.explain("tusk", "trunk", ranking=ranking)
    for result in network.search("tusk", "trunk", ranking=ranking):
        rows = [row for row in evidence if row.word == result.word]
        assert sum(row.share for row in rows) == pytest.approx(result.score, abs=1e-5)
        assert {row.clue for row in rows if row.links} == set(result.linked)
        assert all(row.count == result.counts[row.clue] for row in rows)
    assert any(row.links for row in evidence) == (ranking == "linked")


def test_a_search_has_the_details_that_its_query_returns(new_network, sample):
    network = new_network()
    network.ingest(sample)
    network.link("wordnet", "similar")
    rows = network.cypher("linked", clues=["ear", "trunk", "tusk"], limit=50)
    for result, row in zip(network.search("ear", "trunk", "tusk", limit=50), rows, strict=True):
        counts, links = (
            dict(zip(row["clues"], row[it], strict=True)) for it in ("counts", "links")
        )
        assert (result.word, result.score) == (row["word"], row["score"])
        assert result.counts == dict.fromkeys(result.counts, 0) | counts
        assert set(result.linked) == {clue for clue in links if links[clue]}
        assert (result.match == "full") == (len(counts) == 3)


def test_the_sentence_is_one_that_made_the_edge(new_network):
    network = new_network(
        "Tusks are rare. Elephants are big.\nCafé owners saw the elephant’s tusks."
    )
    (row,) = network.explain("tusk", like="el")
    assert row.sentence == "Café owners saw the elephant’s tusks."


def test_each_sentence_comes_from_the_shard_that_has_its_edge(new_network):
    network = new_network("The tusk hit a tree. A walrus swam.")
    network.ingest_texts(["An aardvark dug.", "A zebra has no tusk."])
    network.ingest_texts(["The walrus lost a tusk."])
    assert {row.word: row.sentence for row in network.explain("tusk")} == {
        "tree": "The tusk hit a tree.",
        "zebra": "A zebra has no tusk.",
        "walrus": "The walrus lost a tusk.",
    }


def test_groups_part_the_senses_of_a_clue(graph_of, uri):
    senses = [{"loan", "money", "cash"}, {"river", "shore", "mud"}]
    counts = {("bank", word): 2 for sense in senses for word in sense}
    counts |= {pair: 9 for sense in senses for pair in combinations(sorted(sense), 2)}
    rows = graph_of(counts, uri).search_groups("bank")
    assert [{row.word for row in rows if row.group == group} for group in (1, 2)] == senses
    assert {row.label for row in rows} == {"cash, loan, money", "mud, river, shore"}


def test_the_best_clues_really_find_the_target(new_network, sample):
    network = new_network()
    network.ingest(sample)
    sets = network.clues("Elephants", size=2, limit=3)
    assert [len(row.clues) for row in sets] == [1, 1, 1, 2, 2, 2]
    assert sets[3].rank == 1
    for row in sets:
        assert network.search(row.clues, limit=100)[row.rank - 1].word == "elephant"


def test_completion_offers_the_strongest_words(graph_of, uri):
    network = graph_of({("elm", "tree"): 1, ("elephant", "tusk"): 5}, uri)
    assert network.complete("El") == ["elephant", "elm"]
