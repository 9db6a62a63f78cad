"""A factorial design: its factors, their levels, and the words of the pool in each cell."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexnet.errors import InputError
from lexnet.options import check_range
from lexnet.spelling import normalize
from lexnet.study.controls import Controls, Tolerances, as_tolerances
from lexnet.study.statistics import Floats, Rows
from lexnet.study.stimuli import listed
from lexnet.study.variables import Variables

Levels = int | str | Sequence[str | float | tuple[float | None, float | None]] | None
"""A number of bands; or categories, values or ranges, as a list or as `--by` spells them."""

MAX_SIZE = 2_000
MAX_CELLS = 32

_NAMES = {2: ("low", "high"), 3: ("low", "middle", "high")}


@dataclass(frozen=True)
class Design:
    by: Mapping[str, Levels]
    """The factors. There are none where matches are sought for given items."""

    on: Tolerances | None
    """The variables to agree on, or None for the default ones."""

    size: int
    tail: float | None
    """The share of the pool, at either end of a factor of two bands, that a level takes."""

    seed: int
    lists: int | None


class Factor(NamedTuple):
    name: str
    values: Floats
    """A value for each row, or NaN. The values of a category are numbered."""

    levels: int | dict[str, tuple[float, float]]
    """A number of bands, or each level's least and greatest value."""

    is_category: bool


class Cell(NamedTuple):
    levels: tuple[str, ...]
    rows: Rows

    @property
    def name(self) -> str:
        return "/".join(self.levels)


def make_design(
    by: str | Iterable[str] | Mapping[str, Levels] | None,
    on: Controls | None,
    size: int | None,
    tail: float | None,
    seed: int,
    lists: int | None,
    *,
    has_items: bool,
) -> Design:
    """Check the options of `match`, and fill in their defaults."""
    if has_items and (by is not None or tail is not None or seed):
        raise InputError("--for finds the best matches, so it takes no --by, --tail or --seed.")
    factors = (
        by if isinstance(by, Mapping) else dict.fromkeys(listed("ncount" if by is None else by))
    )
    tolerances = None if on is None else as_tolerances(on)
    size = (1 if has_items else 20) if size is None else size
    check_range("--size", size, 1, MAX_SIZE)
    if tail is not None and not 0 < tail <= 0.5:
        raise InputError(f"--tail must be above 0 and at most 0.5, not {tail}.")
    if seed < 0:
        raise InputError(f"--seed cannot be negative, as {seed} is.")
    if not factors:
        raise InputError("Name, with --by, a variable in which the sets differ.")
    factors = {} if has_items else factors
    if tolerances is not None and (not tolerances or factors.keys() & tolerances.keys()):
        others = f" other than {', '.join(factors)}" if factors else ""
        raise InputError(f"Name, with --on, variables{others} to agree on.")
    return Design(factors, tolerances, size, tail, seed, lists)


def read_factor(variables: Variables, name: str, levels: Levels) -> Factor:
    if isinstance(levels, str):
        levels = int(levels) if levels.strip().isdecimal() else levels.split(",")
    if variables.is_category(name):
        factor = _category_factor(name, variables.categories(name), levels)
    elif levels is None or isinstance(levels, int):
        factor = Factor(name, variables.numbers(name), 2 if levels is None else levels, False)
    else:
        factor = Factor(name, variables.numbers(name), _ranges(name, levels), False)
    count = factor.levels if isinstance(factor.levels, int) else len(factor.levels)
    if not 2 <= count <= MAX_CELLS:
        raise InputError(f"{name} must have from 2 to {MAX_CELLS} levels, not {count:,}.")
    return factor


def find_cells(factors: Sequence[Factor], pool: Rows, tail: float | None) -> list[Cell]:
    """Return every combination of the factors' levels, with its rows of the pool."""
    if tail is not None and not any(isinstance(factor.levels, int) for factor in factors):
        raise InputError("--tail applies only to a factor whose levels are not listed.")
    levels = [_members(factor, pool, tail or 1 / 3) for factor in factors]
    if (count := math.prod(map(len, levels))) > MAX_CELLS:
        raise InputError(f"That design has {count:,} cells; the limit is {MAX_CELLS}.")
    return [
        Cell(names, pool[np.all([each[n] for each, n in zip(levels, names, strict=True)], axis=0)])
        for names in product(*levels)
    ]


def describe_factor(factor: Factor, tail: float | None) -> str:
    if not isinstance(factor.levels, int):
        return f"{factor.name} ({', '.join(factor.levels)})"
    share = (tail or 1 / 3) * 2 / factor.levels
    if factor.levels == 2:
        return f"{factor.name} (the highest and the lowest {share:.0%})"
    return f"{factor.name} ({factor.levels} evenly spaced bands of {share:.0%})"


def _members(factor: Factor, pool: Rows, tail: float) -> dict[str, NDArray[np.bool_]]:
    """Flag the pool's rows in each level. Bands go from high to low, and split no equal values."""
    values = factor.values[pool]
    if not isinstance(factor.levels, int):
        return {name: (a <= values) & (values <= b) for name, (a, b) in factor.levels.items()}
    bands, ordered = factor.levels, np.sort(values)
    if len(pool) < 2 or ordered[0] == ordered[-1]:
        raise InputError(
            f"The {len(pool):,} words that have every value do not differ in {factor.name}."
        )
    count = max(1, int(tail * 2 / bands * len(pool) + 1e-9))
    names = _NAMES.get(bands) or [f"level {band + 1}" for band in range(bands)]
    members, is_free = {}, np.ones(len(pool), bool)
    for band, name in enumerate(names):
        start = band * (len(pool) - count) // (bands - 1)
        is_in = is_free & (ordered[start] <= values) & (values <= ordered[start + count - 1])
        members[name] = is_in if band == bands - 1 else is_in & (values < ordered[-1])
        is_free &= ~members[name]
        if not members[name].any():
            raise InputError(
                f"Too many words have the same {factor.name} to make {bands} levels. "
                f"List their ranges, as in --by {factor.name}=0,1:9,10:."
            )
    return dict(reversed(members.items()))


def _category_factor(name: str, texts: list[str], levels: Levels) -> Factor:
    number = {text: place for place, text in enumerate(filter(None, dict.fromkeys(texts)))}
    if isinstance(levels, int):
        raise InputError(f"{name} holds text, so list its levels, as in --by {name}=a,b.")
    wanted = [normalize(str(level)) for level in levels or number]
    for level in wanted:
        if level not in number:
            known = ", ".join(list(number)[:MAX_CELLS])
            raise InputError(f"No word's {name} is {level!r}. Its values are {known}.")
    values = np.array([number.get(text, np.nan) for text in texts])
    return Factor(name, values, {level: (number[level], number[level]) for level in wanted}, True)


def _ranges(name: str, levels: Iterable[object]) -> dict[str, tuple[float, float]]:
    """Read ranges, which include both of their ends.

    >>> _ranges("ncount", ["0", "1:9", (10, None)])
    {'0': (0.0, 0.0), '1:9': (1.0, 9.0), '10:': (10.0, inf)}
    """
    ranges = []
    for level in levels:
        ends = level if isinstance(level, tuple | list) else str(level).strip().split(":")
        texts = ["" if end is None else str(end) for end in ends]
        try:
            least, most = texts if len(texts) > 1 else texts * 2
            bounds = float(least or "-inf"), float(most or "inf")
        except ValueError:
            bounds = math.nan, math.nan
        if not bounds[0] <= bounds[1]:
            raise InputError(f"A level of {name} must be a number or LOW:HIGH, not {level!r}.")
        ranges.append((":".join(texts), bounds))
    for (one, (low, high)), (other, (start, stop)) in combinations(ranges, 2):
        if low <= stop and start <= high:
            raise InputError(f"The levels {one} and {other} of {name} overlap.")
    return dict(ranges)
