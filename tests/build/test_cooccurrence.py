from collections import Counter
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexnet.build.cooccurrence import count_edges, count_tokens
from lexnet.folder import merging
from lexnet.folder.adjacency import kept_readings
from lexnet.folder.counts import PAIRS, sorted_places, sum_pairs
from lexnet.folder.merging import MergedNames, bucket_pairs
from lexnet.tokens import VOCABULARY, Tag, Tokens

READINGS = [
    ("mice", "mouse", Tag.NOUN),
    ("mouse", "mouse", Tag.NOUN),
    ("mouse", "mouse", Tag.PROPN),
    ("red", "red", Tag.ADJ),
    ("éclair", "éclair", Tag.NOUN),
    ("zoo", "zoo", Tag.NOUN),
    ("other", "other", Tag.ADJ),
    ("runs", "run", Tag.VERB),
    ("the", "the", Tag.DET),
]
sentences = st.lists(st.lists(st.sampled_from(READINGS), min_size=1, max_size=8), max_size=12)


def tokens_of(text):
    readings = sorted({reading for sentence in text for reading in sentence})
    rows = [dict(zip(VOCABULARY.names, reading, strict=True)) for reading in readings]
    return Tokens(
        pa.Table.from_pylist(rows, VOCABULARY),
        np.array([readings.index(reading) for sentence in text for reading in sentence], np.int32),
        np.cumsum([len(sentence) for sentence in text], dtype=np.int32),
        np.zeros((len(text), 2), np.int32),
        np.arange(1, len(text) + 1, dtype=np.int32),
    )


def count(text):
    tokens = tokens_of(text)
    return count_tokens(tokens, kept_readings(tokens.vocabulary, ["noun", "adjective"], ["other"]))


def obvious_edges(text):
    edges = Counter()
    for sentence in text:
        kept = [lemma for _, lemma, tag in sentence if tag <= Tag.ADJ and lemma != "other"]
        edges.update(tuple(sorted(pair)) for pair in pairwise(kept) if pair[0] != pair[1])
    return edges


def named(pairs, sources, targets):
    sources, targets = sources["name"].to_pylist(), targets["name"].to_pylist()
    return {(sources[p["source"]], targets[p["target"]]): p["count"] for p in pairs.to_pylist()}


@given(sentences)
def test_counts_equal_the_obvious_loop(text):
    counts = count(text)
    readings = [reading for sentence in text for reading in sentence]
    assert named(counts.edges, counts.words, counts.words) == obvious_edges(text)
    assert named(counts.form_of, counts.forms, counts.words) == Counter(
        (form, lemma) for form, lemma, tag in readings if tag <= Tag.ADJ and lemma != "other"
    )
    for word in counts.words.to_pylist():
        assert word["as_proper_noun"] == readings.count((word["name"], word["name"], Tag.PROPN))


@given(st.lists(sentences, max_size=5), st.sampled_from([1, 4, 1000]))
def test_merging_shards_equals_counting_at_once(texts, rows_in_memory):
    shards, whole = list(map(count, texts)), count([s for text in texts for s in text])
    with TemporaryDirectory() as spill, pytest.MonkeyPatch.context() as patch:
        patch.setattr(merging, "ROWS_IN_MEMORY", rows_in_memory)
        patch.setattr(merging, "_NAMES_AT_ONCE", rows_in_memory)
        patch.setattr("lexnet.folding.ROWS_AT_ONCE", rows_in_memory)
        words = MergedNames((s.words for s in shards), whole.words.schema, Path(spill, "words"))
        buckets = bucket_pairs(
            lambda columns: (s.edges.select(columns) for s in shards),
            words,
            words,
            Path(spill, "e"),
        )
        edges = [sum_pairs(*bucket) for bucket in buckets]
        assert words.table.equals(whole.words)
        assert pa.concat_tables([PAIRS.empty_table(), *edges]).equals(whole.edges)


@given(st.lists(st.text("\0aé象", max_size=12), unique=True), st.sampled_from(["", "elephant"]))
def test_names_sort_by_their_bytes(endings, start):
    names = [start + ending for ending in endings]
    ordered, places = sorted_places(pa.array(["unused", *names], pa.string())[1:])
    assert ordered.to_pylist() == sorted(names, key=str.encode)
    assert ordered.take(places).to_pylist() == names


@given(sentences, st.randoms())
def test_selecting_documents_equals_never_having_had_the_others(text, random):
    wanted = np.array([random.random() < 0.5 for _ in text], bool)
    selected = tokens_of(text).select(wanted)
    expected = tokens_of([sentence for sentence, flag in zip(text, wanted, strict=True) if flag])
    assert selected.vocabulary.equals(expected.vocabulary)
    for array in ("ids", "sentence_ends", "document_ends"):
        assert getattr(selected, array).tolist() == getattr(expected, array).tolist()


def test_an_edge_list_adds_up_reversed_and_repeated_pairs():
    rows = [("b", "a", 2), ("a", "b", 3), ("a", "b", 2**53), ("c", "c", 7), ("a", "c", 0)]
    counts = count_edges(pa.table(list(zip(*rows, strict=True)), ["source", "target", "count"]))
    assert named(counts.edges, counts.words, counts.words) == {("a", "b"): 2 + 3 + 2**53}
