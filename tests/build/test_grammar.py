import pytest

from lexnet import InputError, Network
from lexnet.build import grammar
from lexnet.folder import updating
from tests.graphs import edges, words

TEXT = "The farmer broke a heavy plough. She took up the heavy basket. It is a heart of gold."


def relations(network):
    rows = network.cypher(
        "MATCH (a:Word)-[e:GOVERNS]->(b:Word) RETURN a.name, e.relation, b.name, e.count"
    )
    return {row[:3]: row[3] for row in rows.cells()}


def test_relations_are_links_that_change_no_count_and_no_search(new_network, uri):
    network = new_network(TEXT, uri=uri)
    counted, found = edges(network), network.search("heavy").rows
    network.link("grammar")
    assert relations(network).items() >= {
        (("plough", "modifier", "heavy"), 1),
        (("break", "object", "plough"), 1),
        (("break", "subject", "farmer"), 1),
        (("take", "particle", "up"), 1),
        (("heart", "of", "gold"), 1),
    }
    assert (words(network)["break"]["frequency"], words(network)["break"]["strength"]) == (0, 0)
    assert (edges(network), network.search("heavy").rows) == (counted, found)
    network.link("grammar", remove=True)
    assert not relations(network)
    assert "break" not in words(network)


def test_the_links_follow_ingests_and_removals(new_network, tmp_path, uri):
    network = new_network(TEXT, uri=uri)
    network.link("grammar")
    before = relations(network)
    (more := tmp_path / "more.txt").write_text("He sold the heavy plough under a grey sky.")
    network.ingest(more)
    (fresh := new_network(TEXT)).ingest(more)
    fresh.link("grammar")
    assert relations(network) == relations(fresh)
    assert relations(network)["plough", "modifier", "heavy"] == 2
    network.remove(more)
    assert relations(network) == before


def test_a_network_without_text_has_no_grammar(tmp_path):
    (file := tmp_path / "edges.csv").write_text("source,target,count\nwine,red,8\n")
    with Network(tmp_path / "network") as network:
        network.ingest(file)
        with pytest.raises(InputError, match="has none"):
            network.link("grammar")


def test_small_changes_leave_the_older_links_alone(new_network, tmp_path, uri, monkeypatch):
    monkeypatch.setattr(grammar, "RECENT_SHARE", 0.5)
    for name in ("DELTA_SHARE", "STEP_SHARE"):
        monkeypatch.setattr(updating, name, 100)
    network = new_network(TEXT, uri=uri)
    network.link("grammar")
    stored = set(tmp_path.rglob("links/grammar/*"))
    (first := tmp_path / "first.txt").write_text("He sold the heavy plough.")
    (second := tmp_path / "second.txt").write_text("Farmers broke baskets with ploughs.")

    def check(*files):
        (fresh := new_network(TEXT)).ingest(*files)
        assert fresh.link("grammar").rows == network.link().rows
        assert relations(network) == relations(fresh)
        assert words(network) == words(fresh)

    network.ingest(first)
    network.ingest(second)
    check(first, second)
    assert relations(network)["break", "subject", "farmer"] == 2
    first.write_text("They mended the heavy basket.")
    network.ingest(first)
    check(first, second)
    assert stored
    assert all(path.exists() for path in stored)

    (large := tmp_path / "large.txt").write_text(f"{TEXT} The grey horse pulled the plough.")
    network.ingest(large)
    check(first, second, large)
    assert not any(path.exists() for path in stored)
