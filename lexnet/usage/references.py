"""What keywords are measured against: other text, or frequencies that come without text."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet import density, lexicon
from lexnet.errors import InputError
from lexnet.folder.folder import Folder
from lexnet.folder.shards import read_table
from lexnet.graph.workspace import BUILT_IN, Workspace
from lexnet.usage.arrays import Array, look_up
from lexnet.usage.candidates import TERMS_AND_PHRASES, count_candidates
from lexnet.usage.expressions import Expression
from lexnet.usage.indexes import UNKNOWN_LANGUAGE, words_in
from lexnet.usage.lemma_counts import FORMS, frequencies
from lexnet.usage.selection import Selection, open_subcorpus
from lexnet.usage.subcorpus import Subcorpus
from lexnet.usage.sums import selected, summed
from lexnet.usage.tallies import tally

GENERAL, REST, SHIPPED = "general", "rest", "built-in"

Against = str | os.PathLike[str] | Workspace

_GENERAL_SIZE = 1_000_000_000
"""Words. `wordfreq` gives rates alone, and the rarest that it lists is ten in this many."""


@dataclass(frozen=True)
class Text:
    corpus: Subcorpus

    @property
    def size(self) -> int:
        return self.corpus.words

    def word_counts(self, keys: Array) -> Array:
        return frequencies(self.corpus, keys)[1]

    def estimates(self, terms: Sequence[Expression]) -> Array:
        found = count_candidates(self.corpus, TERMS_AND_PHRASES)
        places, held = look_up(found["key"], np.array([it.key for it in terms], np.int64))
        return np.asarray(np.append(found["count"], 0)[places] * held)

    def term_counts(self, terms: Sequence[Expression]) -> Array:
        return np.array([it.count for it in tally(self.corpus, [it.query for it in terms])])


@dataclass(frozen=True)
class Forms:
    """Counts of spellings. Each is shared among its lemmas as it is in the corpus under study."""

    focus: Subcorpus
    size: int
    form_counts: Callable[[list[str]], Array]

    def word_counts(self, keys: Array) -> Array:
        forms = summed(self.focus, FORMS)
        places, held = look_up(keys, forms["lemma"])
        forms = selected(forms, np.flatnonzero(held))
        shares = forms["count"] / frequencies(self.focus, forms["form"])[0]
        counts = self.form_counts(self.focus.spell(forms["part"], forms["name"]))
        return np.bincount(places[held], shares * counts, len(keys))


def open_reference(against: Against, focus: Subcorpus) -> Text | Forms:
    language = focus.language
    if language == UNKNOWN_LANGUAGE and against in (GENERAL, SHIPPED):
        raise InputError(
            "This text is not English. Name another network with --against, or give the language "
            "by ingesting with --tagger spacy:MODEL."
        )
    if against == GENERAL:
        if not lexicon.has_general_rates(language):
            raise InputError(
                f"There are no general frequencies for the language `{language}`. "
                "Name another network with --against."
            )
        return Forms(focus, _GENERAL_SIZE, partial(_general_counts, focus))
    if against == REST:
        if not (rest := focus.rest()).words:
            raise InputError("--against rest needs --source or --where to leave some text out.")
        return Text(rest)
    if not isinstance(against, Workspace):
        against = Workspace(BUILT_IN.root if against == SHIPPED else against)
        against.uri = None  # LEXNET_URI names the graph of the network under study.
    folder = against.folder
    if not folder.exists:
        raise InputError(
            f"--against takes {GENERAL}, {REST}, {SHIPPED} or a network's folder, "
            f"and there is no network in {folder.root}."
        )
    manifest = against.manifest()
    if manifest.tagger and (other := manifest.tagger.language) != focus.indexes.language:
        raise InputError(f"The other network's language is `{other}`, not `{language}`.")
    if manifest.text_shards and not manifest.has_shipped_counts:
        return Text(open_subcorpus(against, Selection()))
    if not (size := sum(map(words_in, manifest.shards))):
        raise InputError(f"The network in {folder.root} is an edge list, with no frequencies.")
    return Forms(focus, size, partial(_stored_counts, folder))


def _general_counts(focus: Subcorpus, forms: list[str]) -> Array:
    count = partial(_counts_with_parts, focus.indexes.folder)
    rates = density.general_rates(forms, focus.language, count)
    return np.array([rates[form] * _GENERAL_SIZE for form in forms])


def _counts_with_parts(folder: Folder, forms: list[str]) -> dict[str, int]:
    """Count some spellings. As in a density space, one counts also within a hyphenated word."""
    counts = _stored_counts(folder, forms)
    for shard in folder.read().shards:
        held = read_table(folder.shard(shard), "forms")
        held = held.filter(pc.match_substring(held["name"], "-"))
        parts = pc.split_pattern(held["name"], "-").combine_chunks()
        rows = pc.index_in(parts.flatten(), pa.array(forms, pa.string()))
        frequencies = held["frequency"].take(parts.value_parent_indices())
        np.add.at(counts, np.asarray(rows.drop_null()), frequencies.filter(rows.is_valid()))
    return dict(zip(forms, counts.tolist(), strict=True))


def _stored_counts(folder: Folder, forms: list[str]) -> Array:
    counts, wanted = np.zeros(len(forms), np.int64), pa.array(forms, pa.string())
    for shard in folder.read().shards:
        held = read_table(folder.shard(shard), "forms")
        rows = pc.index_in(wanted, held["name"].combine_chunks())
        counts += held["frequency"].take(rows).fill_null(0).to_numpy()
    return counts
