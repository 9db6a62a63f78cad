import math

import pytest

from lexnet import InputError


@pytest.fixture
def mills(new_network):
    return new_network(
        "The steam engine failed in spite of the repairs. The owners gave up.",
        "In spite of the rain, two steam engines ran. They gave up the plan.",
        "New York has human rights. Human rights matter in New York. The engine is old.",
    )


def test_the_three_kinds_are_found_and_their_pieces_are_not(mills):
    found = {row.term: (row.kind, row.count) for row in mills.terms()}
    assert found["steam engine"] == found["human rights"] == ("term", 2)
    assert found["give up"][0] == "phrasal_verb"
    assert found["in spite of"] == ("phrase", 2)
    assert not {"in spite", "new york"} & found.keys()
    assert "new york" in [row.term for row in mills.terms(names=True)]


def test_a_word_and_a_kind_narrow_the_terms(mills):
    assert [row.term for row in mills.terms("engines")] == ["steam engine"]
    assert [row.term for row in mills.terms(kind="phrasal verbs", min_count=1)] == ["give up"]
    assert "No term" in mills.terms("old").notes[0]
    with pytest.raises(InputError, match="--kind"):
        mills.terms(kind="idiom")


@pytest.mark.parametrize("sort", ["keyness", "log_ratio", "log_likelihood"])
def test_keywords_are_the_same_however_few_are_looked_up_first(letters, monkeypatch, sort):
    expected = letters.keywords(kind="word", sort=sort, limit=2).rows
    monkeypatch.setattr("lexnet.usage.keywords._FIRST_WORDS", 0)
    assert len(expected) == 2
    assert letters.keywords(kind="word", sort=sort, limit=2).rows == expected


def test_keywords_follow_their_formulas(letters):
    rows = {it.word: it for it in letters.keywords(source="sea", against="rest", kind="word")}
    assert list(rows)[:2] in (["ship", "storm"], ["storm", "ship"])
    size, other_size = 55, 50 + 58
    meet = rows["meet"]
    assert (meet.count, meet.documents) == (5, 1)
    assert meet.per_million == round(1e6 * 5 / size, 2)
    assert meet.log_ratio == round(math.log2((5 / size) / (5 / other_size)), 2)
    assert meet.keyness == round((1e6 * 5 / size + 10) / (1e6 * 5 / other_size + 10), 2)
    cells = [(5, size, 10), (5, other_size, 10), (50, size, 153), (103, other_size, 153)]
    g2 = 2 * sum(seen * math.log(seen / (row * column / 163)) for seen, row, column in cells)
    assert meet.log_likelihood == round(g2, 2)
    assert rows["ship"].log_ratio == round(math.log2((10 / size) / (0.5 / other_size)), 2)


def test_dispersion_tells_a_burst_from_an_even_spread(new_network):
    network = new_network("The heron stood. " * 300 + "The heron met an otter. " * 100)
    rows = {it.word: it.dispersion for it in network.keywords(kind="word")}
    assert rows["heron"] > 0.9 > 0.5 > rows["otter"]


@pytest.mark.parametrize("against", ["general", "built-in", "network", "folder"])
def test_every_kind_of_reference(mills, letters, against):
    against = {"network": letters, "folder": letters.path}.get(against, against)
    rows = {it.word: it for it in mills.keywords(against=against, min_count=2)}
    assert rows["steam"].log_ratio > 0 < rows["steam engine"].log_ratio
    assert rows["engine"].reference_per_million > 0
    assert "york" not in rows


def test_a_reference_that_is_not_there_is_refused(mills):
    with pytest.raises(InputError, match="needs --source"):
        mills.keywords(against="rest")
    with pytest.raises(InputError, match="no network in"):
        mills.keywords(against="genral")


def test_french_that_came_with_tags_is_not_taken_for_english(parsed):
    network = parsed(*["L'/DET/2/det église/NOUN/0/root romane/ADJ/2/amod ./PUNCT/2/punct"] * 60)
    assert network.concordance("l’église").total == 60
    assert [row.term for row in network.terms()] == ["église romane"]
    with pytest.raises(InputError, match="not English"):
        network.keywords()


def test_sums_over_shards_follow_additions_and_replacements(new_network, tmp_path, monkeypatch):
    monkeypatch.setattr("lexnet.folder.updating.DELTA_SHARE", 100)
    monkeypatch.setattr("lexnet.folder.updating.STEP_SHARE", 100)
    monkeypatch.setattr("lexnet.folding.ROWS_AT_ONCE", 1)
    network, sentence = new_network("We drank strong tea. They gave up."), "She made strong tea. "

    def counts_after(name, times):
        (tmp_path / name).write_text(sentence * times + f"It was {name}.")
        network.ingest(tmp_path / name)
        (term,) = network.terms(kind="term")
        (pair,) = network.sketch("tea", relation="modifier")
        return term.count, term.fixedness, pair.count, pair.log_dice

    assert counts_after("a.txt", 4) == (5, 1, 5, 14)
    sums = {path: path.stat().st_mtime_ns for path in network.path.glob("index/*-sums/*/*")}
    assert counts_after("b.txt", 2) == (7, 1, 7, 14)
    assert sums == {it: it.stat().st_mtime_ns for it in network.path.glob("index/*-sums/*/*")} != {}
    assert counts_after("a.txt", 3) == (6, 1, 6, 14)
