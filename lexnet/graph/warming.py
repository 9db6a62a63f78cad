"""Gets Ladybug's parser ready on another core, while a command is still importing its libraries."""

import threading
from contextlib import suppress

import ladybug

from lexnet.graph.queries import query

_LEAST_BYTES = 1 << 23


def warm_up() -> None:
    """Parse a ranking in the background. The parser's first long query takes it 60 ms."""
    with suppress(RuntimeError):  # If memory is short, the search itself will say so.
        database = ladybug.Database(
            buffer_pool_size=_LEAST_BYTES, max_db_size=_LEAST_BYTES, max_num_threads=1
        )
        threading.Thread(target=_parse, args=[ladybug.Connection(database)]).start()


def _parse(connection: ladybug.Connection) -> None:
    with suppress(RuntimeError):  # The database has no tables, so the query gets no further.
        connection.execute(query("search/linked"))
