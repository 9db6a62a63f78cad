"""Groups a word's collocations by sense: those that occur in like contexts go together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from lexnet import lexicon
from lexnet.numeric import ranges, unit
from lexnet.tokens import Tag
from lexnet.usage.arrays import Array, joined, word_key
from lexnet.usage.examples import example_costs
from lexnet.usage.hits import Finder
from lexnet.usage.lines import quote
from lexnet.usage.matching import Hits
from lexnet.usage.queries import parse
from lexnet.usage.sketcher import Collocation, Sketcher
from lexnet.usage.subcorpus import Subcorpus
from lexnet.usage.text_index import TextIndex

_GROUPED = 100
"""Collocations of each part of speech."""

_SAMPLED, _SAMPLED_IN_A_SHARD = 120, 40
_WINDOW = 12
_HALF_TRUSTED = 8
"""The contexts of so many hits weigh half as much as they can."""

_PARTING = 2.25
"""Ward's distance at which two groups, out of `_GROUPED` collocations, are two senses."""

_SMALLEST_SENSE, _MOST_SENSES = 3, 8


class SenseCollocation(NamedTuple):
    relation: str
    word: str
    count: int  # type: ignore[assignment]
    log_dice: float
    pos: str
    phrase: str
    query: str
    sense: int
    example: str


@dataclass
class _Evidence:
    """What a sample of a collocation's hits shows."""

    hits: int = 0
    context: Counter[str] = field(default_factory=Counter)
    example: str = ""
    cost: float = np.inf


def group_by_sense(corpus: Subcorpus, sketcher: Sketcher) -> Iterator[SenseCollocation]:
    """Yield the senses of each part of speech, the most frequent first."""
    limit, headword = sketcher.wanted.limit, sketcher.pairs.headwords[0]
    for rows in filter(None, sketcher.top(sketcher.lists_by_pos(), max(_GROUPED, limit))):
        evidence = _gather(corpus, rows, headword)
        labels = _cluster(_vectors(rows, evidence, corpus.language == "en"))
        sizes = np.bincount(labels, [row.count for row in rows])
        for sense, label in enumerate(sorted(set(labels), key=lambda it: -sizes[it]), 1):
            for row in np.flatnonzero(labels == label)[:limit]:
                yield SenseCollocation._make([*rows[row], sense, evidence[row].example])


def _gather(corpus: Subcorpus, rows: list[Collocation], headword: str) -> list[_Evidence]:
    finders = [Finder(corpus, parse(row.query)) for row in rows]
    evidence = [_Evidence() for _ in rows]
    for part in corpus.parts:
        text, found = part.text(), []
        for number, (finder, each) in enumerate(zip(finders, evidence, strict=True)):
            if each.hits < min(_SAMPLED, rows[number].count):
                hits = finder.hits(part, text)
                hits = hits.select(slice(None, None, 1 + len(hits.starts) // _SAMPLED_IN_A_SHARD))
                each.hits += len(hits.starts)
                found.append((*hits, np.full(len(hits.starts), number)))
        if not found:
            break
        starts, stops, owners = joined(found)
        hits = Hits(starts, stops)
        for row, word in _context_words(corpus, text, hits, headword):
            evidence[owners[row]].context[word] += 1
        for row, cost in zip(*example_costs(text, hits), strict=True):
            if cost < (each := evidence[owners[row]]).cost:
                line = quote(corpus, part, text, hits.select(slice(row, row + 1)), None)[0]
                each.cost, each.example = cost, line.sentence
    return evidence


def _context_words(
    corpus: Subcorpus, text: TextIndex, hits: Hits, headword: str
) -> Iterator[tuple[int, str]]:
    """Yield each content word near a hit, with that hit's row."""
    first, end = text.sentences_at(hits.starts)
    first, end = np.maximum(first, hits.starts - _WINDOW), np.minimum(end, hits.stops + _WINDOW)
    readings, rows = (
        text.readings[ranges(first, end)],
        np.repeat(np.arange(len(first)), end - first),
    )
    lemmas = text.lemma_of[readings]
    is_empty = corpus.is_stop_word(text.keys[lemmas]) | (text.keys[lemmas] == word_key(headword))
    wanted = (text.tag_of[readings] <= Tag.VERB) & ~is_empty
    return zip(rows[wanted].tolist(), text.names.take(lemmas[wanted]).to_pylist(), strict=True)


def _vectors(rows: list[Collocation], evidence: list[_Evidence], is_english: bool) -> Array:
    """Join three views of a collocation: its contexts' words, their meaning, and its own word's."""
    words = sorted({word for each in evidence for word in each.context})
    column = {word: number for number, word in enumerate(words)}
    counts = np.zeros((len(rows), len(words)), np.float32)
    for own, each in zip(counts, evidence, strict=True):
        own[[column[word] for word in each.context]] = list(each.context.values())
    weights = np.sqrt(counts) * np.log((1 + len(rows)) / np.count_nonzero(counts, axis=0))
    trust = np.array([[each.hits / (each.hits + _HALF_TRUSTED)] for each in evidence])
    views = [trust * _centered(weights)]
    if is_english:
        views.append(trust * _centered(weights @ lexicon.word_vectors(words)))
        views.append(_centered(lexicon.word_vectors([row.word for row in rows])))
    return unit(np.hstack(views))


def _centered(vectors: Array) -> Array:
    """Take out what all of the word's collocations have in common."""
    vectors = unit(vectors)
    return unit((vectors - vectors.mean(axis=0)) * vectors.any(axis=1, keepdims=True))


def _cluster(vectors: Array) -> Array:
    """Cut Ward's tree, and then move each collocation to the nearest group's center."""
    if len(vectors) < 2 * _SMALLEST_SENSE:
        return np.zeros(len(vectors), int)
    tree = linkage(vectors, "ward")
    height = _PARTING * (min(len(vectors), _GROUPED) / _GROUPED) ** 0.1
    labels = fcluster(
        tree, min(1 + np.count_nonzero(tree[:, 2] > height), _MOST_SENSES), "maxclust"
    )
    for _ in range(3):
        sizes = np.bincount(labels)
        senses = np.flatnonzero(sizes >= min(_SMALLEST_SENSE, sizes.max()))
        centers = unit(np.array([vectors[labels == sense].mean(axis=0) for sense in senses]))
        labels = np.argmax(vectors @ centers.T, axis=1)
    return np.asarray(labels)
