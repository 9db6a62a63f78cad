from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"

# For each notebook: how many pictures it draws, and something that it must find.
ON_THE_BUILT_IN_NETWORK = {
    "1-finding-words": (2, "elephant"),
    "2-structure": (3, "2,000 words have"),
    "3-density": (2, "largest_gap"),
}
ON_A_USERS_NETWORK = {
    "1-finding-words": (2, "wine"),
    "2-structure": (3, "modularity"),
    "3-density": (2, "largest_gap"),
}


def shown(notebook):
    """Return the number of pictures among a notebook's outputs, and all their text."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    contents = [output.get("data") or {"text/plain": output.text} for output in outputs]
    pictures = sum("image/png" in content for content in contents)
    return pictures, "\n".join(content["text/plain"] for content in contents)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))

    def execute(name):
        notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
        pictures, text = shown(notebook)
        assert "Warning" not in text
        return pictures, text

    return execute


@pytest.mark.parametrize("name", ON_THE_BUILT_IN_NETWORK)
def test_on_the_built_in_network(run, name):
    pictures, text = run(name)
    assert pictures == ON_THE_BUILT_IN_NETWORK[name][0]
    assert ON_THE_BUILT_IN_NETWORK[name][1] in text


@pytest.mark.parametrize("name", ON_A_USERS_NETWORK)
def test_on_a_corpus_without_the_examples_words(run, name, new_network, sample, monkeypatch):
    network = new_network()
    network.ingest(sample / "plants.txt", sample / "things.txt", workers=1)
    monkeypatch.setenv("LEXNET_NETWORK", str(network.path))
    pictures, text = run(name)
    assert pictures == ON_A_USERS_NETWORK[name][0]
    assert ON_A_USERS_NETWORK[name][1] in text


def test_both_drivers_find_the_elephant_and_change_nothing(
    run, new_network, neo4j, sample, monkeypatch
):
    new_network(uri=neo4j.uri).ingest(sample, workers=1)
    monkeypatch.setenv("LEXNET_URI", neo4j.uri)
    pictures, text = run("4-neo4j")
    assert pictures == 1
    assert text.count("0  elephant") == 2
    assert "'name': 'elephant'" in text
    assert neo4j.execute_query("MATCH (w:Stimulus) RETURN w").records == []


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_each_is_tested_and_can_be_read_without_running_it(path):
    assert path.stem in {*ON_THE_BUILT_IN_NETWORK, "4-neo4j"}
    assert shown(nbformat.read(path, as_version=4))[0] > 0
