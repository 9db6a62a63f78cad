"""An option for each setting of a HAL space."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import typer

from lexnet.hal import settings as hal

Command = TypeVar("Command", bound=Callable[..., None])


def _choices(kind: Any) -> str:
    return ", ".join(get_args(kind))


# The type that the command line parses, and the help. `hal.Settings` checks the values.
_PANELS: dict[str, dict[str, tuple[type, str]]] = {
    "Words": {
        "unit": (str, f"What is counted: {_choices(hal.Unit)}."),
        "lexicon_size": (int, "How many of the commonest words are measured."),
        "lexicon": (Path, "A file of the words to measure instead."),
        "context_size": (int, "How many words of the lexicon make the columns."),
        "context_by": (str, f"How they are chosen: {_choices(hal.ContextRule)}."),
        "context": (Path, "A file of the context words instead."),
    },
    "Vectors": {
        "behind": (int, "The window's size before a word."),
        "ahead": (int, "The window's size after it."),
        "weights": (str, f"{_choices(hal.Weighting)}; or one for each position, as 1,2,2,1."),
        "directions": (str, f"Counts behind and ahead: {_choices(hal.Directions)}."),
        "normalization": (str, f"{_choices(hal.Normalization)}."),
        "frequency_offset": (int, "1 divides by frequency + 1, as HiDEx does; 0 by frequency."),
        "shift": (float, "PPMI is lowered by the logarithm of this."),
        "metric": (str, f"{_choices(hal.Metric)}."),
    },
    "Neighborhoods": {
        "threshold": (str, f"A rule ({_choices(hal.ThresholdRule)}), or a distance."),
        "deviations": (float, "The standard deviations in the rules sd and mean-sd."),
        "closest": (float, "The share of pairs that the rule closest takes as neighbors."),
        "pairs": (str, f"The pairs that a rule samples: {_choices(hal.Population)}."),
        "sample": (float, "The share of those pairs that is drawn."),
        "seed": (int, "The seed of that draw."),
        "nearest": (int, "How many nearest words make BSD."),
        "arc": (str, f"What ARC averages: {_choices(hal.ArcScale)}."),
    },
}


def with_settings(command: Command) -> Command:
    """Show Typer an option for each setting in place of the command's `**settings`."""
    signature = inspect.signature(command)
    parameters = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    for panel, options in _PANELS.items():
        for name, (kind, text) in options.items():
            annotation = Annotated[kind | None, typer.Option(help=text, rich_help_panel=panel)]  # type: ignore[valid-type]
            parameters.append(
                inspect.Parameter(
                    name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
                )
            )
    vars(command)["__signature__"] = signature.replace(parameters=parameters)
    return command


def parsed(settings: dict[str, Any]) -> dict[str, Any]:
    """Read the two options that take either a name or numbers.

    >>> parsed({"threshold": "0.5", "weights": "1,2"}), parsed({"threshold": "sd"})
    ({'threshold': 0.5, 'weights': [1.0, 2.0]}, {'threshold': 'sd'})
    """
    readers: dict[str, Callable[[str], Any]] = {
        "threshold": float,
        "weights": lambda text: [float(part) for part in text.split(",")],
    }
    numeric = {}
    for name, read in readers.items():
        with suppress(ValueError):
            numeric[name] = read(settings.get(name) or "")
    return settings | numeric
