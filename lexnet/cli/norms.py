"""Commands for norms."""

import typer

app = typer.Typer()
