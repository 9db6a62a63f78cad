import pytest

from tools.tagger.teacher import read_documents


@pytest.mark.parametrize(
    "text",
    [
        "Le chat est sur la table. Il mange du poisson.",
        "Der Elefant hat einen Rüssel. Er lebt in Afrika.",
        "El elefante tiene una trompa. Vive en África.",
        "De olifant is een groot dier. Hij leeft in Afrika en heeft een slurf.",
        "Norsu on suuri eläin. Se elää Afrikassa ja Aasiassa. Norsulla on pitkä kärsä.",
        "Слон большое животное. Он живёт в Африке.",
        "大象是一种很大的动物。它生活在非洲。",
    ],
)
def test_other_languages_are_flagged(english, text):
    tokens = english.analyze(["The wine is red.", text, ""])
    assert english.foreign(tokens).tolist() == [False, True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Red wine.",
        "tusk trunk ear",
        "Rio de Janeiro\nLa Paz\nLos Angeles\nEl Salvador\nLas Vegas\nDes Moines",
        "Acer rubrum\nQuercus robur\nFagus sylvatica\nBetula pendula\nPinus cembra\nAbies alba",
        "Leonardo da Vinci, Vincent van Gogh, Charles de Gaulle, Otto von Bismarck.",
        "Moscow (Москва) is a city.",
        'She said "je ne sais pas" and left the room with her friends.',
        "α β γ δ 1 2 3",
    ],
)
def test_lists_names_and_quotations_pass(english, text):
    assert not english.foreign(english.analyze([text]))[0]


def test_no_english_article_is_flagged(english, data):
    documents = list(read_documents(data / "corpora" / "schools-leads.jsonl.zst"))
    assert not english.foreign(english.analyze(documents)).any()
