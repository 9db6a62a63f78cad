"""`Network`'s jobs that find words."""

from lexnet.network.base import Base
from lexnet.results import Table
from lexnet.search.ranking import Result, search


class Finding(Base):
    def search(self, *clues: str, ranking: str = "smoothed", limit: int = 10) -> Table[Result]:
        """Find the words that the clues point to."""
        with self._workspace.reading() as store:
            return search(store, clues, ranking, limit)
