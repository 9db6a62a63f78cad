"""Counts the words that stand in each grammatical relation to some headwords."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from lexnet.numeric import ranges
from lexnet.options import PARTS_OF_SPEECH
from lexnet.tokens import Tag
from lexnet.usage.arrays import (
    Array,
    Flags,
    Groups,
    combine_keys,
    joined,
    look_up,
    rows_by_value,
    word_key,
)
from lexnet.usage.grammar_index import GRAMMAR, OTHER_TAG, SLOTS
from lexnet.usage.measures import log_dice
from lexnet.usage.subcorpus import Part, Subcorpus
from lexnet.usage.sums import Columns, SumKind, tables
from lexnet.usage.text_index import TextIndex

_POS_OF_TAG = np.array([0, 0, 1, 2, 3])
"""For the tags up to `Tag.ADV`."""

_FIRST_TAGS = [Tag.NOUN, Tag.ADJ, Tag.VERB, Tag.ADV]
"""A collocate is a noun or name, an adjective, a verb, or something else."""

_LONGEST_PHRASE = 8
_DEGREE_WORDS = ["very", "too", "quite", "rather", "almost"]


class Role(NamedTuple):
    """A relation as one of its two words sees it."""

    relation: str
    is_head: bool


@dataclass(frozen=True)
class Pairs:
    """A row for each headword, part of speech, role and collocate."""

    headwords: Sequence[str]
    roles: Sequence[Role]
    headword: Array
    pos: Array
    role: Array
    """Places in `headwords`, `PARTS_OF_SPEECH` and `roles`."""

    key: Array
    count: Array
    total: Array
    """The count of all the headword's collocates in this part of speech and role."""

    log_dice: Array
    is_name: Flags
    is_empty: Flags
    """The collocate is a stop word, or the headword itself."""

    describe: Callable[[Array], list[tuple[str, str]]]
    """Returns the collocate and the commonest phrasing of some rows."""

    from_text: bool = True
    """False for shipped pairs, which have no lines, and are only the strongest of each list."""


class _Occurrences(NamedTuple):
    slot: Array
    """The headword's key, plus its tag."""

    role: Array
    """As in `GrammarIndex.roles`, but with the relations numbered for all shards."""

    key: Array
    tag: Array
    """The collocate's."""

    phrase: Array
    part: Array
    position: Array
    distance: Array


def count_pairs(corpus: Subcorpus, headwords: Sequence[str]) -> Pairs:
    corpus.prepare(GRAMMAR)
    keys = np.array(list(map(word_key, headwords)), np.int64)
    relations: defaultdict[str, int] = defaultdict(count().__next__)
    each = (_occurrences(part, number, keys, relations) for number, part in enumerate(corpus.parts))
    seen = _Occurrences(*joined(each))
    order, own_tag = np.argsort(keys), seen.slot & SLOTS - 1
    headword, pos = order[keys[order].searchsorted(seen.slot - own_tag)], _POS_OF_TAG[own_tag]
    is_in_name, (roles, role_of) = own_tag == Tag.PROPN, _roles(list(relations), seen.role)
    lists = (role_of * len(keys) + headword) * len(PARTS_OF_SPEECH) + pos
    pairs = Groups(combine_keys(seen.key, lists))
    pair_of, firsts = pairs.numbers(), pairs.firsts
    cells = np.bincount(pair_of * SLOTS + seen.tag, minlength=len(firsts) * SLOTS)
    by_tag = cells.reshape(-1, SLOTS)
    kind = np.add.reduceat(by_tag, _FIRST_TAGS, axis=1).argmax(axis=1)

    key, role, total = seen.key[firsts], role_of[firsts], np.bincount(lists)[lists[firsts]]
    collocates = Groups(key)
    collocate_of, uses_by_tag = collocates.numbers(), _uses(corpus, collocates.keys)
    uses = np.add.reduceat(uses_by_tag, _FIRST_TAGS, axis=1)[collocate_of, kind]
    mostly_name = 2 * uses_by_tag[:, Tag.PROPN] > uses_by_tag.sum(axis=1)
    # "World Bank" says nothing of banks, but a headword that is mostly a name keeps its pairs.
    name_share = np.bincount(headword, is_in_name) / np.bincount(headword).clip(1)
    in_names = (2 * pairs.sums(is_in_name) > pairs.sizes) & (name_share[headword[firsts]] < 0.5)
    degree_keys = np.sort(list(map(word_key, _DEGREE_WORDS)))
    says_little = corpus.is_stop_word(key) & ~look_up(degree_keys, key)[1]
    is_particle = np.array([it.relation == "particle" for it in roles], bool)[role]
    is_content = is_particle | (kind == _FIRST_TAGS.index(Tag.VERB)) | ~says_little
    return Pairs(
        headwords=headwords,
        roles=roles,
        headword=headword[firsts],
        pos=pos[firsts],
        role=role,
        key=key,
        count=pairs.sizes,
        total=total,
        log_dice=log_dice(pairs.sizes, total, np.maximum(uses, pairs.sizes)),
        is_name=in_names | mostly_name[collocate_of] | (2 * by_tag[:, Tag.PROPN] > pairs.sizes),
        is_empty=~is_content | (key == keys[headword[firsts]]),
        describe=lambda rows: _describe(corpus, seen, _commonest_phrases(seen, pair_of, rows)),
    )


def _occurrences(part: Part, number: int, keys: Array, relations: dict[str, int]) -> _Occurrences:
    """Read the headwords' entries in one shard, given the number of every relation."""
    text, grammar = part.text(), part.open(GRAMMAR)
    slots = ranges(grammar.slots.searchsorted(keys), grammar.slots.searchsorted(keys + OTHER_TAG))
    first, last = grammar.slot_starts[slots], grammar.slot_starts[slots + 1]
    rows, slot = ranges(first, last), grammar.slots[slots].repeat(last - first)
    held = part.holds(text, grammar.positions[rows])
    rows, slot = rows[held], slot[held]

    numbers = np.fromiter(map(relations.__getitem__, grammar.relation_names), np.int32)
    position, distance, roles = (
        grammar.positions[rows],
        grammar.distances[rows],
        grammar.roles[rows],
    )
    other, start = text.readings.take(position + distance), position + np.minimum(distance, 0)
    return _Occurrences(
        slot=slot,
        role=2 * numbers.take(roles >> 1) + (roles & 1),
        key=text.keys.take(text.lemma_of.take(other)),
        tag=np.minimum(text.tag_of.take(other), OTHER_TAG),
        phrase=text.run_keys(start, start + np.minimum(np.abs(distance), _LONGEST_PHRASE - 1) + 1),
        part=np.full(len(rows), number, np.int32),
        position=position,
        distance=distance,
    )


def _roles(relations: list[str], numbers: Array) -> tuple[list[Role], Array]:
    """Return the roles that occur, and the place among them for each of `_Occurrences.role`."""
    places: dict[Role, int] = {}
    place_of = np.zeros(2 * len(relations), np.int64)
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        relation = relations[number // 2]
        role = Role(relation, number % 2 == 0 or relation == "and_or")
        place_of[number] = places.setdefault(role, len(places))
    return list(places), place_of[numbers]


def _uses(corpus: Subcorpus, keys: Array) -> Array:
    """Count the relations that each word is in, under each tag."""
    sums = np.zeros((len(keys), SLOTS), np.int64)
    for table in tables(corpus, USES) if len(keys) else ():
        slots = table["key"]
        first, last = slots.searchsorted(keys), slots.searchsorted(keys + SLOTS)
        rows, words = ranges(first, last), np.repeat(np.arange(len(keys)), last - first)
        sums[words, slots[rows] % SLOTS] += table["count"][rows]
    return sums


def _uses_in(part: Part) -> Columns:
    grammar = part.open(GRAMMAR)
    starts = grammar.slot_starts
    if part.documents is not None:
        held = part.holds(part.text(), grammar.positions)
        starts = np.arange(len(grammar.positions))[held].searchsorted(starts)
    return {"key": grammar.slots, "count": np.diff(starts)}


USES = SumKind("relations", GRAMMAR.version, ("count",), _uses_in)
"""The number of relations that each of `GrammarIndex.slots` is in."""


def _commonest_phrases(seen: _Occurrences, pair_of: Array, pairs: Array) -> Array:
    """Return an occurrence of each pair in its commonest wording, if possible not in a name."""
    rows = np.flatnonzero(np.isin(pair_of, pairs, kind="table"))
    phrases = Groups(combine_keys(seen.phrase[rows], pair_of[rows]))
    shortness = _LONGEST_PHRASE - np.minimum(np.abs(seen.distance[rows]), _LONGEST_PHRASE)
    is_plain = (seen.slot[rows] % SLOTS != Tag.PROPN) & (seen.tag[rows] != Tag.PROPN)
    commonness = phrases.sizes[phrases.numbers()] * (shortness > 0)
    groups = Groups(pair_of[rows])
    best = groups.best((commonness * _LONGEST_PHRASE + shortness) * 2 + is_plain)
    return rows[best[groups.keys.searchsorted(pairs)]]


def _describe(corpus: Subcorpus, seen: _Occurrences, rows: Array) -> list[tuple[str, str]]:
    """Return the collocate and the phrase of some occurrences."""
    described = [("", "")] * len(rows)
    for number, places in rows_by_value(seen.part[rows]):
        text = corpus.parts[number].text()
        for place, row in zip(places, rows[places], strict=True):
            own, other = int(seen.position[row]), int(seen.position[row] + seen.distance[row])
            first, last = min(own, other), max(own, other)
            if last - first < _LONGEST_PHRASE:
                phrase = _phrase(text, first, last)
            else:
                phrase = f"{_phrase(text, first, first)} ... {_phrase(text, last, last)}"
            described[place] = text.names[text.lemma_of[text.readings[other]]], phrase
    return described


def _phrase(text: TextIndex, first: int, last: int) -> str:
    """Quote tokens, in lower case but for names."""
    written = map(
        text.spellings.__getitem__, text.spellings_at(np.arange(first, last + 1)).tolist()
    )
    tags = text.tag_of.take(text.readings[first : last + 1]).tolist()
    pieces = zip(written, tags, strict=True)
    return "".join(
        it if tag == Tag.PROPN or it.strip() == "I" else it.lower() for it, tag in pieces
    ).strip()
