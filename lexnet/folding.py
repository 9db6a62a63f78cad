"""Adds up a stream of tables in memory that follows their sum, and not their number."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Table = TypeVar("Table")

ROWS_AT_ONCE = 2_000_000


def folded(
    tables: Iterable[Table], merge: Callable[[list[Table]], Table], size: Callable[[Table], int]
) -> Table:
    """Merge a stream of at least one table. The sum so far is the first that `merge` is given.

    Tables wait until they are as large as that sum, so the work grows with the rows.
    """
    waiting: list[Table] = []
    rows, enough = 0, ROWS_AT_ONCE
    for table in tables:
        if rows > enough:
            waiting = [merge(waiting)]
            rows = size(waiting[0])
            enough = rows + max(rows, ROWS_AT_ONCE)
        waiting.append(table)
        rows += size(table)
    return merge(waiting)
