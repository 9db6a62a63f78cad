"""The value of each measure for a list of words, computed when it is first asked for."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple, Self

from lexnet import lexicon, study
from lexnet.density.catalog import built_in_space, open_space
from lexnet.density.general import as_zipf, general_rates
from lexnet.density.space import Space, WordMeasures
from lexnet.density.vocabulary import as_strings
from lexnet.errors import InputError, NetworkError
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.spelling import normalize
from lexnet.study.measures import MEASURES
from lexnet.study.orthography import Spellings, english_spellings

MAX_NEAREST = 20
REFERENCE_SPELLINGS = 40_000


class Norm(NamedTuple):
    """A measure that a word does not have is None, never 0. `measures.py` defines them."""

    word: str
    frequency: int | None
    per_million: float | None
    zipf: float | None
    ncount: int | None
    inverse_ncount: float | None
    arc: float | None
    bsd: float | None
    neutral_density: float | None
    nearest: tuple[str, ...]
    status: str
    length: int | None
    general_zipf: float | None
    lemma: str | None
    lemma_zipf: float | None
    pos: str | None
    name_share: float | None
    old20: float | None
    coltheart_n: int | None
    senses: int | None
    contextual_diversity: int | None
    semantic_diversity: float | None
    topic_spread: float | None
    degree: int | None
    clustering: float | None
    syllables: int | None
    bigram_frequency: float | None
    constituent_zipf: float | None


@dataclass
class NormSource:
    """Where norms come from. The network is opened only for a measure that needs it."""

    workspace: Workspace
    open_space: Callable[[], Space]
    on_demand: bool = True
    named_language: str | None = None
    space_name: str | None = None

    @classmethod
    def of(
        cls,
        workspace: Workspace,
        space: str | None,
        on_demand: bool,
        language: str | None = None,
        offensive: bool = False,
    ) -> Self:
        if language and not lexicon.has_general_rates(language):
            raise InputError(f"wordfreq has no language {language!r}. Give a code such as fr.")
        opener = partial(open_space, workspace, space, offensive)
        return cls(workspace, opener, on_demand, language, space)

    @cached_property
    def space(self) -> Space:
        return self.open_space()

    @cached_property
    def language(self) -> str | None:
        """The language's code, if it is known."""
        if self.named_language:
            return self.named_language
        if record := self.workspace.record():
            return record[1].tagger.language if record[1].tagger else None
        with self.workspace.reading() as store:
            return (store.network() or {}).get("language")

    @cached_property
    def spellings(self) -> Spellings:
        if self.language == "en":
            return english_spellings()
        if language := self.general_language:
            words, origin = lexicon.commonest_spellings(language, REFERENCE_SPELLINGS), "wordfreq"
        else:
            words, origin = self.space.words[:REFERENCE_SPELLINGS], "the corpus"
        return Spellings(words, f"the {len(words):,} commonest spellings of {origin}")

    @property
    def file_language(self) -> str | None:
        """The language that chooses a file's legacy encoding. It needs no network."""
        return self.language if self.workspace.folder.exists else self.named_language

    @property
    def general_language(self) -> str | None:
        """The language's code, if wordfreq has it."""
        return self.language if lexicon.has_general_rates(self.language) else None

    def general_rates(self, words: Iterable[str]) -> dict[str, float]:
        """Return each spelling's share of all words in the language, or 0 if it is not known."""
        if not (language := self.general_language):
            return dict.fromkeys(words, 0)
        return general_rates(words, language, self._frequencies)

    def _frequencies(self, spellings: list[str]) -> dict[str, int]:
        try:
            space = self.space
        except NetworkError:
            return {}
        return space.frequencies(spellings)


class Norms:
    """The norms of some words, in any case and typography. Columns follow the words' order."""

    def __init__(
        self,
        source: NormSource,
        words: Iterable[str],
        nearest: int = 0,
        wanted: Collection[str] = MEASURES,
    ) -> None:
        """Words outside the lexicon take seconds, so name the `wanted` columns if they are few."""
        check_range("--nearest", nearest, 0, MAX_NEAREST)
        self.source, self.words, self._count = source, list(map(normalize, words)), nearest
        self._columns: dict[str, list[Any]] = {"word": self.words}
        self.wanted = wanted

    def __getitem__(self, name: str) -> list[Any]:
        """Return the column of that name. Those that a space has ready need no method here."""
        if name not in self._columns:
            compute = getattr(self, f"_{name}", None)
            values = compute() if compute else (getattr(each, name) for each in self._measured)
            self._columns[name] = list(values)
        return self._columns[name]

    def statuses(self) -> str:
        """Count the words of each status, as in "12 in lexicon, 1 not in corpus"."""
        return ", ".join(f"{n:,} {status}" for status, n in Counter(self["status"]).most_common())

    @cached_property
    def _lookalikes(self) -> list[tuple[float, int] | tuple[None, None]]:
        found = self.source.spellings.lookalikes(self.words)
        return [found.get(word, (None, None)) for word in self.words]

    @cached_property
    def _measured(self) -> list[WordMeasures]:
        source, wanted = self.source, self.wanted
        densities = [
            name for name in wanted if MEASURES[name].source == "space" or name == "status"
        ]
        return source.space.measure(
            self.words, nearest=self._count, on_demand=source.on_demand, densities=densities
        )

    @cached_property
    def _rates(self) -> list[float | None]:
        tokens = self.source.space.about.corpus.tokens
        return [1e6 * count / tokens if count and tokens else None for count in self["frequency"]]

    @cached_property
    def _readings(self) -> list[tuple[str | None, str | None]]:
        """Each word's lemma and part of speech: the corpus's, the built-in one's, or WordNet's."""
        readings = {each.word: (each.lemma, each.pos) for each in self._measured}
        lacking = [word for word, (_, pos) in readings.items() if not pos]
        if lacking and self.source.language == "en":
            for each in built_in_space().measure(lacking):
                found = each.lemma, each.pos
                readings[each.word] = found if each.pos else _dictionary_reading(each.word)
        return [readings[word] for word in self.words]

    def _per_million(self) -> Iterable[float | None]:
        return (rate and round(rate, 4) for rate in self._rates)

    def _zipf(self) -> Iterable[float | None]:
        return (rate and round(math.log10(rate) + 3, 4) for rate in self._rates)

    def _inverse_ncount(self) -> Iterable[float | None]:
        return (None if n is None else float(f"{1 / (1 + n):.6g}") for n in self["ncount"])

    def _nearest(self) -> Iterable[tuple[str, ...]]:
        return (tuple(near.word for near in each.nearest) for each in self._measured)

    def _status(self) -> Iterable[str]:
        return (each.status.value for each in self._measured)

    def _length(self) -> Iterable[int | None]:
        return (len(word) or None for word in self.words)

    def _general_zipf(self) -> Iterable[float | None]:
        rates = self.source.general_rates(self.words)
        return (as_zipf(rates[word]) for word in self.words)

    def _lemma(self) -> Iterable[str | None]:
        return (lemma for lemma, _ in self._readings)

    def _pos(self) -> Iterable[str | None]:
        return (pos for _, pos in self._readings)

    def _lemma_zipf(self) -> Sequence[float | None]:
        if not (language := self.source.general_language):
            return [None] * len(self.words)
        forms = defaultdict[str, set[str]](set)
        for word, lemma in zip(self.words, self["lemma"], strict=True):
            if lemma:
                forms[lemma].update((word, lemma))
        lemmas = list(forms)
        for word, lemma in self.source.space.stored.forms(lemmas):
            forms[lemma].add(word)
        if language == "en":
            for lemma, inflected in zip(lemmas, lexicon.inflected_forms(lemmas), strict=True):
                forms[lemma].update(inflected)
        rates = self.source.general_rates(chain.from_iterable(forms.values()))
        totals = {
            lemma: as_zipf(math.fsum(map(rates.__getitem__, forms[lemma]))) for lemma in forms
        }
        return [totals.get(lemma) for lemma in self["lemma"]]

    def _old20(self) -> Iterable[float | None]:
        return (old20 for old20, _ in self._lookalikes)

    def _coltheart_n(self) -> Iterable[int | None]:
        return (count for _, count in self._lookalikes)

    def _bigram_frequency(self) -> Iterable[float | None]:
        return map(self.source.spellings.bigram_frequency, self.words)

    def _constituent_zipf(self) -> Iterable[float | None]:
        splits = list(map(self.source.spellings.splits, self.words))
        rates = self.source.general_rates(part for own in splits for split in own for part in split)
        zipf = {part: as_zipf(rate) or 0 for part, rate in rates.items()}
        return (
            max([whole or 0, *(min(zipf[a], zipf[b]) for a, b in own)]) or None
            for whole, own in zip(self["general_zipf"], splits, strict=True)
        )

    def _vector_density(self) -> Iterable[float | None]:
        if self.source.language != "en" or not self.words:
            return [None] * len(self.words)
        scores = study.score_vector_density(self.words, self.source.spellings.words)
        return (None if math.isnan(score) else score for score in scores.round(3).tolist())

    def _syllables(self) -> Iterable[int | None]:
        if self.source.language != "en":
            return [None] * len(self.words)
        return (count or None for count in lexicon.syllables(as_strings(self.words)).tolist())

    def _senses(self) -> Sequence[int | None]:
        if self.source.language != "en":
            return [None] * len(self.words)
        counts = dict(zip(self.words, lexicon.sense_counts(self.words), strict=True))
        unlisted = [word for word, count in counts.items() if count is None]
        lemmas = [
            found[0] if found else _dictionary_reading(word)[0] or ""
            for word, found in zip(unlisted, lexicon.lemmas_of(unlisted), strict=True)
        ]
        counts |= zip(unlisted, lexicon.sense_counts(lemmas), strict=True)
        return [counts[word] for word in self.words]


def _dictionary_reading(word: str) -> tuple[str | None, str | None]:
    if parts := lexicon.parts_of_speech(word):
        return word, parts[0]
    return next(iter(lexicon.lemmas(word)), (None, None))
