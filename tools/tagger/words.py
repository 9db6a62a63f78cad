"""Chooses the lexicon, and gathers what is known of its words apart from the teacher's tags."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.text.lexicon import INFLECTED, UNKNOWN
from lexnet.text.stop_words import FUNCTION_WORDS
from lexnet.tokens import Tag
from tools.tagger.morphology import FILES, Morphology, WordNet

_FEWEST_USES = 30
_COMMON_ON_THE_WEB = 40_000  # of the teacher's vectors, which come in order of frequency
_VECTOR_COMPONENTS = 100


class Vectors:
    """The word vectors of a spaCy pipeline."""

    def __init__(self, model: Path) -> None:
        from spacy.vocab import Vocab

        vocab = Vocab().from_disk(model / "vocab")
        self.rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
        centered = vocab.vectors.data - vocab.vectors.data.mean(axis=0)
        centered /= np.linalg.norm(centered, axis=1, keepdims=True)
        axes = np.linalg.eigh(centered.T @ centered)[1][:, -_VECTOR_COMPONENTS:]
        self.table = centered @ axes

    def of(self, form: str) -> NDArray[np.float32]:
        row = self.rows.get(form, self.rows.get(form.title()))
        return np.zeros(_VECTOR_COMPONENTS, np.float32) if row is None else self.table[row]


def choose_words(usage: pa.Table, wordnet: WordNet, vectors: Vectors) -> pa.Table:
    """Return the lexicon's rows of `usage`, with zeros for words that the corpora lack."""
    everyday = {
        word
        for word in list(vectors.rows)[:_COMMON_ON_THE_WEB]
        if word.isalpha() and word.islower()
    }
    irregular = {form for forms in wordnet.irregular.values() for form in forms if form.isalpha()}
    required = everyday | irregular | FUNCTION_WORDS
    seen = zip(usage["form"].to_pylist(), usage["count"].to_pylist(), strict=True)
    chosen = [
        form
        for form, count in seen
        if count >= _FEWEST_USES
        or form in required
        or (count > 1 and _in_dictionary(form, wordnet))
    ]
    forms = ["", *chosen, *sorted(required - set(chosen))]
    rows = usage.drop_columns("form").take(pc.index_in(pa.array(forms), usage["form"]))
    counts = {name: rows[name].fill_null(0) for name in rows.column_names}
    return pa.table({"form": forms} | counts)


def _in_dictionary(form: str, wordnet: WordNet) -> bool:
    return form in wordnet.lemmas or any(wordnet.stems(form, tag) for tag in FILES)


def lexicon_table(
    words: pa.Table, wordnet: WordNet, plural: Mapping[Tag, Mapping[str, float]]
) -> pa.Table:
    """Return the table that `Lexicon.from_table` reads."""
    forms = words["form"].to_pylist()
    lower_case = _lower_case(words)
    counts = dict(zip(forms, words["count"].to_pylist(), strict=True))
    morphology = Morphology(wordnet, counts, dict(zip(forms, lower_case, strict=True)), plural)
    columns = {
        "form": forms,
        "lower_case": lower_case,
        "english": [_is_english(form, wordnet) for form in forms],
    }
    for tag in INFLECTED:
        lemmas = ((form, morphology.lemma(form, tag)) for form in forms)
        columns[tag.name] = [lemma if lemma != form else None for form, lemma in lemmas]
    columns["past_tense"] = [
        lemma is not None and not form.endswith(("s", "ing"))
        for form, lemma in zip(forms, columns[Tag.VERB.name], strict=True)
    ]
    return pa.table(columns)


def _lower_case(words: pa.Table) -> NDArray[np.uint8]:
    return (100 * words["lower"].to_numpy() / (words["inside"].to_numpy() + 0.1)).astype(np.uint8)


def _is_english(form: str, wordnet: WordNet) -> bool:
    lemmas = [(lemma, tag) for tag in FILES for lemma in (form, *wordnet.stems(form, tag))]
    return len(form) > 2 and any(
        lemma in (wordnet.common if tag == Tag.NOUN else wordnet.senses[tag])
        for lemma, tag in lemmas
    )


def word_facts(words: pa.Table, wordnet: WordNet, vectors: Vectors) -> NDArray[np.float32]:
    """For each word: its vector, its entries in WordNet, its case and its neighbors."""
    forms, counts = words["form"].to_pylist(), words["count"].to_numpy()
    beside = [name for name in words.column_names if name.startswith(("before ", "after "))]
    facts = np.column_stack(
        [
            np.array([vectors.of(form) for form in forms]),
            np.array([_entries(form, wordnet) for form in forms]),
            _lower_case(words),
            np.log1p(counts),
            *(np.sqrt(words[name].to_numpy() / (counts + 2)) for name in beside),
        ]
    )
    facts = (facts - facts.mean(axis=0)) / facts.std(axis=0)
    facts[:, :_VECTOR_COMPONENTS] /= 2
    facts[UNKNOWN] = 0
    return facts.clip(-5, 5).astype(np.float32)


def _entries(form: str, wordnet: WordNet) -> list[float]:
    entries = [form in wordnet.names, form in wordnet.common]
    for tag in FILES:
        for lemmas in ([form], wordnet.stems(form, tag)):
            entries.append(sum(wordnet.senses[tag].get(lemma, 0) for lemma in lemmas))
            entries.append(sum(wordnet.uses[tag][lemma] for lemma in lemmas))
    del entries[-2:]  # few adverbs inflect
    return [*np.log1p(entries), *np.sign(np.array(entries[2::2], float))]
