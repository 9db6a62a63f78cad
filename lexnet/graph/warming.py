"""Gets Ladybug's parser ready on another core, while a command is still importing its libraries."""

import threading
from contextlib import suppress

import ladybug

from lexnet.graph.queries import query, without_details, without_filters

_LEAST_BYTES = 1 << 23


def warm_up(ranking: str | None) -> None:
    """Parse a ranking's query in the background. The parser's first long query takes it 40 ms."""
    cypher = query("search/meaning" if ranking in (None, "meaning") else "search/linked")
    cypher = without_details(without_filters(cypher))
    with suppress(RuntimeError):  # If memory is short, the search itself will say so.
        database = ladybug.Database(
            buffer_pool_size=_LEAST_BYTES, max_db_size=_LEAST_BYTES, max_num_threads=1
        )
        threading.Thread(target=_parse, args=[ladybug.Connection(database), cypher]).start()


def _parse(connection: ladybug.Connection, cypher: str) -> None:
    with suppress(RuntimeError):  # The database has no tables, so the query gets no further.
        connection.execute(cypher)
