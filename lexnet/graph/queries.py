"""The one loader of the files in `lexnet.cypher`."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

FOLDER = Path(str(import_module("lexnet.cypher").__file__)).parent

_FILTER = re.compile(r"^  // For ([\w, ]+):.*\n(?:  (?!//).*\n)+", re.MULTILINE)
_DETAIL = re.compile(r"^.* // detail\n", re.MULTILINE)


@cache
def query(name: str) -> str:
    """Return the text of a query, such as `search/paper`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def without_idle_filters(cypher: str, values: Mapping[str, Any], idle: Mapping[str, Any]) -> str:
    r"""Leave out each condition that is headed `// For NAMES:`, if their values are those `idle`.

    Every word would pass it, but the store would still read the properties that it names.

    >>> cypher = "WHERE true\n  // For a, b:\n  AND $a < $b\nRETURN 1"
    >>> without_idle_filters(cypher, {"a": 0, "b": 9}, idle={"a": 0, "b": 9})
    'WHERE true\nRETURN 1'
    >>> without_idle_filters(cypher, {"a": 0, "b": 5}, idle={"a": 0, "b": 9}) == cypher
    True
    """

    def kept(part: re.Match[str]) -> str:
        return "" if all(values[name] == idle[name] for name in part[1].split(", ")) else part[0]

    return _FILTER.sub(kept, cypher)


def without_filters(cypher: str) -> str:
    return _FILTER.sub("", cypher)


@cache
def without_details(cypher: str) -> str:
    r"""Leave out the lines that end in `// detail`. They take a third of a ranking's time.

    >>> without_details("RETURN word\n, clues // detail\nLIMIT 1")
    'RETURN word\nLIMIT 1'
    """
    return _DETAIL.sub("", cypher)
