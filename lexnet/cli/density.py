"""Commands for density."""

import typer

app = typer.Typer()
