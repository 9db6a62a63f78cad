"""The whole process of the commands that find words, beside lexnet 0.1.0."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.harness import (
    EARLIER,
    Bench,
    Comparison,
    Measurement,
    duration,
    measure_process,
    median,
)
from benchmarks.searching import earlier_linked_wiki70, linked_wiki70

_LEXNET = "-m", "lexnet"
_LINKED = "--ranking", "linked"
_SEARCH = *_LEXNET, "search", "tusk", "trunk", "ear", *_LINKED
_RUNS, _SLOW_RUNS = 9, 3


def run(bench: Bench) -> Iterator[Comparison]:
    with TemporaryDirectory(dir=bench.work) as cache:
        ours = partial(measure_process, environment=_with_cache(cache))
        theirs = partial(ours, python=bench.earlier)
        yield Comparison(
            work="The very first `lexnet search tusk trunk ear --ranking linked`, empty cache",
            peer=EARLIER,
            ours=median([_first_search(bench) for _ in range(_SLOW_RUNS)]),
            theirs=theirs(_SEARCH),
        )
        ours(_SEARCH)
        yield _in_turn("built-in network", [(ours(_SEARCH), theirs(_SEARCH)) for _ in range(_RUNS)])

    def on_wiki70(*arguments: object) -> Measurement:
        return measure_process([*arguments, "--network", network])

    def on_earlier(*arguments: object) -> Measurement:
        return measure_process([*arguments, "--network", earlier], python=bench.earlier)

    network, earlier = linked_wiki70(bench), earlier_linked_wiki70(bench)
    yield _in_turn("wiki70", [(on_wiki70(*_SEARCH), on_earlier(*_SEARCH)) for _ in range(_RUNS)])

    picture = "--overwrite", "--output", bench.work / "picture.png"
    for command, options in (
        ("clues elephant", ()),
        ("search bank --group", ()),
        ("draw tusk trunk ear", picture),
        ("draw wine", picture),
    ):
        arguments = *_LEXNET, *command.split(), *options
        runs = [
            (on_wiki70(*arguments, *_LINKED), on_wiki70(*arguments), on_earlier(*arguments))
            for _ in range(_SLOW_RUNS)
        ]
        linked, by_meaning, peer = map(median, zip(*runs, strict=True))
        yield Comparison(
            work=f"`lexnet {command} --ranking linked` on wiki70, in CPU time",
            peer=EARLIER,
            ours=replace(linked, seconds=linked.cpu_seconds),
            theirs=replace(peer, seconds=peer.cpu_seconds),
            note=f"By `meaning`, which the peer lacks: {duration(by_meaning.cpu_seconds)}.",
        )


def _in_turn(network: str, runs: list[tuple[Measurement, Measurement]]) -> Comparison:
    ours, theirs = map(median, zip(*runs, strict=True))
    return Comparison(
        work=f"A later `lexnet search tusk trunk ear --ranking linked`, {network}",
        peer=EARLIER,
        ours=ours,
        theirs=theirs,
        note=f"The median of {len(runs)} runs of each, in turn. Only the peer has an index.",
    )


def _first_search(bench: Bench) -> Measurement:
    with TemporaryDirectory(dir=bench.work) as cache:
        return measure_process(_SEARCH, _with_cache(cache))


def _with_cache(folder: str) -> dict[str, str]:
    return os.environ | {"XDG_CACHE_HOME": folder}
