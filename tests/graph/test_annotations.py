"""What users add in one Neo4j reaches another through a plain file."""

import json

import pytest

from lexnet import InputError, Network, StoreError
from lexnet.graph.neo4j.annotation_file import read_annotations

TEXT = "Red wine. Red wine. Blue cheese. Sweet wine."
VALUES = """{
    yes: true, big: 9223372036854775807, whole: 1.0, nan: 0.0 / 0.0, low: -1.0 / 0.0, none: [],
    text: 'caf\\u00e9 "\\u2028\\n', words: ['a', 'b'], numbers: [1.5, 1.0 / 0.0], bytes: $bytes,
    day: date('2024-02-29'), days: [date('0001-01-01')], clock: localtime('23:59:59.123456789'),
    there: time('12:00-03:30'), stamp: localdatetime('2024-02-29T01:02:03.000000004'),
    offset: datetime('2024-02-29T01:02:03+05:45'), utc: datetime('2024-02-29T01:02:03Z'),
    twice: datetime('2024-10-27T02:30:00.000000001+01:00[Europe/Paris]'),
    span: duration({months: 14, days: -3, seconds: -5, nanoseconds: 7}),
    flat: point({x: 1, y: 2}), solid: point({x: 1, y: 2, z: 3}),
    place: point({latitude: 48.9, longitude: 2.3}),
    places: [point({latitude: 1, longitude: 2, height: 3})]
}"""
ANNOTATE = f"""
MATCH (red:Word {{name: 'red'}})-[e:CO_OCCURS]-(wine:Word {{name: 'wine'}}), (n:Network),
      (:Form {{name: 'cheese'}})-[of:FORM_OF]->(cheese)
SET red:Color:`odd `` label`, red += {VALUES}, e.note = 'dry', of.checked = true, n.owner = 'Ada'
CREATE (study:Study {{year: 2024}})-[:USES {VALUES}]->(red), (study)-[:USES]->(cheese),
       (study)-[:USES]->(cheese), (study)-[:`a type`]->(study), (:Study {{year: 2024}}), (),
       (:Word {{name: 'my own'}})-[:NEAR {{distance: 'close'}}]->(wine), (:Network {{mine: 1}}),
       (red)-[:CO_OCCURS {{parallel: true}}]->(wine), (:City)-[:NEAR {{rank: 1}}]->(:City)
"""


def contents(neo4j):
    """Every node and relationship, with each value as the server itself spells and types it."""

    def spelled(it):
        value = f"{it}[key]"
        text = f"CASE WHEN {value} IS :: LIST<ANY> THEN toStringList({value}) "
        text += f"ELSE toStringOrNull({value}) END"
        return f"[key IN keys({it}) | [key, valueType({value}), {text}]]"

    def described(labels, properties):
        return sorted(labels), sorted(properties)

    nodes = neo4j.execute_query(f"MATCH (n) RETURN labels(n), {spelled('n')}").records
    relationships = neo4j.execute_query(
        f"MATCH (a)-[r]->(b) RETURN [type(r), labels(a)[0] + coalesce(a.name, ''), "
        f"'to ' + coalesce(b.name, '')], {spelled('r')}"
    ).records
    return sorted(repr(described(*record)) for record in (*nodes, *relationships))


@pytest.fixture
def network(new_network, neo4j):
    return new_network(TEXT, uri=neo4j.uri)


def test_everything_arrives_and_a_second_load_adds_nothing(network, neo4j, cli, tmp_path):
    where = tmp_path / "notes.jsonl", "--network", network.path, "--uri", neo4j.uri
    assert network.save_annotations(tmp_path / "none.jsonl") == (0, 0)
    neo4j.execute_query(ANNOTATE, bytes=b"\x00\xff")
    annotated = contents(neo4j)
    assert "12 nodes and 9 relationships" in cli("annotations", "save", *where).out
    assert "--overwrite" in cli("annotations", "save", *where).err
    assert "strength" not in where[0].read_text(encoding="utf-8")

    neo4j.execute_query("MATCH (n) DETACH DELETE n")
    assert "lexnet load" in cli("annotations", "load", *where).err
    network.load()
    for _ in range(2):
        assert cli("annotations", "load", *where).status == 0
        assert contents(neo4j) == annotated


def test_a_save_tells_how_to_make_the_users_indexes_again(network, neo4j, cli, tmp_path):
    where = tmp_path / "notes.jsonl", "--overwrite", "--network", network.path, "--uri", neo4j.uri
    assert "indexes" not in cli("annotations", "save", *where).err
    network.cypher("CREATE CONSTRAINT years FOR (study:Study) REQUIRE study.year IS UNIQUE")
    try:
        assert "CREATE CONSTRAINT `years`" in cli("annotations", "save", *where).err
    finally:
        network.cypher("DROP CONSTRAINT years")


def test_they_fit_another_corpus(network, new_network, neo4j, tmp_path):
    network.cypher(
        "MATCH (a:Word {name: 'blue'})-[e:CO_OCCURS]-() SET a.rating = 6.5, e.note = 'mold'"
    )
    network.save_annotations(tmp_path / "notes.jsonl")
    neo4j.execute_query("MATCH (n) DETACH DELETE n")
    other = new_network("Green tea.", uri=neo4j.uri)
    for _ in range(2):
        other.load_annotations(tmp_path / "notes.jsonl")
    query = "MATCH (a {rating: 6.5})-[e {note: 'mold'}]->(b) RETURN b.name, e.count"
    assert other.cypher(query).cells() == [("cheese", None)]
    other.ingest_texts(["Blue cheese."])
    assert other.cypher(query).cells() == [("cheese", 1)]


def test_another_value_is_replaced_only_if_asked(network, tmp_path):
    network.cypher("MATCH (w:Word {name: 'red'}) SET w.rating = 1 CREATE (:Note)")
    network.save_annotations(tmp_path / "notes.jsonl")
    network.cypher("MATCH (w:Word {name: 'red'}), (n:Note) SET w.rating = 2 DELETE n")
    state = "MATCH (w:Word {name: 'red'}) RETURN w.rating, COUNT { (:Note) }"
    with pytest.raises(InputError, match=r"'red' has another rating.*--overwrite"):
        network.load_annotations(tmp_path / "notes.jsonl")
    assert network.cypher(state).cells() == [(2, 0)]
    network.load_annotations(tmp_path / "notes.jsonl", overwrite=True)
    assert network.cypher(state).cells() == [(1, 1)]


def write(path, *items):
    lines = map(json.dumps, [{"lexnet": "annotations", "format": 1}, *items])
    path.write_text("\n".join(lines))
    return path


def node(number, *labels, **properties):
    return {"is": "node", "id": number, "labels": labels, "properties": properties}


def test_names_stay_text_and_lexnets_values_stay_lexnets(network, tmp_path):
    names = ["a` DETACH DELETE n //", "a\\u0060 DETACH DELETE n //", "a\\", "\\\\u0060", "<type>"]
    own = [
        {"is": "relationship", "type": name, "source": 0, "target": 1, "properties": {}}
        for name in names
    ]
    nodes = node(0, *names), node(1, "Word", name="red", strength=0)
    network.load_annotations(write(tmp_path / "notes.jsonl", *nodes, *own))
    rows = network.cypher(
        "MATCH (a)-[r]->(w {name: 'red'}) WHERE NOT a:Form AND NOT a:Word "
        "RETURN labels(a), collect(type(r)), w.strength, w.user_strength"
    )
    ((labels, types, *strengths),) = rows.cells()
    assert (sorted(labels), sorted(types), strengths) == (sorted(names), sorted(names), [2, 0])


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({"is": "edge"}, "line 3"),
        (node(0), "another node has the id 0"),
        (node(1, a=None), "null is not a value"),
        (node(1, a=2**63), "is not a value"),
        (node(1, a={"date": "2023-02-29"}), "line 3"),
        (node(1, a={"datetime": "2023-02-28T00:00:00Z", "zone": "Mars"}), "Mars"),
        ({"is": "relationship", "type": "A", "source": 0, "target": 7, "properties": {}}, "id 7"),
    ],
)
def test_a_damaged_file_names_its_line(tmp_path, item, message):
    with pytest.raises(InputError, match=message):
        read_annotations(write(tmp_path / "notes.jsonl", node(0), item))


@pytest.mark.parametrize("text", ["", "word,rating\nred,1\n", '{"lexnet": "network"}'])
def test_another_kind_of_file_is_refused(tmp_path, text):
    (tmp_path / "notes.jsonl").write_text(text)
    with pytest.raises(InputError, match="line 1"):
        read_annotations(tmp_path / "notes.jsonl")


def test_they_need_a_neo4j(new_network, tmp_path):
    with pytest.raises(StoreError, match="server start"):
        Network(new_network(TEXT).path).save_annotations(tmp_path / "notes.jsonl")
