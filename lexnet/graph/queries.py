"""The one loader of the files in `lexnet.cypher`."""

from functools import cache
from importlib import import_module
from pathlib import Path

FOLDER = Path(str(import_module("lexnet.cypher").__file__)).parent


@cache
def query(name: str) -> str:
    """Return the text of a query, such as `search/paper`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
