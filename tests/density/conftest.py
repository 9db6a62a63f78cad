import numpy as np
import pytest

from lexnet import Network

NOUNS = [
    "elephant",
    "tusk",
    "trunk",
    "river",
    "forest",
    "village",
    "farmer",
    "garden",
    "apple",
    "horse",
    "bridge",
    "castle",
    "market",
    "mountain",
    "valley",
    "island",
    "ocean",
    "whale",
    "sailor",
    "harbor",
]


@pytest.fixture(scope="session")
def documents():
    """Documents as HAL sees them: lists of forms, some far commoner than others."""
    random = np.random.default_rng(0)
    syllables = [consonant + vowel for consonant in "bdgkmp" for vowel in "ao"]
    forms = ["the", "of", "and", *NOUNS, *(f"{a}{b}n" for a in syllables for b in syllables[:5])]
    chances = 1 / np.arange(2, len(forms) + 2)
    return [random.choice(forms, 90, p=chances / chances.sum()).tolist() for _ in range(40)]


@pytest.fixture(scope="session")
def texts(documents):
    """The same, with capitals, numbers, hyphens and full stops, which HAL ignores."""
    return [
        f"{' '.join(forms[:40]).capitalize()}, 1984. {forms[40].title()}-{' '.join(forms[41:])}!"
        for forms in documents
    ]


@pytest.fixture(scope="session")
def measured(tmp_path_factory, texts):
    """A network that tests only read. `paper` is on its nodes; `small` has 30 words."""
    with Network(tmp_path_factory.mktemp("measured") / "network") as network:
        network.ingest_texts(texts, foreign="keep")
        network.density(name="small", lexicon_size=30, context_size=10, nearest=5, threshold=45)
        network.density()
        yield network
