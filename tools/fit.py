"""Makes every vector and weight that the rankings use, and reports how well they find words.

python -m tools.fit --data DATA --spacy-model en_core_web_lg --cache DIR [STEP ...]

links   fits the constants of the links; run tools/build_english.py afterwards
arrays  makes the vocabulary, vectors and tables of the ranking `meaning`
ranker  fits its scorer
lone    fits its scorer of lone clues
report  prints its hits on the test sets; with --ablate, also without each source of evidence
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from spacy.util import get_package_path, is_package

from lexnet import Network
from lexnet.graph.workspace import BUILT_IN, Workspace
from lexnet.lexicon.arrays import SHIPPED
from lexnet.lexicon.vectors import Lexicon
from lexnet.search.meaning.features import SOURCES
from lexnet.search.meaning.scorer import Scorer
from lexnet.search.meaning.ties import Graph
from tools.meaning import examples
from tools.meaning.building import Compression, Embedded, build_arrays
from tools.meaning.cases import make_cases, without_words
from tools.meaning.lone import best_ranks, lone_cases
from tools.meaning.sources import read_sources
from tools.meaning.training import Case, fit, rank_of
from tools.meaning.vocabulary import choose_vocabulary
from tools.wordnet.fitting import fit_links

STEPS = ("links", "arrays", "ranker", "lone", "report")

_NETWORKS = 4
_PUZZLES = 200
"""From each corpus."""

_GENERAL_SHARE = 20
"""Each small corpus is also searched with one in so many of the general examples."""

_WRITTEN_WEIGHT = 3
"""Of a lone clue's written answer, beside an association. A writer wants more synonyms."""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("steps", nargs="*", default=STEPS, metavar="STEP")
    parser.add_argument("--data", type=Path, required=True, help="holds corpora/, gold/, lexical/")
    parser.add_argument("--cache", type=Path, required=True, help="keeps work for the next run")
    parser.add_argument("--spacy-model", help="en_core_web_lg if it is installed, or its folder")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--network", type=Path, default=BUILT_IN.root)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument("--dimensions", type=int, default=Compression.dimensions)
    parser.add_argument("--bytes", type=int, default=Compression.bytes, help="for a definition")
    parser.add_argument("--ablate", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.steps) - set(STEPS):
        parser.error(f"there is no step {min(unknown)!r}")
    for folder in options.data / "lexical", options.data / "gold", options.wordnet:
        if not folder.is_dir():
            parser.error(f"there is no folder {folder}")
    vectors = _spacy_vectors(options.spacy_model) if options.spacy_model else None
    if "arrays" in options.steps and not vectors:
        parser.error("the step 'arrays' needs a --spacy-model that has word vectors")

    if "links" in options.steps:
        fit_links(options.data, options.network, options.wordnet)
    if "arrays" in options.steps and vectors:
        sources = read_sources(options.data, options.wordnet)
        vocabulary = choose_vocabulary(sources)
        embedded = Embedded(sources, vocabulary, options.cache)
        compression = Compression(options.dimensions, options.bytes)
        build_arrays(sources, vocabulary, embedded, vectors, options.output, compression)
    if {"ranker", "lone", "report"} & set(options.steps):
        with Workspace(options.network).reading() as store:
            lexicon = Lexicon(options.output)
            _fit_and_report(options, Graph(store, lexicon), lexicon)


def _spacy_vectors(model: str) -> Path | None:
    """Return the folder that holds a spaCy model's word vectors."""
    folder = get_package_path(model) if is_package(model) else Path(model)
    return next((path.parent for path in folder.glob("**/vocab/vectors")), None)


def _fit_and_report(options: argparse.Namespace, graph: Graph, lexicon: Lexicon) -> None:
    cases, reserved = [], examples.reserved_targets(options.data)
    if "ranker" in options.steps or options.ablate:
        found = training_cases(options.data, options.cache, graph, lexicon)
        cases = [without_words(case, reserved) for case in found if not case.is_copy]
    if "ranker" in options.steps:
        fit(cases, _NETWORKS).save(options.output / "scorer")
    if "lone" in options.steps:
        found = lone_training_cases(options.data, options.cache, graph, lexicon)
        allowed = (case for case in found if case.names[case.target] not in reserved)
        lone = [without_words(case, reserved) for case in allowed]
        fit(lone, _NETWORKS).save(options.output / "lone_scorer")
    if "report" in options.steps:
        sets = examples.test_sets(options.data)
        tests = {name: make_cases(items, graph, lexicon) for name, items in sets.items()}
        print("ranker", *tests, sep="\t")
        sizes = list(map(len, sets.values()))  # An item with no known clue has no case.
        _print_hits("shipped", Scorer.load(options.output / "scorer"), tests, sizes)
        items = examples.as_lone_clues(sets["associations"])
        ranks = best_ranks(items, graph, lexicon, Scorer.load(options.output / "lone_scorer"))
        print("lone clues", _hits(ranks, len(items)), sep="\t")
        if options.ablate:
            _print_hits("one network", fit(cases, 1), tests, sizes)
            for source in SOURCES:
                if source != "word":  # No ranker can do without knowing the word itself.
                    _print_hits(f"without {source}", fit(cases, 1, [source]), tests, sizes)


def training_cases(data: Path, cache: Path, graph: Graph, lexicon: Lexicon) -> Iterator[Case]:
    """Yield every kind of query on the built-in network, and some on three small networks."""
    reserved = examples.reserved_targets(data)
    general = [
        example
        for kind in examples.training_sets(data).values()
        for example in kind
        if example.target not in reserved
    ]
    yield from make_cases(general, graph, lexicon, without_links=0.05)
    for number, small in enumerate(_small_graphs(data, cache, lexicon)):
        puzzles = examples.corpus_puzzles(small, lexicon, _PUZZLES, listed_share=0.6)
        chosen = [each for each in puzzles if each.target not in reserved]
        chosen += general[number::_GENERAL_SHARE]
        yield from make_cases(chosen, small, lexicon, without_links=0.3)


def lone_training_cases(data: Path, cache: Path, graph: Graph, lexicon: Lexicon) -> Iterator[Case]:
    """Yield written and associated answers to lone clues, and words of three small networks."""
    written = examples.written_lone_clues()
    associated = examples.as_lone_clues(examples.training_sets(data)["associations"])
    yield from lone_cases(written, graph, lexicon, answers=None, weight=_WRITTEN_WEIGHT)
    yield from lone_cases(associated, graph, lexicon, answers=1, weight=1)
    for number, small in enumerate(_small_graphs(data, cache, lexicon)):
        own = sorted(examples.corpus_lone_clues(small, _PUZZLES))
        yield from lone_cases(own, small, lexicon, answers=1, weight=1, links=number != 1)
        chosen = written[number::6]
        yield from lone_cases(chosen, small, lexicon, answers=None, weight=1, links=number != 0)


def _small_graphs(data: Path, cache: Path, lexicon: Lexicon) -> Iterator[Graph]:
    corpora = [data / "corpora" / name for name in ("novels.tar.zst", "schools-leads.jsonl.zst")]
    for corpus in [*corpora, Path(__file__).parents[1] / "docs" / "sample"]:
        with Network(cache / corpus.name) as network:
            network.ingest(corpus)
            network.link("meaning")
        with Workspace(cache / corpus.name).reading() as store:
            yield Graph(store, lexicon)


def _print_hits(name: str, scorer: Scorer, tests: dict[str, list[Case]], sizes: list[int]) -> None:
    ranks = ([rank_of(case, scorer) for case in cases] for cases in tests.values())
    print(name, *map(_hits, ranks, sizes), sep="\t")


def _hits(ranks: list[float], size: int) -> str:
    return " / ".join(f"{np.less_equal(ranks, limit).sum() / size:.3f}" for limit in (1, 10))
