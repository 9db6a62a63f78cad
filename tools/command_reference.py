"""Write docs/commands.md from the commands' own help: `python -m tools.command_reference`."""

import inspect
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import typer.main

from lexnet.cli import make_app

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"

_INTRODUCTION = """\
# Commands

This page is made from `lexnet COMMAND --help`, which also has an example of each.

Results go to standard output, and notices and errors to standard error. The exit status is 1 after
an error, and 2 for a mistyped command. `lexnet --install-completion` sets up Tab completion.
"""
_SHARED_BY = 3
"""An option that so many commands have is described once, at the top."""


def commands(group: Any = None, name: str = "lexnet") -> Iterator[tuple[str, Any]]:
    """Yield each command that does something, with its full name."""
    group = group or typer.main.get_command(make_app())
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def page() -> str:
    by_name = dict(commands())
    items = [
        (option.opts[0], _item(option))
        for command in by_name.values()
        for option in command.params
        if option.param_type_name == "option"
    ]
    # A flag has one entry at the top, its commonest. Where it means more, it is described again.
    shared: dict[str, str] = {}
    for (flag, item), count in Counter(items).most_common():
        if count >= _SHARED_BY:
            shared.setdefault(flag, item)
    settings = {
        _item(option)
        for option in by_name["lexnet density"].params
        if option.rich_help_panel and option.opts[0] not in shared
    }
    sections = [
        _section(
            name, command, set(shared.values()), set() if name == "lexnet density" else settings
        )
        for name, command in by_name.items()
    ]
    return "\n".join([_INTRODUCTION, "## Shared options\n", *shared.values(), "", *sections])


def _section(name: str, command: Any, shared: set[str], settings: set[str]) -> str:
    """Describe a command, and only name its shared options and the settings of `density`."""

    items = {_item(option): option.opts[0] for option in command.params}
    also = [f"`{flag}`" for item, flag in items.items() if item in shared]
    if settings & items.keys():
        also.append("and the settings of `density`")
    lines = [item for item in items if item not in shared | settings]
    if also:
        lines.append(f"- Also {', '.join(also)}.")
    purpose = inspect.cleandoc(command.help).partition("Example")[0]
    parts = [f"## {name}", " ".join(purpose.split())]
    return "\n\n".join([*parts, "\n".join(lines)]).strip() + "\n"


def _usage(option: Any) -> str:
    if option.param_type_name == "argument":
        return str(option.metavar or option.name.upper())
    flags = " / ".join([", ".join(option.opts), *option.secondary_opts])
    return flags if option.is_flag else f"{flags} {option.metavar or _value(option)}"


def _value(option: Any) -> str:
    if choices := getattr(option.type, "choices", None):
        return "|".join(getattr(choice, "value", choice) for choice in choices)
    kind = option.type.name.split()[0]
    return {"int": "N", "float": "N", "path": "FILE"}.get(kind, "VALUE")


def _item(option: Any) -> str:
    default = option.default.value if isinstance(option.default, Enum) else option.default
    if default is True:
        default = option.opts[0]
    return f"- `{_usage(option)}`: {option.help}" + (f" Default: `{default}`." if default else "")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
