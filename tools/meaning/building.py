"""Makes every shipped array from the sources."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import spacy.vectors
from scipy import sparse
from spacy.strings import hash_string

from lexnet.lexicon.arrays import Array, Floats
from lexnet.lexicon.vectors import FORMS, POS_LETTERS, Projections, Senses, Source, Words
from lexnet.numeric import unit
from tools.lexicon.offensive import two_faced
from tools.meaning.adapting import fit_reverse_dictionary
from tools.meaning.embedding import embed
from tools.meaning.quantizing import quantize, rotation
from tools.meaning.sources import Sense, Sources
from tools.meaning.tables import listing_entries, make_tables
from tools.meaning.vocabulary import COLUMNS, Vocabulary

_SOURCE_WEIGHTS = {
    Source.WORDNET: 1,
    Source.AFTER_WORDNET: 0.25,
    Source.WIKTIONARY: 1,
    Source.WIKIPEDIA: 0.6,
    Source.THESAURUS: 1,
    Source.PLAIN: 1,
}
_REPEAT = {Source.AFTER_WORDNET: 0.8, Source.WIKTIONARY: 0.93}
"""A definition repeats an earlier one of its word if their cosine is above this."""

_ALWAYS_KEPT = Source.WORDNET, Source.PLAIN
_TWO_FACED = two_faced()
_MOST_SENSES = 30
_LEAST_WEIGHT = 0.011
"""Rarer senses go, except WordNet's, which can be shown."""

_COMMON_WORDS = 5_000
_SPELLED_WORDS = 36_000
_DESCRIBED_WORDS = 20_000
_TAUGHT_WORDS = 100_000


@dataclass(frozen=True)
class Compression:
    """How the vectors of definitions are stored."""

    dimensions: int = 384
    bytes: int = 48


class Embedded:
    """The sentence model's vectors of all definitions, and of the words themselves."""

    def __init__(self, sources: Sources, vocabulary: Vocabulary, cache: Path) -> None:
        texts = {sense.text for senses in sources.senses.values() for sense in senses}
        texts.update(list(vocabulary.ids)[:COLUMNS])
        self._rows = {text: row for row, text in enumerate(sorted(texts))}
        self._vectors = embed(list(self._rows), cache)

    def of(self, texts: list[str]) -> Floats:
        return self._vectors[[self._rows[text] for text in texts]].astype(np.float32)


def build_arrays(
    sources: Sources,
    vocabulary: Vocabulary,
    embedded: Embedded,
    spacy_vectors: Path,
    folder: Path,
    compression: Compression,
) -> None:
    senses = {word: _distinct(found, embedded) for word, found in sources.senses.items()}
    common = list(vocabulary.ids)[:COLUMNS]
    of_word = _word_vectors(spacy_vectors, common)
    of_word = of_word @ rotation(of_word, 50, 300)
    for name, pairs in make_tables(replace(sources, senses=senses), vocabulary, of_word).items():
        pairs.save(folder / name)

    table, of_definition = _definitions(senses, sources, vocabulary, embedded)
    to_definitions = rotation(of_definition, compression.bytes, compression.dimensions)
    of_definition = unit(of_definition @ to_definitions)
    spelled = common[:_SPELLED_WORDS]
    of_spelling = _centered(embedded.of(spelled) * ~np.isin(spelled, list(_TWO_FACED))[:, None])
    to_spellings = rotation(of_spelling, 32, 256)
    of_spelling = unit(of_spelling @ to_spellings)
    shares = sparse.csr_array((table.share.astype(np.float32), table.vector, table.starts))
    means = shares @ of_definition

    parts = unit(means), of_spelling, of_word
    joined = np.hstack([np.pad(part, ((0, len(means) - len(part)), (0, 0))) for part in parts])
    start = np.eye(joined.shape[1], means.shape[1], dtype=np.float32)
    start[means.shape[1] : -of_word.shape[1]] = 0.25 * to_spellings.T @ to_definitions
    fitted = fit_reverse_dictionary(of_definition, table, joined[:_TAUGHT_WORDS], start)
    matrices = to_definitions, to_spellings, *fitted
    Projections(*(matrix.astype(np.float16) for matrix in matrices)).save(folder / "projections")
    lemmas = np.array([vocabulary.ids[vocabulary.lemma(word)] for word in vocabulary.ids])
    is_defined = np.diff(table.starts) > 0
    joined[~is_defined, : means.shape[1]] = unit(means[lemmas[~is_defined]])
    described = joined @ fitted[-1]

    table.save(folder / "senses")
    lengths = np.linalg.norm(means, axis=1), np.linalg.norm(described, axis=1)
    _word_table(vocabulary, senses, *lengths, _hubness(of_word)).save(folder / "words")
    quantize(of_definition, 2048, compression.bytes).save(folder / "definition_vectors")
    quantize(of_spelling, 512, 32).save(folder / "spelling_vectors")
    quantize(of_word, 1024, 50).save(folder / "word_vectors")
    described = unit(described * is_defined[:, None])[:_DESCRIBED_WORDS]
    quantize(described, 256, 32).save(folder / "described_vectors")


def _definitions(
    senses: dict[str, list[Sense]], sources: Sources, vocabulary: Vocabulary, embedded: Embedded
) -> tuple[Senses, Floats]:
    """Return the table of senses and their vectors. The thesaurus's phrases join `senses`."""
    ids = vocabulary.ids
    texts = {sense.text: None for word in ids for sense in senses.get(word, ())}
    vectors = [embedded.of(list(texts))]
    for word, heads in listing_entries(sources).items():
        heads = [head for head in heads if head in sources.senses and ids[head] < COLUMNS]
        if word in ids and word not in senses and word not in vocabulary.lemmas and heads:
            senses[word] = [Sense(f"<{word}>", Source.THESAURUS, _commonest_pos(heads, senses), 1)]
            texts[f"<{word}>"] = None
            main = [max(senses[head], key=lambda sense: sense.weight).text for head in heads]
            vectors.append(unit(embedded.of(heads + main).mean(axis=0, keepdims=True)))
    rows = {text: row for row, text in enumerate(texts)}
    return _sense_table(senses, ids, rows), np.concatenate(vectors)


def _distinct(senses: list[Sense], embedded: Embedded) -> list[Sense]:
    """Drop the definitions that repeat others, and make the weights add up to 1."""
    senses = sorted(senses, key=lambda sense: sense.source)
    vectors = embedded.of([sense.text for sense in senses])
    cosines = (vectors @ vectors.T).tolist()
    kept: list[int] = []
    for row, sense in enumerate(senses):
        if sense.source == Source.PLAIN and kept:  # It names no part of speech.
            senses[row] = sense._replace(pos=senses[max(kept, key=cosines[row].__getitem__)].pos)
        is_repeat = sense.source in _REPEAT and any(
            cosines[row][other] > _REPEAT[sense.source] or senses[other].text.startswith(sense.text)
            for other in kept
        )
        if not is_repeat:
            kept.append(row)
    senses, totals = [senses[row] for row in kept], dict.fromkeys(Source, 0.0)
    for sense in senses:
        totals[sense.source] += sense.weight**0.7
    weights = [_SOURCE_WEIGHTS[it.source] * it.weight**0.7 / totals[it.source] for it in senses]
    main = sorted(sorted(range(len(senses)), key=lambda row: -weights[row])[:_MOST_SENSES])
    least = _LEAST_WEIGHT * sum(weights)
    main = [row for row in main if weights[row] > least or senses[row].source in _ALWAYS_KEPT]
    total = sum(weights[row] for row in main)
    return [senses[row]._replace(weight=weights[row] / total) for row in main]


def _commonest_pos(words: list[str], senses: dict[str, list[Sense]]) -> str:
    found = [sense for word in words for sense in senses[word]]
    return max(POS_LETTERS, key=lambda pos: sum(it.weight for it in found if it.pos == pos))


def _sense_table(
    senses: dict[str, list[Sense]], ids: dict[str, int], rows: dict[str, int]
) -> Senses:
    flat = [sense for word in ids for sense in senses.get(word, ())]
    return Senses(
        starts=np.cumsum([0, *(len(senses.get(word, ())) for word in ids)], dtype=np.int32),
        vector=np.array([rows[sense.text] for sense in flat], np.int32),
        source=np.array([sense.source for sense in flat], np.uint8),
        pos=np.array([POS_LETTERS.index(sense.pos) for sense in flat], np.uint8),
        share=np.array([max(round(255 * sense.weight), 1) for sense in flat], np.uint8),
        number=np.array([sense.number for sense in flat], np.uint8),
    )


def _word_table(
    vocabulary: Vocabulary,
    senses: dict[str, list[Sense]],
    lengths: Array,
    described: Array,
    hubness: Array,
) -> Words:
    ids, lemmas = vocabulary.ids, vocabulary.lemmas

    def pos_bits(word: str) -> int:
        letters = {sense.pos for sense in senses.get(word, ()) if sense.source != Source.WIKIPEDIA}
        if word in lemmas:
            letters.add(lemmas[word][1])
        letters = letters or {sense.pos for sense in senses.get(word, ())}
        return sum(1 << POS_LETTERS.index(letter) for letter in letters)

    def name_share(word: str) -> float:
        found = senses.get(word) or senses.get(vocabulary.lemma(word))
        return sum(sense.weight for sense in found if sense.is_name) if found else 1

    def column(values: list[float]) -> Array:
        return np.array(values).round().astype(np.uint8)

    return Words(
        spellings=np.frombuffer("\n".join(ids).encode(), np.uint8),
        zipf=column([10 * vocabulary.zipf[word] for word in ids]),
        lemma=np.array([ids[vocabulary.lemma(word)] for word in ids], np.int32),
        form=column([FORMS.index(lemmas[word][2]) if word in lemmas else 0 for word in ids]),
        pos=column([pos_bits(word) for word in ids]),
        name_share=column([100 * name_share(word) for word in ids]),
        mean_length=column(list(lengths.clip(0, 255))),
        described_length=column(list((100 * described).clip(0, 255))),
        hubness=column(list(255 * np.pad(hubness, (0, len(ids) - COLUMNS)))),
    )


def _centered(vectors: Floats) -> Floats:
    known = np.linalg.norm(vectors, axis=1) > 0
    return unit((vectors - vectors[known].mean(axis=0)) * known[:, None])


def _word_vectors(folder: Path, words: list[str]) -> Floats:
    """Return spaCy's vectors. One of a word whose usual company is a slur's is left out."""
    table = spacy.vectors.Vectors().from_disk(folder, exclude=["strings"])
    vectors = np.zeros((len(words), table.shape[1]), np.float32)
    for number, word in enumerate(words):
        rows = (table.key2row.get(hash_string(spelling)) for spelling in (word, word.title()))
        found = [row for row in rows if row is not None]
        if found and word not in _TWO_FACED:
            vectors[number] = table.data[min(found)]  # The commoner spelling comes first.
    return _centered(unit(vectors))


def _hubness(vectors: Floats) -> Floats:
    nearest = [
        np.partition(chunk @ vectors[:_COMMON_WORDS].T, -21)[:, -21:]
        for chunk in np.array_split(vectors, 32)
    ]
    return np.asarray(np.sort(np.concatenate(nearest))[:, :-1].mean(axis=1).clip(0))
