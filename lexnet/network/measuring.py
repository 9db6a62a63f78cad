"""`Network`'s jobs in HAL space."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexnet.network.base import Base

if TYPE_CHECKING:
    from lexnet.density import Neighbor, Space
    from lexnet.density.catalog import SpaceRow
    from lexnet.density.job import Summary
    from lexnet.density.lookup import Distance
    from lexnet.results import Table


class Measuring(Base):
    def density(
        self,
        preset: str | None = None,
        *,
        origin: str | None = None,
        name: str | None = None,
        config: str | os.PathLike[str] | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        **settings: Any,
    ) -> Table[Summary]:
        """Build a HAL space, measure its whole lexicon, and put the measures on the nodes.

        `origin` is `text` or `graph`. The `settings` are fields of `lexnet.density.Settings`; they
        overrule the TOML file `config`, which overrules the preset. `lexicon` and `context` may
        each be a list of words or a file of them.
        """
        from lexnet.density import make_plan
        from lexnet.density.job import run_density
        from lexnet.workers import Workers

        options = {"preset": preset, "from": origin, "name": name} | settings
        plan = make_plan(self._workspace, options, config)
        return run_density(self._workspace, plan, Workers(workers, scheduler))

    def neighbors(self, word: str, *, limit: int = 20, space: str | None = None) -> Table[Neighbor]:
        """List the words nearest to `word`, in the named space or the one on the nodes."""
        from lexnet.density.lookup import neighbors

        return neighbors(self._workspace, word, limit, space)

    def distance(self, first: str, second: str, *, space: str | None = None) -> Table[Distance]:
        """Measure how far apart two words are, and tell whether they are neighbors."""
        from lexnet.density.lookup import distance

        return distance(self._workspace, first, second, space)

    def space(self, name: str | None = None) -> Space:
        """Open a space, for its vectors, its record, and many measures or distances at once."""
        from lexnet.density import open_space

        return open_space(self._workspace, name)

    def spaces(self) -> Table[SpaceRow]:
        """List the network's spaces."""
        from lexnet.density.catalog import list_spaces

        return list_spaces(self._workspace)

    def use_space(self, name: str) -> None:
        """Put this space's measures on the nodes, and make it the one that commands read."""
        from lexnet.density.catalog import use_space

        use_space(self._workspace, name)

    def remove_space(self, name: str) -> None:
        """Delete a space, and its measures on the nodes."""
        from lexnet.density.catalog import remove_space

        remove_space(self._workspace, name)

    def export_vectors(
        self,
        file: str | os.PathLike[str],
        *,
        space: str | None = None,
        limit: int | None = None,
        overwrite: bool = False,
    ) -> int:
        """Write the vectors of the `limit` commonest words, or of all, and return their number.

        A name that ends in `.npz` gets a sparse matrix; `.txt`, `.vec` or `.w2v`, word2vec text.
        """
        from lexnet.density.vector_files import export_vectors

        return export_vectors(self.space(space), Path(file).expanduser(), limit, overwrite)
