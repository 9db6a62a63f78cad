from functools import partial
from itertools import combinations

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import csr_array

from lexnet.density import clustering, counters, passages
from lexnet.density.diversity import UNIT_LENGTH, analyze_passages, diversities
from lexnet.graph.workspace import Workspace
from lexnet.workers import Workers


@pytest.fixture(scope="module")
def counts():
    """200 passages on 4 themes. Words 0 to 39 keep to a theme, 40 to 49 do not, and 50 is alone."""
    generator = np.random.default_rng(0)
    on_theme = np.arange(200)[:, None] % 4 == np.arange(50) // 10
    counts = generator.poisson(np.where(np.arange(50) < 40, on_theme * 2.0, 0.3))
    return np.column_stack([counts, np.arange(200) == 7]).astype(np.float32)


def test_the_diversities_follow_their_definitions(counts):
    blocks = [csr_array(part) for part in np.split(counts, [10, 10, 150])]
    analyzed = analyze_passages(blocks, np.arange(200, dtype=np.int32) // 3, Workers())
    *found, alone = diversities(csr_array(counts.T), analyzed).to_pylist()
    for word, row in enumerate(found):
        own = np.flatnonzero(counts[:, word])
        cosine = np.mean([a @ b for a, b in combinations(analyzed.vectors[own] / UNIT_LENGTH, 2)])
        spread = np.sqrt(np.bincount(analyzed.topics[own])).sum()
        expected = len(set(own // 3)), -np.log10(cosine), np.log10(spread)
        assert tuple(row.values()) == pytest.approx(expected, abs=2e-4)
    assert tuple(alone.values()) == (1, None, 0)
    for measure in ("semantic_diversity", "topic_spread"):
        values = [row[measure] for row in found]
        assert max(values[:40]) < min(values[40:])


@pytest.mark.parametrize("hub_bytes", [0, 0.4, 1000])
def test_clustering_equals_that_of_networkx(monkeypatch, hub_bytes):
    monkeypatch.setattr(clustering, "HUB_BYTES_PER_EDGE", hub_bytes)
    graph = nx.powerlaw_cluster_graph(300, 6, 0.5, seed=0)
    degree, found = clustering.degree_and_clustering(
        *np.array(graph.edges, np.int32).T, 301, Workers()
    )
    assert degree.tolist() == [*dict(graph.degree).values(), 0]
    np.testing.assert_allclose(found, [*nx.clustering(graph).values(), np.nan])


def test_many_shards_and_stretches_give_the_counts_of_one(
    new_network, measured, texts, monkeypatch
):
    monkeypatch.setattr(passages, "_SHARDS_PER_STRETCH", 1)
    monkeypatch.setattr("lexnet.folding.ROWS_AT_ONCE", 1)
    network = new_network()
    for start in range(0, len(texts), 10):
        network.ingest_texts(texts[start : start + 10], name=f"part {start}", foreign="keep")
    network.density()
    columns = "frequency,lemma,pos,name_share,contextual_diversity,ncount,bsd"
    words = measured.space().words
    assert len(list((network.path / "shards").iterdir())) > 2
    found, expected = (each.norms(words, columns=columns).cells() for each in (network, measured))
    assert found == expected


def test_a_word_that_a_hyphen_repeats_counts_twice_in_its_passage(new_network):
    text = counters.TextCounter(*Workspace(new_network("Say bye-bye.").path).record(), Workers())
    commonest, borders = pa.array(["say", "bye", "bye-bye"]), pa.array([], pa.string())
    ((counts, *_),) = text.read("", partial(passages._count_shard, "forms", 9, commonest, borders))
    assert counts.toarray().tolist() == [[1, 2, 1]]
