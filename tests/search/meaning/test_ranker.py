"""Search by meaning, through `Network`."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from lexnet import Network
from lexnet.errors import UnknownWordError
from lexnet.graph.workspace import Workspace
from lexnet.search.clues import Clues
from lexnet.search.filters import NO_FILTER
from lexnet.search.meaning import Ranker

VOYAGE = [
    "The crew hoisted the zorbuline and the ship left the harbor.",
    "A torn zorbuline hung from the mast, and the sailor mended the zorbuline with a rope.",
    "Wind filled the zorbuline. The mast creaked, and the sailor pulled the zorbuline rope.",
    "The cook boiled potatoes and onions in the galley.",
]


def words(network, *clues, **options):
    return [row.word for row in network.search(*clues, ranking="meaning", **options)]


@pytest.fixture(scope="module")
def voyage(tmp_path_factory):
    with Network(tmp_path_factory.mktemp("voyage") / "network") as network:
        network.ingest_texts(VOYAGE)
        network.link("meaning")
        yield network


@pytest.mark.parametrize(
    ("description", "word"),
    [
        ("the bowl with holes you drain pasta in", "colander"),
        ("what do you call a person who collects stamps?", "philatelist"),
        ("a lazy person who watches television all day", "couch potato"),
        ("cottage swiss cake", "cheese"),
    ],
)
def test_a_description_or_a_puzzle_finds_its_word(english, description, word):
    assert word in words(english, description)[:3]


def test_the_example_that_the_paper_missed(english):
    assert "vintage" in words(english, "wine", "harvest", "grape")


def test_the_order_of_a_list_of_clues_makes_no_difference(english):
    assert words(english, "tusk", "trunk", "ear") == words(english, "ear trunk", "tusk", "ear")


def test_plurals_and_capitals_make_no_difference(english):
    assert english.search("Tusks", "TRUNK", "ears") == english.search("tusk", "trunk", "ear")


@pytest.mark.parametrize("clue", ["asian", "lesbian", "teen"])
def test_a_word_for_people_does_not_lead_to_pornography(english, clue):
    assert not {"porn", "fetish", "babe", "orgy", "busty"} & set(words(english, clue, limit=25))


@pytest.mark.parametrize(
    ("clue", "near", "by_chance"),
    [
        ("sommelier", {"waiter", "wine steward"}, set()),
        ("thimble", {"needle", "sew"}, {"dog", "theatre"}),
        ("a thimble", {"needle", "sew"}, {"dog", "theatre"}),
        ("easel", {"canvas", "painting"}, {"development", "use"}),
        ("red herring", {"diversion"}, {"fish", "sardine"}),
    ],
)
def test_a_lone_clue_gives_no_chance_neighbors(english, clue, near, by_chance):
    assert set(words(english, clue)) & (near | by_chance) == near


def test_asking_for_a_synonym_is_a_lone_clue(english):
    assert words(english, "another word for happy") == words(english, "happy")


def test_a_phrase_that_is_typed_alone_is_one_clue(english):
    assert [*english.search("red herring")[0].counts] == ["red herring"]
    assert [*english.search("red", "herring")[0].counts] == ["herring", "red"]


def test_a_needless_plural_is_left_out(english):
    assert "elephants" not in words(english, "tusk", "trunk", "ear")
    assert words(english, "tusk", "trunk", "ear", like="*ts")[0] == "elephants"


def test_a_clue_is_never_an_answer(english):
    found = words(english, "tusks", "trunk", "ears", limit=100)
    assert not {"tusk", "tusks", "trunk", "trunks", "ear", "ears"} & set(found)


def test_a_description_gets_one_form_of_each_word(english):
    found = set(words(english, "a large animal with a trunk", limit=100))
    assert "elephant" in found
    assert not {"elephants", "trunks", "animals"} & found


def test_a_filter_reaches_words_that_would_be_no_candidates(english):
    assert "zebra" not in words(english, "a thing that makes music", limit=100)
    found = words(english, "a thing that makes music", like="z?????", limit=100)
    assert found[0] == "zither"
    assert len(found) > 20


def test_a_pattern_calls_for_an_inflected_form(english):
    assert words(english, "farm birds with long necks", like="?ee??")[0] == "geese"
    assert words(english, "moved through the water", like="s?am")[0] == "swam"


def test_the_definition_is_that_of_the_sense_that_matched(english):
    def definition(clues):
        rows = english.search(clues, ranking="meaning", like="crane")
        return next(row.definition for row in rows if row.word == "crane")

    assert "bird" in definition("a tall wading bird")
    assert "lifts" in definition("a machine for lifting heavy loads")
    assert "bird" in definition("heron stork egret")
    assert "lifts" in definition("hoist winch bulldozer")


def test_a_long_list_is_as_long_as_asked(english):
    assert len(set(words(english, "river", "water", limit=1000))) == 1000


def test_gibberish_finds_nothing(english):
    with pytest.raises(UnknownWordError):
        words(english, "qzxwv", "jjkkq")


def test_counts_are_those_of_the_graph(english):
    def counts(ranking):
        rows = english.search("tusk", "trunk", "ear", ranking=ranking)
        return next(row.counts for row in rows if row.word == "elephant")

    assert counts("meaning") == counts("smoothed")


def test_threads_get_the_same_answers(english):
    clues = ["a baby swan", "snow cold", "to walk slowly"] * 2
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda each: words(english, each), clues))
    assert found[:3] == found[3:] == [words(english, each) for each in clues[:3]]


def test_a_batch_that_repeats_clues_gives_what_single_searches_do(english):
    queries = ["tusk trunk", "trunk tree bark", "tusk trunk"]
    rows = english.search_batch(queries)
    assert [row.word for row in rows] == [word for it in queries for word in words(english, it)]


def test_a_tiny_corpus_offers_its_own_words_and_all_of_english(voyage):
    assert "zorbuline" in words(voyage, "mast", "rope", "sailor")[:3]
    assert "colander" in words(voyage, "the bowl with holes you drain pasta in")[:3]


def test_both_stores_give_the_same_order_and_scores(new_network, neo4j):
    served = new_network(*VOYAGE, uri=neo4j.uri)
    served.link("similar")
    clues = Clues(["mast", "rope", "sailor"], {"mast", "rope", "sailor"})
    found = []
    for uri in (None, neo4j.uri):
        with closing(Workspace(served.path, uri)) as workspace, workspace.reading() as store:
            found.append(Ranker(store, None).rank(clues, NO_FILTER, 100))
    assert found[0] == found[1]
    assert "zorbuline" in [row["word"] for row in found[0][:10]]


def test_a_glossary_leads_only_where_it_fits(voyage, tmp_path):
    glossary = tmp_path / "terms.csv"
    glossary.write_text(
        "word,definition\nsnorkelwort,a short blade for prying oysters open\n"
        "mule,a prototype car that is used for road tests\n"
    )
    voyage.link("dictionary", glossary)
    (first, *_) = voyage.search("a knife to open oysters with", ranking="meaning")
    assert (first.word, first.definition) == (
        "snorkelwort",
        "a short blade for prying oysters open",
    )
    assert "mule" in words(voyage, "an early test version of a car")[:2]
    assert not {"snorkelwort", "mule"} & set(words(voyage, "a very light rain"))
