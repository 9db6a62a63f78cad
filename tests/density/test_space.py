from collections import Counter

import numpy as np
import pytest

from lexnet import Network, NetworkError, UnknownWordError, hal
from lexnet.density import Settings, Status, counters, make_plan, trial_spaces
from lexnet.density.diversity import UNIT_LENGTH
from lexnet.folder.shards import read_tokens
from lexnet.graph.workspace import Workspace
from lexnet.hal import formulas


def test_words_are_answered_in_order_whatever_their_case(measured):
    found = measured.space().measure([" Tusk", "unicorn", "tusk", "", "\udcff"], nearest=2)
    assert [each.status for each in found[:2]] == [Status.LEXICON, Status.UNKNOWN]
    assert found[0] == found[2]
    assert {value for each in found[1:2] + found[3:] for value in each[2:]} == {None, ()}
    assert found[0].nearest == measured.neighbors("tusk").rows[:2]


def test_a_word_outside_the_lexicon_is_measured_on_demand(measured, documents):
    space, everything = measured.space("small"), measured.space().words
    frequency = Counter(form for document in documents for form in document)
    for word in (everything[30], everything[-1]):
        rows = [*space.words, word]
        counts = formulas.window_counts(documents, rows, rows[:10], Settings().window)
        row = formulas.distances(counts / [[frequency[each]] for each in rows], "euclidean")[-1]

        found, inside = space.measure([word, "the"], nearest=1)
        assert (found.status, inside.status) == (Status.ON_DEMAND, Status.LEXICON)
        assert found[3:6] == pytest.approx(formulas.ncount_arc_bsd(row, 45, nearest=5))
        assert found.nearest[0].word == rows[np.nanargmin(row)]
        assert space.distances([(word, "the"), ("the", word)]) == pytest.approx([row[0]] * 2)

    assert space.measure([word], on_demand=False)[0][1:4] == (Status.OUTSIDE, frequency[word], None)
    assert np.isnan(space.distances([(word, "the"), ("the", "unicorn")], on_demand=False)).all()


def test_a_rare_word_is_measured_only_for_densities_that_it_can_get(measured):
    space = measured.space("small")
    rare = measured.space().words[-1]
    (whole,) = space.measure([rare])
    assert (whole.status, whole.neutral_density) == (Status.ON_DEMAND, None)
    for densities in ([], ["neutral_density"]):
        (found,) = space.measure([rare], densities=densities)
        assert (found.status, found.frequency) == (Status.OUTSIDE, whole.frequency)
    for column in ("bsd", "status"):
        (row,) = measured.norms(rare, columns=column, space="small")
        assert row[column] == getattr(whole, column)


def test_only_the_shards_with_a_rare_word_are_read(new_network, texts, monkeypatch):
    network, read = new_network(*texts, foreign="keep"), []
    network.ingest_texts(["The zebra-finch of the river."], name="more")
    network.density(lexicon_size=30)
    monkeypatch.setattr(counters, "read_tokens", lambda it: read.append(it) or read_tokens(it))
    vector = network.space().model.vectors_of(network.space().model.vocabulary.ranks(["finch"]))
    assert (len(read), vector.sum()) == (1, 9 + 10 + 9 + 8)


def test_more_neighbors_than_were_stored(measured):
    few, many = (measured.neighbors("tusk", limit=limit, space="small") for limit in (5, 100))
    assert many.rows[:5] == few.rows
    assert len(many) == 30 - 1
    assert many[-1].distance == measured.distance("tusk", many[-1].word, space="small")[0].distance


def test_an_unknown_word_gets_a_suggestion(measured):
    with pytest.raises(UnknownWordError, match="Did you mean 'elephant'"):
        measured.neighbors("elefant")


def test_trial_spaces_share_counts_and_equal_stored_ones(measured, monkeypatch):
    counted, count = [], hal.count_windows
    monkeypatch.setattr(hal, "count_windows", lambda *a, **k: counted.append(1) or count(*a, **k))
    workspace, words = Workspace(measured.path), measured.space().words
    options = [{"context_size": 7}, {"behind": 2}, {"preset": "hal", "context_size": 9}, {}]
    plans = [make_plan(workspace, each) for each in options]
    trials = {space.settings: space for space in trial_spaces(workspace, plans)}

    assert len(counted) == 2
    assert [trials[plan.settings].record.context_size for plan in plans[::2]] == [7, 9]
    pairs = zip(trials[Settings()].measure(words), measured.space().measure(words), strict=True)
    for trial, stored in pairs:
        assert trial[2:7] == pytest.approx(stored[2:7], rel=1e-5)
    assert len(measured.spaces()) == 2


def test_a_space_stored_with_plain_vectors_opens_whole(new_network, texts):
    network = new_network(*texts[:9], foreign="keep")
    network.density(lexicon_size=30)
    words = ["the", "elephant", "whale", "the of"]
    space = network.space()
    expected, vectors = space.measure(words, nearest=3), space.vectors
    assert expected[-1].semantic_diversity

    (folder,) = network.path.glob("spaces/*/*")
    for name, part in {"values": "data", "columns": "indices", "ends": "indptr"}.items():
        np.save(folder / f"vector_{name}.npy", getattr(vectors, part))
    passages = np.load(folder / "passage_vectors.npy") / np.float32(UNIT_LENGTH)
    np.save(folder / "passage_vectors.npy", passages)
    del space
    (folder / "counts.npy").unlink()
    earlier = Network(network.path).space()
    assert earlier.measure(words, nearest=3) == expected
    assert (earlier.vectors != vectors).nnz == 0


@pytest.mark.parametrize("kept", [0.5, 1])
def test_damaged_counts_are_reported(new_network, texts, kept):
    network = new_network(*texts[:9], foreign="keep")
    network.density(lexicon_size=30)
    (file,) = network.path.glob("spaces/*/*/counts.npy")
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content[: int(kept * len(content))])
    with pytest.raises(NetworkError, match="damaged"):
        network.distance("the", "of")
