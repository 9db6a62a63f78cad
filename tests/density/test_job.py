from collections import Counter

import numpy as np
import pytest

from lexnet import InputError, Network, NetworkError
from lexnet.density import Settings, Status
from lexnet.hal import formulas

EDGES = [
    (f"w{a}", f"w{b}", 1 + (a * b + a) % 11)
    for a in range(40)
    for b in range(a)
    if (a * a + 3 * b) % 7 < 2 or b == 0
]


def on_nodes(network, label="Word"):
    query = f"MATCH (w:{label}) WHERE w.ncount >= 0 RETURN w.name, w.ncount, w.arc, w.bsd"
    return {name: measures for name, *measures in network.cypher(query).cells()}


def near_edges(network, word):
    query = (
        "MATCH (:Word {name: $word})-[e:NEAR]->(t:Word) RETURN t.name, e.distance ORDER BY e.rank"
    )
    return network.cypher(query, word=word).cells()


@pytest.fixture
def edge_network(new_network, tmp_path):
    def make(uri=None):
        path = tmp_path / "edges.tsv"
        path.write_text("".join(f"{a}\t{b}\t{count}\n" for a, b, count in EDGES))
        (network := new_network(uri=uri)).ingest(path)
        return network

    return make


def test_the_paper_preset_equals_the_method_done_plainly(measured, documents):
    frequency = Counter(form for document in documents for form in document)
    words = sorted(frequency, key=lambda word: (-frequency[word], word))
    counts = formulas.window_counts(documents, words, words, Settings().window)
    distances = formulas.distances(counts / [[frequency[word]] for word in words], "euclidean")
    threshold = 1.5 * np.std(
        [distances[pair] for pair in formulas.co_occurring(documents, words, 10)]
    )

    space, forms, nodes = measured.space(), on_nodes(measured, "Form"), on_nodes(measured)
    assert (space.words, space.record.threshold) == (words, pytest.approx(threshold))
    assert (space.record.corpus.tokens, space.record.corpus.documents) == (40 * 90, 40)
    for word, row, found in zip(words, distances, space.measure(words), strict=True):
        expected = pytest.approx(formulas.ncount_arc_bsd(row, threshold), rel=1e-5)
        assert (found.ncount, found.arc, found.bsd) == expected
        assert found.frequency == frequency[word]
        assert tuple(forms[word]) == expected
    assert any(ncount for ncount, _, _ in forms.values())
    assert nodes["elephant"] == forms["elephant"]
    assert "the" not in nodes

    row = dict(zip(words, distances[words.index("elephant")], strict=True))
    nearest = sorted(nodes.keys() - {"elephant"}, key=row.get)[:20]
    assert near_edges(measured, "elephant") == [(w, pytest.approx(row[w])) for w in nearest]


@pytest.mark.parametrize("origin", ["text", "graph"])
def test_names_are_told_from_other_words(new_network, origin):
    network = new_network("The old farmer met Mary in Paris. The farmer likes red wine from Paris.")
    network.density(origin=origin)
    vocabulary = network.space().model.vocabulary
    assert vocabulary.words(np.flatnonzero(vocabulary.are_names())).to_pylist() == ["paris", "mary"]


def test_neutral_density_is_on_the_nodes(measured):
    (found,) = measured.space().measure(["elephant"])
    for label in ("Word", "Form"):
        rows = measured.cypher(f"MATCH (w:{label} {{name: 'elephant'}}) RETURN w.neutral_density")
        assert rows.cells() == [(found.neutral_density,)]
    assert -5 < found.neutral_density < 5


@pytest.mark.parametrize("preset", [None, "paper"])
def test_from_the_graph_equals_the_method_done_plainly(edge_network, uri, preset):
    network = edge_network(uri)
    if uri:
        network = Network(uri=uri)  # A colleague, who has no folder.
    counts = np.zeros((40, 40))
    for a, b, count in EDGES:
        counts[int(a[1:]), int(b[1:])] = counts[int(b[1:]), int(a[1:])] = count
    strength = counts.sum(axis=1)
    if preset:
        distances = formulas.distances(counts / strength[:, None], "euclidean")
        threshold = 1.5 * distances[np.tril(counts) > 0].std()
    else:
        ppmi = np.log(np.maximum(1, counts * strength.sum() / np.outer(strength, strength)))
        distances = formulas.distances(ppmi, "cosine")
        threshold = np.quantile(distances[np.tril_indices(40, -1)], 0.001)

    with network:
        assert network.density(preset)[0].threshold == pytest.approx(threshold, abs=1e-6)
        assert on_nodes(network) == {
            f"w{word}": pytest.approx(formulas.ncount_arc_bsd(row, threshold), abs=1e-5)
            for word, row in enumerate(distances)
        }
        nearest = network.neighbors("W5", limit=3)
        assert [row.distance for row in nearest] == pytest.approx(
            np.sort(distances[5])[:3], abs=1e-6
        )
        assert "a high ARC means far" in nearest.notes[0]
        if uri:
            with pytest.raises(NetworkError, match="vectors, which a Neo4j does not hold"):
                network.distance("w1", "w2")
        with pytest.raises(NetworkError, match="text"):
            network.density(origin="text")


def test_a_word_of_an_edge_list_is_measured_on_demand(edge_network):
    network = edge_network()
    network.density(context_size=20, name="all")
    network.density(context_size=20, lexicon_size=30)
    last = network.space("all").words[-1]
    (found,) = network.space().measure([last])
    assert (found.status, found.frequency) == (Status.ON_DEMAND, None)
    assert network.distance(last, "w0")[0][2] == network.distance(last, "w0", space="all")[0][2]


def test_spaces_live_side_by_side_and_go_out_of_date(new_network, texts):
    network = new_network(*texts[:9], foreign="keep")
    with pytest.raises(NetworkError, match="Run `lexnet density`"):
        network.neighbors("elephant")
    network.density("hidex")
    similarities = on_nodes(network)
    network.density("hal", context_size=20, unit="lemmas", name="Mine")
    assert on_nodes(network) != similarities
    assert [row[:2] for row in network.spaces()] == [("hidex", "current"), ("mine", "on the nodes")]

    network.use_space("hidex")
    assert on_nodes(network) == similarities
    assert "a high ARC means near" in network.neighbors("elephant").notes[0]
    network.remove_space("mine")
    with pytest.raises(NetworkError, match=r"no space called 'mine'\. This network has hidex"):
        network.space("mine")

    network.ingest_texts(["The elephant has a tusk."], name="more")
    assert on_nodes(network) == similarities
    assert network.spaces()[0].state == "out of date"
    for stale in (network.space, lambda: network.use_space("hidex")):
        with pytest.raises(NetworkError, match="out of date"):
            stale()


def test_possessives_hyphens_lemmas_and_words_without_a_vector(new_network):
    network = new_network("It's the elephant's well-known tusks, 12 of them.", "Zebra.")
    assert "no measures: 1." in network.density().notes[1]
    space = network.space()
    assert set(space.words) == {
        *["it's", "the", "elephant", "'s", "well", "known", "tusks", "of", "them", "zebra"]
    }
    assert space.measure(["zebra"])[0][1:5] == (Status.NO_VECTOR, 1, None, None)
    assert "zebra" not in on_nodes(network, "Form")
    with pytest.raises(InputError, match="'zebra' has no vector"):
        network.distance("elephant", "Zebra")

    network.density(unit="lemmas", threshold="mean-sd", deviations=9)
    assert "tusk" in on_nodes(network)
    assert {ncount for ncount, _, _ in on_nodes(network).values()} == {0}


def test_a_run_that_fails_changes_nothing(new_network):
    network = new_network("Elephant.", "Zebra.")
    before = (network.path / "manifest.json").read_bytes()
    for options, message in [
        ({}, "Fewer than two words"),
        ({"lexicon": ["unicorn"]}, "No word of the given lexicon"),
        ({"lexicon": ["unicorn", "zebra"]}, "at least two words"),
    ]:
        with pytest.raises(InputError, match=message):
            network.density(**options)
    assert (network.path / "manifest.json").read_bytes() == before


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_measures(
    measured, new_network, texts, monkeypatch
):
    distributed = pytest.importorskip("distributed")
    from lexnet.hal.kernels import neighborhoods

    network = new_network(*texts, foreign="keep")
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        merge, blocks = neighborhoods.merge, []

        def merge_and_kill(*arguments):
            blocks.append(merge(*arguments))
            if len(blocks) == 2:
                cluster.workers[0].process.process._process.kill()

        monkeypatch.setattr(neighborhoods, "BLOCK_ROWS", 4)
        monkeypatch.setattr(neighborhoods, "merge", merge_and_kill)
        network.density(scheduler=cluster.scheduler_address)
    assert len(blocks) > 10
    assert on_nodes(network, "Form") == on_nodes(measured, "Form")
    assert near_edges(network, "elephant") == near_edges(measured, "elephant")


def test_a_text_without_words_is_refused(new_network):
    with pytest.raises(InputError, match="at least two words"):
        new_network("1984 2001.", "12").density()


def test_one_worker_gives_the_same_measures(measured, new_network, texts):
    network = new_network(*texts, foreign="keep")
    network.density(workers=1)
    assert on_nodes(network, "Form") == on_nodes(measured, "Form")
