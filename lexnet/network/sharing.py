"""`Network`'s jobs that query the graph and take it elsewhere."""

from typing import Any

from lexnet.network.base import Base
from lexnet.results import Record, Table


class Sharing(Base):
    def cypher(self, query: str, /, **parameters: Any) -> Table[Record]:
        """Run a Cypher query. Only a Neo4j takes writes."""
        with self._workspace.reading() as store:
            return store.run(query, parameters)
