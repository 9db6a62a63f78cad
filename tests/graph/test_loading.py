"""A load writes only the difference, and never touches what users have added."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from lexnet import InputError, Network, NetworkError, StoreError
from lexnet.graph.neo4j import writer
from lexnet.graph.neo4j.bolt import Neo4jStore
from lexnet.graph.queries import query
from tests.conftest import free_port
from tests.graphs import edges, everything, fact, files_of, words


def rows(neo4j, cypher):
    return [tuple(record) for record in neo4j.execute_query(cypher).records]


def test_only_the_difference_is_written(new_network, neo4j, sample):
    network = new_network(uri=neo4j.uri)
    network.ingest(sample)
    assert network.load() == 0
    Network(network.path).ingest_texts(["The tusk of the narwhal."])
    with pytest.raises(StoreError, match=r"out of step.*lexnet load"):
        network.search("tusk")
    # Two words, their two forms and FORM_OF edges, and the edge between them.
    assert network.load() == 2 + 2 + 2 + 1
    assert everything(network) == everything(Network(network.path))


def test_annotations_survive_ingest_load_links_and_density(new_network, neo4j, sample):
    network = new_network(uri=neo4j.uri)
    network.ingest(sample / "animals.txt")
    neo4j.execute_query(
        "MATCH (a:Word {name: 'elephant'})-[e:CO_OCCURS]-(b:Word {name: 'tusk'}) "
        "SET a:Checked, a.note = 'mine', e.note = 'ivory' "
        "CREATE (a)-[:HAS_PART]->(b), (a)-[:LINK {kind: 'similar', weight: 0.5}]->(b), "
        "(a)-[:NEAR {distance: 'close'}]->(b), (:Word {name: 'my own word'})"
    )
    network.ingest(sample)
    network.link("similar")
    network.density()
    network.remove(sample / "plants.txt", yes=True)
    network.load()
    assert rows(
        neo4j,
        "MATCH (a:Word:Checked {note: 'mine'})-[:HAS_PART]->(b), (a)-[:LINK {weight: 0.5}]->(b), "
        "(a)-[:NEAR {distance: 'close'}]->(b), (a)-[e:CO_OCCURS]-(b), "
        "(:Word {name: 'my own word'}) RETURN a.name, b.name, e.note",
    ) == [("elephant", "tusk", "ivory")]


def test_what_vanishes_loses_only_what_lexnet_gave_it(new_network, neo4j):
    network = new_network("Red wine.", uri=neo4j.uri)
    text = "Blue cheese. Green tea. Black cat. Pink rose. Sweet wine."
    network.ingest_texts([text], name="colors")
    whole = everything(network)
    neo4j.execute_query(
        "MATCH (a:Word {name: 'blue'}), (b:Word {name: 'tea'}), (c:Word {name: 'cat'}), "
        "(:Word {name: 'sweet'})-[e:CO_OCCURS]-(red:Word) "
        "SET a.note = 'mine', b:Drink, e.note = 'dessert' CREATE (c)-[:LIKES]->(red)"
    )
    network.remove("colors", yes=True)
    assert dict(rows(neo4j, "MATCH (w:Word) WHERE w.strength IS NULL RETURN w.name, w.note")) == {
        "blue": "mine",
        "tea": None,
        "cat": None,
        "sweet": None,
    }
    assert rows(neo4j, "MATCH ()-[e {note: 'dessert'}]->() RETURN keys(e)") == [(["note"],)]
    assert (set(words(network)), edges(network)) == ({"red", "wine"}, {("red", "wine"): 1})
    assert [result.word for result in network.search("wine")] == ["red"]

    network.ingest_texts([text], name="colors")
    assert rows(neo4j, "MATCH ()-[e {note: 'dessert'}]->() RETURN e.count") == [(1,)]
    assert everything(network)[1:] == whole[1:]


def test_older_measures_stay_on_the_nodes_and_name_their_corpus(new_network, uri, sample):
    network = new_network(uri=uri)
    network.ingest(sample)
    age = f"it measured a corpus of 3 documents and {fact(network, 'corpus_words')} words"
    network.density()
    queries = "hal_neighbors", "words_by_density", "MATCH (w:Word {name: 'elephant'}) RETURN w"
    before = list(map(network.cypher, queries))
    assert not any("older" in note for table in before for note in table.notes)
    assert "arc" in network.to_networkx().nodes["tusk"]

    for text in ("Green narwhals.", "Brown okapis."):
        network.ingest_texts([text])
    for text, earlier in zip(queries, before, strict=True):
        assert network.cypher(text).cells() == earlier.cells() != []
        assert age in network.cypher(text).notes[-1]
    assert not network.cypher("hubs").notes
    assert (fact(network, "space"), age in fact(network, "measures")) == (None, True)
    # Files and graphs have no place to say which corpus was measured.
    assert "arc" not in network.to_networkx().nodes["tusk"]
    assert "arc" not in network.to_networkx("elephant").nodes["tusk"]
    with pytest.raises(NetworkError, match=r"lexnet density"):
        (Network(uri=uri) if uri else network).norms("tusk")


def test_a_word_that_goes_and_returns_loses_and_regains_its_measures(new_network, uri, tmp_path):
    network, near = new_network(uri=uri), "MATCH (a)-[e:NEAR]->(b) RETURN a.name, b.name, e.rank"
    (kept := tmp_path / "kept.txt").write_text("Red wine and blue cheese. Sweet wine, green tea.")
    (edited := tmp_path / "edited.txt").write_text(first := "The red tusk. The sweet tusk.")
    network.ingest(kept, edited)
    network.density()
    measured = words(network), sorted(network.cypher(near).cells())
    edited.write_text("The blue tea.")
    network.ingest(edited)
    assert sorted(network.cypher(near).cells()) == [it for it in measured[1] if "tusk" not in it]
    assert not network.cypher("hal_neighbors", word="tusk")
    assert "tusk" not in {row["word"] for row in network.cypher("hal_neighbors", word="wine")}
    assert not network.cypher("MATCH (w:Word {name: 'tusk'}) RETURN w.name")
    assert network.cypher("MATCH (f:Form {name: 'tusk'}) RETURN f.frequency").cells() == [(0,)]
    edited.write_text(first)
    network.ingest(edited)
    assert (words(network), sorted(network.cypher(near).cells())) == measured


def test_another_network_is_never_overwritten(new_network, neo4j):
    first, second = new_network("Red wine.", uri=neo4j.uri), new_network(uri=neo4j.uri)
    with pytest.raises(StoreError, match="another network"):
        second.ingest_texts(["Blue cheese."])
    assert not second.path.exists()
    assert edges(first) == {("red", "wine"): 1}


def test_nor_are_a_users_own_words(new_network, neo4j):
    neo4j.execute_query("CREATE (:Word {name: 'wine'})")
    with pytest.raises(StoreError, match="did not make"):
        new_network("Red wine.", uri=neo4j.uri)
    assert rows(neo4j, "MATCH (n) RETURN count(n)") == [(1,)]


def test_a_copy_of_the_folder_that_went_its_own_way_is_noticed(new_network, neo4j, tmp_path):
    network = new_network("Red wine.", uri=neo4j.uri)
    shutil.copytree(network.path, tmp_path / "copy")
    network.ingest_texts(["Blue cheese."])
    Network(tmp_path / "copy").ingest_texts(["Green tea."])
    with pytest.raises(StoreError, match="out of step"):
        edges(Network(tmp_path / "copy", uri=neo4j.uri))


def test_a_load_stops_when_another_takes_over(new_network, neo4j, monkeypatch):
    write = writer.Writer.write_relationships

    def overtaken(*arguments):
        neo4j.execute_query("MATCH (n:Network) SET n.loader = 'another'")
        write(*arguments)

    monkeypatch.setattr(writer.Writer, "write_relationships", overtaken)
    with pytest.raises(StoreError, match="Another command"):
        new_network("Red wine.", uri=neo4j.uri)
    assert rows(neo4j, "MATCH ()-[e]->() RETURN count(e)") == [(0,)]


def test_a_colleague_needs_no_folder(new_network, neo4j):
    new_network("Red wine.", uri=neo4j.uri)
    with Network(uri=neo4j.uri) as colleague:
        assert colleague.search("red")[0].word == "wine"
        assert ("words", 2) in colleague.info().cells()


def test_a_wrong_password_changes_nothing(new_network, neo4j):
    network = new_network("Red wine.")
    before = files_of(network.path)
    with pytest.raises(StoreError, match="NEO4J_PASSWORD") as error:
        Network(network.path, uri=neo4j.uri, password="hunter22").ingest_texts(["Blue cheese."])
    assert "hunter22" not in str(error.value)
    assert files_of(network.path) == before


def test_an_unreachable_database_changes_nothing(new_network):
    network = new_network(uri=f"bolt://127.0.0.1:{free_port()}")
    with pytest.raises(StoreError, match="Cannot reach"):
        network.ingest_texts(["Red wine."])
    assert not network.path.exists()


@pytest.mark.parametrize(
    "address", ["localhost", "http://127.0.0.1:1", "bolt://me:hunter22@localhost"]
)
def test_a_malformed_address(address):
    with pytest.raises(InputError) as error:
        Network(uri=address).info()
    assert "hunter22" not in str(error.value)


def test_no_query_finds_a_removed_word(new_network, neo4j, sample):
    network = new_network(uri=neo4j.uri)
    network.ingest(sample)
    network.ingest_texts(["Quarrington saw the elephant. Old Quarrington. " * 30], name="diary")
    network.link("similar")
    network.density()

    def mentions():
        held = rows(neo4j, "MATCH (n) RETURN properties(n)")
        held += rows(neo4j, "MATCH ()-[r]->() RETURN properties(r)")
        return sum("quarrington" in repr(row).lower() for row in held)

    assert mentions() >= 3
    network.remove("diary", yes=True)
    assert mentions() == 0


def test_a_users_link_with_values_of_its_own_is_never_taken_over(new_network, neo4j, sample):
    network = new_network(uri=neo4j.uri)
    network.ingest(sample)
    with Network(network.path) as offline:
        offline.link("similar")
        (link,) = offline.cypher("MATCH (a)-[:LINK]->(b) RETURN a.name AS a, b.name AS b LIMIT 1")
    pair = "MATCH (a:Word {name: $a}), (b:Word {name: $b})"
    neo4j.execute_query(f"{pair} CREATE (a)-[:LINK {{kind: 'similar', weight: -1.0}}]->(b)", link)
    network.load()
    weights = network.cypher(f"{pair} MATCH (a)-[e:LINK]->(b) RETURN sign(e.weight)", **link)
    assert sorted(weights.cells()) == [(-1,), (1,)]


def test_a_small_addition_reads_only_what_it_touches(new_network, neo4j, sample, monkeypatch):
    network = new_network(uri=neo4j.uri)
    network.ingest(sample)
    network.density()
    asked, fetch = [], writer.Writer._fetch

    def watched(self, name, part, **given):
        asked.append((name, part.name))
        return fetch(self, name, part, **given)

    monkeypatch.setattr(writer.Writer, "_fetch", watched)
    network.ingest_texts(["The tusk of the narwhal."])
    Network(network.path).ingest_texts(["The horn of the unicorn."])
    network.load()
    assert {name for name, _ in asked} == {"read_nodes", "read_pairs"}
    assert whole_graph(network) == whole_graph(Network(network.path))


def test_a_large_change_is_compared_a_share_at_a_time(new_network, neo4j, sample, monkeypatch):
    network = new_network(uri=neo4j.uri)
    network.ingest(sample / "animals.txt", sample / "things.txt")
    offline = Network(network.path)
    offline.remove(sample / "things.txt")
    offline.ingest(sample / "plants.txt")
    sizes, compare = [], writer.difference

    def watched(held, wanted, key, marker):
        sizes.extend([len(held), len(wanted)] * ("source" in key))
        return compare(held, wanted, key, marker)

    monkeypatch.setattr(writer, "PASS_ROWS", 50)
    monkeypatch.setattr(writer, "difference", watched)
    network.load()
    assert whole_graph(network) == whole_graph(offline)
    assert 0 < max(sizes) < len(edges(network)) / 2


def test_a_search_reads_the_network_node_only_before_and_after(new_network, neo4j, monkeypatch):
    network, asked, execute = new_network("Red wine.", uri=neo4j.uri), [], Neo4jStore._execute
    monkeypatch.setattr(Neo4jStore, "_execute", lambda *it: asked.append(it[1]) or execute(*it))
    network.search("red")
    assert asked.count(query("store/network")) <= 2


def whole_graph(network):
    forms = network.cypher("MATCH (f:Form) RETURN f")
    typed = network.cypher("MATCH (a)-[e:LINK|NEAR]->(b) RETURN a.name, b.name, e")
    size = network.cypher("MATCH (n) RETURN count(n)").cells()
    spelled = sorted(json.dumps(row, sort_keys=True) for row in (*forms.cells(), *typed.cells()))
    return everything(network), spelled, size


class PowerCutError(Exception):
    pass


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_and_interruptions_end_as_one_fresh_load(
    new_network, neo4j, sample, tmp_path, monkeypatch, seed
):
    chance, commit = random.Random(seed), writer.Writer._commit
    vocabulary = ["red", "wine", "wines", "tusk", "narwhal", "narwhal-horn", "horn", "unicorns"]
    offline = new_network()
    offline.ingest(sample / "animals.txt")
    served = Network(offline.path, uri=neo4j.uri)
    served.load()

    def write(path):
        path.write_text(f"The {' of the '.join(chance.sample(vocabulary, 3))}.")
        offline.ingest(path)

    def cut_short(self, *arguments):
        if next(commits_left, None) is None:
            raise PowerCutError
        return commit(self, *arguments)

    files = []
    for number in range(12):
        step = chance.choice(["add", "add", "replace", "replace", "remove", "density", "link"])
        if step == "density":
            offline.density()
        elif step == "link":
            offline.link("similar")
        elif step == "add" or not files:
            files.append(tmp_path / f"{number}.txt")
            write(files[-1])
        elif step == "replace":
            write(chance.choice(files))
        else:
            offline.remove(files.pop(chance.randrange(len(files))), yes=True)
        commits_left = iter(range(chance.randrange(16)))
        with monkeypatch.context() as patch, suppress(PowerCutError):
            patch.setattr(writer.Writer, "_commit", cut_short)
            served.load()
        if number % 3 == 2:
            served.load()
            assert whole_graph(served) == whole_graph(offline), number
    fresh = new_network()
    fresh.ingest(sample / "animals.txt", *files)
    assert edges(served) == edges(fresh)
    served.close()
