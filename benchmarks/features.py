"""Every feature through each interface, on a small and a large network, the longest wait first.

Both corpora are generated editions, and the words are drawn at random, so nothing is tuned to them.
"""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordfreq import top_n_list

from benchmarks.generated import editions
from benchmarks.harness import WIKI70, Bench, duration, measure_process, stopwatch
from benchmarks.page import serving
from lexnet import Network

_RUNS = 3
_ENOUGH_SECONDS = 1.0
_LISTED_WORDS = 1000
_LEAST_FREQUENCY = 10
_PLACEHOLDERS = {"a": "A", "b": "B", "c": "C", "listed": "LIST", "output": "FILE"}
_STORES = {"": None, ", Neo4j": "local"}


@dataclass(frozen=True)
class Case:
    """The input of one run: three words, a file with a list of words, and a free file name."""

    a: str
    b: str
    c: str
    listed: Path
    output: Path


@dataclass(frozen=True)
class Feature:
    """A command and a view of the page, with a case's fields in braces, and the same in Python."""

    command: str
    python: Callable[[Network, Case], object]
    view: str | None = None
    reads_graph: bool = True


def _search(ranking: str) -> Feature:
    return Feature(
        f"search {{a}} {{b}} {{c}} --ranking {ranking}",
        lambda net, it: net.search(it.a, it.b, it.c, ranking=ranking),
        "words?q={a} {b} {c}" if ranking == "meaning" else None,
    )


_from_folder = partial(Feature, reads_graph=False)
_FEATURES = (
    *map(_search, ("meaning", "linked", "paper")),
    Feature(
        "search {a} {b} --explain",
        lambda net, it: net.explain(it.a, it.b),
        "evidence?q={a} {b}&w={c}&rank=10",
    ),
    Feature("search {a} --group", lambda net, it: net.search_groups(it.a), "words?q={a}&group=1"),
    Feature("search --rhymes {a}", lambda net, it: net.search(rhymes=it.a), "words?rhymes={a}"),
    Feature("clues {a}", lambda net, it: net.clues(it.a)),
    Feature("collocates {a}", lambda net, it: net.collocates(it.a)),
    Feature("draw {a} --output {output}.html", lambda net, it: net.draw(it.a), "graph?w={a}"),
    Feature(
        "cypher strongest_neighbors -p word={a}",
        lambda net, it: net.cypher("strongest_neighbors", word=it.a),
    ),
    Feature(
        "export {output}.parquet", lambda net, it: net.export(it.output.with_suffix(".parquet"))
    ),
    Feature("info", lambda net, _: net.info(), "facts"),
    _from_folder("define {a}", lambda net, it: net.define(it.a), "senses?w={a}"),
    _from_folder("concordance {a}", lambda net, it: net.concordance(it.a), "lines?q={a}"),
    _from_folder("sketch {a}", lambda net, it: net.sketch(it.a), "sketch?w={a}"),
    _from_folder(
        "sketch {a} --senses",
        lambda net, it: net.sketch(it.a, senses=True),
        "sketch?w={a}&senses=1",
    ),
    _from_folder("spread {a}", lambda net, it: net.spread(it.a), "spread?w={a}"),
    _from_folder("terms", lambda net, _: net.terms(), "terms"),
    _from_folder("keywords", lambda net, _: net.keywords(), "keywords"),
    _from_folder("neighbors {a}", lambda net, it: net.neighbors(it.a), "neighbors?w={a}"),
    _from_folder(
        "distance {a} {b}", lambda net, it: net.distance(it.a, it.b), "distance?w={a}&other={b}"
    ),
    _from_folder("norms {a}", lambda net, it: net.norms(it.a), "measures?w={a}"),
    _from_folder(
        "norms --file {listed} --output {output}.xlsx",
        lambda net, it: net.norms(file=it.listed).save(it.output.with_suffix(".xlsx")),
    ),
    _from_folder(
        "match {listed} --by neutral_density",
        lambda net, it: net.match(it.listed, by="neutral_density"),
    ),
)


def table(bench: Bench) -> Iterator[list[str]]:
    corpora = {"leads": ["schools-leads"], "wiki70": WIKI70}
    small, large = (_time_all(_network(bench, *each), bench.work) for each in corpora.items())
    columns = [face + store for store in _STORES for face in ("Command", "Python", "Page")]
    yield ["0.8M words / 70M words", *columns]
    for feature in sorted(_FEATURES, key=lambda it: -large[it]["Command"]):
        cells = [
            f"{duration(small[feature][column])} / {duration(large[feature][column])}"
            if column in large[feature]
            else ""
            for column in columns
        ]
        yield [f"`{feature.command.format(**_PLACEHOLDERS)}`", *cells]


def _network(bench: Bench, name: str, corpora: Sequence[str]) -> Path:
    """Return a network with all that the features need, made on first use."""
    with Network(bench.work / f"features-{name}") as network:
        network.ingest(editions(list(map(bench.corpus, corpora)), [1], bench.work / name))
        if not network.spaces():
            network.link("wordnet", "similar", "meaning")
            network.density()
        network.index_text()
        return network.path


def _time_all(folder: Path, work: Path) -> dict[Feature, dict[str, float]]:
    """Return the median seconds of each feature, by interface and store."""
    times: dict[Feature, dict[str, float]] = {feature: {} for feature in _FEATURES}
    for store, uri in _STORES.items():
        on_store = ["--uri", uri] if uri else []
        options = ["--network", folder, *on_store]
        with (
            _opened(folder, uri) as network,
            serving(folder, *on_store) as (client, *_),
            TemporaryDirectory(dir=work) as scratch,
        ):
            cases = _cases(network, Path(scratch))
            for feature in (it for it in _FEATURES if it.reads_graph or not uri):
                faces = {
                    "Command": partial(_command, feature.command, options),
                    "Python": partial(feature.python, network),
                } | ({"Page": partial(_page, client, feature.view)} if feature.view else {})
                for face, job in faces.items():
                    times[feature][face + store] = _median_seconds(job, cases)
    return times


@contextmanager
def _opened(folder: Path, uri: str | None) -> Iterator[Network]:
    with Network(folder, uri=uri) as network:
        try:
            if uri:
                network.start_server()
            yield network
        finally:
            network.stop_server()


def _cases(network: Network, scratch: Path) -> Iterator[Case]:
    """Draw from the network's nouns among the 5,000 commonest words of English."""
    columns = ["lemma", "pos", "frequency"]
    rows = network.norms(top_n_list("en", 5000), columns=columns, on_demand=False)
    common = [row for row in rows if (row["frequency"] or 0) >= _LEAST_FREQUENCY]
    nouns = sorted({row["lemma"] for row in common if row["pos"] == "noun"})
    draw, listed = random.Random(0), scratch / "words.txt"
    listed.write_text("\n".join(["word", *draw.sample(nouns, _LISTED_WORDS)]), "utf-8")
    for number in count():
        yield Case(*draw.sample(nouns, 3), listed, scratch / str(number))


def _median_seconds(job: Callable[[Case], object], cases: Iterator[Case]) -> float:
    """Give each run other words. A slow job is run only once more after the run that warms it."""
    seconds: list[float] = []
    for case in islice(cases, 1 + _RUNS):
        with stopwatch() as watch:
            job(case)
        seconds.append(watch.seconds)
        if sum(seconds[1:]) > _ENOUGH_SECONDS:
            break
    return statistics.median(seconds[1:])


def _command(template: str, options: Sequence[object], case: Case) -> None:
    words = [word.format(**vars(case)) for word in template.split()]
    measure_process(["-m", "lexnet", *words, *options])


def _page(client: Any, template: str, case: Case) -> None:
    client.time("/view/" + template.format(**vars(case)))
