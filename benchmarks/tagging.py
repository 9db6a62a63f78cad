"""Raw text to tagged lemmas, on one core, beside spaCy's small English model."""

from pathlib import Path

from benchmarks.harness import Bench, Comparison, measure, stopwatch
from tools.tagger.teacher import read_documents

_BATCH_CHARACTERS = 6_000_000
_SAMPLED_EVERY = 100  # documents


def run(bench: Bench) -> list[Comparison]:
    corpus = bench.corpus("simplewiki")
    sizes = [len(document) for document in read_documents(corpus)]
    peer = measure(_spacy, corpus, bench.spacy_model("en_core_web_sm"))
    return [
        Comparison(
            work="Raw text to tagged lemmas, simplewiki, one core",
            peer="spaCy `en_core_web_sm`, tagger and lemmatizer only",
            ours=measure(_lexnet, corpus),
            theirs=peer.scaled(sum(sizes) / sum(sizes[::_SAMPLED_EVERY])),
            note=f"spaCy is timed on one document in {_SAMPLED_EVERY}, and scaled by characters. "
            "Neither time includes loading the model. Memory includes the corpus.",
        )
    ]


def _lexnet(corpus: Path) -> float:
    from lexnet.text import load_analyzer

    batches: list[list[str]] = [[]]
    size = 0
    for document in read_documents(corpus):
        if size > _BATCH_CHARACTERS:
            batches.append([])
            size = 0
        batches[-1].append(document)
        size += len(document)
    analyzer = load_analyzer("english")
    analyzer.analyze(["This loads the compiled code."])
    with stopwatch() as watch:
        for batch in batches:
            analyzer.analyze(batch)
    return watch.seconds


def _spacy(corpus: Path, model: Path) -> float:
    import spacy
    from threadpoolctl import threadpool_limits

    sample = list(read_documents(corpus))[::_SAMPLED_EVERY]
    nlp = spacy.load(model, exclude=["parser", "ner"])
    nlp("This warms the pipeline up.")
    with threadpool_limits(1), stopwatch() as watch:
        for _ in nlp.pipe(sample, batch_size=32):
            pass
    return watch.seconds
