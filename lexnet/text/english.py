"""Sentences, tokens, tags and lemmas of English text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.compiled import kernel
from lexnet.text.corrections import load_corrections
from lexnet.text.cues import Cues
from lexnet.text.features import Types, describe
from lexnet.text.foreign import not_english
from lexnet.text.lexicon import MODEL, load_lexicon
from lexnet.text.scanner import GLUED, Scan, scan
from lexnet.text.sentences import sentence_ends
from lexnet.text.strings import StringTable
from lexnet.text.tagger import Tagger
from lexnet.text.vocabulary import normal_forms, overlong
from lexnet.tokens import VOCABULARY, Tag, Tokens

_TAGS = len(Tag)


def analyze(documents: Sequence[str] | pa.Array) -> Tokens:
    """Analyze a batch. A document's tokens do not depend on the other documents."""
    found = scan(pa.array(documents, pa.string()), _character_kinds())
    types = describe(found.spellings, load_lexicon(), _character_kinds())
    kept = _without(found, overlong(types.forms))
    skipped = len(found.ids) - len(kept.ids)
    if not len(kept.ids):
        return Tokens.empty(len(documents), skipped)
    ends = sentence_ends(kept, Cues.read(types, load_lexicon()))
    vocabulary, ids = _read(types, kept.ids, ends)
    spans = np.column_stack([kept.starts[np.insert(ends[:-1], 0, 0)], kept.stops[ends - 1]])
    document = np.searchsorted(kept.document_starts, spans[:, 0], side="right") - 1
    spans -= kept.document_starts[document, None]
    document_ends = np.cumsum(np.bincount(document, minlength=len(documents)), dtype=np.int32)
    return Tokens(vocabulary, ids, ends, spans, document_ends, skipped)


def tag(sentences: Sequence[Sequence[str]]) -> pa.Table:
    """Return the form, lemma and tag of each token of sentences that are already split."""
    words = pa.array([word for sentence in sentences for word in sentence]).dictionary_encode()
    types = describe(words.dictionary, load_lexicon(), _character_kinds())
    ends = np.cumsum([len(sentence) for sentence in sentences], dtype=np.int32)
    vocabulary, ids = _read(types, words.indices.to_numpy().copy(), ends)
    return vocabulary.take(ids)


def foreign(tokens: Tokens) -> NDArray[np.bool_]:
    """For each document, whether it is plainly in another language."""
    return not_english(tokens, load_lexicon())


def _read(
    types: Types, ids: NDArray[np.int32], ends: NDArray[np.int32]
) -> tuple[pa.Table, NDArray[np.int32]]:
    """Tag and lemmatize tokens. Return the vocabulary, and each token's row in it."""
    tags = _tagger().tag(types, load_lexicon(), ids, ends)
    load_corrections().retag(types, ids, tags, ends)
    form_ids = StringTable.of(types.forms).ids
    rows = np.zeros((len(form_ids), _TAGS), np.int32)
    readings, examples = np.empty_like(ids), np.empty_like(ids)
    count = _number_readings(ids, tags, form_ids, rows, readings, examples)
    example_types, example_tags = ids[examples[:count]], tags[examples[:count]]
    forms = types.forms.take(example_types)
    lemmas = load_corrections().lemmatize(forms, example_tags, types.words[example_types])
    return pa.table([forms, lemmas, example_tags], schema=VOCABULARY), readings


def lemmatize(spellings: pa.Array, tags: NDArray[np.uint8]) -> pa.Array:
    """Return the lemma of each English token, given a tag that came from elsewhere."""
    types = spellings.dictionary_encode()
    readings, ids = np.unique(
        types.indices.to_numpy().astype(np.int64) * _TAGS + tags, return_inverse=True
    )
    forms = normal_forms(types.dictionary).take(readings // _TAGS)
    return load_corrections().lemmatize(forms, (readings % _TAGS).astype(np.uint8)).take(ids)


@cache
def _tagger() -> Tagger:
    with np.load(MODEL / "tagger.npz") as weights:
        return Tagger(**weights)


@cache
def _character_kinds() -> NDArray[np.uint8]:
    with np.load(MODEL / "characters.npz") as characters:
        return np.asarray(characters["kinds"])


def _without(found: Scan, unwanted: NDArray[np.bool_]) -> Scan:
    """Drop the tokens of `unwanted` types. A line break before one passes to the next token."""
    if not unwanted.any():
        return found
    keep = ~unwanted.take(found.ids)
    dropped = np.flatnonzero(~keep)
    gaps = np.append(found.gaps[keep], np.uint8(GLUED))
    np.maximum.at(gaps, dropped - np.arange(len(dropped)), found.gaps[dropped])
    ids, starts, stops = found.ids[keep], found.starts[keep], found.stops[keep]
    return replace(found, ids=ids, starts=starts, stops=stops, gaps=gaps[:-1])


@kernel
def _number_readings(
    ids: NDArray[np.int32],
    tags: NDArray[np.uint8],
    forms: NDArray[np.int32],
    rows: NDArray[np.int32],
    readings: NDArray[np.int32],
    examples: NDArray[np.int32],
) -> int:
    """Number the distinct pairs of form and tag. `examples` gets the first token of each."""
    count = 0
    for token in range(len(ids)):
        form, tag = forms[ids[token]], tags[token]
        if not rows[form, tag]:
            examples[count] = token
            count += 1
            rows[form, tag] = count
        readings[token] = rows[form, tag] - 1
    return count
