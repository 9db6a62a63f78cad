"""Datamuse's API, `/words` and `/sug`, as https://www.datamuse.com/api/ describes it."""

import re
from collections.abc import Callable, Collection
from itertools import compress
from typing import Any

import pyarrow as pa

from lexnet import density, lexicon
from lexnet.errors import InputError, UnknownWordError
from lexnet.network import Network
from lexnet.search.filters import read_filter
from lexnet.spelling import normalize
from lexnet.suggestions import closest
from lexnet.web.query import Query

MAX_RESULTS = 1000

_TAGS = {"noun": "n", "verb": "v", "adjective": "adj", "adverb": "adv"}
_HINTS = {"sp": "like", "sl": "sounds_like", "rel_rhy": "rhymes"}
_SPELLINGS_COMPARED = 20_000


def _sketched(network: Network, word: str, pos: str, relation: str) -> list[str]:
    return [row.word for row in network.sketch(word, pos=pos, relation=relation, limit=MAX_RESULTS)]


def _adjectives_before(network: Network, noun: str) -> list[str]:
    modifiers = _sketched(network, noun, "noun", "modifier")
    return [word for word in modifiers if "adjective" in lexicon.parts_of_speech(word)]


def _antonyms(network: Network, word: str) -> list[str]:
    links = network.cypher("word_links", word=word, limit=100 * MAX_RESULTS)
    pairs = ((link["source"], link["target"]) for link in links if link["kind"] == "antonym")
    return [it for pair in pairs for it in pair if it != word and not lexicon.is_offensive(it)]


_RELATIONS: dict[str, Callable[[Network, str], list[str]]] = {
    "rel_syn": lambda network, word: [
        it for sense in network.define(word) for it in sense.synonyms
    ],
    "rel_ant": _antonyms,
    "rel_trg": lambda network, word: [
        it.word for it in network.collocates(word, limit=MAX_RESULTS)
    ],
    "rel_jja": lambda network, word: _sketched(network, word, "adjective", "modifies"),
    "rel_jjb": _adjectives_before,
}


def words(network: Network, query: Query) -> list[dict[str, Any]]:
    """Return the words that meet every constraint, in the order of the first."""
    _check(query, {"ml", *_HINTS, *_RELATIONS, "max", "md"})
    if unknown := set(query["md"]) - set("dpsrf"):
        raise InputError(f"md takes the letters d, p, s, r and f, not {min(unknown)!r}.")
    limit = query.number("max", 100, MAX_RESULTS)
    try:
        found = _constrained(network, query, limit) if limit else []
    except UnknownWordError:
        found = []
    return _described(_scored(found[:limit]), query["md"])


def suggestions(network: Network, query: Query) -> list[dict[str, Any]]:
    """Return the words that begin with `s` or, if none does, those that are spelled like it."""
    _check(query, {"s", "max"})
    start, limit = normalize(query["s"]), query.number("max", 10, MAX_RESULTS)
    if not start or not limit:
        return []
    return _scored((network.complete(start, limit) or _spelled_like(network, start))[:limit])


def _check(query: Query, supported: Collection[str]) -> None:
    for name, _ in query.pairs():
        if name not in (*supported, "token"):
            raise InputError(
                f"lexnet does not support the parameter {name}. Here it takes "
                f"{', '.join(sorted(supported))}."
            )
        if len(query.many(name)) > 1 and not name.startswith("rel_"):
            raise InputError(f"The parameter {name} takes one value.")


def _constrained(network: Network, query: Query, limit: int) -> list[str]:
    lists = [
        relation(network, normalize(word))
        for name, relation in _RELATIONS.items()
        for word in query.many(name)
    ]
    hints: Any = {hint: query[name] for name, hint in _HINTS.items() if query[name]}
    if query["sp"] and not re.search(r"[*?]", query["sp"]):
        lists.append(_spelled_like(network, normalize(hints.pop("like"))))
    other_rhymes = query.many("rel_rhy")[:-1]
    if query["ml"] or (hints and not lists):
        depth = MAX_RESULTS if lists or other_rhymes else limit
        lists.insert(
            0, [row.word for row in network.search(query.many("ml"), limit=depth, **hints)]
        )
    if not lists:
        return []
    shared = set(lists[0]).intersection(*lists[1:])
    found = [word for word in dict.fromkeys(lists[0]) if word in shared]
    filters: list[Any] = [hints, *({"rhymes": word} for word in other_rhymes)]
    for each in filters:
        found = list(compress(found, read_filter(each).mask(pa.array(found, pa.string()))))
    return found


def _spelled_like(network: Network, spelling: str) -> list[str]:
    known = network.complete(spelling[:1], _SPELLINGS_COMPARED)
    others = [word for word in known if word != spelling]
    is_word = len(others) < len(known) or lexicon.parts_of_speech(spelling)
    return [spelling] * bool(is_word) + closest(spelling, others, MAX_RESULTS)


def _scored(found: list[str]) -> list[dict[str, Any]]:
    """As in Datamuse, a score means nothing but the order."""
    return [{"word": word, "score": MAX_RESULTS - place} for place, word in enumerate(found)]


def _described(entries: list[dict[str, Any]], flags: str) -> list[dict[str, Any]]:
    if "d" in flags:
        lexicon.fetch_definitions()
    spellings = (normalize(entry["word"]) for entry in entries)
    rates = density.general_rates(spellings, "en") if "f" in flags else {}
    for entry in entries:
        word, tags = entry["word"], []
        if "d" in flags and (senses := lexicon.senses(word)):
            own = [sense for sense in senses if sense.word == senses[0].word]
            entry["defs"] = [f"{_TAGS.get(it.pos or '', 'u')}\t{it.definition}" for it in own]
            if normalize(senses[0].word) != word:
                entry["defHeadword"] = senses[0].word
        if "p" in flags:
            parts = [*lexicon.parts_of_speech(word), *(pos for _, pos in lexicon.lemmas(word))]
            tags += [_TAGS[pos] for pos in dict.fromkeys(parts)] or ["u"]
        if "s" in flags:
            entry["numSyllables"] = int(lexicon.syllables([word])[0])
        if "r" in flags:
            tags.append(f"pron:{lexicon.pronounce([word])[0]}")
        if "f" in flags:
            tags.append(f"f:{1e6 * rates[normalize(word)]:.6f}")
        entry |= {"tags": tags} if tags else {}
    return entries
