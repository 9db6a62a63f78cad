"""The reference pages name all that there is, and their Python examples run."""

import re
from pathlib import Path

import pytest

from lexnet import Network
from lexnet.export.library import library
from lexnet.graph import schema

DOCS = Path(__file__).parents[2] / "docs"

PROPERTIES = {
    **{label: {"name", *schema.node_properties(label)} for label in schema.NODES},
    "Network": set(schema.NETWORK),
}


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def named_in(name, heading, column):
    """Return the names in one column of the table under a heading, as a set for each row."""
    section = page(name).partition(f"# {heading}\n")[2].partition("\n#")[0]
    cells = [line.split("|")[column] for line in section.splitlines() if line.startswith("|")]
    return [set(re.findall(r"`(\w+)`", cell)) for cell in cells[2:]]


@pytest.mark.parametrize("label", PROPERTIES)
def test_the_schema_has_every_property(label):
    assert set.union(*named_in("neo4j", label, 1)) == PROPERTIES[label]


def test_the_schema_has_every_relationship():
    types, properties = (named_in("neo4j", "Relationships", column) for column in (1, 2))
    assert dict(zip(map(min, types), properties, strict=True)) == {
        part.name: set(part.properties) for part in schema.RELATIONSHIPS
    }


def test_every_query_is_listed():
    assert set.union(*named_in("neo4j", "The query library", 1)) == set(library())


def test_every_method_is_listed():
    public = {name for name in dir(Network) if not name.startswith("_")}
    listed = set.union(*named_in("python", "Methods", 2))
    assert listed == public - {"path", "uri", "is_built_in", "close"}


def test_the_python_examples_run(new_network, sample, tmp_path, monkeypatch, capsys):
    (network := new_network()).ingest(sample)
    monkeypatch.setenv("LEXNET_NETWORK", str(network.path))
    monkeypatch.chdir(tmp_path)
    names = {}
    pages = page("python") + page("export") + page("analyzer")
    for example in re.findall(r"```python\n(.*?)```", pages, re.DOTALL):
        exec(example, names)
    assert capsys.readouterr().out == "elephant {'trunk': 1, 'tusk': 1}\n"
    assert (tmp_path / "evidence.svg").is_file()
    assert names["search"].nodes["elephant"]["rank"] == 1
