"""The hits of a query, each in its context."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.errors import InputError
from lexnet.folding import folded
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Table
from lexnet.usage.arrays import (
    NOTHING,
    Array,
    Groups,
    distinct,
    lowest,
    rows_by_value,
    run_starts,
    word_key,
)
from lexnet.usage.examples import example_costs
from lexnet.usage.hits import Finder
from lexnet.usage.lines import SHARD_LETTERS, Line, quote
from lexnet.usage.matching import Hits
from lexnet.usage.queries import parse
from lexnet.usage.selection import Selection, open_subcorpus
from lexnet.usage.subcorpus import Part, Subcorpus
from lexnet.usage.text_index import TextIndex
from lexnet.usage.words import no_hits_notice

MOST_LINES = 1_000_000
SORTS = ("left", "right", "match")
WIDEST_CONTEXT = 1000
_MOST_CONTEXT = 50_000_000
"""Tokens, on each side of one line and of all lines together."""

_PAGE = 50
_SORTED_TOKENS = 3
_MOST_NEARBY = 10
_PLACE = ("part", "start", "stop")

Found = tuple[Part, TextIndex, Hits]


@dataclass(frozen=True, repr=False)
class Concordance(Table[Line]):
    """A page of lines."""

    count_all: Callable[[], int] = field(default=int, compare=False)

    @cached_property
    def total(self) -> int:
        """The number of lines on all pages. It is counted when it is first asked for."""
        return self.count_all()


def make_concordance(
    workspace: Workspace,
    query: str,
    selection: Selection,
    *,
    limit: int | None,
    offset: int,
    sort: str | None,
    sample: int | None,
    seed: int,
    with_: str | Iterable[str],
    within: int,
    examples: bool,
    context: int,
) -> Concordance:
    others = [with_] if isinstance(with_, str) else list(with_)
    check_range("--limit", limit, 0, MOST_LINES)
    check_range("--offset", offset, 0)
    check_range("--sample", sample, 1, MOST_LINES)
    check_range("--seed", seed, 0)
    check_range("--within", within, 1, WIDEST_CONTEXT)
    check_range("--context", context, 0, WIDEST_CONTEXT)
    most = min(MOST_LINES, _MOST_CONTEXT // max(context, 1))
    limit = min((sample or _PAGE) if limit is None else limit or most, most)
    check_range("The number of --with", len(others), 0, _MOST_NEARBY)
    if sort is not None and sort not in SORTS:
        raise InputError(f"--sort cannot be {sort!r}. The choices are {', '.join(SORTS)}.")
    if examples and (sort or sample):
        raise InputError("--examples puts the best first, so it takes no --sort or --sample.")
    parsed, nearby = parse(query), [parse(other) for other in others]
    corpus = open_subcorpus(workspace, selection)
    finder = Finder(corpus, parsed, nearby, within)

    found: Iterable[Found]
    page, total = slice(offset, offset + limit), None
    if examples:
        lines, total = _best_examples(finder, page)
    elif sort:
        found = _sampled(finder, sample, seed) if sample else finder
        lines, total = _sorted(corpus, found, sort, page, context)
    else:
        found = _sampled(finder, sample, seed) if sample else finder.batches()
        lines = _paged(corpus, found, page, context)
    if total is None and 0 < len(lines) < limit:
        total = offset + len(lines)

    def count_all() -> int:
        return total if total is not None else min(finder.count(), sample or np.iinfo(int).max)

    notes = corpus.notes
    if not lines and not offset:
        if examples and finder.count():
            notes.append("No hit is in a short, whole sentence.")
        else:
            notes.append(no_hits_notice(corpus, [parsed, *nearby]))
    return Concordance(Line._fields, tuple(lines), tuple(notes), count_all)


def passage(workspace: Workspace, place: str, context: int) -> Line:
    check_range("context", context, 0, WIDEST_CONTEXT)
    corpus = open_subcorpus(workspace, Selection())
    if found := re.fullmatch(r"([0-9a-f]+):([0-9]{1,10})-([0-9]{1,10})", place):
        start, stop = int(found[2]), int(found[3])
        for part in corpus.parts:
            if part.shard.id[:SHARD_LETTERS] == found[1]:
                text = part.text()
                if 0 < start < stop < len(text.readings) and text.readings[start:stop].all():
                    hit = Hits(np.array([start]), np.array([stop]))
                    return quote(corpus, part, text, hit, context)[0]
    raise InputError(f"{place[:40]!r} is no place in this network. Run the concordance again.")


def _best_examples(finder: Finder, page: slice) -> tuple[list[Line], int]:
    """Return a page of different whole sentences, the best first, and how many there are in all."""
    candidates, sentences = [], [NOTHING]
    for part, text, hits in finder:
        hits = hits.select(run_starts(text.sentences_at(hits.starts)[0]))
        rows, costs = example_costs(text, hits)
        hits = hits.select(rows)
        keys = text.run_keys(*text.sentences_at(hits.starts))
        best = _cheapest_of_each(keys, costs)[: page.stop]
        columns = {"key": keys[best], "cost": costs[best]}
        candidates.append(_listed(finder.corpus, part, hits.select(best), **columns))
        sentences.append(keys)
    if not candidates:
        return [], 0
    table = pa.concat_tables(candidates)
    best = _cheapest_of_each(table["key"].to_numpy(), table["cost"].to_numpy())[page]
    return _quoted(finder.corpus, table.take(best), None), len(distinct(np.concatenate(sentences)))


def _cheapest_of_each(keys: Array, costs: Array) -> Array:
    """Return the cheapest row of each key, in order of cost."""
    order = np.argsort(costs, kind="stable")
    return order.take(np.sort(Groups(keys[order]).firsts))


def _paged(corpus: Subcorpus, found: Iterable[Found], page: slice, context: int) -> list[Line]:
    lines, passed = [], 0
    for part, text, hits in found:
        size = len(hits.starts)
        if size and passed + size > page.start:
            own = hits.select(slice(max(page.start - passed, 0), page.stop - passed))
            lines += quote(corpus, part, text, own, context)
        passed += size
        if passed >= page.stop:
            break
    return lines


def _sampled(finder: Finder, size: int, seed: int) -> Iterator[Found]:
    """Give each hit a random number, and keep those with the lowest, in the order of the text."""

    def drawn(part: Part, hits: Hits) -> pa.Table:
        numbers = np.random.default_rng([seed, word_key(part.shard.id)]).random(len(hits.starts))
        rows = lowest(numbers, size)
        return _listed(finder.corpus, part, hits.select(rows), number=numbers[rows])

    table = _first_rows((drawn(part, hits) for part, _, hits in finder), size)
    for part, _, hits in _by_part(finder.corpus, table.sort_by("start")):
        yield part, part.text(), hits


def _sorted(
    corpus: Subcorpus, found: Iterable[Found], sort: str, page: slice, context: int
) -> tuple[list[Line], int]:
    """Return a page and the number of hits. Only each shard's first lines need to be merged."""
    sizes = []

    def first_lines(part: Part, text: TextIndex, hits: Hits) -> pa.Table:
        sizes.append(len(hits.starts))
        forms = _sorted_forms(text, hits, sort)
        rows = lowest(text.ranks.take(forms[0]), page.stop)
        rows = rows[np.lexsort(text.ranks[forms[::-1, rows]])[: page.stop]]
        keys = {f"form {n}": text.names.take(it) for n, it in enumerate(forms[:, rows])}
        return _listed(corpus, part, hits.select(rows), **keys)

    table = _first_rows(starmap(first_lines, found), page.stop)
    return _quoted(corpus, table[page.start :], context), sum(sizes)


def _sorted_forms(text: TextIndex, hits: Hits, sort: str) -> Array:
    """Return the forms to sort by, a row for each. A sentence's edge is followed only by edges."""
    steps = np.arange(_SORTED_TOKENS)[:, None]
    if sort == "match":
        positions = hits.starts + np.arange(2 * _SORTED_TOKENS)[:, None]
    else:
        positions = hits.starts - 1 - steps if sort == "left" else hits.stops + steps
    readings = text.readings.take(positions, mode="clip")
    if sort == "match":
        readings[positions >= hits.stops] = 0
    return np.asarray(text.form_of[readings * np.logical_and.accumulate(readings)])


def _listed(corpus: Subcorpus, part: Part, hits: Hits, **keys: Array | pa.Array) -> pa.Table:
    """Return a table of hits, with the columns to sort them by."""
    numbers = np.full(len(hits.starts), corpus.part_numbers[part.shard.id])
    return pa.table(dict(zip(_PLACE, np.array([numbers, *hits], np.int32), strict=True)) | keys)


def _first_rows(tables: Iterator[pa.Table], size: int) -> pa.Table:
    """Return the `size` hits that sort first. Ties keep the order of the text."""

    def merge(some: list[pa.Table]) -> pa.Table:
        if not some:
            return pa.table(dict.fromkeys(_PLACE, NOTHING))
        table = pa.concat_tables(some)
        keys = [(name, "ascending") for name in table.column_names if name not in _PLACE]
        return table.take(pc.sort_indices(table, keys)[:size])

    return folded(tables, merge, len)


def _by_part(corpus: Subcorpus, table: pa.Table) -> Iterator[tuple[Part, Array, Hits]]:
    """Yield each part that a table has hits in, with their rows."""
    numbers, starts, stops = (table[name].to_numpy() for name in _PLACE)
    for number, rows in rows_by_value(numbers):
        yield corpus.parts[number], rows, Hits(starts[rows], stops[rows])


def _quoted(corpus: Subcorpus, table: pa.Table, context: int | None) -> list[Line]:
    lines: dict[int, Line] = {}
    for part, rows, hits in _by_part(corpus, table):
        made = quote(corpus, part, part.text(), hits, context)
        lines.update(zip(rows.tolist(), made, strict=True))
    return [lines[row] for row in range(len(table))]
