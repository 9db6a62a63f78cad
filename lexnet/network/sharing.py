"""`Network`'s jobs that query the graph and take it elsewhere."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexnet.network.base import Base

if TYPE_CHECKING:
    from lexnet.export.files import Export
    from lexnet.export.library import QueryRow
    from lexnet.results import Record, Table


class Sharing(Base):
    def cypher(self, query: str, /, **parameters: Any) -> Table[Record]:
        """Run a Cypher query, or the library's query of that name. Only a Neo4j takes writes.

        A library query takes its example's value for each parameter that is left out.
        """
        from lexnet.export.running import run_query

        return run_query(self._workspace, query, parameters)

    @staticmethod
    def queries() -> Table[QueryRow]:
        """List the library's queries, with their parameters."""
        from lexnet.export.library import list_queries

        return list_queries()

    @staticmethod
    def browser_files(
        folder: str | os.PathLike[str] = ".", *, overwrite: bool = False
    ) -> list[Path]:
        """Write the style sheet and the favorites that Neo4j Browser imports."""
        from lexnet.export.browser import write_browser_files

        return write_browser_files(Path(folder).expanduser(), overwrite)

    def export(
        self,
        file: str | os.PathLike[str],
        *,
        format: str | None = None,
        min_count: int = 1,
        limit: int | None = None,
        overwrite: bool = False,
    ) -> Export:
        """Write the words, their measures and their edges, in the format of the file's suffix.

        CSV, TSV and Parquet give an edge list, with the words beside it in `NAME.words.SUFFIX`.
        The `format` "neo4j" gives a folder of `neo4j-admin` import files. Only edges of at least
        `min_count` among the `limit` words of greatest strength are kept.
        """
        from lexnet.export.files import export

        path = Path(file).expanduser()
        return export(
            self._workspace, path, format, min_count=min_count, limit=limit, overwrite=overwrite
        )
