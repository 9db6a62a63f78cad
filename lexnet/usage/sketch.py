"""A word's collocates by grammatical relation, and what sets two words' collocates apart."""

from collections.abc import Iterable
from typing import Any

from lexnet import usage
from lexnet.errors import InputError, NetworkError, UnknownWordError
from lexnet.graph.offensive import hidden_words
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range, part_of_speech
from lexnet.results import Table
from lexnet.spelling import normalize
from lexnet.usage.contrasts import Contrast, contrasts
from lexnet.usage.pairs import Pairs, count_pairs
from lexnet.usage.selection import Selection, open_subcorpus
from lexnet.usage.sketcher import Collocation, Sketcher, Wanted
from lexnet.usage.subcorpus import Subcorpus, has_only_shipped_counts
from lexnet.usage.words import require_lemma

MOST_ROWS = 10_000


def make_sketch(
    workspace: Workspace,
    word: str,
    other: str | None,
    selection: Selection,
    *,
    pos: str | None,
    relation: str | Iterable[str],
    senses: bool,
    limit: int,
    min_count: int | None,
    names: bool,
    offensive: bool,
) -> Table[Any]:
    check_range("--limit", limit, 1, MOST_ROWS)
    check_range("--min-count", min_count, 0)
    if senses and other is not None:
        raise InputError("--senses takes one word.")
    typed = [word] if other is None else [word, other]
    relations = tuple(map(normalize, [relation] if isinstance(relation, str) else relation))
    pos = pos and part_of_speech(pos)
    corpus, pairs = _find_pairs(workspace, typed, selection)
    notes = corpus.notes if corpus else [usage.SHIPPED_NOTE]
    if len(set(pairs.headwords)) < len(typed):
        raise InputError(f"Both words are {pairs.headwords[0]!r}. Give two different ones.")
    notes += [
        f"{it!r} was read as {lemma!r}."
        for it, lemma in zip(typed, pairs.headwords, strict=True)
        if normalize(it) != lemma
    ]
    hidden = () if corpus else hidden_words(workspace, offensive)
    sketcher = Sketcher(pairs, Wanted(pos, relations, limit, min_count, names, hidden), notes)
    if other is not None:
        return Table.of(Contrast, contrasts(sketcher), notes)
    if senses:
        if not corpus:
            raise NetworkError(
                "--senses needs text, and the built-in network has none. "
                "Add your own with `lexnet ingest`."
            )
        return Table.of(usage.SenseCollocation, usage.group_by_sense(corpus, sketcher), notes)
    return Table.of(Collocation, sketcher.collocations(), notes)


def _find_pairs(
    workspace: Workspace, typed: list[str], selection: Selection
) -> tuple[Subcorpus | None, Pairs]:
    """Count in the text. A copy of the built-in network still has sketches of what that lacks."""
    if selection or not has_only_shipped_counts(workspace):
        corpus = open_subcorpus(workspace, selection)
        try:
            return corpus, count_pairs(corpus, [require_lemma(corpus, it) for it in typed])
        except UnknownWordError:
            if selection or not corpus.indexes.manifest.has_shipped_counts:
                raise
    return None, usage.shipped_pairs(typed)
