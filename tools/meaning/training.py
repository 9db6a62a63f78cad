"""Fits the scorer, so that each example's target gets the most of a softmax over its candidates."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from scipy.optimize import minimize_scalar

from lexnet.lexicon.arrays import Array, Floats
from lexnet.search.meaning.features import Features
from lexnet.search.meaning.scorer import Scorer
from tools.meaning.optimizer import Optimizer

_TERM_UNITS = 40, 24
_WORD_UNITS = 64, 32
_RIVALS = 48
"""The candidates that a step compares: the target, its nearest rivals and some random ones."""

_NEAREST_RIVALS = 34
_BATCH = 16
_STEP = 3e-3
_DECAY = 0.4
_DROPOUT = 0.1
_ROUNDS = 1, 3, 6
"""Epochs. The rivals are chosen anew before each round."""


@dataclass(frozen=True)
class Case:
    """One example's candidates."""

    features: Features
    target: int
    """The target's row, or -1 if it is no candidate."""

    names: list[str]
    cosines: Floats
    """Of each candidate's nearest definition."""

    is_description: bool
    is_lone: bool
    is_copy: bool
    """The clues all but repeat one of the plain meanings, which have the same author."""

    weight: float = 1


def fit(cases: Sequence[Case], networks: int, without: Collection[str] = ()) -> Scorer:
    """Fit several networks. They ignore the sources of evidence in `without`."""
    cases = [case for case in cases if case.target >= 0 and len(case.features.of_word) > _RIVALS]
    first, sample = cases[0].features, [case.features for case in cases[::10]]
    scales = (
        _Scale([each.of_word for each in sample], np.isin(first.word_sources, list(without))),
        _Scale([each.of_term for each in sample], np.isin(first.term_sources, list(without))),
    )
    random = np.random.default_rng(0)
    fitted = [_Network(random, *scales) for _ in range(networks)]
    done, scorer, sharpness = 0, None, _sharpness(cases)
    for epochs in _ROUNDS:
        batches = list(_batches(cases, scorer, scales, random))
        for network in fitted:
            for epoch in range(epochs):
                for step, number in enumerate(random.permutation(len(batches))):
                    progress = (done + epoch + step / len(batches)) / sum(_ROUNDS)
                    network.learn(*batches[number], _STEP * (1 - progress))
        done += epochs
        layers = zip(*(network.unscaled() for network in fitted), strict=True)
        scorer = Scorer(*map(np.stack, layers), sharpness)
    assert scorer
    return scorer


def rank_of(case: Case, scorer: Scorer) -> float:
    scores = _scores(case.features, scorer)
    return 1 + (scores > scores[case.target]).sum() if case.target >= 0 else np.inf


def _sharpness(cases: Sequence[Case]) -> Floats:
    """Fit the one weight of a softmax over nothing but each candidate's nearest definition."""
    described = [case for case in cases if case.is_description] or cases

    def loss(weight: float) -> float:
        return sum(
            np.logaddexp.reduce(weight * case.cosines) - weight * case.cosines[case.target]
            for case in described
        )

    return np.array([minimize_scalar(loss, bounds=(1, 60)).x], np.float32)


def _scores(features: Features, scorer: Scorer) -> Floats:
    return scorer.score(features.of_word.astype(np.float32), features.of_term.astype(np.float32))


class _Scale:
    """Brings features to a mean of 0 and a like spread."""

    def __init__(self, sample: list[Array], ignored: Array) -> None:
        values = np.concatenate(
            [each.reshape(-1, len(ignored))[::7] for each in sample], dtype="f8"
        )
        self.mean = values.mean(axis=0).astype(np.float32)
        # A rare flag has next to no spread, and must not be blown up.
        spread = np.maximum(values.std(axis=0), 0.1 * np.ptp(values, axis=0) + 1e-3)
        ignored = ignored | (np.ptp(values, axis=0) == 0)  # No weight can be learned for these.
        self.factor = (~ignored / spread).astype(np.float32)

    def applied(self, values: Array) -> Floats:
        return (values.astype(np.float32) - self.mean) * self.factor

    def folded_into(self, layer: Floats) -> Floats:
        """Return a layer that takes raw values for its last inputs."""
        layer, inputs = layer.copy(), slice(-1 - len(self.mean), -1)
        layer[inputs] *= self.factor[:, None]
        layer[-1] -= self.mean @ layer[inputs]
        return layer


def _batches(
    cases: Sequence[Case],
    scorer: Scorer | None,
    scales: tuple[_Scale, _Scale],
    random: np.random.Generator,
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Yield features and weights of cases with as many terms. A case's target comes first."""
    by_terms = defaultdict(list)
    first = scorer and Scorer(*(layer[:1] for layer in astuple(scorer)))
    for number in random.permutation(len(cases)):
        case = cases[number]
        order = random.permutation(len(case.features.of_word))
        if first:
            nearest = np.argsort(-_scores(case.features, first))[:_NEAREST_RIVALS]
            order = np.concatenate([nearest, order])
        rows = list(dict.fromkeys([case.target, *order[: 2 * _RIVALS].tolist()]))[:_RIVALS]
        of_word, of_term = case.features.of_word[rows], case.features.of_term[:, rows]
        by_terms[len(of_term)].append((of_word, of_term, case.weight))
    for group in by_terms.values():
        for start in range(0, len(group), _BATCH):
            of_word, of_term, weights = zip(*group[start : start + _BATCH], strict=True)
            yield (
                scales[0].applied(np.concatenate(of_word)),
                scales[1].applied(np.concatenate(of_term, axis=1)),
                np.array(weights, np.float32),
            )


class _Network:
    """One network of a `Scorer`, with backpropagation and AdamW."""

    def __init__(self, random: np.random.Generator, word: _Scale, term: _Scale) -> None:
        self._random, self._word, self._term = random, word, term
        inputs = len(term.mean), _TERM_UNITS[0], 2 * _TERM_UNITS[1] + len(word.mean), *_WORD_UNITS
        self._layers = [
            random.standard_normal((size + 1, units), np.float32) / np.float32(size**0.5)
            for size, units in zip(inputs, (*_TERM_UNITS, *_WORD_UNITS, 1), strict=True)
        ]
        self._optimizer = Optimizer(self._layers, _DECAY)

    def unscaled(self) -> list[Floats]:
        term_1, term_2, word_1, *rest = self._layers
        return [
            self._term.folded_into(term_1),
            term_2.copy(),
            self._word.folded_into(word_1),
            *rest,
        ]

    def learn(self, of_word: Floats, of_term: Floats, weights: Floats, step: float) -> None:
        self._optimizer.step(self.gradients(of_word, of_term, weights), step)

    def gradients(self, of_word: Floats, of_term: Floats, weights: Floats) -> list[Floats]:
        terms, rows, _ = of_term.shape
        inputs: list[Floats] = []
        gradients: list[Floats] = []

        def forward(values: Floats) -> Floats:
            layer = self._layers[len(inputs)]
            inputs.append(values)
            return values @ layer[:-1] + layer[-1]

        def backward(errors: Floats) -> Floats:
            values = inputs.pop()
            biases = np.ones(len(errors), np.float32) @ errors
            gradients.insert(0, np.vstack([values.T @ errors, biases]))
            return errors @ self._layers[len(inputs)][:-1].T if inputs else errors

        first = np.maximum(forward(of_term.reshape(terms * rows, -1)), 0)
        judged = np.maximum(forward(first), 0).reshape(terms, rows, -1)
        greatest = judged.max(axis=0)
        joined = np.hstack([judged.mean(axis=0), greatest, of_word])
        # All candidates of a case lose the same inputs.
        kept = self._random.random((len(weights), joined.shape[1])) > _DROPOUT
        kept = np.repeat(kept / np.float32(1 - _DROPOUT), _RIVALS, axis=0)
        third = np.maximum(forward(joined * kept), 0)
        fourth = np.maximum(forward(third), 0)
        scores = forward(fourth).reshape(-1, _RIVALS)

        errors = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -20))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[:, 0] -= 1
        errors = backward((errors * weights[:, None] / _BATCH).reshape(-1, 1))
        errors = backward(backward(errors * (fourth > 0)) * (third > 0)) * kept
        of_mean, of_greatest = np.hsplit(errors[:, : 2 * _TERM_UNITS[1]], 2)
        errors = (of_mean / terms + of_greatest * (judged == greatest)) * (judged > 0)
        backward(backward(errors.reshape(terms * rows, -1)) * (first > 0))
        return gradients
