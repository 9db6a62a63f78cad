"""Fits the reverse dictionary: a space in which a description lies next to the word it describes.

Each example is one dictionary's definition. Its word is represented without that dictionary, and
must win a softmax against other words (as in Hill, Cho, Korhonen and Bengio, 2016).
"""

import numpy as np
from scipy import sparse

from lexnet.lexicon.arrays import Floats, owners
from lexnet.lexicon.vectors import Projections, Senses, Source
from lexnet.numeric import unit
from tools.meaning.optimizer import Optimizer

_STEPS = 1_500
_BATCH = 512
_RIVALS = {8_000: 600, 50_000: 600}
"""How many rivals are drawn from so many of the commonest words."""

_HIDDEN_UNITS = 256
_SHARPNESS = 20
_LEAST_SHARE = 18


def fit_reverse_dictionary(
    definitions: Floats, senses: Senses, words: Floats, start: Floats
) -> tuple[Floats, Floats, Floats]:
    """Return `Projections.hidden`, `Projections.described`, and the matrix for rows of `words`.

    A word's row starts with the mean of its `definitions`. Its matrix is fitted from `start`.
    """
    random, size = np.random.default_rng(0), definitions.shape[1]
    places, others = _examples(definitions, senses, len(words))
    owner, plain = owners(senses.starts)[places], senses.source[places] == Source.PLAIN
    odds = np.sqrt(senses.share[places] / 255) * np.where(plain, 5, 1) / (owner + 20_000)
    defined = np.flatnonzero(words[:, :size].any(axis=1))
    of_hidden = random.standard_normal((size, _HIDDEN_UNITS), np.float32)
    of_query, of_word = np.zeros((size + _HIDDEN_UNITS, size), np.float32), np.zeros_like(start)
    optimizers = Optimizer([of_hidden], decay=0), Optimizer([of_query, of_word], decay=2)
    batches = random.choice(len(places), (_STEPS, _BATCH), p=odds / odds.sum())
    for number, batch in enumerate(batches):
        rivals = [defined[random.integers(0, top, count)] for top, count in _RIVALS.items()]
        compared = np.concatenate([owner[batch], *rivals])
        rows, queries = words[compared], definitions[senses.vector[places[batch]]]
        rows[:_BATCH, :size] = others[batch]
        inputs = Projections.with_hidden(queries, of_hidden / _SHARPNESS)
        query_errors, word_errors = _errors(
            queries + inputs @ of_query, rows @ (start + of_word), compared
        )
        hidden_errors = (query_errors @ of_query[size:].T) * (inputs[:, size:] > 0)
        step = 6e-4 * (1 - number / _STEPS)
        optimizers[0].step([queries.T @ hidden_errors], 10 * step)
        optimizers[1].step([inputs.T @ query_errors, rows.T @ word_errors], step)
    of_query[:size] += np.eye(size)
    return of_hidden / _SHARPNESS, of_query, start + of_word


def _examples(definitions: Floats, senses: Senses, words: int) -> tuple[Floats, Floats]:
    """Return the places of main senses, and the mean of each one's word in other dictionaries."""
    starts = senses.starts[: words + 1]
    source, share = senses.source[: starts[-1]], senses.share[: starts[-1]].astype(np.float32)
    places, means = [], []
    for group in ([Source.WORDNET, Source.AFTER_WORDNET], [Source.WIKTIONARY], [Source.PLAIN]):
        inside = np.isin(source, group)
        shape = words, len(definitions)
        outside = sparse.csr_array((share * ~inside, senses.vector[: len(share)], starts), shape)
        has_others = outside.sum(axis=1)[owners(starts)] > 50
        places.append(np.flatnonzero(inside & has_others & (share >= _LEAST_SHARE)))
        means.append(unit(outside @ definitions)[owners(starts)[places[-1]]])
    return np.concatenate(places), np.concatenate(means)


def _errors(queries: Floats, words: Floats, ids: Floats) -> tuple[Floats, Floats]:
    """Return the gradients of the softmax's loss. The first words are the queries' targets."""
    units, targets = (unit(queries), unit(words)), np.diag_indices(len(queries))
    odds = np.exp(_SHARPNESS * units[0] @ units[1].T)
    is_repeat = ids[: len(queries), None] == ids
    is_repeat[targets] = False
    odds[is_repeat] = 0
    odds /= odds.sum(axis=1, keepdims=True)
    odds[targets] -= 1

    def through_scaling(errors: Floats, scaled: Floats, raw: Floats) -> Floats:
        across: Floats = errors - scaled * (errors * scaled).sum(axis=1, keepdims=True)
        across /= np.linalg.norm(raw, axis=1, keepdims=True)
        return across

    return (
        through_scaling(odds @ units[1], units[0], queries),
        through_scaling(odds.T @ units[0], units[1], words),
    )
