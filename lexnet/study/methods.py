"""The record that goes with every result: a paragraph for a paper, and every setting."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

import lexnet
from lexnet.density.general import is_compound
from lexnet.density.lookup import WordVectors
from lexnet.density.record import CorpusRecord, GraphRecord, SpaceRecord
from lexnet.density.space import Space
from lexnet.folder.manifest import fingerprint
from lexnet.graph.inspection import Fact
from lexnet.hal.settings import Settings, Unit
from lexnet.results import Record, Table, display
from lexnet.study.measures import MEASURES
from lexnet.study.norms import Norms

_FROM_WORDFREQ = {"general_zipf", "lemma_zipf", "constituent_zipf"}
_FROM_SPELLINGS = {"old20", "coltheart_n", "bigram_frequency", "constituent_zipf", "vector_density"}
_FLOORS = {"ncount": "NCount", "inverse_ncount": "NCount", "coltheart_n": "Coltheart's N"}
_FLOOR_SHARE = 0.2
"""A count is at its floor if it is 0 for this share of the words, and for more than one."""

_NORMALIZATIONS = {
    "frequency": "divided by the word's frequency",
    "length": "scaled to unit length",
    "ppmi": "weighted by positive pointwise mutual information",
}
_DISTANCES = {
    "euclidean": "Euclidean, times 10",
    "cityblock": "city block",
    "cosine": "1 minus the cosine",
    "correlation": "1 minus the correlation",
}


@dataclass(frozen=True)
class Methods:
    paragraph: str
    """Prose for a methods section."""

    facts: Record

    def __add__(self, other: "Methods") -> "Methods":
        return Methods(f"{self.paragraph} {other.paragraph}", self.facts | other.facts)

    def table(self) -> Table[Fact]:
        facts = {"summary": self.paragraph} | self.facts
        return Table.of(Fact, (Fact(*fact) for fact in facts.items() if fact[1] is not None))


def of_norms(norms: Norms, names: Sequence[str], opening: Methods | None = None) -> Methods:
    """Define these measures, after an `opening` or as much of the space's as they need."""
    measures = [MEASURES[name] for name in dict.fromkeys(names) if MEASURES[name].kind != "text"]
    sources = {MEASURES[name].source for name in names}
    version_only = f"lexnet {lexnet.__version__} was used.", {"version": lexnet.__version__}
    methods = opening or Methods(*version_only)
    if not opening and sources & {"corpus", "space"}:
        methods = of_space(norms.source.space.about, with_vectors="space" in sources)
    sentences, facts = [], {}
    for measure in measures:
        if any(value is not None for value in norms[measure.name]):
            authors = f" ({measure.authors})" if measure.authors else ""
            sentences.append(f"{measure.label} is {measure.definition}{authors}.")
    if _FROM_WORDFREQ.intersection(names) and norms.source.general_language:
        facts["wordfreq"] = f"{version('wordfreq')}, language {norms.source.language}"
        if any(map(is_compound, norms.words)):
            corpus = "lexnet's Wikipedia corpus" if norms.source.language == "en" else "the corpus"
            sentences.append(
                "A phrase or hyphenated word was given the wordfreq frequency of its rarest part, "
                f"times the share of that part's occurrences in {corpus} that lie within it."
            )
    if _FROM_SPELLINGS.intersection(names):
        facts["spellings"] = norms.source.spellings.description
        sentences.append(f"Spellings were compared with {facts['spellings']}.")
    if {"semantic_diversity", "topic_spread"} & {*names}:
        sentences += _passages(norms.source.space.about)
    sentences += _floors(norms, names)
    return methods + Methods(" ".join(sentences), facts) if sentences else methods


def of_space(about: SpaceRecord | GraphRecord, *, with_vectors: bool = True) -> Methods:
    """Describe a corpus and, `with_vectors`, the HAL space that was made from it."""
    made_by = about.version if isinstance(about, SpaceRecord) else lexnet.__version__
    paragraph = f"Norms were computed with lexnet {made_by} from {_corpus(about.corpus)}."
    facts = {"version": made_by, **_corpus_facts(about.corpus), "space": about.name}
    if isinstance(about, SpaceRecord):
        facts |= {
            "preset": about.preset,
            "from": about.origin,
            **_settings(about.settings),
            "lexicon_size": about.lexicon_size,
            "context_size": about.context_size,
            "threshold": about.threshold,
            "sampled_pairs": about.sampled_pairs,
            "high_arc": about.high_arc,
        }
    if with_vectors:
        paragraph += f" {_vectors(about) if isinstance(about, SpaceRecord) else about.description}"
    return Methods(paragraph, facts | {"description": about.description})


def of_vectors(vectors: Space | WordVectors) -> Methods:
    """Describe what measured the distances."""
    if isinstance(vectors, Space):
        return of_space(vectors.about)
    return Methods(vectors.description, {"version": lexnet.__version__, "vectors": vectors.name})


def vector_notes(vectors: Space | WordVectors) -> list[str]:
    """Say in a line or two what measured the distances."""
    if isinstance(vectors, Space):
        return [vectors.about.description, *vectors.notes]
    return [vectors.description]


def of_frequencies(corpus: CorpusRecord, unit: Unit) -> Methods:
    """Describe a corpus in which only frequencies were counted."""
    paragraph = f"The {unit} of {_corpus(corpus)} were counted with lexnet {lexnet.__version__}."
    return Methods(paragraph, {"version": lexnet.__version__} | _corpus_facts(corpus))


def _corpus(corpus: CorpusRecord) -> str:
    size = f" ({corpus.documents:,} documents, {corpus.tokens:,} tokens)" if corpus.tokens else ""
    return corpus.name + size


def _corpus_facts(corpus: CorpusRecord) -> Record:
    return vars(corpus) | {"sources": ", ".join(corpus.sources) or None}


def _vectors(record: SpaceRecord) -> str:
    settings = record.settings
    return (
        f"The HAL space {record.name} (Lund and Burgess, 1996; Shaoul and Westbury, 2006) had a "
        f"lexicon of {record.lexicon_size:,} {settings.unit}. "
        f"Vectors counted {record.context_size:,} context words {_window(record)}, and were "
        f"{_normalization(settings)}. Distance was {_DISTANCES[settings.metric]}. "
        f"The threshold was {record.threshold:.6g}, {_threshold(record)}. "
        f"BSD took the {settings.nearest} nearest words. "
        f"ARC is a {settings.arc}, so a high ARC means {record.high_arc}."
    )


def _passages(about: SpaceRecord | GraphRecord) -> list[str]:
    if not isinstance(about, SpaceRecord) or not (passages := about.passages):
        return []
    return [
        f"Documents were cut into {passages.count:,} passages of about {passages.length:,} words "
        f"or less. Their log-entropy weighted counts were reduced to {passages.dimensions} LSA "
        f"dimensions of equal weight, and clustered by k-means into {passages.topics} topics."
    ]


def _floors(norms: Norms, names: Sequence[str]) -> list[str]:
    sentences = {}
    for name in _FLOORS.keys() & names:
        counts = [each for each in norms[name.removeprefix("inverse_")] if each is not None]
        if (zeros := counts.count(0)) > 1 and zeros >= _FLOOR_SHARE * len(counts):
            sentences[_FLOORS[name]] = (
                f"{_FLOORS[name]} was at its floor of 0 for {zeros:,} of the {len(counts):,} "
                "words, and does not tell those apart."
            )
    return sorted(sentences.values(), reverse=True)


def _window(record: SpaceRecord) -> str:
    settings = record.settings
    if record.origin == "graph":
        return "along the graph's edges"
    return (
        f"in a window of {settings.behind} behind and {settings.ahead} ahead "
        f"(weights: {display(settings.weights)}; directions {settings.directions})"
    )


def _normalization(settings: Settings) -> str:
    is_shifted = settings.normalization == "ppmi" and settings.shift != 1
    return _NORMALIZATIONS[settings.normalization] + f" (shift {settings.shift:g})" * is_shifted


def _threshold(record: SpaceRecord) -> str:
    settings = record.settings
    if not isinstance(settings.threshold, str):
        return "a fixed threshold"
    rule = {
        "sd": f"{settings.deviations:g} standard deviations of the distances",
        "mean-sd": f"the mean distance less {settings.deviations:g} standard deviations",
        "closest": f"the bound of the closest {100 * settings.closest:g}%",
    }[settings.threshold]
    pairs = "co-occurring pairs" if settings.pairs == "co-occurring" else "pairs"
    return f"{rule} in {record.sampled_pairs:,} random {pairs} of words (seed {settings.seed})"


def _settings(settings: Settings) -> Record:
    lists = {
        name: f"{len(words):,} given words, fingerprint {fingerprint(words)}" if words else None
        for name, words in (("lexicon", settings.lexicon), ("context", settings.context))
    }
    rule = settings.threshold if isinstance(settings.threshold, str) else "fixed"
    return vars(settings) | lists | {"threshold_rule": rule}
