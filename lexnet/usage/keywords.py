"""The words and terms that mark a corpus, against general usage or against other text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexnet import usage
from lexnet.errors import InputError
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Table
from lexnet.usage.arrays import Array
from lexnet.usage.expressions import expressions, without_pieces
from lexnet.usage.lemma_counts import WORDS
from lexnet.usage.measures import log_likelihood
from lexnet.usage.queries import word_query
from lexnet.usage.references import Against, Forms, Text, open_reference
from lexnet.usage.selection import Selection, open_subcorpus
from lexnet.usage.shapes import TERM
from lexnet.usage.subcorpus import Subcorpus
from lexnet.usage.sums import selected, summed
from lexnet.usage.tallies import Tally, tally
from lexnet.usage.terms import MOST_TERMS, choose_kinds, share_out

WORD = "word"
SORTS = ("keyness", "log_ratio", "log_likelihood")

_SMOOTHING = {WORD: 10, TERM: 1}
"""Per million. Kilgarriff's (2009) constant: the higher it is, the commoner the words that lead."""

_FIRST_WORDS, _CONSIDERED_WORDS = 4_000, 100_000
_CONSIDERED_TERMS = 20_000


class Keyword(NamedTuple):
    word: str
    kind: str
    count: int  # type: ignore[assignment]
    per_million: float
    reference_per_million: float
    keyness: float
    """The ratio of the two rates, after a constant is added to each."""

    log_ratio: float
    """The effect size: log2 of the ratio of the two rates. A count of 0 is taken as 0.5."""

    log_likelihood: float
    dispersion: float
    """From near 0, all in one stretch of the text, to 1, evenly spread."""

    documents: int
    query: str


class _Rates(NamedTuple):
    """The counts of some words or terms in the two corpora."""

    kind: str
    counts: Array
    size: int
    reference_counts: Array
    reference_size: int

    def measures(self) -> dict[str, Array]:
        rate, other = (
            1e6 * self.counts / self.size,
            1e6 * self.reference_counts / self.reference_size,
        )
        floor = 1e6 * np.maximum(self.reference_counts, 0.5) / self.reference_size
        return {
            "per_million": rate,
            "reference_per_million": other,
            "keyness": (rate + _SMOOTHING[self.kind]) / (other + _SMOOTHING[self.kind]),
            "log_ratio": np.log2(rate / floor),
            "log_likelihood": log_likelihood(*self[1:]),
        }

    def best(self, sort: str, limit: int) -> Array:
        measures = self.measures()
        rows = np.flatnonzero(measures["keyness"] > 1 + 1e-9)
        return rows[np.argsort(-measures[sort][rows], kind="stable")[:limit]]

    def rows(self, chosen: Array, described: Sequence[tuple[str, str, Tally]]) -> list[Keyword]:
        measures = self.measures()
        return [
            Keyword(
                word=word,
                kind=self.kind,
                count=counted.count,
                dispersion=round(counted.dispersion, 2),
                documents=counted.documents,
                query=query,
                **{name: round(float(values[row]), 2) for name, values in measures.items()},
            )
            for row, (word, query, counted) in zip(chosen, described, strict=True)
        ]


def list_keywords(
    workspace: Workspace,
    selection: Selection,
    *,
    against: Against,
    kind: str | None,
    sort: str,
    limit: int,
    min_count: int,
    names: bool,
) -> Table[Keyword]:
    check_range("--limit", limit, 1, MOST_TERMS)
    check_range("--min-count", min_count, 0)
    if (measure := sort.lower().replace("-", "_")) not in SORTS:
        raise InputError(f"--sort cannot be {sort!r}. The choices are {', '.join(SORTS)}.")
    kinds = choose_kinds(kind, (WORD, TERM))
    corpus = open_subcorpus(workspace, selection)
    reference, lists, notes = open_reference(against, corpus), [], corpus.notes
    if WORD in kinds:
        lists.append(_words(corpus, reference, measure, limit, min_count, names))
    if TERM in kinds:
        if isinstance(reference, Forms) and corpus.language != "en":
            notes.append("Outside English, terms need --against a network that has text.")
        else:
            lists.append(_terms(corpus, reference, measure, limit, min_count, names))
    rows = share_out(lists, limit)
    if not rows:
        notes.append(
            f"Nothing that occurs {min_count} times or more is commoner than in the reference."
        )
    return Table.of(Keyword, rows, notes)


def _words(
    corpus: Subcorpus, reference: Text | Forms, sort: str, limit: int, min_count: int, names: bool
) -> list[Keyword]:
    lemmas = summed(corpus, WORDS)
    lemmas = selected(lemmas, np.flatnonzero(lemmas["count"] >= max(min_count, 1)))
    counts = lemmas["count"]
    wanted = (2 * lemmas["as_content"] > counts) & (names | (2 * lemmas["as_name"] <= counts))
    rows = np.flatnonzero(wanted & ~corpus.is_stop_word(lemmas["key"]))
    commonest = rows[np.argsort(-counts[rows], kind="stable")[:_CONSIDERED_WORDS]]
    # No word scores more than if the reference lacked it, so most need not be looked up.
    unmatched = _Rates(WORD, counts[commonest], corpus.words, 0 * commonest, reference.size)
    ceilings, needed = unmatched.measures()[sort], _FIRST_WORDS + limit
    while True:
        rows = np.sort(commonest[:needed])
        others = reference.word_counts(lemmas["key"][rows])
        rates = _Rates(WORD, counts[rows], corpus.words, others, reference.size)
        best = rates.best(sort, limit)
        lowest = rates.measures()[sort][best[-1]] if len(best) == limit else -np.inf
        if (needed := int(np.count_nonzero(ceilings >= lowest))) <= len(rows):
            break
    words = corpus.spell(lemmas["part"][rows[best]], lemmas["name"][rows[best]])
    queries = list(map(word_query, words))
    return rates.rows(best, list(zip(words, queries, tally(corpus, queries), strict=True)))


def _terms(
    corpus: Subcorpus, reference: Text | Forms, sort: str, limit: int, min_count: int, names: bool
) -> list[Keyword]:
    """Choose candidates by their provisional counts, and then count those exactly."""
    other = reference if isinstance(reference, Text) else usage.ShippedTerms()
    found = expressions(corpus, [TERM], None, names=names, most=_CONSIDERED_TERMS)
    found = [it for it in without_pieces(found) if it.count >= min_count]
    counts = np.array([it.count for it in found])
    rough = _Rates(TERM, counts, corpus.words, other.estimates(found), other.size)
    found = [found[row] for row in rough.best(sort, limit + limit // 2 + 10)]
    tallies = tally(corpus, [it.query for it in found])
    rates = rough._replace(
        counts=np.array([it.count for it in tallies]), reference_counts=other.term_counts(found)
    )
    best = rates.best(sort, limit)
    described = [(found[row].spelled(tallies[row]), found[row].query, tallies[row]) for row in best]
    return list({it.word: it for it in rates.rows(best, described)}.values())
