"""Any language that has a spaCy pipeline."""

import re
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import Any

import lazy_loader
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexnet.errors import InputError
from lexnet.spelling import normalize, plain
from lexnet.text.foreign import lacks_stop_words
from lexnet.text.stop_words import STOP_WORDS
from lexnet.text.tagged import assemble
from lexnet.text.universal import to_universal
from lexnet.text.vocabulary import DEBRIS, LONGEST_SPELLING
from lexnet.tokens import Dependency, Tag, Tokens

spacy = lazy_loader.load("spacy")  # an optional extra

_REVISION = 2  # of this module's rules, which are part of the analyzer's version
_UNUSED = ["ner", "senter"]
_LONGEST_PASSAGE = 20_000  # characters, which bound spaCy's memory
_TOKENS = pa.schema(
    {"form": pa.string(), "lemma": pa.string(), "tag": pa.uint8()}
    | dict.fromkeys(["sentence", "document", "start", "stop", "head"], pa.int32())
    | {"relation": pa.uint8()}
)
_TAGS = {tag.name: tag for tag in Tag}
_DEBRIS = re.compile(DEBRIS, re.IGNORECASE)

_LINE = re.compile(r"[^\r\n]+")
_LINE_BREAKS = ("\n", "\r\n", "\r")
_WRAPPED_LENGTHS = range(55, 100)  # characters
_RUN = re.compile(r"</?[a-zA-Z]+(?: ?/?>)?|(?:[^\s<]|<(?!/?[a-zA-Z]))+")


class SpacyAnalyzer:
    """The spaCy pipeline that is installed as `model`, or lies in the folder `model`."""

    def __init__(self, model: str) -> None:
        self._nlp = nlp = _load(model)
        self._labels = nlp.get_pipe("parser").labels if "parser" in nlp.pipe_names else ()
        self.language: str = nlp.lang
        self.name = f"spacy:{nlp.lang}_{nlp.meta['name']}"
        self.version = f"{nlp.meta['version']}+{_REVISION}"
        self._function_words = frozenset(map(normalize, nlp.Defaults.stop_words))
        # spaCy's English list would swallow "first", "part" and "name".
        self.stop_words = STOP_WORDS if nlp.lang == "en" else self._function_words

    def analyze(self, documents: Sequence[str] | pa.Array) -> Tokens:
        """Analyze a batch. A document's tokens do not depend on the other documents."""
        tables = [self._read(str(document), number) for number, document in enumerate(documents)]
        table = pa.concat_tables([_TOKENS.empty_table(), *tables])
        if not self._labels:
            table = table.drop_columns(["head", "relation"])
        return assemble(table, len(documents))

    def foreign(self, tokens: Tokens) -> NDArray[np.bool_]:
        """For each document, whether it is plainly in another language."""
        return lacks_stop_words(tokens, self._function_words)

    def _read(self, document: str, number: int) -> pa.Table:
        # One document at a time, since spaCy's rounding varies with what shares a batch.
        spans = _passages(document, self._function_words)
        passages = [self._split(document, *span) for span in spans]
        docs = self._nlp.pipe((doc for doc, _ in passages), batch_size=16)
        rows, sentence = [], 0
        for doc, (_, places) in zip(docs, passages, strict=True):
            for token, span, head, relation in zip(doc, places, *self._parse(doc), strict=True):
                sentence += bool(token.is_sent_start)
                tag = Tag.X if _DEBRIS.search(token.text) else _TAGS.get(token.pos_, Tag.X)
                reading = token.text, token.lemma_, tag
                rows.append((*reading, sentence, number, *span, head - token.i, relation))
        if not rows:
            return _TOKENS.empty_table()
        *columns, starts, stops, heads, relations = zip(*rows, strict=True)
        offsets = _byte_offsets(document)
        columns += [offsets[[*starts]], offsets[[*stops]], heads, relations]
        return pa.table(columns, schema=_TOKENS)

    def _parse(self, doc: Any) -> tuple[list[int], list[Dependency]]:
        """Return each token's head and dependency, which mean nothing if there is no parser."""
        return to_universal(
            [token.lower_ for token in doc],
            [token.pos_ for token in doc],
            [token.head.i for token in doc],
            [token.dep_ for token in doc],
            self._labels,
        )

    def _split(self, document: str, start: int, stop: int) -> tuple[Any, list[tuple[int, int]]]:
        """Tokenize a passage in its plain spelling. Each token gets the span of its whole run."""
        words, spaces, spans = [], [], []
        for run in _RUN.finditer(document, start, stop):
            pieces = self._pieces(run.group())
            words += pieces
            spaces += [last == len(pieces) for last in range(1, len(pieces) + 1)]
            spans += [run.span()] * len(pieces)
        return spacy.tokens.Doc(self._nlp.vocab, words, spaces), spans

    def _pieces(self, run: str) -> list[str]:
        """Split a run of characters without spaces, keeping hyphenated words whole."""
        run = run.encode(errors="replace").decode()
        if _DEBRIS.match(run) and run.startswith("<"):
            return [run]
        # spaCy's tokenizer takes quadratic time on a long run of punctuation.
        chunks = re.findall(r"[\w-]+|\W", run) if len(run) > LONGEST_SPELLING else [run]
        pieces: list[str] = []
        for chunk in chunks:
            if len(chunk) > LONGEST_SPELLING:
                pieces.append(chunk)
                continue
            for token in self._nlp.tokenizer(plain(chunk)):
                after_hyphen = len(pieces) > 1 and pieces[-1] == "-"
                if after_hyphen and (pieces[-2][-1] + token.text[0]).isalnum():
                    pieces[-2:] = [f"{pieces[-2]}-{token.text}"]
                else:
                    pieces.append(token.text)
        return pieces


def _load(model: str) -> Any:
    if not find_spec("spacy"):
        raise InputError(f"spacy:{model} needs spaCy: install lexnet's `spacy` extra.")
    try:
        nlp = spacy.load(model, exclude=_UNUSED)
    except (OSError, ValueError, ImportError, AttributeError) as error:
        raise InputError(
            f"spaCy cannot load the pipeline {model!r}. Name its folder, or install it with "
            "`python -m spacy download NAME`."
        ) from error
    if not {"tagger", "morphologizer"} & set(nlp.pipe_names):
        raise InputError(f"The spaCy pipeline {model!r} does not tag parts of speech.")
    if "sentencizer" not in nlp.pipe_names:
        nlp.add_pipe("sentencizer", first=True)  # the parser then keeps to its sentences
    return nlp


def _passages(document: str, leading: frozenset[str]) -> Iterator[tuple[int, int]]:
    """Yield the spans that no sentence crosses: paragraphs, headings and items of a list."""
    start, previous = 0, None
    for line in _LINE.finditer(document):
        if previous and not _is_wrapped(previous, line, leading):
            yield from _shortened(document, start, previous.end())
            start = line.start()
        previous = line
    yield from _shortened(document, start, len(document))


def _is_wrapped(line: re.Match[str], following: re.Match[str], leading: frozenset[str]) -> bool:
    """Whether a line's sentence goes on, as it does after one of the `leading` words."""
    text, rest = line.group().strip(), following.group().strip()
    if not (text and rest) or line.string[line.end() : following.start()] not in _LINE_BREAKS:
        return False
    full = len(text) in _WRAPPED_LENGTHS and text[-1].isalpha()
    unfinished = text.endswith(",") or text.split()[-1] in leading
    return full or unfinished or (rest[0].islower() and " " in text)


def _shortened(document: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Cut a long passage, after a full stop or else at a space."""
    while stop - start > _LONGEST_PASSAGE:
        limit = start + _LONGEST_PASSAGE
        cuts = (
            document.rfind(mark, start + _LONGEST_PASSAGE // 2, limit) + 1
            for mark in (". ", "。", " ")
        )
        cut = next(filter(None, cuts), limit)
        yield start, cut
        start = cut
    yield start, stop


def _byte_offsets(text: str) -> NDArray[np.int32]:
    """Where each character begins in UTF-8, and where the last one ends."""
    encoded = np.frombuffer(text.encode(errors="replace") + b" ", np.uint8)
    return np.flatnonzero(encoded & 0xC0 != 0x80).astype(np.int32)
