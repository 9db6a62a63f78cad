"""Commands for evaluate."""

import typer

app = typer.Typer()
