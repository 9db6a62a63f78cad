"""The command line: parsing and display over `lexnet.Network`."""

import errno
import io
import logging
import os
import signal
import sys
from collections import Counter
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import lexnet
from lexnet.cli.output import harmless
from lexnet.errors import InputError, LexnetError
from lexnet.progress import log

_MODULES = (
    *("search", "web", "usage", "link", "ingest"),
    *("density", "norms", "evaluate", "sharing", "server"),
)
"""Each has an `app` of commands. The help lists them in this order."""


class _Commands(TyperGroup):
    """Refuses a second value for an option that takes one, where Typer would keep the last."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        found = super().resolve_command(ctx, args)
        name, command, rest = found
        while isinstance(command, TyperGroup) and rest and rest[0] in command.commands:
            name, command, rest = f"{name} {rest[0]}", command.commands[rest[0]], rest[1:]
        if command and not isinstance(command, TyperGroup) and not ctx.resilient_parsing:
            context = command.context_class(command, ctx, name)
            for option, times in Counter(
                command.make_parser(context).parse_args(rest[:])[2]
            ).items():
                if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                    raise InputError(
                        f"{option.opts[0]} takes one value, but is given {times} times."
                    )
        return found


def _print_version(asked: bool) -> None:
    if asked:
        print(f"lexnet {lexnet.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Find words from clues, and measure semantic density, in a network made from a corpus.

    Example: `lexnet search tusk trunk ear`
    """


def make_app(only: str | None = None) -> typer.Typer:
    """Return all commands or, if there is one called `only`, just that, which is 0.1 s quicker."""
    app = typer.Typer(
        name="lexnet",
        cls=_Commands,
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in _MODULES:
        group: typer.Typer = import_module(f"{__name__}.{module}").app
        for command in group.registered_commands:
            if only and only == (command.name or getattr(command.callback, "__name__", None)):
                app.registered_groups, app.registered_commands = [], [command]
                return app
        app.add_typer(group)
    return app


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(harmless(record.getMessage()), file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. What the user can mend is shown as one message, with exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    log.setLevel(logging.INFO)
    log.addHandler(notices := _Notices())
    # By default these signals end Python at once, which would leave temporary files behind.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    endings = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]

    def end(received: int, _: object) -> None:
        for number in endings:  # A second signal must not cut the cleaning up short.
            signal.signal(number, lambda *_: None)
        sys.exit(128 + received)

    for number in endings:
        signal.signal(number, end)
    try:
        words = sys.argv[1:] if arguments is None else arguments
        make_app(*words[:1])(arguments, prog_name="lexnet")
    except LexnetError as error:
        _fail(str(error))
    except MemoryError:
        _fail("There is not enough memory for this.")
    except OSError as error:
        if error.errno == errno.EPIPE:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    finally:
        log.removeHandler(notices)
        for number in endings:
            signal.signal(number, signal.SIG_DFL)


def _fail(message: str) -> None:
    log.error("Error: %s", message)
    sys.exit(1)
