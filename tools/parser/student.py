"""Trains the network of `lexnet.text.parser` on the teacher's parses.

The student parses each sentence itself, and learns the moves that lose the fewest right arcs from
wherever it has got to: the dynamic oracle of Goldberg and Nivre (2013).
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lexnet.compiled import helper, kernel
from lexnet.text import transitions as moves
from lexnet.text.parser import HIDDEN, Parser, Sentences, class_keys, to_scores, workspace
from lexnet.text.products import row_sum
from lexnet.tokens import Dependency, Tokens
from tools.parser.classes import Classes
from tools.tagger.student import Parameter, selection

Floats = NDArray[np.float32]
Integers = NDArray[np.int32]

_EMBEDDING = 48
_BATCH = 200  # sentences
_RATE = 0.003
_EXPLORATION = 0.5  # the share of its wrong moves that the student goes on from
_DROPOUT = 0.1  # of embeddings
_FORGETTING = 0.1  # the share of classes that are known by their tag and cluster alone in a batch
_ALIASES = {Dependency.OBL: Dependency.NMOD, Dependency.CSUBJ: Dependency.ADVCL}


class Student:
    """The parser in training."""

    def __init__(self, examples: Tokens, classes: Classes, seed: int) -> None:
        self._classes = classes
        self._chance = chance = np.random.default_rng(seed)
        keys = class_keys(examples.vocabulary, classes.groups)
        self._sentences = Sentences.of(examples, classes.classes[keys])
        self._truth = _truth(examples, self._sentences)
        self._parts = Parameter(chance.normal(0, 0.1, (classes.parts.max() + 1, _EMBEDDING)))
        self._words = Parameter(chance.normal(0, 0.08, (_EMBEDDING, moves.WORD_FEATURES * HIDDEN)))
        self._others = Parameter(np.zeros((moves.FIRST_WORD_ROW, HIDDEN)))
        self._output = Parameter(chance.normal(0, HIDDEN**-0.5, (HIDDEN, moves.MOVES)))
        self._bias = Parameter(np.zeros(moves.MOVES))

    def train(self, epochs: int) -> Iterator[float]:
        """Pass over the examples, yielding each pass's share of wrong moves."""
        ends = self._sentences.ends
        sizes = np.diff(ends, prepend=0)
        for epoch in range(epochs):
            order, errors = self._chance.permutation(len(ends)), []
            for start in range(0, len(order), _BATCH):
                chosen = order[start : start + _BATCH]
                batch_ends = np.cumsum(sizes[chosen], dtype=np.int32)
                words = np.repeat(ends[chosen] - batch_ends, sizes[chosen])
                done = (epoch + start / len(order)) / epochs
                words += np.arange(len(words))
                errors.append(self._step(words, batch_ends, _RATE * (1 - done), done > 0.1))
            yield float(np.mean(errors))

    def _step(self, chosen: Integers, ends: Integers, rate: float, explores: bool) -> float:
        words, chance = self._sentences.words[chosen], self._chance
        used, places = np.unique(np.append(words[:, moves.CLASS], 0), return_inverse=True)
        words[:, moves.CLASS] = places[:-1]
        parts, columns = np.unique(self._classes.parts[used], return_inverse=True)
        summing = selection(columns, len(parts))
        uses = np.bincount(places)
        summing.data[:: columns.shape[1]] = (uses > 3) | (chance.random(len(used)) > _FORGETTING)
        kept = chance.random((len(used), _EMBEDDING), np.float32) > _DROPOUT
        kept = np.where(uses[:, None] > 8, 1, kept / (1 - _DROPOUT)).astype(np.float32)
        embeddings = summing @ self._parts.value[parts] * kept
        shares = np.empty((moves.FIRST_WORD_ROW + len(used) * moves.WORD_FEATURES, HIDDEN), "f4")
        shares[: moves.FIRST_WORD_ROW] = self._others.value
        by_class = shares[moves.FIRST_WORD_ROW :].reshape(len(used), -1)
        np.matmul(embeddings, self._words.value, out=by_class)

        most = 2 * len(words)
        record = (
            np.empty((most, moves.FEATURES), np.int32),
            np.empty((most, HIDDEN), np.float32),
            np.empty((most, moves.MOVES), np.float32),
        )
        follows = chance.random(most) < _EXPLORATION * explores
        weights = shares, self._output.value, self._bias.value
        steps, wrong = _practice(
            (words, self._truth[chosen], ends), weights, workspace(), follows, record
        )
        rows, hidden, error = (array[:steps] for array in record)

        shares[:] = 0  # from here on it holds the gradient
        _spread(error @ self._output.value.T, hidden, rows, shares)
        self._output.descend(hidden.T @ error, rate)
        self._bias.descend(error.sum(axis=0), rate)
        self._others.descend(shares[: moves.FIRST_WORD_ROW], rate)
        passed = by_class @ self._words.value.T * kept
        self._words.descend(embeddings.T @ by_class, rate)
        self._parts.descend(summing.T @ passed, 2 * rate, parts)
        return float(wrong / steps)

    def parser(self) -> Parser:
        """Return the network as it ships, in integers whose sums cannot overflow."""
        embeddings = self._parts.value[self._classes.parts].sum(axis=1)
        words, others = self._words.value, self._others.value
        by_feature = (embeddings @ words).reshape(len(embeddings), -1, HIDDEN)
        largest = np.abs(by_feature).max(axis=0).sum(axis=0)
        largest += np.abs(others.reshape(moves.OTHER_FEATURES, -1, HIDDEN)).max(axis=1).sum(axis=0)
        unit = 1.1 * largest.max() / np.iinfo(np.int16).max  # with room for rounding
        steps = [np.abs(array).max() / 127 for array in (embeddings, words)]
        return Parser(
            groups=self._classes.groups,
            classes=self._classes.classes,
            embeddings=np.rint(embeddings / steps[0]).astype(np.int8),
            word_weights=np.rint(words / steps[1]).astype(np.int8),
            word_scale=np.array(steps[0] * steps[1] / unit, np.float32),
            other_shares=np.rint(others / unit).astype(np.int16),
            output_weights=self._output.value * np.float32(unit),
            output_bias=self._bias.value,
        )


def _truth(examples: Tokens, sentences: Sentences) -> Integers:
    """For each word, its head's place in the sentence (past the end for a root) and its move."""
    assert examples.heads is not None
    assert examples.relations is not None
    positions, ends = sentences.positions, sentences.ends
    sizes = np.diff(ends, prepend=0)
    offsets, labels = examples.heads[positions], examples.relations[positions]
    heads = np.searchsorted(positions, positions + offsets) - np.repeat(ends - sizes, sizes)
    heads[offsets == 0] = moves.LONGEST
    made = np.empty((2, len(Dependency)), int)
    sides = range(moves.FIRST_LEFT, moves.FIRST_RIGHT), range(moves.FIRST_RIGHT, moves.MOVES)
    for row, side in zip(made, sides, strict=True):
        row[:] = side[0]
        row[moves.LABELS[side]] = side
        row[list(_ALIASES)] = row[list(_ALIASES.values())]
    return np.column_stack([heads, made[(offsets < 0).astype(int), labels]]).astype(np.int32)


@helper
def _best_moves(truth: Integers, stack: Integers, depth: int, front: int) -> tuple[int, int, int]:
    """Return the shift, the left move and the right move, or -1 for those that lose more arcs.

    A wrong arc is best made with no label, so that it yields no relation.
    """
    top = moves.STACK_FLOOR + depth - 1
    s0, s1, size, never = stack[top], stack[top - 1], len(truth), 1000
    head, orphans = truth[s0, 0], 0
    for word in range(front, size):
        orphans += truth[word, 0] == s0
    shift = left = never
    if front < size:
        shift, left = 0, orphans + (head > front or (depth > 1 and head == s1))
        for place in range(moves.STACK_FLOOR, top + 1):
            shift += truth[stack[place], 0] == front
            shift += place < top and truth[front, 0] == stack[place]
    right = orphans + (head >= front) if depth > 1 else never
    least = min(shift, left, right)
    left_move = truth[s0, 1] if head == front else moves.FIRST_LEFT
    right_move = truth[s0, 1] if head == s1 else moves.FIRST_RIGHT
    return (
        moves.SHIFT if shift == least else -1,
        left_move if left == least else -1,
        right_move if right == least else -1,
    )


_sum_rows = row_sum(moves.FEATURES, HIDDEN, rectified=True)


@kernel
def _practice(
    batch: tuple[Integers, Integers, Integers],
    weights: tuple[Floats, Floats, Floats],
    room: tuple[Integers, Integers, Integers, Floats, Floats],
    follows: NDArray[np.bool_],
    record: tuple[Integers, Floats, Floats],
) -> tuple[int, int]:
    """Parse a batch, and record each step's features, hidden layer and error in the scores."""
    words, truth, ends = batch
    shares, output_weights, output_bias = weights
    state, stack = room[:2]
    rows, hidden, errors = record
    start = step = wrong = 0
    for end in ends:
        size, depth, front = end - start, 0, 0
        moves.begin(words, start, size, state, stack)
        while front < size or depth > 1:
            move, stop = moves.allowed(depth, front, size)
            if depth:
                moves.look_ahead(state, front, size, rows[step])
                moves.look_below(state, stack, depth, rows[step, moves.AHEAD :])
                moves.look_near(state, stack, depth, front, rows[step, -moves.NEAR :])
                _sum_rows(shares, rows, step, hidden, step)
                to_scores(hidden, step, output_weights, 0, errors, step)
                right = _best_moves(truth[start:end], stack, depth, front)
                guess, move = _score_error(errors[step], output_bias, move, stop, right)
                wrong += guess != move
                move = guess if follows[step] else move
                step += 1
            depth, front = moves.make(move, state, stack, depth, front)
        start = end
    return step, wrong


@helper
def _score_error(
    scores: Floats, bias: Floats, first: int, stop: int, right: tuple[int, int, int]
) -> tuple[int, int]:
    """Turn `scores` into the loss's gradient. Return the top move and the top right move."""
    guess = first
    for move in range(len(scores)):
        scores[move] = scores[move] + bias[move] if first <= move < stop else -np.inf
        if move > first and scores[move] > scores[guess]:
            guess = move
    highest, total, right_total, best = scores[guess], 0.0, 0.0, -1
    for move in range(len(scores)):
        scores[move] = np.exp(max(scores[move] - highest, np.float32(-25)))
        total += scores[move]
        if move in right:
            right_total += scores[move]
            best = move if best < 0 or scores[move] > scores[best] else best
    for move in range(len(scores)):
        scores[move] *= 1 / total - (move in right) / right_total
    return guess, best


@kernel
def _spread(errors: Floats, hidden: Floats, rows: Integers, gradient: Floats) -> None:
    """Add each step's error in the hidden layer to the rows of its features."""
    for step in range(len(errors)):
        error = errors[step]
        for unit in range(HIDDEN):
            error[unit] *= hidden[step, unit] > 0
        for row in rows[step]:
            target = gradient[row]
            for unit in range(len(target)):
                target[unit] += error[unit]
