"""A user's table of words: which column holds them, and what the added columns are called."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexnet.corpus.headers import cell_text, key
from lexnet.corpus.numerals import is_missing, is_number
from lexnet.corpus.tables import UserTable, read_table
from lexnet.errors import InputError
from lexnet.norms.report import PathLike
from lexnet.progress import log

_HEADINGS = ("word", "words", "stimulus", "stimuli", "mot", "mots", "wort", "palabra", "woord")
_OTHER_HEADINGS = ("target", "item", "spelling", "form", "lemma")
"""These are likely stimuli too, so they never head a plain list."""


@dataclass(frozen=True)
class Stimuli:
    path: Path
    table: UserTable
    column: str
    """The one that holds the words."""

    @property
    def words(self) -> list[str]:
        return self.table.texts(self.column)


def read_stimuli(
    file: PathLike, column: str | None, encoding: str | None, others: Sequence[str] = ()
) -> Stimuli:
    """Read a table or a plain list. `others` are names that help to find its header."""
    path = Path(file).expanduser()
    wanted = (column,) if column else _HEADINGS
    table = _headed(read_table(path, wanted=(*wanted, *others), encoding=encoding))
    if not table.rows:
        raise InputError(f"{table.name} holds no words.")
    column = table.column(column) if column else _word_column(table)
    if not table.has_header:
        names = tuple("word" if name == column else name for name in table.columns)
        table, column = replace(table, columns=names), "word"
    return Stimuli(path, table, column)


def holds_text(table: UserTable, column: str) -> bool:
    """Tell whether a column holds anything, and mostly not numbers."""
    cells = [text for text in table.texts(column) if not is_missing(text)]
    return 2 * sum(map(is_number, cells)) < len(cells)


def free_names(names: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """Name new columns so that none is mistaken for one that is there, in any case.

    >>> free_names(["frequency", "arc"], ["Word", "Frequency"])
    {'frequency': 'lexnet_frequency', 'arc': 'arc'}
    """
    keys = set(map(key, taken))

    def free(name: str) -> str:
        return free(f"lexnet_{name}") if key(name) in keys else name

    return {name: free(name) for name in names}


def _headed(table: UserTable) -> UserTable:
    """Take a first row such as "prime, target" as the header."""
    if table.has_header or len(table.columns) < 2 or not table.rows:
        return table
    names = tuple(map(cell_text, table.rows[0]))
    if len(set(filter(None, names))) < len(names) or not set(map(key, names)) & {*_OTHER_HEADINGS}:
        return table
    return replace(
        table, columns=names, rows=table.rows[1:], lines=table.lines[1:], has_header=True
    )


def _word_column(table: UserTable) -> str:
    if len(table.columns) == 1:
        return table.columns[0]
    if column := table.find("word"):
        return column
    texts = [name for name in table.columns if holds_text(table, name)]
    named = [name for name in map(table.find, _HEADINGS + _OTHER_HEADINGS) if name in texts]
    if not named and len(texts) != 1:
        raise InputError(
            f"Name the column of {table.name} that holds the words, with --column. "
            f"Its columns are {', '.join(table.columns)}."
        )
    column = (named or texts)[0]
    if len(texts) > 1 or (table.has_header and not named):
        log.warning("The words are those of the column %r; --column names another.", column)
    return str(column)
