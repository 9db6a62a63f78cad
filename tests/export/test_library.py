import io
import math
import re

import numpy as np
import pytest

from lexnet import InputError, Network
from lexnet.export.library import FROM_SEARCH, library
from lexnet.graph.queries import FOLDER


def plain(value):
    """Reduce a node to its name, an edge to its count or rank, and a list to a sorted one."""
    if isinstance(value, dict):
        return value.get("name") or value.get("count") or value["rank"]
    return sorted(map(plain, value)) if isinstance(value, list) else value


# What each query returns for its own example.
EXPECTED = {
    "common_neighbors": [("elephant", 6, 5)],
    "hal_neighbors": [(1, "tusk", 1.0, 0, 3.25), (2, "calf", 2.0, None, None)],
    "hal_picture": [("elephant", 1, "tusk"), ("elephant", 2, "calf")],
    "heaviest_edges": [
        ("tree", "trunk", 9),
        ("ivory", "tusk", 8),
        ("ivory", "tree", 7),
        ("elephant", "tusk", 6),
        ("elephant", "trunk", 5),
        ("ear", "elephant", 4),
        ("trunk", "tusk", 2),
    ],
    "hubs": [
        ("elephant", 4, 16, 16),
        ("trunk", 3, 16, 16),
        ("tusk", 3, 16, 16),
        ("ear", 2, 5, 5),
        ("ivory", 2, 15, 15),
        ("tree", 2, 16, 16),
        ("calf", 1, 1, 1),
        ("canal", 1, 1, 1),
    ],
    "neighbors_picture": [
        ("elephant", 6, "tusk"),
        ("elephant", 5, "trunk"),
        ("elephant", 4, "ear"),
        ("elephant", 1, "calf"),
    ],
    "overview": [
        (
            *(1, 2 * 43, 8, 2, 9, 2),
            "elephant 16, tree 16, trunk 16, tusk 16, ivory 15, ear 5, calf 1, canal 1",
            "tree–trunk 9, ivory–tusk 8, ivory–tree 7, elephant–tusk 6, elephant–trunk 5, "
            "ear–elephant 4, trunk–tusk 2, calf–elephant 1, canal–ear 1",
        )
    ],
    "search_picture": [
        ("elephant", ["ear", "trunk", "tusk"], [4, 5, 6]),
        ("tree", ["trunk"], [9]),
        ("ivory", ["tusk"], [8]),
        ("canal", ["ear"], [1]),
    ],
    "strongest_neighbors": [("tusk", 6, 16), ("trunk", 5, 16), ("ear", 4, 5), ("calf", 1, 1)],
    "strongest_path": [
        (words := ["ivory", "tree", "trunk", "tusk"], [7, 8, 9], 7, words),
        (words := ["elephant", "trunk", "tusk"], [5, 6], 5, words),
        (words := ["trunk", "tusk"], [2], 2, words),
    ],
    "word_dependents": [("modifier", "ear", 4), ("modifier", "calf", 1)],
    "word_heads": [("modifier", "tusk", 6), ("modifier", "trunk", 5)],
    "word_forms": [("elephant", 15), ("elephants", 1)],
    "word_links": [
        ("elephant", "hypernym", "mammal", 0.3),
        ("elephant", "defined_by", "trunk", 0.2),
    ],
    "words_by_density": [("elephant", 16, 2, 1.5, 2.5), ("tusk", 16, 0, 3.25, 4.0)],
    "words_seen_once": [("calf", 1), ("canal", 1)],
}


def test_every_query_returns_what_it_says(served, uri):
    names = [path.stem for path in FOLDER.glob("*.cypher")]
    names = [name for name in names if uri or not library()[name].neo4j_only]
    found = {name: served.cypher(name).cells() for name in names}
    found = {name: [tuple(map(plain, row)) for row in rows] for name, rows in found.items()}
    assert found == {name: EXPECTED[name] for name in names}

    for name in {*names, *FROM_SEARCH} - {"overview", "described"}:
        assert len(served.cypher(name, limit=1)) == 1, name
    for name in ("linked", "smoothed", "paper"):
        assert served.cypher(name)[0]["word"] == "elephant", name
    assert served.cypher("word_links", word="mammal").cells() == [
        ("elephant", "hypernym", "mammal", 1.0)
    ]
    for name in FROM_SEARCH:
        needed = {"clues": ["tusk", "ear"]} if name != "collocates" else {"word": "tusk"}
        pasted = served.cypher(Network.query_text(name), **needed, limit=3)
        assert pasted.columns == served.cypher(name).columns
        assert pasted[0]["word"] == served.cypher(name, **needed)[0]["word"]
    assert served.cypher("paper")[0]["score"] == (6 + 5 + 4) / 3
    mu = served.cypher("MATCH (n:Network) RETURN n.mu AS mu")[0]["mu"]
    assert served.cypher("smoothed", clues=["canal"])[0]["score"] == pytest.approx(
        math.log(1 + 1 * 86 / ((5 + mu) * 1)), abs=1e-6
    )


@pytest.mark.parametrize("name", sorted(library()))
def test_each_file_says_how_to_call_it(name):
    query = library()[name]
    purpose, parameters, example = query.text.splitlines()[:3]
    assert re.fullmatch(r"// [A-Z].*\.", purpose)
    assert parameters.startswith("// Parameters: ")
    # Browser would read the whole numbers of `:param {limit: 10}` as fractions.
    assert re.fullmatch(r"// Example:( :param \w+ => [^;]+;)+", example) or not query.example
    assert set(re.findall(r"\$(\w+)", query.text)) == set(query.example)
    assert all(parameter in parameters for parameter in query.example)


def test_examples_agree_so_that_one_param_command_serves_them_all():
    values = {}
    for query in (query for query in library().values() if query.name != "described"):
        for name, value in query.example.items():
            assert values.setdefault(name, value) == value, (query.name, name)


def test_queries_from_a_word_never_scan_all_words(new_network, neo4j, sample):
    new_network(uri=neo4j.uri).ingest(sample)
    neo4j.execute_query("CALL db.prepareForReplanning()")

    def scans(plan):
        if "Scan" in plan["operatorType"] and ":Network" not in plan["args"]["Details"]:
            yield plan["operatorType"]
        for child in plan.get("children", ()):
            yield from scans(child)

    for name in ("search_picture", "common_neighbors", "strongest_neighbors", "strongest_path"):
        query = library()[name]
        plan = neo4j.execute_query(f"PROFILE {query.text}", query.example).summary.profile
        assert list(scans(plan)) == [], name


def test_the_library_is_listed_without_a_network(cli):
    rows = {row["name"]: row for row in cli("cypher", "--format", "json").rows()}
    assert rows.keys() == {*EXPECTED, *FROM_SEARCH}
    assert rows["strongest_path"]["parameters"] == ["source", "target", "limit"]
    assert (rows["strongest_path"]["stores"], rows["hubs"]["stores"]) == ("Neo4j", "both")
    assert cli("cypher", "hubs", "--show").out == (FOLDER / "hubs.cypher").read_text()


@pytest.fixture
def cypher(cli, zoo):
    return lambda *arguments: cli("cypher", *arguments, "--network", zoo.path, "--format", "json")


@pytest.mark.parametrize("clues", ["tusk,ear", "tusk ear", "tusk, ear, tusk", "['tusk', 'ear']"])
def test_a_list_of_clues_is_read_however_it_is_typed(cypher, clues):
    assert [row["score"] for row in cypher("paper", "-p", f"clues={clues}").rows()] == [(6 + 4) / 2]


def test_a_word_taken_from_the_example_is_pointed_out(cypher):
    assert "word: 'elephant'" in cypher("strongest-neighbors").err
    assert cypher("strongest_neighbors", "-p", "word=ear").err == ""


@pytest.mark.parametrize(
    "word", ["null", "nan", "true", "007", "O'Brien", "a=b", "'}) RETURN 1 //"]
)
def test_a_parameter_stays_text(cypher, word):
    assert cypher("RETURN $w AS w", "-p", f"w={word}").rows() == [{"w": word}]
    assert cypher("strongest_neighbors", "-p", f"word={word}").rows() == []


def test_numbers_and_lists_are_parameters_too(cypher):
    outcome = cypher("RETURN $n + 1 AS n, size($l) AS l", "-p", "n=-3", "-p", 'l=["a", "b"]')
    assert outcome.rows() == [{"n": -2, "l": 2}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_query_comes_from_a_file_or_standard_input(cypher, monkeypatch, tmp_path, encoding):
    content = "// Mine, not the library's.\r\nRETURN 'café' AS word;\r\n".encode(encoding)
    (tmp_path / "hubs.cypher").write_bytes(content)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert cypher("-").rows() == cypher(tmp_path / "hubs.cypher").rows() == [{"word": "café"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hub"], "Did you mean 'hubs'?"),
        (["hubs", "-p", "word=x"], "It takes limit"),
        (["hubs", "-p", "limit"], "NAME=VALUE"),
        (["hubs", "-p", "limit=ten"], "a whole number"),
        (["hubs", "-p", "limit=0"], "at least 1"),
        (["hubs", "-p", f"limit={2**70}"], "too large"),
        (["strongest_path"], "--uri local"),
        (["RETURN '$a' AS `$b`, $word // $c"], "-p word=VALUE"),
        (["MATCH (w:Word) DELETE w"], "read-only"),
        ([" "], "empty"),
        (["absent/hubs.cypher"], "No such file"),
        (["RETURN 'caf\udce9'"], "UTF-8"),
        (["strongest_neighbors", "-p", "word=caf\udce9"], "UTF-8"),
    ],
)
def test_a_mistake_gets_one_clear_message(cypher, arguments, message):
    outcome = cypher(*arguments)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err


def test_each_filter_of_a_ranking_works_alone(zoo):
    def found(**filters):
        return {row["word"] for row in zoo.cypher("smoothed", clues=["tusk"], **filters)}

    assert found() == {"elephant", "ivory", "trunk"}
    assert found(max_length=5) == {"ivory", "trunk"}
    assert found(min_length=6) == found(like="e.*") == {"elephant"}


def test_results_become_data_frames(zoo):
    frame = zoo.cypher("paper", clues=("tusk", "ear"), limit=np.int64(5)).to_pandas()
    assert frame[["word", "score"]].values.tolist() == [["elephant", 5.0]]
    assert "hubs" in set(Network.queries().to_pandas()["name"])
    with pytest.raises(InputError, match="must be a list"):
        zoo.cypher("paper", clues="tusk")
