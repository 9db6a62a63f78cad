"""`lexnet match`: sets of words that differ in some variables and agree in others."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lexnet import study
from lexnet.errors import InputError
from lexnet.results import Record, Table
from lexnet.study.assigning import assign, closest_rows
from lexnet.study.controls import (
    Control,
    balance_rows,
    balance_table,
    compare_sets,
    counterbalance,
    default_tolerances,
    describe,
    describe_closeness,
    read_controls,
)
from lexnet.study.design import (
    MAX_SIZE,
    Design,
    Factor,
    describe_factor,
    find_cells,
    read_factor,
)
from lexnet.study.drawing import confounds, draw_matches
from lexnet.study.listing import DEFAULT_NEAREST, joined, remarks
from lexnet.study.measures import DEFAULT_COLUMNS, MEASURES, chosen_columns
from lexnet.study.methods import Methods, of_norms
from lexnet.study.norms import Norms, NormSource
from lexnet.study.report import IllustratedReport
from lexnet.study.statistics import Rows
from lexnet.study.stimuli import Stimuli, free_names, listed, read_stimuli
from lexnet.study.variables import Variables
from lexnet.tables import TableSource, is_table

MAX_POOL = 100_000

_SPARE_CANDIDATES = 200


class Matched(IllustratedReport[Record]):
    """The chosen rows, set by set. `pair` links those that were matched with each other."""

    @property
    def balance(self) -> Table[Any]:
        return self.appendices["balance"]


class _Sets(NamedTuple):
    labels: list[Record]
    """For each set, `set` and any further columns that describe it."""

    chosen: Rows
    """A row for each match, and a column for each set. -1 stands for no word."""

    factors: list[Factor]
    controls: list[Control]
    sentence: str
    """How they were chosen, for the methods paragraph."""

    notes: list[str]


def match(
    pool: Stimuli,
    sought: TableSource | Sequence[str] | None,
    design: Design,
    source: NormSource,
    columns: str | Iterable[str] | None,
) -> Matched:
    """Draw the sets of a design, or find the best matches for the items that are `sought`."""
    if len(pool.words) > MAX_POOL:
        raise InputError(f"A pool may hold at most {MAX_POOL:,} words.")
    given = None if columns is None else chosen_columns(listed(columns))
    items = None if sought is None else _read_items(sought, pool, source.file_language)
    stimuli = _with_items(pool, items) if items else pool
    variables = Variables.of(stimuli, source)
    if not (tolerances := design.on or default_tolerances(variables, design.by)):
        raise InputError("Name, with --on, a variable to agree on.")
    used = list(filter(None, map(variables.measure_named, [*design.by, *tolerances])))
    variables.norms.wanted = used
    factors = [read_factor(variables, name, levels) for name, levels in design.by.items()]
    controls = read_controls(variables, tolerances)
    usable = _usable(stimuli, variables.norms.words, [*factors, *controls])
    if items:
        sets = _best_matches(stimuli, len(items.words), usable, controls, design)
    else:
        sets = _drawn_sets(usable, factors, controls, design)
        if left_out := len(pool.words) - len(usable):
            sets.notes.append(
                f"Rows left out, for a repeated word or a missing value: {left_out:,}."
            )
    return _report(stimuli, sets, design, source, used, given)


def _read_items(sought: Any, pool: Stimuli, language: str | None) -> Stimuli:
    """Read a list of words, or a table, whose words may be headed as the pool's are."""
    if not isinstance(sought, str) and not is_table(sought):
        sought = Table(("word",), tuple((word,) for word in sought))
    return read_stimuli(sought, None, None, language, [pool.column])


def _with_items(pool: Stimuli, items: Stimuli) -> Stimuli:
    """Put the items above the pool. An item takes the columns that it lacks from its row there."""
    in_pool = dict(zip(map(str.lower, reversed(pool.words)), reversed(pool.records()), strict=True))
    own = {name: pool.table.find(name) or name for name in items.table.columns}
    own = {name: to for name, to in own.items() if to != pool.column} | {items.column: pool.column}
    columns = tuple(dict.fromkeys([*pool.table.columns, *own.values()]))
    records = [
        in_pool.get(word.lower(), {}) | {to: record[name] for name, to in own.items()}
        for word, record in zip(items.words, items.records(), strict=True)
    ]
    rows = tuple(tuple(map(record.get, columns)) for record in [*records, *pool.records()])
    lines = items.table.lines + pool.table.lines
    table = replace(pool.table, columns=columns, rows=rows, lines=lines)
    return Stimuli(pool.paths + items.paths, table, pool.column)


def _usable(stimuli: Stimuli, words: list[str], variables: Sequence[Factor | Control]) -> Rows:
    """Return the first row of each word that has every value."""
    for each in variables:
        if np.isnan(each.values).all():
            raise InputError(f"No word of {stimuli.table.name} has a value for {each.name}.")
    firsts = dict[str, int]()
    for row in np.flatnonzero(~np.isnan([each.values for each in variables]).any(axis=0)).tolist():
        firsts.setdefault(words[row], row)
    firsts.pop("", None)
    return np.array(list(firsts.values()), np.intp)


def _best_matches(
    stimuli: Stimuli, count: int, usable: Rows, controls: list[Control], design: Design
) -> _Sets:
    if count * design.size > MAX_SIZE:
        raise InputError(f"At most {MAX_SIZE:,} matches can be sought at once.")
    given = {word.lower() for word in stimuli.words[:count]}
    pool = np.array([row for row in usable if stimuli.words[row].lower() not in given], np.intp)
    items = np.flatnonzero(~np.isnan([each.values[:count] for each in controls]).any(axis=0))
    if not len(items) or not len(pool):
        needed = ", ".join(each.name for each in controls)
        raise InputError(f"No {'other word of the pool' if len(items) else 'item'} has {needed}.")
    chosen = np.full((count, 1 + design.size), -1)
    chosen[:, 0] = np.arange(count)
    candidates = closest_rows(controls, items, pool, count * design.size + _SPARE_CANDIDATES)
    chosen[items, 1:] = assign(*candidates, design.size)

    names = ["match"] if design.size == 1 else [f"match {n + 1}" for n in range(design.size)]
    sentence = (
        f"Each of {count:,} items was given the closest {design.size:,} of {len(pool):,} words in "
        f"{describe_closeness(controls)}. No word "
        "was used twice, and the sum of the squared standardized distances was minimized."
    )
    lacking = [stimuli.words[row] for row in np.flatnonzero((chosen < 0).any(axis=1))]
    notes = [f"Items that lack a value, or a match within the tolerances: {', '.join(lacking)}."]
    labels = [{"set": name} for name in ("given", *names)]
    return _Sets(labels, chosen, [], controls, sentence, notes if lacking else [])


def _drawn_sets(
    pool: Rows, factors: list[Factor], controls: list[Control], design: Design
) -> _Sets:
    cells = find_cells(factors, pool, design.tail)
    chosen, controls = draw_matches(cells, factors, controls, design)
    sentence = (
        f"From a pool of {len(pool):,} words, {len(cells)} sets of {design.size:,} were drawn "
        f"(seed {design.seed}) by {' and '.join(describe_factor(f, design.tail) for f in factors)}."
        f" Items were matched across all sets, with {describe(controls)}."
    )
    headings = [f"{factor.name}_level" for factor in factors if len(factors) > 1]
    labels = [{"set": cell.name} | dict(zip(headings, cell.levels, strict=False)) for cell in cells]
    return _Sets(labels, chosen, factors, controls, sentence, confounds(controls, chosen, design))


def _report(
    stimuli: Stimuli,
    sets: _Sets,
    design: Design,
    source: NormSource,
    used: list[str],
    columns: list[str] | None,
) -> Matched:
    chosen, complete = sets.chosen, (sets.chosen >= 0).all(axis=1)
    lists, sentence = np.zeros(chosen.shape, int), sets.sentence
    if design.lists is not None:
        lists[complete] = counterbalance(sets.controls, chosen[complete], design.lists)
        sentence += f" A Latin square dealt them into {design.lists} lists."
    places = np.argwhere(chosen.T >= 0)[:, ::-1].tolist()
    rows = [int(chosen[pair, place]) for pair, place in places]

    needs_space = any(MEASURES[name].source in ("corpus", "space") for name in used)
    if columns is None and not needs_space:
        columns = [name for name in used if name != "length"]
    else:
        columns = list(dict.fromkeys([*(columns or DEFAULT_COLUMNS), *used]))
    norms = Norms(
        source,
        [stimuli.words[row] for row in rows],
        DEFAULT_NEAREST * ("nearest" in columns),
        columns,
    )
    records = joined(stimuli.records(rows), norms, columns, stimuli)
    names = free_names([*sets.labels[0], "pair", "list"], records[0])
    for number, (pair, place) in enumerate(places):
        labels = sets.labels[place] | {"pair": pair + 1}
        if design.lists:
            labels["list"] = int(lists[pair, place]) or None
        records[number] = {names[name]: value for name, value in labels.items()} | records[number]

    matches, set_names = chosen[complete], [label["set"] for label in sets.labels]
    varied = [factor for factor in sets.factors if not factor.is_category]
    balance = [compare_sets(f.name, None, f.values[matches], len(set_names)) for f in varied]
    balance += balance_rows(sets.controls, matches, limited=bool(sets.factors))
    facts = {f"match_{name}": value for name, value in vars(design).items()}
    facts |= {"match_by": ", ".join(design.by) or None, "match_on": describe(sets.controls)}
    methods = Methods(sentence, facts) + of_norms(norms, used)
    notes = [methods.paragraph, *sets.notes, *remarks(norms, [*columns, *used])]
    shown = {each.name: each.values[matches] for each in varied}
    shown |= {each.name: each.values[matches] for each in sets.controls if not each.is_category}
    return Matched(
        tuple(records[0]),
        tuple(records),
        tuple(notes),
        {"balance": balance_table(set_names, balance), "methods": methods.table()},
        stimuli.paths,
        draw=lambda: study.draw_cells(set_names, shown),
    )
