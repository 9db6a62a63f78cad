"""A small measured network, and tables about its words, for the tests of norms and evaluation."""

import csv

from lexnet import Network

SETTINGS = {"lexicon_size": 200, "context_size": 60, "threshold": "closest", "closest": 0.1}


def measured_network(folder, *sources):
    """Measure the sources and one more sentence, whose "zebu" is too rare for the lexicon."""
    rare = folder.with_suffix(".txt")
    rare.write_text("The zebu is an animal.")
    with Network(folder) as network:
        network.ingest(*sources, rare, workers=1)
        network.density("hidex", name="study", workers=1, **SETTINGS)
    return network


def write_csv(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path
