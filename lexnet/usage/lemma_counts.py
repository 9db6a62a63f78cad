"""How often each word occurs in a subcorpus, as a lemma and as a form."""

import numpy as np

from lexnet.tokens import Tag
from lexnet.usage.arrays import Array, combine_keys, look_up
from lexnet.usage.subcorpus import Part, Subcorpus
from lexnet.usage.sums import Columns, SumKind, added_up, tables
from lexnet.usage.text_index import TEXT


def frequencies(corpus: Subcorpus, keys: Array) -> tuple[Array, Array]:
    """Return how often each word occurs as a form, and how often as a lemma."""
    order, sums = np.argsort(keys), np.zeros((2, len(keys)), np.int64)
    for table in tables(corpus, WORDS):
        places, held = look_up(table["key"], keys[order])
        for row, name in zip(sums, ("as_form", "count"), strict=True):
            row[order[held]] += table[name][places[held]]
    return sums[0], sums[1]


def _words(part: Part) -> Columns:
    text = part.text()
    counts = part.reading_counts(text)
    sums = {
        "count": (text.lemma_of, counts),
        "as_content": (text.lemma_of, counts * (text.tag_of <= Tag.ADV)),
        "as_name": (text.lemma_of, counts * (text.tag_of == Tag.PROPN)),
        "as_form": (text.form_of, counts),
    }
    table = {name: np.bincount(*it, len(text.keys)).astype(np.int32) for name, it in sums.items()}
    return table | {"key": text.keys, "name": np.arange(len(text.keys), dtype=np.int32)}


def _forms(part: Part) -> Columns:
    text = part.text()
    counts = part.reading_counts(text)
    used = np.flatnonzero(counts)
    names, lemmas = text.form_of[used], text.keys[text.lemma_of[used]]
    table = {"form": text.keys[names], "lemma": lemmas, "count": counts[used], "name": names}
    return added_up(table | {"key": combine_keys(table["form"], lemmas)}, FORMS.counts)


WORDS = SumKind("words", TEXT.version, ("count", "as_content", "as_name", "as_form"), _words)
"""A row for each spelling, with its `name` in its `part`.

`count` is its uses as a lemma. `as_content` are those as a noun, name, adjective, verb or adverb.
"""

FORMS = SumKind("forms", TEXT.version, ("count",), _forms)
"""A row for each `form` of each `lemma`, both as keys, with the form's `name` in its `part`."""
