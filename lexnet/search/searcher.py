"""One search: read the clues, rank the candidates, and keep those that the user may want."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain

import pyarrow as pa

from lexnet import graph
from lexnet.errors import InputError, UnknownWordError
from lexnet.folder.dictionaries import dictionaries
from lexnet.graph.offensive import hidden_words
from lexnet.graph.store import QUERIES_AT_ONCE, Store, link_names
from lexnet.graph.workspace import Workspace
from lexnet.options import check_range
from lexnet.results import Record
from lexnet.search import examples, meaning, patterns
from lexnet.search.clues import Clues, read_clues
from lexnet.search.default_ranking import choose_ranking
from lexnet.search.filters import Hints, listed, read_filter
from lexnet.search.lookup import look_up, require_word, unknown_notice
from lexnet.search.rankings import CypherRanker
from lexnet.workers import Workers

MAX_LIMIT = 1_000_000

_NOTICES = 5
"""Each notice of an unknown clue looks for suggestions, so only this many are given."""

_SPARE_ROWS = 3
_GROWTH = 30

_GROUP = 20
"""So many searches of a batch look up their clues together."""


@dataclass(frozen=True)
class Found:
    """The rows of a ranking, and the clues that they answer."""

    clues: Clues
    rows: Sequence[Record]

    @property
    def words(self) -> list[str]:
        return [row["word"] for row in self.rows]

    def is_full_match(self, row: Record) -> bool:
        """Tell whether an edge or a link joins a result to every clue."""
        return self.clues.words <= set(row["clues"])


def by_clue(row: Record, column: str) -> Record:
    """Read one of a row's lists, which run parallel to its `clues`."""
    return dict(zip(row["clues"], row[column], strict=True)) if column in row else {}


@contextmanager
def open_searcher(
    workspace: Workspace,
    ranking: str | None,
    limit: int,
    hints: Hints | None = None,
    *,
    fall_back: bool = True,
) -> Iterator["Searcher"]:
    """Open the network's store for searching. With no `ranking`, use its default."""
    with workspace.reading() as store:
        yield Searcher(workspace, store, ranking, limit, hints or {}, fall_back)


class Searcher:
    """Any number of searches with one ranking, limit and set of hints."""

    def __init__(
        self,
        workspace: Workspace,
        store: Store,
        ranking: str | None,
        limit: int,
        hints: Hints,
        fall_back: bool,
    ) -> None:
        check_range("--limit", limit, 1, MAX_LIMIT)
        self.filter = read_filter(hints)
        network = store.network() or {}
        self.store, self.record, self.links = store, workspace.record(), link_names(network)
        self.ranking, self._notes = choose_ranking(ranking, self.links, fall_back=fall_back)
        self.language: str | None = network.get("language")
        self.offensive = hints.get("offensive", False)
        self.hidden = hidden_words(workspace, self.offensive)
        self.dictionaries = dictionaries(self.record)
        has_links = not self.links.isdisjoint(("wordnet", "similar"))
        self.uses_links = has_links and self.ranking in ("meaning", "linked")
        self.graph = CypherRanker(store, "linked" if self.uses_links else "smoothed")
        """What the corpus, and the links if they are used, associate with a word."""

        self._ranker = CypherRanker(store, "paper") if self.ranking == "paper" else self.graph
        self._meaning = meaning.Ranker(store, self.record) if self.ranking == "meaning" else None
        self._workspace, self._limit = workspace, limit
        self._more = self._read_examples(hints.get("more_like"))
        self._less = self._read_examples(hints.get("less_like"))
        without = listed(hints.get("without"))
        lemmas = (word.name for word in look_up(store, without).values())
        self._ruled_out = {*without, *lemmas, *self._more, *self._less}

    def read(self, texts: Sequence[str]) -> Clues:
        return self._read_each([texts])[0]

    def find(self, clues: Clues, *, explain: bool = False, describe: bool = True) -> Found:
        """Search from clues. With no known clue, nothing is found.

        Without `describe`, a row may have only its `word` and `score`.
        """
        if not self.has_known(clues):
            return Found(clues, ())
        rank: Callable[..., Sequence[Record]] = self._ranker.rank
        if self._meaning:
            rank = partial(self._meaning.rank, also=examples.near(self._more))
        return self._best(
            clues, partial(rank, clues, self.filter, explain=explain, describe=describe)
        )

    def find_each(self, queries: Sequence[Sequence[str]], *, describe: bool) -> Iterator[Found]:
        """Run many searches, on several cores. The results come in order."""
        size = min(_GROUP, len(queries) // QUERIES_AT_ONCE + 1)
        groups = (queries[start : start + size] for start in range(0, len(queries), size))
        found = Workers(QUERIES_AT_ONCE).map_shared(self._find_group, describe, groups)
        return chain.from_iterable(found)

    def expect(self, clues: Collection[str]) -> None:
        """Announce many searches with these clues, so that their edges are read just once."""
        if self._meaning:
            self._meaning.expect(clues)
        elif not self.filter.pos:  # That filter reads properties which this copy would lack.
            self.store.expect(clues, self._ranker.via)

    def require(self, texts: Sequence[str], *, explain: bool = False) -> Found:
        """Search from clues or, with none, from the hints. It is an error if no clue is known."""
        if not any(text.strip() for text in texts):
            if self.filter and not self._more:
                return self._best(
                    Clues(), partial(patterns.fitting_words, self._words(), self.filter)
                )
            texts = self._more
        found = self.find(self.read(texts), explain=explain)
        if self.has_known(found.clues):
            return found
        if not found.clues.unknown:
            raise InputError("Give at least one clue that is more than a function word.")
        raise UnknownWordError(" ".join(["No clue is known.", *self.notes(found)]))

    def is_in_vocabulary(self, word: str) -> bool:
        """Tell whether the ranking knows a word apart from the graph."""
        return bool(self._meaning and self._meaning.knows(word))

    def has_known(self, clues: Clues) -> bool:
        return bool(clues.words) or any(map(self.is_in_vocabulary, clues.unknown))

    def unknown(self, clues: Clues) -> list[str]:
        return sorted(word for word in clues.unknown if not self.is_in_vocabulary(word))

    def notes(self, found: Found) -> list[str]:
        """Say what became of doubtful clues, and why the results are partial or none."""
        clues, unknown = found.clues, self.unknown(found.clues)
        notes = [
            unknown_notice(self.store, word, links=self.uses_links, hidden=self.hidden)
            for word in unknown[:_NOTICES]
        ]
        if unknown[_NOTICES:]:
            notes.append(f"Also unknown: {', '.join(map(repr, unknown[_NOTICES:]))}.")
        notes += [f"Took {typed!r} for {word!r}." for typed, word in sorted(clues.guessed.items())]
        if not found.rows:
            notes += self._why_nothing(clues)
        elif not (clues.is_description or any(map(found.is_full_match, found.rows))):
            notes.append("None of these words goes with every clue: all are partial matches.")
        return [*notes, *self._notes]

    def _find_group(self, describe: bool, queries: Sequence[Sequence[str]]) -> list[Found]:
        group = self._read_each(queries)
        self.expect({word for clues in group for word in clues.words})
        return [self.find(clues, describe=describe) for clues in group]

    def _read_each(self, queries: Sequence[Sequence[str]]) -> list[Clues]:
        english, whole = self.language in ("en", None), bool(self._meaning)
        return read_clues(
            self.store, queries, english=english, links=self.uses_links, whole_phrases=whole
        )

    def _best(self, clues: Clues, rank: Callable[[int], Sequence[Record]]) -> Found:
        """Keep the best rows that may be shown. If too few of them may, ask `rank` for more."""
        has_examples = bool(self._more or self._less)
        wanted = self._limit + examples.POOL * has_examples
        ruled_out = self._ruled_out | clues.typed - clues.words
        asked = wanted + len(self._ruled_out) + _SPARE_ROWS
        while True:
            rows = rank(asked)
            passes = self.filter.mask(pa.array([row["word"] for row in rows], pa.string()))
            kept = [
                row
                for row, passed in zip(rows, passes, strict=True)
                if passed
                and ruled_out.isdisjoint((row["word"], row.get("lemma")))
                and row["word"] not in self.hidden
            ]
            if len(kept) >= wanted or len(rows) < asked:
                break
            asked *= _GROWTH
        if has_examples:
            ranker = None if self._meaning else self.graph
            kept = examples.reorder(kept[:wanted], self._more, self._less, ranker)
        return Found(clues, kept[: self._limit])

    def _words(self) -> pa.Table:
        """Return the words that a search with no clue goes through. The last list is kept."""
        revision = (self.store.network() or {}).get("revision")
        wanted = self.filter.pos, self.filter.is_about_sound
        key = revision, wanted, bool(self._meaning), self.uses_links
        kept_key, words = self._workspace.cache.get("words", (None, None))
        if kept_key != key:
            words = patterns.best_first(self._word_lists())
            self._workspace.cache["words"] = key, words
        return words

    def _word_lists(self) -> list[pa.Table]:
        store = self.store
        if self._workspace.uri and self.record:  # The folder is far quicker to read.
            store = graph.EmbeddedStore(self._workspace.snapshot())
        if not self._meaning:
            return [patterns.network_words(store, self.filter, links=self.uses_links)]
        own = [patterns.headwords(each) for each in self.dictionaries if not self.filter.pos]
        in_network = patterns.network_words(store, self.filter, links=False)
        return [patterns.english_words(self.filter), in_network, *own]

    def _read_examples(self, words: str | Iterable[str] | None) -> list[str]:
        in_graph = partial(require_word, self.store, links=self.uses_links, hidden=self.hidden)
        return [word if self.is_in_vocabulary(word) else in_graph(word) for word in listed(words)]

    def _why_nothing(self, clues: Clues) -> list[str]:
        if not self.has_known(clues):
            return [] if clues.texts else ["No word passes the filters."]
        word = "word that passes the filters" if self.filter else "other word"
        if self.ranking == "paper":
            return [
                f"No {word} stands next to every clue, as the paper's ranking demands. "
                "Drop a clue, or leave out --ranking to see partial matches."
            ]
        return [f"No {word} goes with any of the clues."]
