"""`lexnet cypher`."""

import typer

from lexnet.cli.options import Format, FormatOption, NetworkOption, UriOption
from lexnet.cli.output import show
from lexnet.network import Network

app = typer.Typer()


@app.command()
def cypher(
    query: str,
    format: FormatOption = Format.table,
    network: NetworkOption = None,
    uri: UriOption = None,
) -> None:
    """Run a Cypher query.

    Example: `lexnet cypher "MATCH (w:Word) RETURN count(w)"`
    """
    with Network(network, uri=uri) as opened:
        show(opened.cypher(query), format)
