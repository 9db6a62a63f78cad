from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("lexnet", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("lexnet")


def pytest_addoption(parser):
    parser.addoption("--data", type=Path, help="folder of corpora, gold sets and format samples")
    parser.addoption("--spacy-models", type=Path, help="folder that holds spaCy pipelines")


@pytest.fixture(scope="session")
def data(request):
    return request.config.getoption("--data") or pytest.skip("needs --data")


@pytest.fixture(scope="session")
def spacy_model(request):
    """A function from a pipeline's name, such as en_core_web_sm, to its folder."""
    root = request.config.getoption("--spacy-models") or pytest.skip("needs --spacy-models")
    return lambda name: next(root.glob(f"**/{name}-*/config.cfg")).parent
