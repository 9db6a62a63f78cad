"""`lexnet evaluate clues`."""

from pathlib import Path
from typing import Annotated

import typer

from lexnet.cli.evaluate import group
from lexnet.cli.options import EncodingOption, Format, FormatOption, NetworkOption, UriOption
from lexnet.cli.output import show
from lexnet.network import Network


@group.command()
def clues(
    file: Annotated[Path, typer.Argument(help="A table with the columns `target` and `clues`.")],
    rankings: Annotated[
        list[str] | None,
        typer.Option("--ranking", metavar="NAME", help="Score only this ranking; repeat it."),
    ] = None,
    encoding: EncodingOption = None,
    format: FormatOption = Format.table,
    network: NetworkOption = None,
    uri: UriOption = None,
) -> None:
    """Score the rankings side by side: hits at 1, 10 and 100, reciprocal rank and coverage.

    Example: `lexnet evaluate clues associations.tsv --ranking linked --ranking paper`
    """
    with Network(network, uri=uri) as opened:
        show(opened.evaluate_clues(file, rankings=rankings or (), encoding=encoding), format)
