"""Fitting the ranker of the ranking `meaning`."""

import pytest

from lexnet.graph.workspace import Workspace
from lexnet.lexicon.arrays import SHIPPED
from lexnet.lexicon.vectors import shipped
from lexnet.search.meaning.scorer import Scorer
from lexnet.search.meaning.ties import Graph
from tools.meaning.cases import make_cases
from tools.meaning.examples import Example, LoneClue
from tools.meaning.lone import lone_cases
from tools.meaning.training import fit, rank_of

EXAMPLES = [
    Example("colander", "the bowl with holes you drain pasta in"),
    Example("vintage", "wine harvest grape"),
    Example("quit", "to stop trying"),
]


@pytest.fixture(scope="module")
def cases(english):
    with Workspace(english.path).reading() as store:
        return make_cases(EXAMPLES, Graph(store, shipped()), shipped())


def test_a_case_gives_its_target_the_rank_that_a_search_does(english, cases):
    scorer = Scorer.load(SHIPPED / "scorer")
    found = [row.word for row in english.search(EXAMPLES[1].clues)]
    assert rank_of(cases[1], scorer) == found.index("vintage") + 1


def test_a_lone_clues_answers_are_not_each_others_rivals(english):
    item = LoneClue("happy", ["cheerful", "unhappy", "joyful"])
    with Workspace(english.path).reading() as store:
        found = lone_cases([item], Graph(store, shipped()), shipped(), answers=None, weight=1)
        by_target = {case.names[case.target]: case.names for case in found if case.weight == 1}
    assert by_target.keys() == {"cheerful", "joyful"}
    assert "joyful" not in by_target["cheerful"]


def test_a_fit_puts_its_targets_first_and_can_be_saved(cases, tmp_path):
    fit(cases * 16, networks=2).save(tmp_path)
    assert [rank_of(case, Scorer.load(tmp_path)) for case in cases] == [1, 1, 1]
