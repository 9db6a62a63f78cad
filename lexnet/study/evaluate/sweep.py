"""`lexnet evaluate sweep`: score many settings, one row each, from as few counts as possible."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import PurePath
from typing import Any

import numpy as np

from lexnet import tables
from lexnet.density.building import trial_spaces
from lexnet.density.plan import Plan, make_plan
from lexnet.density.space import Space
from lexnet.errors import InputError
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.progress import log
from lexnet.results import Record, Table, display
from lexnet.spelling import normalize
from lexnet.study import methods
from lexnet.study.evaluate.similarity import Ratings, agreement, read_ratings
from lexnet.study.evaluate.times import (
    GENERAL,
    LENGTH,
    LOG_FREQUENCY,
    Times,
    TimesColumns,
    join,
    read_times,
)
from lexnet.study.norms import NormSource
from lexnet.study.report import PathLike, Report
from lexnet.study.statistics import Correlations
from lexnet.study.stimuli import free_names, listed
from lexnet.workers import Workers

MAX_SETTINGS = 500

_SCORED = ("log_ncount", "arc", "neutral_density")


@dataclass(frozen=True)
class SweepGrid:
    """Settings that are fixed, and the values of those that vary."""

    fixed: Mapping[str, Any]
    varied: Mapping[str, Sequence[Any]]
    config: PathLike | None

    def points(self) -> list[Record]:
        names = [name.replace("-", "_") for name in self.varied]
        sizes = [0 if isinstance(each, str) else len(each) for each in self.varied.values()]
        if not sizes or not all(sizes):
            raise InputError("Give a setting and its values, as in --vary metric=euclidean,cosine.")
        if math.prod(sizes) > MAX_SETTINGS:
            raise InputError(
                f"That makes {math.prod(sizes):,} settings; the limit is {MAX_SETTINGS}."
            )
        points = [dict(zip(names, each, strict=True)) for each in product(*self.varied.values())]
        if "name" in names or self.fixed.get("name"):
            raise InputError("A sweep stores no space, so it takes no name.")
        for name in _spelled_out(points[0]):
            if self.fixed.get(name) is not None:
                raise InputError(f"{name} cannot be both fixed and varied.")
        return points


def run_sweep(
    workspace: Workspace,
    grid: SweepGrid,
    similarity: tables.TableSource | Iterable[tables.TableSource],
    norms: tables.TableSource | None,
    named: TimesColumns,
    words: int | None,
    workers: Workers,
) -> Report[Record]:
    if norms is None and (named.column or named.against or words is not None):
        raise InputError("--column, --against and --words apply only to --norms.")
    files: Any = [similarity] if tables.is_table(similarity) else listed(similarity)
    language = NormSource.of(workspace, None, on_demand=False).file_language
    sets = [read_ratings(file, None, named.encoding, language) for file in files]
    times = None if norms is None else read_times(norms, named, language)
    if times and words is not None:
        times = _sampled(times, words)
    if not sets and not times:
        raise InputError("Give something to score against: --similarity FILE or --norms FILE.")
    points = {f"trial-{number}": point for number, point in enumerate(grid.points(), 1)}
    plans = [_plan(workspace, grid, name, point) for name, point in points.items()]
    rows: dict[str, Record] = {}
    records: dict[str, methods.Methods] = {}
    for space in trial_spaces(workspace, plans, workers):
        name = space.record.name
        rows[name] = points[name] | _scores(space, sets) | _predictions(workspace, space, times)
        records[name] = methods.of_space(space.record)
        log.info("Scored %d of %d: %s.", len(rows), len(points), display(points[name]))
        del space  # The next one needs the memory of its vectors.

    notes = ["A rho is Spearman's, of ratings with closeness."] * bool(sets)
    if times:
        notes.append(
            f"An r is Pearson's, with {times.against}; an sr is semipartial, with log frequency "
            "and length held constant; a general_sr holds general frequency too. "
            "neutral_density is scored among these words alone."
        )
    ordered = tuple(rows[name] for name in points)
    inputs = [path for each in (*sets, times) if each for path in each.stimuli.paths]
    appendices = {"methods": _methods([records[name] for name in points])}
    return Report(tuple(ordered[0]), ordered, tuple(notes), appendices, tuple(inputs))


def _sampled(times: Times, size: int) -> Times:
    """Keep all the rows of `size` words, drawn at random but always the same."""
    check_range("--words", size, 1)
    table, words = times.stimuli.table, list(map(normalize, times.stimuli.words))
    distinct = sorted(set(words))
    kept = {distinct[place] for place in np.random.default_rng(0).permutation(len(distinct))[:size]}
    places = [place for place, word in enumerate(words) if word in kept]
    table = replace(
        table,
        rows=tuple(table.rows[place] for place in places),
        lines=tuple(table.lines[place] for place in places),
    )
    return replace(times, stimuli=replace(times.stimuli, table=table))


def _spelled_out(point: Record) -> Record:
    """`window` stands for both of its sides."""
    sides = dict.fromkeys(("behind", "ahead"), point["window"]) if "window" in point else {}
    return sides | {name: value for name, value in point.items() if name != "window"}


def _plan(workspace: Workspace, grid: SweepGrid, name: str, point: Record) -> Plan:
    return make_plan(workspace, {**grid.fixed, **_spelled_out(point), "name": name}, grid.config)


def _scores(space: Space, sets: Sequence[Ratings]) -> Record:
    record = space.record
    scores: Record = {"threshold_distance": round(record.threshold, 6), "high_arc": record.high_arc}
    for ratings in sets:
        found = agreement(space, ratings, on_demand=False)
        stem = PurePath(ratings.stimuli.name).stem
        columns = {f"{stem}_known": found.known, f"{stem}_rho": found.rho}
        names = free_names(columns, scores)
        scores |= {names[name]: value for name, value in columns.items()}
    return scores


def _predictions(workspace: Workspace, space: Space, times: Times | None) -> Record:
    if times is None:
        return {}
    sample = join(times, NormSource(workspace, lambda: space, on_demand=False))
    held = [LOG_FREQUENCY, LENGTH]
    absent = dict.fromkeys(_SCORED, np.zeros(len(sample.outcome)))
    variables = {"time": sample.outcome} | sample.covariates | absent | sample.densities
    correlations = Correlations(variables, resamples=0)
    scores: Record = {"words": len(sample.outcome)}
    for name in _SCORED:
        scores[f"{name}_r"] = correlations.between(name, "time").r
        scores[f"{name}_sr"] = correlations.between(name, "time", held).r
        if GENERAL in sample.covariates:
            scores[f"{name}_general_sr"] = correlations.between(name, "time", [*held, GENERAL]).r
    return scores


def _methods(records: list[methods.Methods]) -> Table[Any]:
    """Record the first row in full, and then what each later row changes."""
    first, *later = records
    compared = [name for name in first.facts if name not in ("space", "description")]
    changes = {
        f"row {number}": display(
            {name: each.facts[name] for name in compared if each.facts[name] != first.facts[name]}
        )
        for number, each in enumerate(later, 2)
    }
    return methods.Methods(f"Row 1: {first.paragraph}", first.facts | changes).table()
