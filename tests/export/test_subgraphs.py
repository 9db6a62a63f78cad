import re

import networkx as nx
import pytest

from lexnet import InputError, Network, UnknownWordError, lexicon
from lexnet.export import networkx_graphs


def counts(graph):
    return {tuple(sorted(pair)): count for *pair, count in graph.edges(data="count")}


def test_a_search_a_neighborhood_and_the_whole(served, edges):
    search = served.to_networkx("Tusk, trunk", "ear", ranking="paper")
    assert counts(search) == {
        ("elephant", "tusk"): 6,
        ("elephant", "trunk"): 5,
        ("ear", "elephant"): 4,
    }
    found = search.nodes["elephant"]
    assert (found["role"], found["rank"], found["score"]) == ("result", 1, (6 + 5 + 4) / 3)
    assert (found["frequency"], found["arc"], search.nodes["ear"]["role"]) == (16, 1.5, "clue")

    around = served.to_networkx("elephants", ranking="paper", limit=2)
    assert counts(around) == {
        ("elephant", "tusk"): 6,
        ("elephant", "trunk"): 5,
        ("trunk", "tusk"): 2,
    }
    assert served.to_networkx("elephant", ranking="paper", min_count=5).size() == 2

    assert counts(served.to_networkx()) == edges
    core = served.to_networkx(limit=4, min_count=6)
    assert counts(core) == {("elephant", "tusk"): 6, ("tree", "trunk"): 9}
    assert (core.size("weight"), core.nodes["tusk"]["ncount"]) == (6 + 9, 0)
    assert "ncount" not in core.nodes["tree"]


def test_links_are_edges_only_where_the_ranking_uses_them(zoo):
    edge = zoo.to_networkx("mammal", "tusk").edges["mammal", "elephant"]
    assert edge == {"count": 0, "weight": 0, "links": "elephant hypernym mammal"}
    assert zoo.to_networkx("elephant").edges["trunk", "elephant"]["links"].count("defined_by") == 1
    assert zoo.to_networkx("elephant", ranking="smoothed").edges["trunk", "elephant"]["links"] == ""


@pytest.mark.parametrize("words", [(), ("elephant",), ("tusk", "ear")])
def test_networkx_can_write_every_graph(zoo, tmp_path, words):
    nx.write_graphml(graph := zoo.to_networkx(*words), tmp_path / "zoo.graphml")
    assert counts(nx.read_graphml(tmp_path / "zoo.graphml")) == counts(graph)


def test_an_unknown_clue_is_named(zoo, caplog):
    assert zoo.to_networkx("tusk", "trunkk").graph["kind"] == "search"
    assert "Did you mean 'trunk'" in caplog.text
    with pytest.raises(UnknownWordError):
        zoo.to_networkx("trunkk")


def test_a_graph_too_large_for_networkx_is_refused(zoo, monkeypatch):
    monkeypatch.setattr(networkx_graphs, "MAX_EDGES", 8)
    with pytest.raises(InputError, match="min_count"):
        zoo.to_networkx()
    assert zoo.to_networkx(min_count=2).size() == 7


def test_slurs_of_shipped_data_are_drawn_only_if_asked(cli, tmp_path):
    with Network() as network:
        for offensive in (False, True):
            graph = network.to_networkx("black person", ranking="linked", offensive=offensive)
            assert any(map(lexicon.is_offensive, graph)) == offensive
    for options in ([], ["--offensive"]):
        page = tmp_path / f"{len(options)}.svg"
        assert cli("draw", "black person", "--ranking", "linked", "-o", page, *options).status == 0
        words = re.findall(r">([^<]+)</text>", page.read_text(encoding="utf-8"))
        assert any(map(lexicon.is_offensive, words)) == bool(options)
