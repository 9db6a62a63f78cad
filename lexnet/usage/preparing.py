"""Builds ahead of time what the first concordance, sketch or list of terms would."""

from lexnet.graph.workspace import Workspace
from lexnet.usage.candidates import PHRASAL_VERBS, TERMS_AND_PHRASES
from lexnet.usage.grammar_index import GRAMMAR
from lexnet.usage.lemma_counts import FORMS, WORDS
from lexnet.usage.pairs import USES
from lexnet.usage.shapes import CANDIDATES
from lexnet.usage.subcorpus import whole_corpus
from lexnet.usage.sums import tables
from lexnet.usage.text_index import TEXT
from lexnet.workers import Workers


def index_text(workspace: Workspace, workers: int | None, scheduler: str | None) -> None:
    corpus = whole_corpus(workspace)
    chosen = Workers(workers, scheduler) if workers is not None or scheduler else None
    indexes, shards = corpus.indexes, corpus.indexes.manifest.text_shards
    indexes.prepare(TEXT, shards, chosen)
    indexes.prepare(GRAMMAR, shards, chosen)
    indexes.prepare(CANDIDATES, shards, chosen)
    for kind in (USES, WORDS, FORMS, TERMS_AND_PHRASES, PHRASAL_VERBS):
        next(tables(corpus, kind))
