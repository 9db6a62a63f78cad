"""Scores sentences as dictionary examples, in the manner of GDEX (Kilgarriff and others, 2008)."""

from collections.abc import Iterable

import numpy as np
import pyarrow.compute as pc

from lexnet.text.stop_words import words
from lexnet.tokens import Tag
from lexnet.usage.arrays import Array, Flags, word_key
from lexnet.usage.matching import Hits
from lexnet.usage.text_index import IS_WORD, TextIndex, tag_flags

SHORTEST, LONGEST = 4, 30
_IDEAL = 9, 16
"""Tokens in a sentence."""

_FULL_STOPS = words(". ! ? 。 ！ ？ । ؟")
_BROKEN = r"""["“”„«»‹›()\[\]{}<>|=_*\\]|^'$"""
"""A sentence with one of these is a quotation, has an aside, or is debris."""

_LEANING_OPENERS = words("""
    also and because but consequently conversely finally for furthermore hence here however indeed
    instead later likewise meanwhile moreover nevertheless nor not now or otherwise similarly so
    still such that then therefore these this those though thus which yes no yet oh ah well
""")
_POINTING_BACK = words("it its they them their this these those such former latter other another")
_PERSONS = words("he him his she her")

_COST_OF_TAG = {Tag.PROPN: 1.5, Tag.NUM: 1.5, Tag.PUNCT: 0.5, Tag.INTJ: 2, Tag.SYM: 4, Tag.X: 4}
_VERBS = tag_flags(Tag.VERB, Tag.AUX)
_RARE = 1e-5
"""A word that makes up less of its shard than this."""


def example_costs(text: TextIndex, hits: Hits) -> tuple[Array, Array]:
    """Return the rows of the hits in whole, short sentences, and their costs. Lower is better."""
    first, end = text.sentences_at(hits.starts)
    rows = np.flatnonzero((end - first >= SHORTEST) & (end - first <= LONGEST))
    rows = rows[_is_one_of(text, _FULL_STOPS, text.readings[end[rows] - 1])]
    hits, first, end = hits.select(rows), first[rows], end[rows]

    positions = np.minimum(first[:, None] + np.arange(LONGEST), end[:, None])
    readings = text.readings[positions]
    in_match = (positions >= hits.starts[:, None]) & (positions < hits.stops[:, None])
    costs = np.where(in_match, 0, _token_costs(text, readings)).sum(axis=1)
    sizes, openers = end - first, text.spellings.take(text.spellings_at(first))
    costs += 0.6 * np.maximum(_IDEAL[0] - sizes, 0) + 0.3 * np.maximum(sizes - _IDEAL[1], 0)
    costs += 0.01 * np.abs(sizes - np.mean(_IDEAL))
    costs += 3 * _is_one_of(text, _LEANING_OPENERS, readings[:, 0])
    costs += 10 * np.asarray(pc.match_substring_regex(openers, "^[a-z]"))
    costs += 10 * ~IS_WORD[text.tag_of[readings[:, 0]]]
    costs += 10 * ~_VERBS[text.tag_of[readings]].any(axis=1)
    costs += ~_is_one_of(text, ["."], text.readings[end - 1])
    whole = np.isfinite(costs)
    return rows[whole], costs[whole]


def _token_costs(text: TextIndex, readings: Array) -> Array:
    seen = np.flatnonzero(np.bincount(readings.ravel(), minlength=len(text.tag_of)))
    lemmas, tags = text.lemma_of[seen], text.tag_of[seen]
    costs = np.array([_COST_OF_TAG.get(tag, 0) for tag in [*Tag, None]])[tags]  # type: ignore[arg-type]
    frequency = text.posting_starts[lemmas + 1] - text.posting_starts[lemmas]
    costs += 1.0 * (frequency < _RARE * len(text.readings)) + 0.7 * (frequency == 1) * (
        len(text.readings) > 1 / _RARE
    )
    costs += 1.0 * _is_one_of(text, _POINTING_BACK, seen) + 0.3 * _is_one_of(text, _PERSONS, seen)
    costs[np.asarray(pc.match_substring_regex(text.names.take(text.form_of[seen]), _BROKEN))] = (
        np.inf
    )
    table = np.zeros(len(text.tag_of))
    table[seen] = costs
    return table.take(readings)


def _is_one_of(text: TextIndex, forms: Iterable[str], readings: Array) -> Flags:
    flags = np.zeros(len(text.keys), bool)
    flags[[name for form in forms if (name := text.name(word_key(form))) is not None]] = True
    return flags.take(text.form_of.take(readings))
