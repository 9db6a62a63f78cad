import pytest

from lexnet import Network, NetworkError, UnknownWordError


def test_the_built_in_network_has_sketches_and_says_that_it_has_no_text():
    rows = Network().sketch("cities")
    assert ("modifier", "capital", "capital city") in [
        (it.relation, it.word, it.phrase) for it in rows
    ]
    assert "no text" in rows.notes[0]
    assert not any(row.query for row in rows)
    with pytest.raises(UnknownWordError, match="Did you mean 'country'"):
        Network().sketch("countrry")
    with pytest.raises(NetworkError, match="no text"):
        Network().sketch("city", source="emma")


def test_it_sets_two_words_apart():
    rows = Network().sketch("large", "small")
    assert {row.favors for row in rows} == {"large", "small", "both", "unknown"}
    assert 0 not in {count for row in rows for count in (row.count, row.other_count)}
    with pytest.raises(NetworkError, match="needs text"):
        Network().sketch("city", senses=True)


def test_it_has_terms():
    assert {row.kind for row in Network().terms()} == {"term", "phrasal_verb", "phrase"}
    assert "take place" in [row.term for row in Network().terms("took")]


def test_shipped_slurs_are_hidden_unless_asked_for():
    def words(**options):
        return {row.word for row in Network().sketch("submarine", relation="modifier", **options)}

    assert words(offensive=True) - words() == {"midget"}


def test_a_users_own_words_are_never_hidden(parsed):
    network = parsed(*["crap/NOUN/2/compound street/NOUN/0/root"] * 2)
    assert network.sketch("street")[0].word == network.collocates("street")[0].word == "crap"
