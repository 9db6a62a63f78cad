"""`lexnet cypher`: runs a query of the user's or of the library's, with its parameters."""

import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexnet.decoding import decode
from lexnet.errors import InputError
from lexnet.export.library import Query, find_query
from lexnet.export.literals import read_literal, spell_literal
from lexnet.graph import schema
from lexnet.graph.queries import without_idle_filters
from lexnet.graph.read_only import without_quotes
from lexnet.graph.store import Store, outdated_measures
from lexnet.graph.workspace import Workspace
from lexnet.results import Record, Table
from lexnet.spelling import SURROGATE

_INTEGERS = range(-(2**63), 2**63)
_PLAIN_NUMBER = r"-?(0|[1-9][0-9]*)(\.[0-9]+)?"
_MEASURE = re.compile(rf"\b(NEAR|{'|'.join(schema.WORD_MEASURES.properties)})\b")
_KINDS = {
    bool: "true or false",
    str: "text",
    int: "a whole number",
    float: "a number",
    list: "a list",
}


def run_query(workspace: Workspace, text: str, parameters: Mapping[str, Any]) -> Table[Record]:
    """Run Cypher, or the library's query of that name."""
    if not text.strip():
        raise InputError("The query is empty. `lexnet cypher` lists the library's queries.")
    if SURROGATE.search(text):
        raise InputError("The query is not valid UTF-8.")
    parameters = {name: _plain(name, value) for name, value in parameters.items()}
    if named := find_query(text):
        return _run_named(workspace, named, parameters)
    # The embedded store would take a missing parameter for null, and quietly find nothing.
    if missing := set(re.findall(r"\B\$(\w+)", without_quotes(text))) - {*parameters}:
        raise InputError(f"The query needs a value for ${min(missing)}: -p {min(missing)}=VALUE.")
    with workspace.reading() as store:
        return _with_age_of_measures(store.run(text, parameters), text, store)


def read_query(argument: str, encoding: str | None) -> str:
    """Return the text of standard input for `-`, or of a query's file, or else the argument."""
    if argument == "-":
        return decode(sys.stdin.buffer.read(), "standard input", encoding)
    if argument.lower().endswith((".cypher", ".cql")):
        return decode(Path(argument).read_bytes(), argument, encoding)
    return argument


def parse_parameters(text: str, assignments: Iterable[str]) -> dict[str, Any]:
    """Read `NAME=VALUE` strings for the query `text`.

    >>> parse_parameters("RETURN $a, $b, $c", ["a=null", "b=10", "c=['x', 'y']"])
    {'a': 'null', 'b': 10, 'c': ['x', 'y']}
    >>> parse_parameters("strongest_neighbors", ["word=1984", "limit=5"])
    {'word': '1984', 'limit': 5}
    """
    example = named.example if (named := find_query(text)) else {}
    parameters = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name and equals):
            raise InputError(f"Write a parameter as NAME=VALUE, not as {assignment!r}.")
        name = name.strip().removeprefix("$")
        parameters[name] = _parsed(value, type(example.get(name)))
    return parameters


def _parsed(text: str, kind: type) -> Any:
    """A word such as `null`, `true` or `007` stays text."""
    if kind is str:
        return text
    if kind is list and not text.startswith("["):
        return [item.strip() for item in text.split("," if "," in text else None) if item.strip()]
    if kind in _KINDS or text.startswith(tuple("[{'\"")) or re.fullmatch(_PLAIN_NUMBER, text):
        with suppress(ValueError):
            return read_literal(text)
    return text


def _run_named(workspace: Workspace, named: Query, given: dict[str, Any]) -> Table[Record]:
    example = named.example
    if unknown := given.keys() - example.keys():
        raise InputError(
            f"{named.name} has no parameter {min(unknown)!r}. "
            f"It takes {', '.join(example) or 'none'}."
        )
    if named.neo4j_only and not workspace.uri:
        raise InputError(
            f"{named.name} runs only on Neo4j. Run `lexnet server start`, and add `--uri local`."
        )
    checked = {name: _checked(example[name], name, value) for name, value in given.items()}
    values = example | checked
    via = [name for name in schema.RELATIONSHIP_NAMED if name in named.text]
    with workspace.reading() as store:
        cypher = without_idle_filters(named.text, values, named.defaults)
        table = store.run(cypher, values, around=_starting_words(named, values), via=via)
        table = _with_age_of_measures(table, named.text, store)
    assumed = {
        name: example[name] for name in example if name not in (*given, *named.defaults, "limit")
    }
    notes = [f"Using the example's {spell_literal(assumed)}."] if assumed else []
    if not table:
        notes.append("No rows. A query takes words as the network spells them: mouse, not Mice.")
    return replace(table, notes=(*notes, *table.notes))


def _with_age_of_measures(table: Table[Record], text: str, store: Store) -> Table[Record]:
    """Note which corpus was measured, if the result may hold measures of an earlier one."""
    age = outdated_measures(store.network())
    # A whole node brings measures that the query does not name.
    if age and any(_MEASURE.search(str(each)) for each in (text, *table)):
        return replace(table, notes=(age,))
    return table


def _starting_words(named: Query, values: Mapping[str, Any]) -> list[str] | None:
    """Return the words around which a query stays, or None if it needs the whole graph."""
    words = [values[name] for name in ("word", "source", "target") if name in values]
    words += values.get("clues", [])
    # A picture returns whole nodes, and does not name their properties.
    return words if (words or not values) and not named.purpose.startswith("Picture") else None


def _checked(example: Any, name: str, value: Any) -> Any:
    """Check a value against the example's. A query given the wrong kind would just find nothing."""
    kind = type(example)
    if kind is float and type(value) is int:
        return float(value)
    if kind in _KINDS and type(value) is not kind:
        raise InputError(f"The parameter {name} must be {_KINDS[kind]}, not {value!r}.")
    if name == "limit" and value < 1:
        raise InputError(f"The parameter limit must be at least 1, not {value}.")
    return list(dict.fromkeys(map(str, value))) if name == "clues" else value


def _plain(name: str, value: Any) -> Any:
    """Turn tuples, sets, arrays and data frames' columns into what both stores take."""
    match value:
        case _ if hasattr(value, "tolist"):
            return _plain(name, value.tolist())
        case list() | tuple() | set() | frozenset() | range():
            return [_plain(name, item) for item in value]
        case Mapping():
            return {key: _plain(name, item) for key, item in value.items()}
        case str() if SURROGATE.search(value):
            raise InputError(f"The parameter {name} is not valid UTF-8.")
        case int() if value not in _INTEGERS:
            raise InputError(f"The parameter {name} is too large for a 64-bit integer.")
    return value
