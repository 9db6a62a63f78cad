"""Scores the English analyzer and spaCy's small model on Universal Dependencies treebanks."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from lexnet.spelling import normalize
from lexnet.text import english
from lexnet.tokens import Tag

KEPT = {"NOUN", "PROPN", "ADJ"}


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    head: int = 0
    """Its place in the sentence. A root is its own head."""

    label: str = "dep"


Sentences = Sequence[Sequence[Word]]


@dataclass(frozen=True)
class Treebank:
    texts: list[str]
    sentences: list[list[Word]]

    @classmethod
    def read(cls, path: Path) -> "Treebank":
        texts, sentences = [], []
        for line in path.read_text("utf-8").splitlines():
            cells = line.split("\t")
            if line.startswith("# text = "):
                texts.append(line.removeprefix("# text = "))
                sentences.append([])
            elif cells[0].isdigit():
                number, form, lemma, tag, _, _, head, label, *_ = cells
                place = (int(head) or int(number)) - 1
                sentences[-1].append(Word(form, normalize(lemma), tag, place, label))
        return cls(texts, sentences)

    @property
    def forms(self) -> list[list[str]]:
        return [[word.form for word in sentence] for sentence in self.sentences]


class Score(NamedTuple):
    f1: float
    """Of "noun, proper noun or adjective"."""

    lemmas: float
    """The share of right lemmas, among the treebank's words of that kind that were matched."""


def score(gold: Sentences, found: Sentences) -> Score:
    """Compare two analyses. A token that only one of them has counts as an error."""
    pairs = [pair for both in zip(gold, found, strict=True) for pair in aligned(*both)]
    hits = sum(truth.tag in KEPT and word.tag in KEPT for truth, word in pairs)
    kept = sum(word.tag in KEPT for sentence in (*gold, *found) for word in sentence)
    lemmas = [truth.lemma == word.lemma for truth, word in pairs if truth.tag in KEPT]
    return Score(2 * hits / kept, sum(lemmas) / len(lemmas))


def aligned(gold: Sequence[Word], found: Sequence[Word]) -> Iterable[tuple[Word, Word]]:
    """Pair the tokens that are spelled alike."""
    forms = ([normalize(word.form) for word in words] for words in (gold, found))
    for left, right, size in SequenceMatcher(None, *forms, autojunk=False).get_matching_blocks():
        yield from zip(gold[left : left + size], found[right : right + size], strict=True)


def lexnet_on_tokens(treebank: Treebank) -> Sentences:
    words = iter(_words(english.tag(treebank.forms)))
    return [[next(words) for _ in sentence] for sentence in treebank.sentences]


def lexnet_on_text(treebank: Treebank) -> Sentences:
    tokens = english.analyze(treebank.texts)
    words, ends = _words(tokens.vocabulary.take(tokens.ids)), tokens.document_token_ends()
    return [words[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def split_at_hyphens(sentences: Sentences) -> Sentences:
    """Cut "well-known" in two, as treebanks mostly do. Each part gets the tag of the whole."""
    return [[part for word in sentence for part in _parts(word)] for sentence in sentences]


def _parts(word: Word) -> list[Word]:
    forms, lemmas = word.form.split("-"), word.lemma.split("-")
    if not all(forms) or len(forms) != len(lemmas):
        return [word]
    return [Word(form, lemma, word.tag) for form, lemma in zip(forms, lemmas, strict=True)]


def _words(table: pa.Table) -> list[Word]:
    return [Word(row["form"], row["lemma"], Tag(row["tag"]).name) for row in table.to_pylist()]


def spacy_on(nlp: Any, inputs: Iterable[Any]) -> Sentences:
    docs = nlp.pipe(inputs)
    return [[Word(word.text, normalize(word.lemma_), word.pos_) for word in doc] for doc in docs]


def main() -> None:
    import spacy

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, required=True, help="folder of en_core_web_sm")
    parser.add_argument("treebanks", type=Path, nargs="+", help="CoNLL-U files")
    options = parser.parse_args()
    nlp = spacy.load(options.peer, exclude=["parser", "ner"])
    for path in options.treebanks:
        treebank = Treebank.read(path)
        split = (spacy.tokens.Doc(nlp.vocab, forms) for forms in treebank.forms)
        analyses = {
            "lexnet, gold tokens": lexnet_on_tokens(treebank),
            "spaCy, gold tokens": spacy_on(nlp, split),
            "lexnet, raw text": lexnet_on_text(treebank),
            "spaCy, raw text": spacy_on(nlp, treebank.texts),
        }
        for name, found in analyses.items():
            f1, lemmas = score(treebank.sentences, found)
            split_f1 = score(split_at_hyphens(treebank.sentences), split_at_hyphens(found)).f1
            print(
                f"{path.stem:16} {name:20} F1 {f1:.4f}  with hyphens split {split_f1:.4f}  "
                f"lemmas {lemmas:.4f}"
            )


if __name__ == "__main__":
    main()
