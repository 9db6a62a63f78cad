"""`Network`'s jobs for a psycholinguistic study."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from lexnet.errors import InputError
from lexnet.network.base import Base

if TYPE_CHECKING:
    from lexnet.norms.report import PathLike, Report


class Studying(Base):
    def norms(
        self,
        *words: str | Iterable[str],
        file: PathLike | None = None,
        column: str | None = None,
        encoding: str | None = None,
        nearest: int = 5,
        on_demand: bool = True,
        space: str | None = None,
    ) -> Report[Any]:
        """Return frequency, NCount, ARC, BSD, neutral density and the `nearest` words.

        Give words, which yield `Norm` rows, or a `file`, whose own rows come back as dictionaries
        with the measures added. A word outside the lexicon is measured `on_demand`.
        """
        from lexnet.norms.listing import table_norms, word_norms
        from lexnet.norms.measurers import open_measurer
        from lexnet.norms.stimuli import read_stimuli

        if bool(words) == (file is not None):
            raise InputError("Give either words or --file.")
        measurer = open_measurer(self._workspace, space)
        if file is not None:
            return table_norms(measurer, read_stimuli(file, column, encoding), nearest, on_demand)
        listed = [word for each in words for word in ([each] if isinstance(each, str) else each)]
        return word_norms(measurer, listed, nearest, on_demand)
