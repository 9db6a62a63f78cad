"""Parses English from its stored tokens and tags, with a network of one hidden layer.

Each word belongs to a class: a common word has its own, and a rarer one shares that of similar
words. A class's share of the hidden layer is computed once, in integers, so a move costs a sum of
rows and one small product, and a parse never depends on the batch or on the processor.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.compiled import kernel
from lexnet.numeric import aligned_zeros
from lexnet.text import transitions as moves
from lexnet.text.lexicon import MODEL, UNKNOWN, load_lexicon
from lexnet.text.products import aligned, best_choice, product, row_sum
from lexnet.text.vocabulary import flags
from lexnet.tokens import Dependency, Tag, Tokens

Integers = NDArray[np.int32]
Floats = NDArray[np.float32]

HIDDEN = 128
ENDINGS = 4
"""None, -s, -ing, and any other inflection."""

# The parser does not attach punctuation. It sees which mark comes last before each word.
_MARKS = [",", "\"“”'", "-", "— – --", ":;", "([", ")]", ".?!", "/"]
_MARK_CODES = {
    mark: code
    for code, group in enumerate(_MARKS, 1)
    for mark in (group.split() if " " in group else group)
}
_COMMA, _OTHER_MARK = 1, len(_MARKS) + 1
_SENTENCE_START = 2 * _OTHER_MARK + 2
_FARTHEST_VERB = 9

_sum_ahead = row_sum(moves.AHEAD, HIDDEN, rectified=False)
_sum_below = row_sum(moves.BELOW, HIDDEN, rectified=False)
_sum_all = row_sum(moves.NEAR + 2, HIDDEN, rectified=True)
to_scores = product(HIDDEN, moves.MOVES)
_best_move = best_choice(moves.MOVES)

_SUMS = moves.LONGEST + 1
"""Spare rows for the sum of the features ahead of each word, and as many for those below."""


@dataclass(frozen=True)
class Sentences:
    """The words of some sentences, without their punctuation."""

    words: Integers
    """A row for each word, with the columns that `transitions` names."""

    positions: Integers
    """Each word's place among the tokens."""

    ends: Integers

    @classmethod
    def of(cls, tokens: Tokens, classes: NDArray[np.uint16]) -> "Sentences":
        """Describe `tokens`, given the class of each row of their vocabulary."""
        tags = tokens.vocabulary["tag"].to_numpy()
        marks = np.zeros(len(tags), np.int32)
        punctuation = np.flatnonzero(tags == Tag.PUNCT)
        marks[punctuation] = [
            _MARK_CODES.get(form, _OTHER_MARK)
            for form in tokens.vocabulary["form"].take(punctuation).to_pylist()
        ]
        readings = np.column_stack([classes, tags, marks]).astype(np.int32)
        words = np.empty((len(tokens.ids), moves.HEAD), np.int32)
        positions, ends = np.empty((2, len(tokens.ids)), np.int32)
        ids, sentence_ends = tokens.ids.astype(np.int32), tokens.sentence_ends.astype(np.int32)
        count, pieces = _list_words(ids, sentence_ends, readings, words, positions, ends)
        return cls(words[:count], positions[:count], ends[:pieces])


def class_keys(vocabulary: pa.Table, groups: NDArray[np.uint16]) -> Integers:
    """Return one number for each reading's group, tag and ending, given each known word's group."""
    lexicon, forms = load_lexicon(), vocabulary["form"].combine_chunks()
    words = lexicon.find(forms)
    compounds = np.flatnonzero((words == UNKNOWN) & flags(pc.match_substring(forms, "-")))
    words[compounds] = lexicon.find(pc.replace_substring_regex(forms.take(compounds), ".*-", ""))
    endings = np.select([flags(pc.ends_with(forms, end)) for end in ("s", "ing")], [1, 2], 3)
    endings *= flags(pc.not_equal(forms, vocabulary["lemma"].combine_chunks()))
    tags = vocabulary["tag"].to_numpy()
    return np.asarray((groups[words].astype(int) * len(Tag) + tags) * ENDINGS + endings, np.int32)


@dataclass(frozen=True)
class Parser:
    """The weights of the network."""

    groups: NDArray[np.uint16]
    """For each word of the lexicon, its own number if it is common, or else its cluster's."""

    classes: NDArray[np.uint16]
    """The class for each of `class_keys`."""

    embeddings: NDArray[np.int8]
    """A row for each class."""

    word_weights: NDArray[np.int8]
    """From an embedding to its share of the hidden layer, in each of the `WORD_FEATURES`."""

    word_scale: Floats
    other_shares: NDArray[np.int16]
    output_weights: Floats
    output_bias: Floats

    @cached_property
    def _shares(self) -> NDArray[np.int16]:
        # These sums of small integers are exact in float32, whatever their order.
        words = self.embeddings.astype(np.float32) @ self.word_weights.astype(np.float32)
        words *= self.word_scale
        rounded = np.rint(words, out=words).astype(np.int16).reshape(-1, HIDDEN)
        return np.concatenate([self.other_shares, rounded])

    def parse(self, tokens: Tokens) -> tuple[NDArray[np.int16], NDArray[np.uint8]]:
        """Return each token's offset to its head, and its `Dependency`."""
        sentences = Sentences.of(tokens, self.classes[class_keys(tokens.vocabulary, self.groups)])
        offsets = np.zeros(len(tokens.ids), np.int16)
        dependencies = np.full(len(tokens.ids), Dependency.PUNCT, np.uint8)
        shares = aligned_zeros((len(self._shares) + 2 * _SUMS, HIDDEN), np.int16)
        shares[: len(self._shares)] = self._shares
        _parse(
            (sentences.words, sentences.positions, sentences.ends),
            (shares, aligned(self.output_weights), self.output_bias),
            workspace(),
            offsets,
            dependencies,
        )
        return offsets, dependencies


@cache
def load_parser() -> Parser:
    with np.load(MODEL / "parser.npz") as weights:
        return Parser(**weights)


def workspace() -> tuple[Integers, Integers, Integers, Floats, Floats]:
    """Return room for one sentence's state and stack, and one move's features and layers."""
    return (
        np.empty((moves.LONGEST + 1, moves.COLUMNS), np.int32),
        np.empty(moves.STACK_FLOOR + moves.LONGEST, np.int32),
        np.empty(moves.FEATURES, np.int32),
        aligned_zeros((1, HIDDEN)),
        np.empty((1, moves.MOVES), np.float32),
    )


_VERB, _AUX, _ADJ, _ROOT = int(Tag.VERB), int(Tag.AUX), int(Tag.ADJ), int(Dependency.ROOT)
_FARTHEST_HEAD = np.iinfo(np.int16).max


@kernel
def _list_words(
    ids: Integers,
    sentence_ends: Integers,
    readings: Integers,
    words: Integers,
    positions: Integers,
    ends: Integers,
) -> tuple[int, int]:
    """Fill the last three arrays. Return how many words there are, and how many sentences."""
    count = pieces = token = 0
    for sentence_end in sentence_ends:
        while token < sentence_end:
            first, last_token = count, min(sentence_end, token + _FARTHEST_HEAD)
            mark, comma = _SENTENCE_START, False
            while token < last_token and count - first < moves.LONGEST:
                reading = ids[token]
                if readings[reading, 2]:
                    comma |= readings[reading, 2] == _COMMA
                    mark = 2 * readings[reading, 2] + comma
                else:
                    words[count, moves.CLASS] = readings[reading, 0]
                    words[count, moves.TAG] = 1 + readings[reading, 1]
                    words[count, moves.MARK_BEFORE], positions[count] = mark, token
                    count, mark, comma = count + 1, 0, False
                token += 1
            to_verb = after_nouns = 0
            for word in range(count - 1, first - 1, -1):
                words[word, moves.WORDS_TO_VERB] = to_verb
                words[word, moves.TAG_AFTER_NOUNS] = after_nouns
                tag, marked = words[word, moves.TAG] - 1, words[word, moves.MARK_BEFORE] > 0
                is_verb = tag in (_VERB, _AUX)
                to_verb = 1 if is_verb else min(to_verb + (to_verb > 0), _FARTHEST_VERB)
                if tag > _ADJ or marked:
                    after_nouns = 2 * tag + 2 + marked
            ends[pieces] = count
            pieces += count > first
    return count, pieces


@kernel
def _parse(
    sentences: tuple[Integers, Integers, Integers],
    weights: tuple[NDArray[np.int16], Floats, Floats],
    room: tuple[Integers, Integers, Integers, Floats, Floats],
    offsets: NDArray[np.int16],
    dependencies: NDArray[np.uint8],
) -> None:
    words, positions, ends = sentences
    shares, output_weights, output_bias = weights
    state, stack, rows, hidden, scores = room
    start, ahead, below = 0, len(shares) - 2 * _SUMS, len(shares) - _SUMS
    for end in ends:
        size, depth, front = end - start, 0, 0
        moves.begin(words, start, size, state, stack)
        for word in range(1, size + 1):
            moves.look_ahead(state, word, size, rows)
            _sum_ahead(shares, rows, 0, shares, ahead + word)
        while front < size or depth > 1:
            move, stop = moves.allowed(depth, front, size)
            if depth:
                moves.look_near(state, stack, depth, front, rows)
                rows[moves.NEAR], rows[moves.NEAR + 1] = ahead + front, below + depth
                _sum_all(shares, rows, 0, hidden, 0)
                to_scores(hidden, 0, output_weights, 0, scores, 0)
                move = _best_move(scores, output_bias, move, stop)
            depth, front = moves.make(move, state, stack, depth, front)
            if move == moves.SHIFT:
                moves.look_below(state, stack, depth, rows)
                _sum_below(shares, rows, 0, shares, below + depth)
        for word in range(size):
            token, move = positions[start + word], state[word, moves.MOVE]
            offsets[token] = positions[start + state[word, moves.HEAD]] - token
            dependencies[token] = _ROOT if move == moves.SHIFT else moves.LABELS[move]
        start = end
