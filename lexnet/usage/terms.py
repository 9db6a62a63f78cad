"""Multiword terms, phrasal verbs and set phrases."""

from collections.abc import Sequence
from typing import TypeVar

from lexnet import usage
from lexnet.errors import InputError
from lexnet.graph.offensive import hidden_words
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Table
from lexnet.usage.expressions import Term, expressions, without_pieces
from lexnet.usage.selection import Selection, open_subcorpus
from lexnet.usage.shapes import (
    KINDS,
)
from lexnet.usage.subcorpus import Subcorpus, has_only_shipped_counts
from lexnet.usage.tallies import tally
from lexnet.usage.words import require_lemma

Row = TypeVar("Row")

MOST_TERMS = 2000


def list_terms(
    workspace: Workspace,
    word: str | None,
    selection: Selection,
    *,
    kind: str | None,
    limit: int,
    min_count: int,
    names: bool,
    offensive: bool,
) -> Table[Term]:
    check_range("--limit", limit, 1, MOST_TERMS)
    check_range("--min-count", min_count, 0)
    kinds = choose_kinds(kind, KINDS)
    if not selection and has_only_shipped_counts(workspace):
        found = usage.shipped_terms(word, hidden_words(workspace, offensive), limit)
        notes = [usage.SHIPPED_NOTE]
    else:
        corpus = open_subcorpus(workspace, selection)
        lemma = None if word is None else require_lemma(corpus, word)
        found, notes = _counted_terms(corpus, kinds, lemma, names, limit), corpus.notes
    different = {it.term: it for it in reversed(found) if it.count >= min_count}
    ranked = sorted(different.values(), key=lambda it: (-it.score, -it.count, it.term))
    rows = share_out([[it for it in ranked if it.kind == name] for name in kinds], limit)
    if not rows:
        notes.append(f"No term or phrase occurs {min_count} times or more.")
    return Table.of(Term, rows, notes)


def _counted_terms(
    corpus: Subcorpus, kinds: Sequence[str], lemma: str | None, names: bool, limit: int
) -> list[Term]:
    """Count exactly the most promising candidates, of which there are more than `limit`."""
    found = without_pieces(expressions(corpus, kinds, lemma, names=names, most=4 * limit + 2000))
    shortlist = share_out(
        [[it for it in found if it.kind == name] for name in kinds], 2 * limit + 10
    )
    tallies = tally(corpus, [it.query for it in shortlist])
    return [
        it.term(it.spelled(each), each.count) for it, each in zip(shortlist, tallies, strict=True)
    ]


def choose_kinds(typed: str | None, kinds: Sequence[str]) -> Sequence[str]:
    if typed is None:
        return kinds
    name = typed.lower().replace("-", "_").replace(" ", "_").removesuffix("s")
    if name not in kinds:
        raise InputError(f"--kind cannot be {typed!r}. The choices are {', '.join(kinds)}.")
    return [name]


def share_out(lists: Sequence[Sequence[Row]], limit: int) -> list[Row]:
    """Take from the top of each list in turn, and return the lists so cut, one after another.

    >>> share_out(["abc", "x", "123"], 5)
    ['a', 'b', 'x', '1', '2']
    """
    turns = sorted(
        (rank, number) for number, rows in enumerate(lists) for rank in range(min(limit, len(rows)))
    )
    return [lists[number][rank] for number, rank in sorted(turn[::-1] for turn in turns[:limit])]
