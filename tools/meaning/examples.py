"""The examples that the ranker is fitted on, and those that it is judged by."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexnet.lexicon.vectors import Lexicon
from lexnet.search.meaning.ties import Graph

_WRITTEN = Path(__file__).with_name("written")
_SETS = Path(__file__).parents[2] / "docs" / "sets"


class Example(NamedTuple):
    target: str
    clues: str


class LoneClue(NamedTuple):
    clue: str
    answers: list[str]
    """Any of these is right. The best comes first."""


def test_sets(data: Path) -> dict[str, list[Example]]:
    return {
        "associations": _read(data / "gold" / "associations.tsv")[1::2],
        "descriptions": _read(data / "gold" / "descriptions.tsv"),
        "compounds": _read(_SETS / "compounds.tsv"),
        "rare": _read(_SETS / "rare.tsv"),
    }


def training_sets(data: Path) -> dict[str, list[Example]]:
    """Return the examples of each kind of query."""
    written = {path.stem: _read(path) for path in sorted(_WRITTEN.glob("*.tsv"))}
    written["descriptions"] += _read(_SETS / "everyday.tsv")
    written["clues"] += _read(_SETS / "company.tsv")
    return written | {"associations": _read(data / "gold" / "associations.tsv")[::2]}


def written_lone_clues() -> list[LoneClue]:
    rows = _rows(Path(__file__).with_name("lone_clues.tsv"))
    return [LoneClue(row["clue"], row["answers"].split(", ")) for row in rows]


def as_lone_clues(associations: Iterable[Example]) -> list[LoneClue]:
    """Read associations the way that they were collected: people saw the target, and answered."""
    return [LoneClue(each.target, each.clues.split()) for each in associations]


def reserved_targets(data: Path) -> set[str]:
    """No example that the ranker is fitted on has the target of one of these test items."""
    sets = test_sets(data)
    return {each.target for name in ("descriptions", "compounds", "rare") for each in sets[name]}


def corpus_puzzles(
    graph: Graph, lexicon: Lexicon, count: int, listed_share: float
) -> Iterator[Example]:
    """Yield words of a corpus, each with a few words that keep it company there.

    These teach the ranker to trust a corpus that knows better than the dictionaries, and to offer
    words that they lack. The targets that the lexicon lists are about `listed_share` of all.
    """
    random, words = np.random.default_rng(0), graph.store.words("").sort_by("name")
    names, strengths = words["name"].to_pylist(), words["strength"].to_numpy()
    listed = lexicon.find(names) != lexicon.blank
    odds = np.sqrt(strengths) * (strengths >= 4) * (strengths < strengths.sum() / 100)
    odds *= np.where(
        listed, listed_share / odds[listed].sum(), (1 - listed_share) / (odds[~listed].sum() + 1)
    )
    for number in random.choice(len(names), count, p=odds / odds.sum()):
        target = names[number]
        for edges in graph.rows([target]):
            if edges["strength"] and len(edges["words"]) >= 3:
                order = np.argsort(edges["words"])
                pulls = (np.array(edges["pulls"]) ** 1.5 / np.sqrt(edges["strengths"]))[order]
                size = min(int(random.integers(2, 5)), len(order))
                chosen = random.choice(order, size, replace=False, p=pulls / pulls.sum())
                yield Example(target, " ".join(edges["words"][place] for place in chosen))


def corpus_lone_clues(graph: Graph, count: int) -> Iterator[LoneClue]:
    """Yield words of a corpus, each with the words that most often keep it company there."""
    words = graph.store.words("").sort_by("name")
    odds = np.sqrt(words["strength"].to_numpy())
    chosen = np.random.default_rng(0).choice(len(words), count, False, odds / odds.sum())
    for edges in graph.rows(words["name"].take(chosen).to_pylist()):
        if edges["strength"]:
            neighbors = zip(edges["pulls"], edges["strengths"], edges["words"], strict=True)
            pulls = sorted((-(n**3) / total, word) for n, total, word in neighbors if n > 2)
            yield LoneClue(edges["clue"], [word for _, word in pulls[:3]])


def _read(path: Path) -> list[Example]:
    return [Example(row["target"], row["clues"]) for row in _rows(path)]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
