"""The one reader of measures, wherever they are stored."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.density.model import HalModel
from lexnet.density.record import GraphRecord, SpaceRecord
from lexnet.density.stored import DECIMALS, NearWords, StoredMeasures, near_words
from lexnet.errors import NetworkError, UnknownWordError
from lexnet.hal.settings import MAX_NEAREST, Settings
from lexnet.options import check_range
from lexnet.results import Record
from lexnet.spelling import normalize
from lexnet.suggestions import closest, did_you_mean

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DENSITIES = ("ncount", "arc", "bsd", "neutral_density")


class Status(StrEnum):
    LEXICON = "in lexicon"
    ON_DEMAND = "on demand"
    """In the corpus, and measured against the lexicon though it is no part of it."""

    OUTSIDE = "outside lexicon"
    """In the corpus, and without densities."""

    NO_VECTOR = "no vector"
    """In the corpus, but its vector is all zeros."""

    SEVERAL_WORDS = "several words"
    """A phrase or, among forms, a hyphenated word. HAL splits it, so it has no densities."""

    UNKNOWN = "not in corpus"
    NOT_IN_GRAPH = "not in graph"
    """Not found in a space that lacks the corpus's rarest words."""

    NO_WORD = "no word"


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
    lemma: str | None = None
    pos: str | None = None
    name_share: float | None = None
    contextual_diversity: int | None = None
    semantic_diversity: float | None = None
    topic_spread: float | None = None
    degree: int | None = None
    clustering: float | None = None


@dataclass(repr=False)
class Space:
    """Words may be given in any case and typography. Answers come in the order of the words."""

    about: SpaceRecord | GraphRecord
    stored: StoredMeasures
    open_model: Callable[[], HalModel] | None = None
    """None if the space holds no vectors."""

    count_phrases: Callable[[Sequence[str]], pa.Table] | None = None
    can_count: bool = False
    """Whether the text or edges that it measured are there, for words outside the lexicon."""

    hidden: Container[str] = ()
    """Words that are never offered as neighbors."""

    notes: tuple[str, ...] = ()
    """What a reader of its measures must know, such as that the corpus has changed since."""

    def __repr__(self) -> str:
        return self.about.description

    @property
    def record(self) -> SpaceRecord:
        """The corpus, every setting, the threshold and lexnet's version."""
        if isinstance(self.about, GraphRecord):
            raise _needs_folder("record")
        return self.about

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def words(self) -> list[str]:
        """The lexicon, commonest first. These are the rows of `vectors`."""
        return self.stored.lexicon()

    @property
    def predates_diversity(self) -> bool:
        """Whether it was made from text before lexnet measured more than density."""
        about = self.about
        return isinstance(about, SpaceRecord) and about.origin == "text" and not about.passages

    @cached_property
    def model(self) -> HalModel:
        if isinstance(self.about, GraphRecord):
            raise _needs_folder("vectors")
        if self.open_model is None:
            raise NetworkError(
                f"This needs vectors, and the space {self.about.name} has only the measures. "
                "Make a network of your own with `lexnet ingest`, then run `lexnet density`."
            )
        return self.open_model()

    @property
    def vectors(self) -> csr_array:
        return self.model.vectors

    @property
    def columns(self) -> list[str]:
        """What each column of `vectors` counts: `the`, or `behind:the` and later `ahead:the`."""
        context = self.model.vocabulary.words(self.model.context).to_pylist()
        sides = ("behind:", "ahead:") if self.settings.directions == "apart" else ("",)
        return [side + word for side in sides for word in context]

    def measure(
        self,
        words: Iterable[str],
        *,
        nearest: int = 0,
        on_demand: bool = True,
        densities: Collection[str] = DENSITIES,
    ) -> list[WordMeasures]:
        """Return each word's measures, with up to `nearest` of its `settings.nearest` nearest.

        Phrases, and words outside the lexicon, are measured `on_demand` from the corpus. Such a
        word is left without densities if it could get none of the wanted `densities`. A trial
        space scores `neutral_density` among the words of this call, not among its whole lexicon.
        """
        spellings = list(map(normalize, words))
        distinct = list(dict.fromkeys(spellings))
        counts_now = on_demand and self.can_count
        rows = self._rows(distinct, counts_now)
        if not on_demand:
            for row in rows.values():
                if not row["in_lexicon"]:
                    row |= dict.fromkeys(DENSITIES) | {"is_measured": False}

        stored = [word for word, row in rows.items() if row["ncount"] is not None]
        near = dict(self.stored.nearest(stored)) if nearest and stored else {}
        wanted = [
            row
            for word, row in rows.items()
            if not row["is_measured"]
            and (row["in_lexicon"] or (counts_now and not self._is_several(word)))
        ]
        if wanted and not nearest and set(densities) <= {"neutral_density"}:
            wanted = self._within_curves(wanted) if densities else []
        if wanted:
            near |= self._add_densities(wanted)
        found = {
            word: self._measures(row, self._offered(near.get(word, []), nearest))
            for word, row in rows.items()
        }
        return [found.get(word) or WordMeasures(word, self._absent(word)) for word in spellings]

    def frequencies(self, spellings: Sequence[str]) -> dict[str, int]:
        """Return the counts of those distinct, normalized words and phrases that occur."""
        rows = self._rows(spellings, self.can_count)
        return {word: row["frequency"] or 0 for word, row in rows.items()}

    def neighbors(self, word: str, limit: int = 20) -> tuple[Neighbor, ...]:
        """Return the words of the lexicon that are nearest to `word`, as many as can be had."""
        check_range("--limit", limit, 1, MAX_NEAREST)
        if self.open_model and limit > self.settings.nearest:
            self._require(word, on_demand=False)
            found = self.model.measure(self.model.vocabulary.ranks([normalize(word)]), limit)
            nearest = self._offered(near_words(found.nearest, self.words)[0], limit)
        else:
            nearest = self._require(word, on_demand=True, nearest=limit).nearest
        if not nearest:
            raise UnknownWordError(self._why_no_neighbors(normalize(word)))
        return nearest

    def distance(self, first: str, second: str) -> float:
        """Return the distance between two words of the corpus."""
        words = [self._require(word, on_demand=False).word for word in (first, second)]
        ranks = self.model.vocabulary.ranks(words)
        found = self.model.distances(ranks[[[0, 0], [1, 1], [0, 1]]])
        for word, to_itself in zip(words, found, strict=False):
            if math.isnan(to_itself):
                raise UnknownWordError(_no_vector(word))
        return round(float(found[2]), DECIMALS)

    def distances(
        self, pairs: Iterable[tuple[str, str]], *, on_demand: bool = True
    ) -> NDArray[np.float64]:
        """Return each pair's distance, or NaN if one of its words has no vector."""
        words = [normalize(word) for pair in pairs for word in pair]
        ranks = self.model.vocabulary.ranks(words).reshape(-1, 2)
        known = ((ranks if on_demand and self.can_count else self.model.rows(ranks)) >= 0).all(1)
        distances = np.full(len(ranks), np.nan)
        if known.any():
            distances[known] = self.model.distances(ranks[known])
        return distances.round(DECIMALS)

    def _rows(self, spellings: Sequence[str], count_phrases: bool) -> dict[str, Record]:
        rows = {row["name"]: row for row in self.stored.rows(spellings)}
        if count_phrases and self.count_phrases:
            phrases = [word for word in spellings if word not in rows and len(parts(word)) > 1]
            for row in self.count_phrases(phrases).to_pylist() if phrases else ():
                rows[row["name"]] = row | {"in_lexicon": False, "is_measured": False}
        return rows

    def _within_curves(self, rows: list[Record]) -> list[Record]:
        """Leave out the words that are rarer than all of the lexicon: its curves end there."""
        (rarest,) = self.stored.rows(self.words[-1:])
        least = (rarest["frequency"] or 0) if rarest["is_measured"] else 0
        return [row for row in rows if not row["frequency"] or row["frequency"] >= least]

    def _add_densities(self, rows: list[Record]) -> dict[str, NearWords]:
        """Compute the densities of these rows, and return their nearest words."""
        words = [row["name"] for row in rows]
        ranks = self.model.vocabulary.ranks(words)
        found = self.model.measure(ranks, self.settings.nearest)
        numbers = [found.ncount, found.arc, found.bsd, self.model.neutral_density(ranks, found.bsd)]
        for row, values in zip(rows, np.transpose(numbers).round(DECIMALS).tolist(), strict=True):
            row["is_measured"] = True
            for name, value in zip(DENSITIES, values, strict=True):
                row[name] = None if math.isnan(value) else int(value) if name == "ncount" else value
        return dict(zip(words, near_words(found.nearest, self.words), strict=True))

    def _measures(self, row: Record, nearest: tuple[Neighbor, ...]) -> WordMeasures:
        if row["ncount"] is not None:
            status = Status.LEXICON if row["in_lexicon"] else Status.ON_DEMAND
        elif row["is_measured"]:
            status = Status.NO_VECTOR
        else:
            status = Status.SEVERAL_WORDS if self._is_several(row["name"]) else Status.OUTSIDE
        return WordMeasures(
            row["name"],
            status,
            row["frequency"] or None,  # An edge list gives 0, for a frequency that is not known.
            row["ncount"],
            row["arc"],
            row["bsd"],
            row["neutral_density"],
            nearest,
            row["lemma"],
            row["pos"],
            row["lemma_name_share"],
            row["contextual_diversity"],
            row["semantic_diversity"],
            row["topic_spread"],
            row["lemma_degree"],
            row["lemma_clustering"],
        )

    def _offered(self, near: NearWords, limit: int) -> tuple[Neighbor, ...]:
        offered: list[Neighbor] = []
        for word, distance in near:
            if len(offered) == limit:
                break
            if not self._is_hidden(word):
                offered.append(Neighbor(len(offered) + 1, word, distance))
        return tuple(offered)

    @cached_property
    def _is_hidden(self) -> Callable[[str], bool]:
        return cache(self.hidden.__contains__)

    def _is_several(self, word: str) -> bool:
        """Tell whether a word is one that the space's text would have split."""
        if isinstance(self.about, SpaceRecord) and self.about.origin == "graph":
            return False  # An edge list may hold phrases.
        return len(parts(word)) > 1 or (self.about.unit == "forms" and "-" in word.strip("-"))

    def _absent(self, word: str) -> Status:
        if not word:
            return Status.NO_WORD
        if self._is_several(word):
            return Status.SEVERAL_WORDS
        return Status.UNKNOWN if self.open_model else Status.NOT_IN_GRAPH

    def _require(self, word: str, *, on_demand: bool, nearest: int = 0) -> WordMeasures:
        """Measure one word, and raise UnknownWordError if the space does not have it."""
        (found,) = self.measure([word], nearest=nearest, on_demand=on_demand)
        if found.status in (Status.LEXICON, Status.ON_DEMAND, Status.OUTSIDE, Status.NO_VECTOR):
            return found
        if found.status is Status.SEVERAL_WORDS:
            raise UnknownWordError(f"HAL splits {found.word!r} into words. Ask for its parts.")
        offered = [each for each in closest(found.word, self.words) if each not in self.hidden]
        raise UnknownWordError(
            f"{found.word!r} is not among the {self.about.unit} that the space {self.about.name} "
            f"holds.{did_you_mean(found.word, offered)}"
        )

    def _why_no_neighbors(self, word: str) -> str:
        (row,) = self.stored.rows([word])
        if self.can_count or (row["is_measured"] and row["ncount"] is None):
            return _no_vector(word)
        if row["is_measured"]:
            return f"{word!r} has no neighbors here. {' '.join(self.notes)}"
        return f"{word!r} is too rare to have been measured. {' '.join(self.notes)}"


def parts(phrase: str) -> list[str]:
    """Split a phrase as the analyzer splits text.

    >>> parts("adam's apple")
    ['adam', "'s", 'apple']
    """
    return f"{phrase} ".replace("'s ", " 's ").split()


def _no_vector(word: str) -> str:
    return f"{word!r} has no vector: its context words say nothing about it."


def _needs_folder(need: str) -> NetworkError:
    return NetworkError(
        f"This needs the space's {need}, which a Neo4j does not hold. "
        "Name the network's folder with --network."
    )
