"""Has spaCy's medium English model tag a sample of sentences, and keeps its probabilities."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

CORPORA = ("simplewiki", "schools", "enwiki")
SENTENCES_A_PART = 20_000
_BOUNDARY = re.compile(r'\n|(?<=[a-z0-9)]{3}[.?!]) (?=["A-Z])|(?<=[a-z][.?!]") (?=["A-Z])')
_SPOKEN = re.compile(r"\b(?:I [a-z]{2}|I'|you|You|your|my|me|[Ww]e |our|please)\b|n't|[a-z][?!]")


def read_documents(path: Path) -> Iterator[str]:
    """Yield the texts of a compressed JSON Lines corpus."""
    for line in pa.input_stream(path).read().splitlines():
        yield json.loads(line)["text"]


def sample_sentences(corpora: Path, wordnet: Path, count: int) -> list[str]:
    """Draw sentences. An encyclopedia seldom says "I" or "you", so all that do are taken."""
    chance = random.Random(0)
    examples = "".join(path.read_text() for path in sorted(wordnet.glob("data.*")))
    spoken = [_as_sentence(text, chance) for text in re.findall(r'; "([^"\n]+)"', examples)]
    written = []
    for name in CORPORA:
        for document in read_documents(corpora / f"{name}.jsonl.zst"):
            for sentence in _BOUNDARY.split(document):
                if 2 < len(sentence) < 260 and not sentence.isspace():
                    (spoken if _SPOKEN.search(sentence) else written).append(sentence)
    sentences = spoken + chance.sample(written, count - len(spoken))
    chance.shuffle(sentences)
    return [" ".join(sentence.split()) for sentence in sentences[:count]]


def _as_sentence(example: str, chance: random.Random) -> str:
    """WordNet writes most examples with no capital and no stop."""
    if chance.random() < 0.4:
        return example
    return example[0].upper() + example[1:] + ("." if example[-1].isalpha() else "")


def teach(model: Path, corpora: Path, wordnet: Path, folder: Path, parts: int) -> None:
    """Write `parts` tables of tagged tokens to `folder`, keeping those that are there."""
    import spacy

    paths = [folder / f"part-{number:02}.parquet" for number in range(parts)]
    if all(path.exists() for path in paths):
        return
    folder.mkdir(parents=True, exist_ok=True)
    nlp = spacy.load(model, enable=["tok2vec", "tagger"])
    splitting = nlp.tokenizer
    joining = spacy.blank("en", vocab=nlp.vocab).tokenizer
    infixes = [pattern for pattern in nlp.Defaults.infixes if "-|–|—" not in pattern]
    joining.infix_finditer = spacy.util.compile_infix_regex([*infixes, "--+|–|—|/"]).finditer
    sentences = sample_sentences(corpora, wordnet, parts * SENTENCES_A_PART)
    for number, path in enumerate(paths):
        if not path.exists():
            # Treebanks split at hyphens and lexnet does not. The student learns to read both.
            texts = enumerate(sentences[number::parts])
            docs = [(joining if index % 3 else splitting)(text) for index, text in texts]
            pq.write_table(_tagged(nlp, docs), path, compression="zstd")


def _tagged(nlp: Any, docs: list[Any]) -> pa.Table:
    tagger, shares = nlp.get_pipe("tagger"), []
    for start in range(0, len(docs), 64):
        batch = list(nlp.get_pipe("tok2vec").pipe(docs[start : start + 64]))
        scores = np.concatenate(tagger.model.predict(batch))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares.append(np.rint(255 * odds / odds.sum(axis=1, keepdims=True)).astype(np.uint8))
        for doc in batch:
            doc.tensor = np.empty(0)
    columns = {
        "form": [token.text for doc in docs for token in doc],
        "opens": [token.i == 0 for doc in docs for token in doc],
    }
    return pa.table(columns | dict(zip(tagger.labels, np.concatenate(shares).T, strict=True)))
