"""The checks that come before a file is written."""

from collections.abc import Sequence
from pathlib import Path

from lexnet.errors import InputError


def check_free(paths: Sequence[Path], overwrite: bool) -> None:
    """Refuse to replace a file unasked: an edge list or a page may be the user's own corpus."""
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file.")
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists. Choose another name, or give --overwrite.")


def check_positive(**options: int | None) -> None:
    for name, value in options.items():
        if value is not None and not 1 <= value < 2**63:
            raise InputError(f"--{name.replace('_', '-')} must be at least 1, not {value}.")
