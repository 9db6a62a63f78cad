"""A user's list or table of words: a lexicon, context words or stimuli."""

from collections.abc import Sequence
from dataclasses import replace

from lexnet.errors import InputError
from lexnet.progress import log
from lexnet.tables.cells import cell_text
from lexnet.tables.numerals import is_missing, is_number
from lexnet.tables.reading import SHEET, TableSource, UserTable, read_cells, with_numbers

_HEADINGS = ("word", "words", "stimulus", "stimuli", "mot", "mots", "wort", "palabra", "woord")
_OTHER_HEADINGS = ("target", "item", "spelling", "form", "lemma")
"""These are likely stimuli too, so they never head a plain list."""


def read_word_table(
    source: TableSource,
    column: str | None = None,
    encoding: str | None = None,
    others: Sequence[str] = (),
    remedy: str = "Name the column of words with --column.",
    language: str | None = None,
) -> tuple[UserTable, str]:
    """Return a table or a plain list, and its column of words.

    `others` are names that help to find the header. `remedy` is told where the column is in doubt.
    """
    wanted = (column,) if column else _HEADINGS
    table = _upright(read_cells(source, (*wanted, *others), encoding, language))
    if not table.rows:
        raise InputError(f"{table.name} holds no words.")
    column = table.column(column) if column else _word_column(table, remedy)
    table = with_numbers(table, words=column)
    if table.has_header:
        return table, column
    names = tuple("word" if name == column else name for name in table.columns)
    return replace(table, columns=names), "word"


def holds_text(table: UserTable, column: str) -> bool:
    """Tell whether a column holds anything, and mostly not numbers."""
    cells = [text for text in table.texts(column) if not is_missing(text)]
    return 2 * sum(map(is_number, cells)) < len(cells)


def _upright(table: UserTable) -> UserTable:
    """Take a lone line such as "cat, dog, owl" as a list."""
    if table.has_header or len(table.rows) != 1:
        return table
    if not all(holds_text(table, name) for name in table.columns):
        return table
    rows = tuple((cell_text(cell),) for cell in table.rows[0])
    return replace(table, columns=table.columns[:1], rows=rows, lines=table.lines * len(rows))


def _word_column(table: UserTable, remedy: str) -> str:
    if len(table.columns) == 1:
        return table.columns[0]
    if column := table.find("word"):
        return column
    texts = [name for name in table.columns if name != SHEET and holds_text(table, name)]
    named = [name for name in map(table.find, _HEADINGS + _OTHER_HEADINGS) if name in texts]
    if not named and len(texts) != 1:
        listing = "" if table.has_header else " If every cell is a word, put one on each line."
        raise InputError(
            f"{table.name} has the columns {', '.join(table.columns)}, and it is not plain which "
            f"holds the words. {remedy}{listing}"
        )
    column = (named or texts)[0]
    if len(texts) > 1 or (table.has_header and not named):
        log.warning("The words of %s are read from its column %r.", table.name, column)
    return str(column)
