import pytest

from lexnet.errors import InputError
from lexnet.text import load_analyzer

pytest.importorskip("spacy")


@pytest.fixture(scope="module")
def french(spacy_model):
    return load_analyzer(f"spacy:{spacy_model('fr_core_news_md')}")


def test_a_pipeline_is_named_for_itself_not_its_folder(french):
    assert (french.name, french.language) == ("spacy:fr_core_news_md", "fr")


def test_french(french, read):
    text = "L’éléphant a des défenses. Les chevaux mangent dans\r\nla prairie.\nVins rouges\nParis"
    result = read(text, by=french)
    assert result.kept[:2] == [["éléphant", "défense"], ["cheval", "prairie"]]
    assert result.quotes(text) == [
        "L’éléphant a des défenses.",
        "Les chevaux mangent dans\r\nla prairie.",
        "Vins rouges",
        "Paris",
    ]


def test_tokens_follow_the_english_conventions(french, read):
    result = read(f"Un porte-avions <br> et http://example.org {'x' * 10_000} coule.", by=french)
    assert result.kept == [[result.lemmas[1]]]
    assert result.forms[1] == "porte-avions"
    assert result.tokens.overlong == 1


def test_a_document_does_not_depend_on_its_batch(french, read):
    texts = ["Le vin est rouge.", "", "Les souris dansent. Le chat dort."]
    assert read(*texts, by=french).documents == [read(t, by=french).documents[0] for t in texts]


def test_a_document_of_over_a_million_characters(french, read):
    text = ("Le chat dort." + " " * 5000) * 210
    assert read(text, by=french).quotes(text) == ["Le chat dort."] * 210


def test_english_is_foreign_to_french(french):
    texts = [
        "The elephant is the largest animal that lives in Africa today. Its tusks are long teeth, "
        "and its trunk is strong enough to lift trees.",
        "L'éléphant est le plus grand animal qui vit en Afrique aujourd'hui. Ses défenses sont de "
        "longues dents, et sa trompe peut soulever des arbres.",
        "vin\npain\nfromage\n" * 10,
        "Слон большое животное. Он живёт в Африке.",
    ]
    assert french.foreign(french.analyze(texts)).tolist() == [True, False, False, True]


def test_a_missing_pipeline():
    with pytest.raises(InputError, match="cannot load the pipeline 'xx_absent'"):
        load_analyzer("spacy:xx_absent")
