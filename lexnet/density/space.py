"""A HAL space, and the questions that it answers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lexnet.density.record import SpaceRecord
from lexnet.density.vocabulary import Ranks, Vocabulary
from lexnet.errors import InputError, UnknownWordError
from lexnet.hal.measures import Neighborhoods
from lexnet.hal.neutral import Curves, fit_curves
from lexnet.hal.settings import MAX_NEAREST, Settings
from lexnet.progress import log
from lexnet.spelling import normalize
from lexnet.workers import Workers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from lexnet.density.sources import Source

DECIMALS = 6
"""Vectors are kept in single precision, which supports no more."""


class Status(StrEnum):
    LEXICON = "in lexicon"
    ON_DEMAND = "on demand"
    """In the corpus, and measured against the lexicon though it is no part of it."""

    OUTSIDE = "outside lexicon"
    """In the corpus, and not measured."""

    NO_VECTOR = "no vector"
    """In the corpus, but its context words say nothing about it."""

    UNKNOWN = "not in corpus"


class Neighbor(NamedTuple):
    rank: int
    word: str
    distance: float


class WordMeasures(NamedTuple):
    """A measure that a word does not have is None, never 0."""

    word: str
    status: Status
    frequency: int | None = None
    ncount: int | None = None
    arc: float | None = None
    bsd: float | None = None
    neutral_density: float | None = None
    nearest: tuple[Neighbor, ...] = ()


class Holdings(Protocol):
    """What a space is made of, in memory or on disk."""

    @property
    def vocabulary(self) -> Vocabulary: ...
    @property
    def lexicon(self) -> Ranks: ...
    @property
    def context(self) -> Ranks: ...
    @property
    def vectors(self) -> csr_array: ...
    @property
    def measured(self) -> tuple[Neighborhoods, Curves] | None:
        """The whole lexicon's measures, if they have been computed."""
        ...


@dataclass(frozen=True)
class Contents:
    vocabulary: Vocabulary
    lexicon: Ranks
    context: Ranks
    vectors: csr_array
    measured: tuple[Neighborhoods, Curves] | None = None


class Space:
    """Words may be given in any case and typography. Answers come in the order of the words."""

    def __init__(
        self,
        record: SpaceRecord,
        contents: Holdings,
        source: Callable[[], Source],
        workers: Workers | None = None,
    ) -> None:
        self.record = record
        self.contents = contents
        self._source = source
        self._workers = workers or Workers()

    def __repr__(self) -> str:
        return self.record.description

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @cached_property
    def words(self) -> list[str]:
        """The lexicon, commonest first. These are the rows of `vectors`."""
        return list(self.contents.vocabulary.words(self.contents.lexicon).to_pylist())

    @property
    def vectors(self) -> csr_array:
        return self.contents.vectors

    @property
    def columns(self) -> list[str]:
        """What each column of `vectors` counts: `the`, or `behind:the` and later `ahead:the`."""
        context = self.contents.vocabulary.words(self.contents.context).to_pylist()
        sides = ("behind:", "ahead:") if self.settings.directions == "apart" else ("",)
        return [side + word for side in sides for word in context]

    def measure(
        self, words: Iterable[str], *, nearest: int = 0, on_demand: bool = True
    ) -> list[WordMeasures]:
        """Return each word's measures, with up to `nearest` of its `settings.nearest` nearest.

        Words outside the lexicon are measured `on_demand`, in one pass over the corpus. A trial
        space scores `neutral_density` among the words of this call, not among its whole lexicon.
        """
        spellings = list(map(normalize, words))
        ranks = self.contents.vocabulary.ranks(spellings)
        distinct = np.unique(ranks[ranks >= 0])
        inside = self._rows(distinct) >= 0
        found = {rank: self._unmeasured(rank, Status.OUTSIDE) for rank in distinct[~inside]}
        stored, curves = self.contents.measured or (None, None)
        if stored:
            looked_up = stored.take(self._rows(distinct[inside]))
            found |= self._described(distinct[inside], looked_up, curves, nearest)
        wanted = distinct[np.where(inside, stored is None, on_demand)]
        if len(wanted):
            found |= self._described(wanted, self._scan(wanted, self.settings), curves, nearest)
        return [
            found[rank]._replace(word=word) if rank >= 0 else WordMeasures(word, Status.UNKNOWN)
            for word, rank in zip(spellings, ranks, strict=True)
        ]

    def neighbors(self, word: str, limit: int = 20) -> tuple[Neighbor, ...]:
        """Return the words of the lexicon that are nearest to `word`."""
        if not 1 <= limit <= MAX_NEAREST:
            raise InputError(f"--limit must be from 1 to {MAX_NEAREST}, not {limit}.")
        ranks = self._require([word])
        if limit <= self.settings.nearest:
            nearest = self.measure([word], nearest=limit)[0].nearest
        else:
            found = self._scan(ranks, self.settings.changed({"nearest": limit}))
            nearest = self._neighbors(found, 0, limit)
        if not nearest:
            raise _no_vector(word)
        return nearest

    def distance(self, first: str, second: str) -> float:
        """Return the distance between two words of the corpus."""
        self._require([first, second])
        distance = float(self.distances([(first, second)])[0])
        if math.isnan(distance):
            own = self.distances([(first, first), (second, second)])
            raise _no_vector(first if math.isnan(own[0]) else second)
        return distance

    def distances(
        self, pairs: Iterable[tuple[str, str]], *, on_demand: bool = True
    ) -> NDArray[np.float64]:
        """Return each pair's distance, or NaN if one of its words has no vector."""
        from lexnet.hal.distances import as_points, pair_distances

        words = [normalize(word) for pair in pairs for word in pair]
        ranks = self.contents.vocabulary.ranks(words).reshape(-1, 2)
        known = ((ranks if on_demand else self._rows(ranks)) >= 0).all(axis=1)
        distances = np.full(len(ranks), np.nan)
        if known.any():
            distinct, places = np.unique(ranks[known], return_inverse=True)
            points = as_points(self._vectors_of(distinct), self.settings.metric)
            first, second = places.reshape(-1, 2).T
            distances[known] = pair_distances(points, first, second, self._workers)
        return distances.round(DECIMALS)

    def _rows(self, ranks: Ranks) -> Ranks:
        """Return each word's row in the lexicon, or -1."""
        lexicon = self.contents.lexicon
        rows = np.minimum(np.searchsorted(lexicon, ranks), len(lexicon) - 1)
        return np.where(lexicon[rows] == ranks, rows, -1)

    def _require(self, words: list[str]) -> Ranks:
        words = list(map(normalize, words))
        ranks = self.contents.vocabulary.ranks(words)
        for word, rank in zip(words, ranks, strict=True):
            if rank < 0:
                near = get_close_matches(word, self.words, 3, 0.75)
                hint = f" Did you mean {' or '.join(near)}?" if near else ""
                raise UnknownWordError(
                    f"{word!r} is not among the {self.settings.unit} that the space "
                    f"{self.record.name} was made from.{hint}"
                )
        return ranks

    def _vectors_of(self, ranks: Ranks) -> csr_array:
        from scipy.sparse import vstack

        from lexnet.hal.vectors import make_vectors

        rows, contents = self._rows(ranks), self.contents
        if not len(outside := ranks[rows < 0]):
            return self.vectors[rows]
        log.info("Words outside the lexicon are measured on demand: %s.", f"{len(outside):,}")
        words, context = map(contents.vocabulary.words, (outside, contents.context))
        blocks = self._source().count(words, context, self.settings).blocks
        counts = contents.vocabulary.counts(blocks, outside, contents.context, self.settings)
        both = vstack([self.vectors[rows[rows >= 0]], make_vectors(counts, self.settings)], "csr")
        return both[np.argsort(np.argsort(rows < 0, kind="stable"))]

    def _scan(self, ranks: Ranks, settings: Settings) -> Neighborhoods:
        from lexnet.hal.neighborhoods import measure_words

        words, rows, threshold = self._vectors_of(ranks), self._rows(ranks), self.record.threshold
        return measure_words(self.vectors, words, rows, settings, threshold, self._workers)

    def _described(
        self, ranks: Ranks, found: Neighborhoods, curves: Curves | None, nearest: int
    ) -> dict[int, WordMeasures]:
        frequencies = self.contents.vocabulary.frequencies()[ranks]
        peers = frequencies, found.bsd, self.contents.vocabulary.are_names()[ranks]
        neutral = (curves or fit_curves(*peers)).score(*peers)
        numbers = np.column_stack([found.arc, found.bsd, neutral]).round(DECIMALS).tolist()
        described = {}
        for place, (rank, row) in enumerate(zip(ranks, self._rows(ranks), strict=True)):
            described[rank] = self._unmeasured(rank, Status.NO_VECTOR)
            if not np.isnan(found.ncount[place]):
                arc, bsd, score = (None if math.isnan(each) else each for each in numbers[place])
                described[rank] = described[rank]._replace(
                    status=Status.LEXICON if row >= 0 else Status.ON_DEMAND,
                    ncount=int(found.ncount[place]),
                    arc=arc,
                    bsd=bsd,
                    neutral_density=score,
                    nearest=self._neighbors(found, place, nearest),
                )
        return described

    def _unmeasured(self, rank: int, status: Status) -> WordMeasures:
        """An edge list gives its words a frequency of 0, which means that it is not known."""
        frequency = self.contents.vocabulary.table["frequency"][int(rank)].as_py()
        return WordMeasures("", status, frequency or None)

    def _neighbors(self, found: Neighborhoods, place: int, limit: int) -> tuple[Neighbor, ...]:
        rows, distances = (each[place, :limit].tolist() for each in found.nearest)
        return tuple(
            Neighbor(rank, self.words[row], round(distance, DECIMALS))
            for rank, (row, distance) in enumerate(zip(rows, distances, strict=True), 1)
            if row >= 0
        )


def _no_vector(word: str) -> UnknownWordError:
    return UnknownWordError(
        f"{normalize(word)!r} has no vector: its context words say nothing about it."
    )
