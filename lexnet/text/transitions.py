"""The parser's moves and what it sees, in the arc-hybrid system (Kuhlmann et al., 2011).

Words pass from a buffer onto a stack. A left move makes the top of the stack depend on the first
word of the buffer, and a right move makes it depend on the word below it.
"""

import numpy as np
from numpy.typing import NDArray

from lexnet.compiled import Index, helper, inlined
from lexnet.tokens import Dependency

Integers = NDArray[np.int32]

_LEFT = """dep advcl advmod amod aux aux:pass case cc compound cop det mark nmod nmod:poss nsubj
    nsubj:pass obj"""
_RIGHT = "dep acl advcl advmod appos case ccomp compound:prt conj flat nmod nsubj obj xcomp"

LABELS = np.array([Dependency.of(label) for label in f"dep {_LEFT} {_RIGHT}".split()], np.uint8)
"""The dependency that each move makes."""

SHIFT, FIRST_LEFT, FIRST_RIGHT, MOVES = 0, 1, 1 + len(_LEFT.split()), len(LABELS)

LONGEST = 250
"""Words. A longer sentence is parsed in pieces."""

# The columns that describe a word, and those that record its part of the parse so far.
CLASS, TAG, MARK_BEFORE, WORDS_TO_VERB, TAG_AFTER_NOUNS = range(5)
HEAD, MOVE, LEFTMOST, RIGHTMOST, LEFT_EDGE, CHILDREN = range(5, 11)
COLUMNS = CHILDREN + 1

NO_WORD = 0
"""The class beyond a sentence's ends. The other columns of the row there are 0 too."""

WORD_FEATURES, OTHER_FEATURES, OTHER_VALUES = 12, 15, 128
FEATURES = WORD_FEATURES + OTHER_FEATURES
FIRST_WORD_ROW = OTHER_FEATURES * OTHER_VALUES

AHEAD, BELOW, NEAR = 9, 8, 10
"""The same features, grouped by how often they change."""

STACK_FLOOR = 4
"""So many places at the bottom of the stack hold no word, and spare a test of its depth."""

_NOTED_CHILDREN = ["nsubj nsubj:pass", "obj", "case mark", "cc", "cop", "aux:pass", "det nmod:poss"]
_CHILD_BITS = np.array(
    [
        sum(
            1 << bit
            for bit, group in enumerate(_NOTED_CHILDREN)
            if label in map(Dependency.of, group.split())
        )
        for label in LABELS
    ],
    np.int32,
)
_OTHER = np.arange(OTHER_FEATURES) * OTHER_VALUES
"""The first row of weights of each of the other features."""

_DISTANCES = np.searchsorted([1, 2, 3, 5, 8, 14], np.arange(LONGEST + 1)).astype(np.int32)


@inlined
def begin(words: Integers, start: int, size: int, state: Integers, stack: Integers) -> None:
    """Copy a sentence's rows of `words` to `state`. The row `size` stands for no word."""
    for word in range(size + 1):
        for column in range(HEAD):
            state[word, column] = words[start + word, column] if word < size else 0
        state[word, HEAD] = state[word, LEFT_EDGE] = word
        state[word, LEFTMOST] = state[word, RIGHTMOST] = size
        state[word, MOVE] = state[word, CHILDREN] = 0
    for place in range(STACK_FLOOR):
        stack[place] = size


@inlined
def allowed(depth: int, front: int, size: int) -> tuple[int, int]:
    """Return the range of moves that are possible with `depth` words on the stack."""
    first = SHIFT if front < size else FIRST_RIGHT
    return first, MOVES if depth > 1 else FIRST_RIGHT if depth else FIRST_LEFT


@helper
def look_ahead(state: Integers, front: int, size: int, rows: Integers) -> None:
    """List the rows of weights of the `AHEAD` features, which depend on the `front` alone."""
    b1, b2, b3 = min(front + 1, size), min(front + 2, size), min(front + 3, size)
    rows[0], rows[1] = _word_rows(state, front) + 3, _word_rows(state, b1) + 4
    rows[2], rows[3] = _word_rows(state, b2) + 5, _word_rows(state, front - 1) + 11
    rows[4] = _OTHER[1] + state[b3, TAG]
    rows[5], rows[6] = _OTHER[4] + state[b1, MARK_BEFORE], _OTHER[5] + state[b2, MARK_BEFORE]
    rows[7] = _OTHER[12] + state[front, WORDS_TO_VERB]
    rows[8] = _OTHER[13] + state[front, TAG_AFTER_NOUNS]


@helper
def look_below(state: Integers, stack: Integers, depth: int, rows: Integers) -> None:
    """List those of the `BELOW` features, which last as long as the stack's top word does."""
    top = STACK_FLOOR + depth - 1
    s1, s2, s3 = stack[top - 1], stack[top - 2], stack[top - 3]
    rows[0], rows[1] = _word_rows(state, s1) + 1, _word_rows(state, s2) + 2
    rows[2] = _word_rows(state, state[s1, LEFTMOST]) + 7
    rows[3] = _word_rows(state, state[s1, RIGHTMOST]) + 10
    rows[4], rows[5] = _OTHER[0] + state[s3, TAG], _OTHER[7] + state[s1, CHILDREN]
    rows[6] = _OTHER[10] + state[state[s1, RIGHTMOST], MOVE]
    rows[7] = _OTHER[14] + state[state[s1, LEFT_EDGE], MARK_BEFORE]


@helper
def look_near(state: Integers, stack: Integers, depth: int, b0: int, rows: Integers) -> None:
    """List those of the `NEAR` features, of the stack's top word and the buffer's front, `b0`."""
    s0, s1 = stack[STACK_FLOOR + depth - 1], stack[STACK_FLOOR + depth - 2]
    rows[0], rows[1] = _word_rows(state, s0), _word_rows(state, state[s0, LEFTMOST]) + 6
    rows[2] = _word_rows(state, state[b0, LEFTMOST]) + 8
    rows[3] = _word_rows(state, state[s0, RIGHTMOST]) + 9
    rows[4] = _OTHER[2] + state[state[s0, LEFT_EDGE], MARK_BEFORE]
    rows[5] = _OTHER[3] + state[state[b0, LEFT_EDGE], MARK_BEFORE]
    rows[6], rows[7] = _OTHER[6] + state[s0, CHILDREN], _OTHER[8] + state[b0, CHILDREN]
    rows[8] = _OTHER[9] + state[state[s0, RIGHTMOST], MOVE]
    rows[9] = _OTHER[11] + _DISTANCES[b0 - s0] * 8 + _DISTANCES[max(s0 - s1, 0)]


@inlined
def make(move: int, state: Integers, stack: Integers, depth: int, front: int) -> tuple[int, int]:
    """Make a move. Return the new depth of the stack, and the new first word of the buffer."""
    top = STACK_FLOOR + depth - 1
    if move == SHIFT:
        stack[top + 1] = front
        return depth + 1, front + 1
    word = stack[top]
    if move < FIRST_RIGHT:
        head = front
        state[head, LEFTMOST], state[head, LEFT_EDGE] = word, state[word, LEFT_EDGE]
    else:
        head = stack[top - 1]
        state[head, RIGHTMOST] = word
    state[word, HEAD], state[word, MOVE] = head, move
    state[head, CHILDREN] |= _CHILD_BITS[move]
    return depth - 1, front


@helper
def _word_rows(state: Integers, word: Index) -> int:
    """Return the first of the rows of weights for a word's class. Each word feature has one."""
    return int(FIRST_WORD_ROW + state[np.uintp(word), CLASS] * WORD_FEATURES)
