import hashlib
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexnet.errors import InputError
from lexnet.spelling import MAX_WORD_LENGTH, normalize
from lexnet.text import load_analyzer
from lexnet.text.lexicon import MODEL
from lexnet.tokens import VOCABULARY, Tag
from tools.evaluate_tagger import Treebank, lexnet_on_tokens, score, spacy_on

MODEL_OF_VERSION = {"2": "ad2529e0fb114b98"}

PIECES = [
    *["The ", "dog", "dogs ", "saw ", "of the", "Dr", "U.S", "Paris", "is ", "'s", "’", "s", "1"],
    *[
        "\n",
        "\r\n",
        "\n\n",
        " ",
        ".",
        ". ",
        "?",
        '"',
        "(",
        ",",
        "-",
        "-\n",
        "@",
        "@ @ @",
        "RT",
        "¬",
        "´",
        "://",
        "<b",
        ">",
    ],
    *["&", ";", "\u00ad", "\u0301", "ﬁ", "İ", "象", "\u2028", "x" * 101, "le chat et la "],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The tusk of the elephant", "tusk elephant"),
        ("Red wine. Red wine. The wine is red.", "red wine|red wine|wine red"),
        ("A dog chased a dog.", "dog dog"),
        ("the United States", "united state"),
        ("Paris, Texas, species, mice, children", "paris texas species mouse child"),
        ("the first part. the left side. his name", "first part|left side|name"),
        ("ELEPHANTS HAVE TUSKS.", "elephant tusk"),
        ("Cats chase mice. Lions hunt zebras.", "cat mouse|lion zebra"),
        ("The doctor took x-rays and sent an e-mail.", "doctor x-ray e-mail"),
        ("The words null, nan, NA, None and true.", "word null nan na none true"),
        ("They watch the play. They play with the watch.", "play|watch"),
        ("She leaves when the leaves fall.", "leaf"),
    ],
)
@pytest.mark.parametrize("recase", [str, str.lower, str.upper])
def test_kept_words_in_any_case(read, text, kept, recase):
    assert read(recase(text)).kept == [sentence.split() for sentence in kept.split("|")]


def test_title_case(read):
    assert read("Elephants Have Tusks").kept == [["elephant", "tusk"]]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The geese were running faster", "the goose be run fast"),
        ("She saw bigger wolves and better knives", "she see big wolf and good knife"),
        ("He hoped that it hopped", "he hope that it hop"),
        ("The buses crossed bridges in Wales", "the bus cross bridge in wales"),
        ("The news about physics and oxen", "the news about physics and ox"),
        ("The Americans visited Athens", "the american visit athens"),
        ("She goes home and undergoes tests", "she go home and undergo test"),
        ("His kindred were indebted to her darling", "his kindred be indebted to her darling"),
        ("He waked and snored", "he wake and snore"),
        ("Please help yourselves indoors", "please help yourselves indoors"),
        ("It means that he remains", "it mean that he remain"),
        ("Mr Lee met Mr. Day in the U.K. or the UK", "mr. lee meet mr. day in the uk or the uk"),
        ("Arbaces wore sunglasses", "arbaces wear sunglasses"),
        ("The blorpies glimbered at field-mice", "the blorpy glimber at field-mouse"),
    ],
)
def test_lemmas(read, text, lemmas):
    assert read(text).lemmas == lemmas.split()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("A red rose.", "red rose"),
        ("The white rose is here.", "white rose"),
        ("The sun rose.", "sun"),
        ("A Russian saw it.", "russian"),
        ("It was so-called art.", "so-called art"),
        ("She is nice-looking.", "nice-looking"),
    ],
)
def test_nouns_and_adjectives_that_look_like_verbs(read, text, kept):
    assert read(text).kept == [kept.split()]


def test_the_stop_list_serves_verbs_and_adverbs_too(english, read):
    result = read("They don't really have to be very loud, and he's not done.")
    open_class = [row["lemma"] for row in result.rows if row["tag"] <= Tag.ADV]
    assert set(open_class) - english.stop_words <= {"really", "loud", "done"}
    assert "loud" in open_class


def test_empty_documents(read):
    assert read().documents == []
    assert read("", " \n").documents == [[], []]
    assert read("", "Wine", "").tokens.document_ends.tolist() == [0, 1, 1]


@given(st.lists(texts, max_size=6))
def test_a_document_does_not_depend_on_its_batch(english, read, documents):
    together, alone = read(*documents), [read(document) for document in documents]
    assert together.documents == [result.documents[0] for result in alone]
    assert english.foreign(together.tokens).tolist() == [
        english.foreign(result.tokens)[0] for result in alone
    ]


def test_real_documents_do_not_depend_on_their_batch(data, read):
    texts = Treebank.read(data / "gold" / "en_ewt-ud-dev.conllu").texts
    assert read(*texts).documents == read(*texts[::-1]).documents[::-1]


@given(texts)
def test_any_text_gives_well_formed_tokens(read, text):
    result = read(text)
    tokens = result.tokens
    assert tokens.vocabulary.schema == VOCABULARY
    assert tokens.vocabulary.num_rows == len({tuple(row.values()) for row in result.rows})
    for array in (tokens.ids, tokens.sentence_ends, tokens.sentence_spans, tokens.document_ends):
        assert array.dtype == np.int32
    assert all(result.sentences)
    assert sum(map(len, result.sentences)) == len(tokens.ids)
    assert all(quote and quote == quote.strip() for quote in result.quotes(text))
    assert (np.diff(tokens.sentence_spans.ravel()) >= 0).all()
    for word in result.forms + result.lemmas:
        assert word == normalize(word)
        assert 0 < len(word) <= MAX_WORD_LENGTH
    assert all(any(map(str.isalpha, row["form"])) for row in result.rows if row["tag"] <= Tag.ADV)


def test_the_version_changes_with_the_model(english):
    digest = hashlib.sha256()
    for name in ("characters.npz", "corrections.parquet", "lexicon.parquet", "tagger.npz"):
        digest.update((MODEL / name).read_bytes())
    assert MODEL_OF_VERSION[english.version] == digest.hexdigest()[:16]


@pytest.mark.parametrize("spec", ["french", "spacy", "spacy:"])
def test_an_unknown_analyzer(spec):
    with pytest.raises(InputError, match="spacy:MODEL"):
        load_analyzer(spec)


def test_importing_the_package_loads_no_heavy_library():
    code = (
        "import sys, lexnet.text.stop_words;"
        "sys.exit(bool({'numba', 'pyarrow', 'spacy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("name", ["en_ewt-ud-test", "en_gum-ud-test"])
def test_tags_are_within_half_a_point_of_spacy(data, spacy_model, name):
    spacy = pytest.importorskip("spacy")
    nlp = spacy.load(spacy_model("en_core_web_sm"), exclude=["parser", "ner"])
    treebank = Treebank.read(data / "gold" / f"{name}.conllu")
    docs = (spacy.tokens.Doc(nlp.vocab, forms) for forms in treebank.forms)
    ours = score(treebank.sentences, lexnet_on_tokens(treebank))
    assert ours.f1 >= score(treebank.sentences, spacy_on(nlp, docs)).f1 - 0.005
    assert ours.lemmas >= 0.97 or name != "en_gum-ud-test"
