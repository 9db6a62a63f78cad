"""The one loader of the files in `lexnet.cypher`."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

FOLDER = Path(str(import_module("lexnet.cypher").__file__)).parent

_FILTER = re.compile(r"^  // For (\w+)\b.*\n(?:  (?!//).*\n)+", re.MULTILINE)


@cache
def query(name: str) -> str:
    """Return the text of a query, such as `search/paper`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def without_idle_filters(cypher: str, parameters: Mapping[str, Any]) -> str:
    r"""Leave out each condition that is headed `// For NAME`, if that parameter is empty.

    Every word would pass it, but the store would still read the properties that it names.

    >>> cypher = "WHERE true\n  // For pos:\n  AND $pos = 'n'\nRETURN 1"
    >>> without_idle_filters(cypher, {"pos": ""}), without_idle_filters(cypher, {"pos": "n"})[-23:]
    ('WHERE true\nRETURN 1', "AND $pos = 'n'\nRETURN 1")
    """
    return _FILTER.sub(lambda found: found[0] if parameters[found[1]] else "", cypher)
