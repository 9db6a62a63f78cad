"""Write docs/commands.md from the commands' own help: `python -m tools.command_reference`."""

import inspect
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import typer.main

from lexnet.cli import app

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"

_SHARED = ("--network", "--uri", "--format")
_INTRODUCTION = """\
# Commands

This page is made from `lexnet COMMAND --help`, by `python -m tools.command_reference`.

Results go to standard output; progress, notices and errors go to standard error. The exit status is 0 on
success, 1 after an error, and 2 for a mistyped command. `lexnet --install-completion` sets up Tab completion
in bash, zsh, fish or PowerShell.

These options follow the name of each command that lists them:

| Option | Meaning |
|---|---|
| `--network DIR` | The network's folder; also `LEXNET_NETWORK`. By default `./lexnet-data` or, if there is none, the built-in English network |
| `--uri URI` | A Neo4j; also `LEXNET_URI`. It takes `NEO4J_USERNAME`, `NEO4J_PASSWORD` and `NEO4J_DATABASE`. `local` is the network's own server |
| `--format` | `table`, `json`, `csv` or `tsv`. JSON is an array of objects with the table's columns |
"""  # noqa: E501


def commands(group: Any = None, name: str = "lexnet") -> Iterator[tuple[str, Any]]:
    """Yield each command that does something, with its full name."""
    for word, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def page() -> str:
    return "\n".join([_INTRODUCTION, *(_section(*entry) for entry in commands())])


def _section(name: str, command: Any) -> str:
    shared = [f"`{option.opts[0]}`" for option in command.params if option.opts[0] in _SHARED]
    rows = [_row(option) for option in command.params if option.opts[0] not in _SHARED]
    parts = [f"## {name}", inspect.cleandoc(command.help)]
    if rows:
        parts.append("\n".join(["| Argument or option | Meaning |", "|---|---|", *rows]))
    if shared:
        parts.append(f"It also takes {', '.join(shared)}.")
    return "\n\n".join(parts) + "\n"


def _values(default: object) -> str:
    if isinstance(default, Enum):
        return "|".join(choice.value for choice in type(default))
    return "N" if isinstance(default, int | float) else "VALUE"


def _row(option: Any) -> str:
    if option.param_type_name == "argument":
        usage = option.metavar or option.name.upper()
    else:
        value = "" if option.is_flag else option.metavar or _values(option.default)
        usage = f"{', '.join(option.opts)} {value}".strip()
    default = option.default.value if isinstance(option.default, Enum) else option.default
    meaning = (option.help or "") + (f" Default: `{default}`." if default else "")
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{usage}`", meaning)) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
