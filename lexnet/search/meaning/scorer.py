"""The fitted ranker: a small neural network that turns a candidate's features into its score.

Two layers judge each pair of a term and a candidate. Their mean and their maximum over the terms
join the candidate's own features, and two more layers give the score. Several such networks were
fitted apart, and their scores are averaged.
"""

from dataclasses import dataclass

import numpy as np

from lexnet.lexicon.arrays import Arrays, Floats
from lexnet.search.meaning.features import SOURCES, Features


@dataclass(frozen=True, eq=False)
class Scorer(Arrays):
    """Each layer is indexed by network, input and output. Its last input is the bias."""

    term_1: Floats
    term_2: Floats
    word_1: Floats
    word_2: Floats
    output: Floats
    sharpness: Floats
    """One number: the log odds that a word gains for each unit of its best definition's cosine."""

    def score(self, of_word: Floats, of_term: Floats) -> Floats:
        """Return each candidate's score, a natural logarithm of its odds up to a constant."""
        terms, candidates, _ = of_term.shape
        judged = _hidden(_hidden(of_term.reshape(terms * candidates, -1), self.term_1), self.term_2)
        judged = judged.reshape(len(judged), terms, candidates, -1)
        own = np.broadcast_to(of_word, (len(judged), *of_word.shape))
        joined = np.concatenate([judged.mean(axis=1), judged.max(axis=1), own], axis=2)
        scores: Floats = _layer(_hidden(_hidden(joined, self.word_1), self.word_2), self.output)
        return np.asarray(scores.mean(axis=0)[:, 0])

    def shares(self, features: Features, rows: list[int]) -> dict[str, Floats]:
        """Split some candidates' scores among the sources of evidence.

        Start from an average candidate's evidence, and put in the true evidence a source at a time.
        A source's share is what that adds, averaged over this order and the reverse.
        """

        def score_with(sources: tuple[str, ...]) -> Floats:
            word, term = features.of_word, features.of_term
            in_word = np.isin(features.word_sources, (*sources, "word"))
            in_term = np.isin(features.term_sources, (*sources, "word"))
            return self.score(
                np.where(in_word, word[rows], word.mean(axis=0)),
                np.where(in_term, term[:, rows], term.mean(axis=1, keepdims=True)),
            )

        evidence = tuple(source for source in SOURCES if source != "word")
        steps = range(len(evidence) + 1)
        forward = np.diff([score_with(evidence[:step]) for step in steps], axis=0)
        backward = np.diff([score_with(evidence[step:]) for step in steps], axis=0)
        return dict(zip(evidence, (forward - backward) / 2, strict=True)) | {"word": score_with(())}


def _layer(inputs: Floats, weights: Floats) -> Floats:
    outputs: Floats = inputs @ weights[:, :-1]
    outputs += weights[:, -1:]
    return outputs


def _hidden(inputs: Floats, weights: Floats) -> Floats:
    outputs = _layer(inputs, weights)
    return np.maximum(outputs, 0, out=outputs)
