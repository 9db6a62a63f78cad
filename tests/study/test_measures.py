"""The measures that do not come from HAL, each against its definition."""

import math
from collections import Counter

import networkx as nx
import pytest
import wordfreq
from rapidfuzz.distance import Hamming, Levenshtein

from lexnet import Network
from lexnet.folder import parquet
from lexnet.graph.workspace import BUILT_IN
from lexnet.study.orthography import ENGLISH

TEXTS = [
    "The geese saw an x-ray of the old goose. Old Bill paid the bill with ice cream.",
    "The x-rays show ice. Cream is white. The goose likes ice cream and more ice cream.",
    "The geese were paid. Adam's apple is on the x-ray.",
]


@pytest.fixture
def small(new_network):
    network = new_network(*TEXTS, workers=1)
    network.density(workers=1)
    return network


def test_lemma_part_of_speech_and_documents(small):
    geese, paid, bill, the = small.norms("geese", "paid", "bill", "the")
    assert (geese.lemma, geese.pos, geese.length, geese.name_share) == ("goose", "noun", 5, 0)
    assert (paid.lemma, paid.pos, paid.degree) == ("pay", "verb", None)
    assert (bill.name_share, bill.frequency, bill.contextual_diversity) == (1 / 2, 2, 1)
    assert (the.pos, the.contextual_diversity, the.senses) == ("determiner", 3, None)
    assert geese.senses == small.norms("goose")[0].senses > 1
    forms = ["goose", "geese", "gooses", "goosed", "goosing"]
    total = sum(wordfreq.word_frequency(form, "en") for form in forms)
    assert geese.lemma_zipf == pytest.approx(wordfreq.freq_to_zipf(total), abs=0.01)


def test_a_word_that_the_corpus_lacks_gets_its_commonest_lemma_in_english(small):
    assert [norm.lemma for norm in small.norms("tears", "flurbish")] == ["tear", None]


def test_hyphenated_words_and_phrases(small):
    words = "x-rays", "x-ray", "ice cream", "Adam’s apple", "likes ice cream", "cream ice"
    norms = small.norms(words)
    counted = [(norm.frequency, norm.contextual_diversity) for norm in norms]
    assert counted == [(1, 1), (2, 2), (3, 2), (1, 1), (1, 1), (None, None)]
    assert {(norm.status, norm.ncount) for norm in norms} == {("several words", None)}
    rays, _, ice_cream, *_ = norms
    (degree,) = small.cypher("MATCH (w:Word {name: 'x-ray'}) RETURN w.degree").cells()[0]
    assert (rays.lemma, rays.degree) == ("x-ray", degree)
    assert (ice_cream.length, ice_cream.senses, ice_cream.pos) == (9, 1, "noun")
    assert None not in (ice_cream.old20, ice_cream.general_zipf, ice_cream.topic_spread)


def test_degree_and_clustering_are_the_graphs(measured):
    graph = nx.Graph(measured.cypher("MATCH (a)-[:CO_OCCURS]->(b) RETURN a.name, b.name").cells())
    norms = [norm for norm in measured.norms(measured.space().words) if norm.lemma in graph]
    assert any(norm.clustering for norm in norms)
    for norm in norms:
        assert norm.degree == graph.degree[norm.lemma]
        expected = round(nx.clustering(graph, norm.lemma), 4) if norm.degree > 1 else None
        assert norm.clustering == expected


def test_the_corpus_measures_are_on_the_nodes(measured):
    (norm,) = measured.norms("elephant")
    shared = ["contextual_diversity", "semantic_diversity", "topic_spread"]
    for label, own in (("Word", ["name_share", "clustering"]), ("Form", ["lemma", "pos"])):
        ((node,),) = measured.cypher(f"MATCH (w:{label} {{name: 'elephant'}}) RETURN w").cells()
        assert [node[name] for name in shared + own] == [getattr(norm, n) for n in shared + own]


def test_general_frequency_is_wordfreqs(measured):
    words = ["the", "flinch", "café", "it's", "1984", "flurbish", "", "\udcff", "- -"]
    expected = [wordfreq.zipf_frequency(word, "en") for word in words[:5]]
    assert [row["general_zipf"] for row in measured.norms(words, columns="general_zipf")] == [
        *(pytest.approx(each, abs=0.011) for each in expected),
        *[None] * 4,
    ]


def test_a_compound_is_as_common_as_its_share_of_its_rarest_part(measured):
    whole, herring = Network(BUILT_IN.root).norms("red herring", "herring")
    expected = herring.general_zipf + math.log10(whole.frequency / herring.frequency)
    assert expected < wordfreq.zipf_frequency("red herring", "en") - 1
    norms = measured.norms("red herring", "herring-red")
    assert [norm.general_zipf for norm in norms] == [pytest.approx(expected, abs=0.011), None]
    assert "its rarest part" in norms.notes[0]


@pytest.mark.parametrize("word", ["cat", "elephant", "flurbish"])
def test_old20_and_coltheart_n_of_stored_and_new_spellings(measured, word):
    table = parquet.read(ENGLISH)
    others = set(table["word"].filter(table["is_reference"]).to_pylist()) - {word}
    edits = sorted(Levenshtein.distance(word, other) for other in others)
    changes = Counter(Hamming.distance(word, other) for other in others if len(other) == len(word))
    (row,) = measured.norms(word, columns=["old20", "coltheart_n"])
    assert (row["old20"], row["coltheart_n"]) == (sum(edits[:20]) / 20, changes[1])


def test_syllables_and_constituents(measured):
    rainwater, rain, betray, digits = measured.norms("rainwater", "rain", "betray", "1984")
    assert [norm.syllables for norm in (rainwater, rain, digits)] == [3, 1, None]
    assert rainwater.constituent_zipf == rain.general_zipf > rainwater.general_zipf
    assert betray.constituent_zipf == betray.general_zipf
    assert digits.bigram_frequency == 0 < rain.bigram_frequency


def test_another_language_gets_no_english_norms(new_network, data):
    network = new_network()
    network.ingest(sorted(data.glob("gold/fr_gsd-*.conllu"), key=lambda f: f.stat().st_size)[0])
    network.density(lexicon_size=300, context_size=100, workers=1)
    (norm,) = network.norms("années", language="fr")
    assert (norm.lemma, norm.pos, norm.senses) == ("année", "noun", None)
    assert norm.general_zipf == wordfreq.zipf_frequency("années", "fr") < norm.lemma_zipf
    assert None not in (norm.semantic_diversity, norm.topic_spread, norm.clustering, norm.old20)
    (norm,) = network.norms("an")
    assert norm.general_zipf in (None, wordfreq.zipf_frequency("an", "fr"))
    assert norm.senses is None
