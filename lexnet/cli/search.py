"""`lexnet search`."""

import typer

from lexnet.cli.options import Format, FormatOption, NetworkOption, UriOption
from lexnet.cli.output import show
from lexnet.network import Network

app = typer.Typer()


@app.command()
def search(
    clues: list[str],
    ranking: str = "smoothed",
    limit: int = 10,
    format: FormatOption = Format.table,
    network: NetworkOption = None,
    uri: UriOption = None,
) -> None:
    """Find a word from clues.

    Example: `lexnet search tusk trunk ear`
    """
    with Network(network, uri=uri) as opened:
        show(opened.search(*clues, ranking=ranking, limit=limit), format)
