import textwrap

import pytest

PROSE = (
    "Last summer my cousin Helen took the night train from Vienna to Northern Italy, where the "
    "old Roman roads still cross the well-kept vineyards. She counted 40 towers in San Gimignano "
    'and wrote that the town was "a forest of stone" in every letter. Dr. Moretti showed her the '
    "Etruscan tombs (most of them empty) before the first autumn rain came."
)


@pytest.mark.parametrize(
    "marked",
    [
        "I met a farmer.| Newspapers are dull.",
        "i met a farmer.| newspapers are dull.",
        "I MET A FARMER.| NEWSPAPERS ARE DULL.",
        "I met a farmer|\n\nNewspapers are dull",
        "I met a farmer.|Newspapers are dull.",
        "Dr. Smith studied U.S. railways.",
        "DR. SMITH STUDIED U.S. RAILWAYS.",
        "Mrs. Green met John F. Kennedy and Gen. Grant in the U.S. Army.",
        "She lives in the U.S.| Her brother does not.",
        "They sell pens, ink, etc.| Prices are low.",
        "He lives on Main St.| The shop is in St. Louis.",
        '"Who is there?" asked the farmer.| "A friend!"| The door opened.',
        "(It rained.)| Nobody came…| We left.",
        "Café prices rose.| Éclairs cost more.",
    ],
)
def test_stops(read, marked):
    text = marked.replace("|", "")
    assert read(text).quotes(text) == [sentence.strip() for sentence in marked.split("|")]


@pytest.mark.parametrize("width", [16, 25, 40, 60, 72, 100])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_wrapping_changes_nothing(read, width, line_break):
    wrapped = line_break.join(textwrap.wrap(PROSE, width))
    assert read(wrapped).sentences == read(PROSE).sentences


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_wrapping_in_one_case(read, recase):
    assert read(textwrap.fill(recase(PROSE), 60)).kept == read(recase(PROSE)).kept


@pytest.mark.parametrize(
    "text",
    [
        "The tusk of the\nelephant",
        "The big gray\nelephant has a long\ntrunk.",
        "The old\nfarmer\nsold his\nhorse.",
        "the farmer sold a brown\nhorse to his neighbor.",
        "They traveled to northern\nFrance last summer.",
        "We were shown around by Dr.\nMoretti.",
        "ELEPHANTS HAVE LONG\nWHITE TUSKS.",
    ],
)
def test_a_sentence_over_several_lines(read, text):
    assert len(read(text).sentences) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Ancient Rome\nModern Art\nRed Wine\nParis",
        "Early life\nLater years\nDeath and legacy\nSee also",
        "CHAPTER ONE\nTHE OLD MILL\nTHE RIVER",
        "red wine\nwhite bread\nblue cheese",
        "Fruit\napple\nbanana\ncherry",
        "The history of the elephant\nElephants are large.",
        "The history of wine\nFrance is a producer.",
        "introduction\nthe elephant has two long tusks.",
        "The Lost World\nParis is large.",
        "Vitamin A\nVitamin B",
        "Elephants have tusks\nFarmers grow wheat\nThe wine is red",
        "elephants have tusks\nfarmers grow wheat\nthe wine is red",
        "- red wine and\n- white bread.",
        "The Wind in the Willows\nThe Old Man and the Sea\nGone with the Wind\nOf Mice and Men",
    ],
)
def test_headings_and_items_are_not_chained(read, text):
    assert read(text).quotes(text) == text.splitlines()


def test_a_heading_above_wrapped_text(read):
    result = read("Travels in Tuscany\n" + textwrap.fill(PROSE, 70))
    assert result.sentences[1:] == read(PROSE).sentences
