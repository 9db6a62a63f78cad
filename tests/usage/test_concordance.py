import shutil

import pytest

from lexnet import InputError, Network, NetworkError


def matches(network, query, **options):
    return [line.match for line in network.concordance(query, **options)]


def test_a_line_has_its_context_source_and_document(letters):
    first, second = letters.concordance("heart", limit=2, context=3)
    assert first[:5] == ("had a kind", "heart", ". The", first.source, "Letter 1")
    assert first.source.endswith("letters.jsonl")
    assert second.left == "news broke her"
    assert letters.concordance("She")[0].left == ""
    assert letters.concordance("took up the strong tea")[0].right == "."
    assert "sea" in letters.concordance("stout")[0].document


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("break", ["broke", "broke", "break"]),
        ("BROKE", ["broke", "broke"]),
        ("take up", ["took up"]),
        ('"heart of gold"', ["heart of gold"]),
        ("take * up", ["took it up"]),
        ("strong tea|coffee", ["strong tea", "strong tea", "strong coffee"]),
        ("power* king", ["powerful king"]),
        ("warm heart,", ["warm heart,"]),
        ("tea/verb", []),
        ("break >object heart/noun", ["broke her heart"]),
        (
            "heart >object_of *",
            ["had a kind heart", "broke her heart", "has a warm heart", "had a stout heart"],
        ),
        ('[pos="VERB"] >particle "down"', ["broke down"]),
        ('[lemma="take"] []{0,2} [word="up"]', ["took up", "took it up"]),
        ("[lemma=“take”] [word='up'] within <s/>", ["took up"]),
        ('"kind" [pos="noun" & word!="hearts"]', ["kind heart", "kind heart"]),
        ('[word="heart"] [word=="."] [word="the"]', []),
    ],
)
def test_the_forms_of_a_query(letters, query, expected):
    assert matches(letters, query) == expected


@pytest.mark.parametrize(
    ("text", "query", "written"),
    [
        ("A ﬁne café\u00a0owner… waved.", "owner", "owner"),
        ("A ﬁne cafe\u0301 owner… waved.", "fine café", "ﬁne cafe\u0301"),
        ("The large ele-\nphant’s trunk is long.", "elephant's trunk", "ele- phant’s trunk"),
        ("The wheel\u00adbarrow\r\n  is RED.", "is red", "is RED"),
        (f"The {'x' * 500} tail is long.", "tail", "tail"),
        ("İstanbul has a wide Straße near the port.", "port", "port"),
    ],
)
def test_a_match_is_quoted_as_it_was_written(new_network, text, query, written):
    assert matches(new_network("", "A first text.", text), query) == [written]


def test_untitled_documents_are_numbered(new_network):
    network = new_network("A red fox.", "A grey fox.")
    assert [line.document for line in network.concordance("fox")] == ["1", "2"]


def test_a_sample_depends_on_its_seed_alone(letters):
    everything = list(letters.concordance("the", limit=0))
    first, again, other = (letters.concordance("the", sample=8, seed=seed) for seed in (1, 1, 2))
    assert first.rows == again.rows != other.rows
    assert first.total == 8
    assert list(first) == [line for line in everything if line in first.rows]
    assert set(letters.concordance("the", sample=8, seed=1, sort="right")) == set(first)


def test_examples_are_whole_different_and_stand_alone(new_network):
    good = "A bright lamp stood on the table by the window."
    worse = "But then it was too bright for them to see this."
    network = new_network(
        f"{worse} {good} {good} “How bright!” he cried. The sky (a bright one) was clear.",
        "Bright ideas",
        f"It was {'very ' * 40} bright.",
    )
    lines = network.concordance("bright", examples=True)
    assert [line.sentence for line in lines] == [good, worse]
    assert lines.total == 2


def test_a_passage_widens_a_line(letters):
    line = letters.concordance("heart of gold", context=1)[0]
    assert letters.passage(line.place, context=1) == line
    assert letters.passage(line.place).left == "Emma has a warm heart, and a"
    with pytest.raises(InputError, match="no place"):
        letters.passage(line.place.partition(":")[0] + ":5-99999")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "empty"),
        ('[lemma="take"', "ends too soon"),
        ("[lemma=take]", "cannot be read from 'take]'"),
        ('[tag="NN"]', "no `tag`"),
        ('[pos="NN"]', "They are ADJ"),
        ('[word="(a"]', "not a valid regular expression"),
        ('[word="a)|(b"]', "not a valid regular expression"),
        ('[word="(.{900}){900}"]', "repeats too much"),
        ("[]", "match everywhere"),
        ('"a"? []*', "match everywhere"),
        ('"a" []{0,9999}', "above 63"),
        ('"a" []{3,1}', "smaller number first"),
        ('"a" ([]*)* "b"', "too large"),
        ("a* " * 21, "20 regular expressions"),
        ("a " * 64, "at most 63 tokens"),
        ("(" * 500 + '"a"' + ")" * 500, "nested"),
        ("[" + "!" * 900 + 'word="a"]', "nested"),
        ("a" * 6000, "at most 5,000"),
        ("caf\udce9", "not valid text"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_query_is_refused(letters, query, message):
    with pytest.raises(InputError, match=message.replace("]", r"\]")):
        letters.concordance(query)


def test_a_query_that_would_take_minutes_is_refused(letters, monkeypatch):
    monkeypatch.setattr("lexnet.usage.hits._MOST_TESTS", 2000)
    assert matches(letters, '"stout" []* "heart"') == ["stout heart"]
    with pytest.raises(InputError, match="would take minutes"):
        letters.concordance('[pos!="X"] []* [pos!="SYM"]')


def test_backtracking_cannot_stall_a_query(new_network):
    assert matches(new_network(f"The {'a' * 90} sign."), '[word="(a+)+b"]') == []


def test_a_missing_word_gets_a_suggestion(letters):
    assert letters.concordance("kind haert").notes == (
        "'haert' is not in the text. Did you mean 'heart'?",
    )
    assert "Did you mean 'object'" in letters.concordance("break >objct heart").notes[0]
    assert letters.concordance("kind gold").notes == ("There are no hits.",)


def test_the_built_in_network_says_that_it_has_no_text():
    with pytest.raises(NetworkError, match="has counts but no text"):
        Network().concordance("heart")


def test_the_index_follows_ingests_removals_and_damage(new_network, tmp_path):
    network, file = new_network("A red fox ran."), tmp_path / "more.txt"
    assert network.concordance("fox").total == 1
    (index,) = network.path.glob("index/text/*/arrays.arrow")
    made = index.stat().st_mtime_ns
    file.write_text("Mr. Quillfeather saw a fox.")
    network.ingest(file)
    network.index_text()
    assert network.concordance("fox").total == 2
    assert index.stat().st_mtime_ns == made

    network.remove(file)
    files = [path for path in network.path.rglob("*") if path.is_file()]
    assert not any(b"quillfeather" in path.read_bytes().lower() for path in files)
    network.close()
    index.write_bytes(b"damaged")
    assert matches(network, "red fox") == ["red fox"]


def test_the_index_of_another_version_is_deleted(new_network):
    network = new_network("A red fox ran.")
    (shard,) = (network.path / "shards").iterdir()
    (old := network.path / "index" / "text" / f"{shard.name}-0").mkdir(parents=True)
    assert matches(network, "fox") == ["fox"]
    assert not old.exists()


def test_the_index_may_be_deleted_between_queries(new_network):
    network = new_network("A red fox ran.")
    assert matches(network, "fox") == ["fox"]
    shutil.rmtree(network.path / "index" / "text")
    assert matches(network, "fox") == ["fox"]


def test_a_backtick_opens_a_quotation(new_network):
    (line,) = new_network("`Old fellow!' cried Sir Basil, `it is the admiral.'").concordance("sir")
    assert (line.left, line.match) == ("`Old fellow!' cried", "Sir")
