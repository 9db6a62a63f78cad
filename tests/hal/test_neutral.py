import numpy as np
import pytest

from lexnet.hal.neutral import MIN_WORDS, fit_curve, fit_curves


@pytest.fixture(scope="module")
def words():
    """Zipfian frequencies, a true density, and a BSD whose mean and spread bend with frequency."""
    frequencies = (2e6 / np.arange(1, 5001)).round()
    density = np.random.default_rng(0).normal(size=5000)
    return frequencies, density, (20 + 900 / frequencies**0.5) * (1 - 0.1 * density)


def test_the_score_recovers_density_and_not_frequency(words):
    frequencies, density, bsd = words
    assert np.corrcoef(bsd, np.log(frequencies))[0, 1] < -0.8
    scores = fit_curve(frequencies, bsd).score(frequencies, bsd)
    assert abs(np.corrcoef(scores, np.log(frequencies))[0, 1]) < 0.02
    assert np.corrcoef(scores, density)[0, 1] > 0.99
    for band in np.array_split(scores, 5):
        assert (band.mean(), band.std()) == pytest.approx((0, 1), abs=0.05)


def test_dense_rare_names_do_not_tie_other_words_to_frequency(words):
    frequencies, _, bsd = words
    are_names = np.random.default_rng(1).random(5000) < np.arange(5000) / 7000
    bsd = np.where(are_names, 0.7 * bsd, bsd)

    def tie(scores):
        return abs(np.corrcoef(scores[~are_names], np.log(frequencies[~are_names]))[0, 1])

    assert tie(fit_curve(frequencies, bsd).score(frequencies, bsd)) > 0.2
    assert tie(fit_curves(frequencies, bsd, are_names).score(frequencies, bsd, are_names)) < 0.02


def test_a_few_names_are_scored_among_all_words(words):
    frequencies, _, bsd = words
    are_names = np.arange(5000) % 500 == 0
    scores = fit_curves(frequencies, bsd, are_names).score(frequencies, bsd, are_names)
    expected = fit_curve(frequencies, bsd).score(frequencies, bsd)
    assert scores[are_names].tolist() == expected[are_names].tolist()


def test_a_frequency_beyond_the_lexicons_has_no_score(words):
    frequencies, _, bsd = words
    scores = fit_curve(frequencies, bsd).score(np.array([399, 400, 2e6, 3e6]), np.full(4, 40.0))
    assert np.isnan(scores).tolist() == [True, False, False, True]


def test_too_few_words_or_no_spread_give_no_score():
    for bsd in (np.arange(MIN_WORDS - 1.0), np.full(100, 0.3), np.zeros(100)):
        frequencies = np.arange(len(bsd)) + 1
        assert np.isnan(fit_curve(frequencies, bsd).score(frequencies, bsd)).all()


def test_words_of_one_frequency_get_plain_z_scores():
    frequencies, bsd = np.ones(60), np.arange(60.0)
    scores = fit_curve(frequencies, bsd).score(frequencies, bsd)
    assert scores == pytest.approx((bsd.mean() - bsd) / bsd.std())
