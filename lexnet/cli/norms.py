"""The commands that give norms for a study."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexnet
from lexnet.cli.density import SpaceOption
from lexnet.cli.options import EncodingOption, Format, FormatOption, NetworkOption, UriOption
from lexnet.cli.output import show
from lexnet.progress import log

if TYPE_CHECKING:
    from lexnet.norms.report import Report

app = typer.Typer()

PANEL = "Norms for a study"

ColumnOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of words, if that is not plain.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Save as .csv, .tsv, .xlsx, .json or .parquet, with the methods record.",
    ),
]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Replace an output that exists.")
]
OnDemandOption = Annotated[
    bool,
    typer.Option(
        "--on-demand/--lexicon-only",
        help="Measure words outside the lexicon too, in one pass over the corpus.",
    ),
]


def deliver(
    job: Callable[[], Report[Any]],
    inputs: list[Path],
    output: Path | None,
    overwrite: bool,
    format: Format,
) -> None:
    """Print a job's report, or save it. An output that cannot be saved is refused first."""
    if output is None:
        show(job(), format)
        return
    from lexnet.norms.report import destinations

    destinations(output, tuple(inputs), overwrite)
    report = job()
    written = report.save(output, overwrite=overwrite)
    for note in report.notes:
        log.warning("%s", note)
    log.info("Wrote %s.", " and ".join(map(str, written)))


@app.command(rich_help_panel=PANEL)
def norms(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...")] = None,
    file: Annotated[
        Path | None, typer.Option(help="A table (xlsx, CSV, TSV) or a plain list of words.")
    ] = None,
    column: ColumnOption = None,
    nearest: Annotated[int, typer.Option(help="How many nearest words to list.")] = 5,
    on_demand: OnDemandOption = True,
    output: OutputOption = None,
    overwrite: OverwriteOption = False,
    encoding: EncodingOption = None,
    space: SpaceOption = None,
    network: NetworkOption = None,
    uri: UriOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Give frequency, NCount, ARC, BSD and neutral density for words, or for a table's rows.

    Example: `lexnet norms --file stimuli.xlsx --output norms.xlsx`
    """
    with lexnet.Network(network, uri=uri) as opened:

        def job() -> Report[Any]:
            return opened.norms(
                *words or (),
                file=file,
                column=column,
                encoding=encoding,
                nearest=nearest,
                on_demand=on_demand,
                space=space,
            )

        deliver(job, [file] if file else [], output, overwrite, format)
