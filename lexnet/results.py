"""The table in which every job returns its rows."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

if TYPE_CHECKING:
    import pandas as pd

Row = TypeVar("Row", bound=tuple[Any, ...] | Mapping[str, Any])
Record = dict[str, Any]

_SHOWN_ROWS = 60


@dataclass(frozen=True, repr=False)
class Table(Sequence[Row]):
    """A sequence of rows that shows as a table in a notebook.

    A row is a named tuple or, where the user chooses the columns, a dictionary.
    `notes` say what a reader must know about the rows, such as a clue that was not found.
    """

    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, kind: type[Row], rows: Iterable[Row], notes: Iterable[str] = ()) -> Table[Row]:
        """Make a table whose columns are the fields of the named tuple `kind`."""
        return cls(vars(kind)["_fields"], tuple(rows), tuple(notes))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Table[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Table[Row]:
        if isinstance(index, slice):
            return Table(self.columns, self.rows[index], self.notes)
        return self.rows[index]

    def cells(self) -> list[tuple[Any, ...]]:
        """Return each row's values, in the order of the columns."""
        return [
            tuple(row[name] for name in self.columns) if isinstance(row, Mapping) else tuple(row)
            for row in self.rows
        ]

    def records(self) -> list[Record]:
        """Return each row as a dictionary."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.cells()]

    def to_pandas(self) -> pd.DataFrame:
        """Return the rows as a data frame. This needs pandas."""
        import pandas as pd

        return pd.DataFrame(self.cells(), columns=list(self.columns))

    def __repr__(self) -> str:
        lines = [self.columns, *self._shown()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        body = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*body, *self._footnotes()])

    def _repr_html_(self) -> str:
        def tagged(tag: str, texts: Iterable[str]) -> str:
            return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

        body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in self._shown())
        head = f"<thead><tr>{tagged('th', self.columns)}</tr></thead>"
        return f"<table>{head}<tbody>{body}</tbody></table>{tagged('p', self._footnotes())}"

    def _shown(self) -> list[tuple[str, ...]]:
        return [tuple(map(display, row)) for row in self[:_SHOWN_ROWS].cells()]

    def _footnotes(self) -> list[str]:
        hidden = len(self) - _SHOWN_ROWS
        return [f"... and {hidden:,} more rows"] * (hidden > 0) + list(self.notes)


def display(value: object) -> str:
    """Spell one cell for a person to read. A missing value is empty, never 0.

    >>> display({"tusk": 12, "ear": 3}), display(1 / 3), display(None)
    ('tusk 12, ear 3', '0.333333', '')
    """
    match value:
        case None:
            return ""
        case float():
            return f"{value:.6g}" if abs(value) < 1e6 else f"{value:.0f}"
        case Mapping():
            return ", ".join(f"{key} {display(item)}" for key, item in value.items())
        case list() | tuple():
            return ", ".join(map(display, value))
        case _:
            return str(value)
