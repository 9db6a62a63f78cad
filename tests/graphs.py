"""Reads a network's graph back as plain Python, through Cypher."""


def edges(network):
    rows = network.cypher(
        "MATCH (a:Word)-[e:CO_OCCURS]->(b:Word) WHERE e.count IS NOT NULL "
        "RETURN a.name AS a, b.name AS b, e.count AS n"
    )
    found = {tuple(sorted((row["a"], row["b"]))): row["n"] for row in rows}
    assert len(found) == len(rows), "a pair has two edges"
    return found


def words(network):
    rows = network.cypher("MATCH (w:Word) WHERE w.strength IS NOT NULL RETURN w")
    return {row["w"]["name"]: row["w"] for row in rows}


def frequencies(network):
    return {name: word["frequency"] for name, word in words(network).items()}


def everything(network):
    """All the counts that two equal networks share."""
    forms = network.cypher(
        "MATCH (f:Form)-[e:FORM_OF]->(w:Word) "
        "RETURN f.name AS form, f.frequency AS frequency, w.name AS word, e.count AS n"
    )
    orphans = network.cypher("MATCH (f:Form) RETURN count(f) AS n")[0]["n"]
    return words(network), edges(network), sorted(forms.cells()), orphans


def fact(network, name):
    return dict(network.info().cells()).get(name)


def files_of(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }
