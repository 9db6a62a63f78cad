"""Tags tokens in context, with a network of one hidden layer over a window of five tokens.

A type's share of the hidden layer depends only on its place in the window, so it is computed once
for many tokens, and a token costs five row sums and one small product. Every sum runs in a fixed
order, without BLAS, so a tag never depends on the batch or on the processor.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexnet.compiled import kernel
from lexnet.numeric import aligned_zeros
from lexnet.text.features import (
    HAS_DIGIT,
    HAS_LETTER,
    HAS_PUNCTUATION,
    HAS_SIGN,
    Types,
    embedding_rows,
)
from lexnet.text.lexicon import Lexicon
from lexnet.text.products import (
    aligned,
    best_choice,
    prefetch,
    product,
    row_sum,
)
from lexnet.text.vocabulary import DEBRIS, matching
from lexnet.tokens import Tag

Floats = NDArray[np.float32]
Integers = NDArray[np.int32]
Places = NDArray[np.intp]

REACH = 2
WINDOW = 2 * REACH + 1
EMBEDDING = 32
HIDDEN = 64
CHOICES = np.array([tag for tag in Tag if tag != Tag.PUNCT], np.uint8)
"""The network's outputs. It sees only tokens that hold a letter."""

OPEN = 255
"""In place of a tag: the context decides."""

_to_hidden = product(EMBEDDING, HIDDEN)
_fetch_shares = prefetch(WINDOW, HIDDEN)
_sum_shares = row_sum(WINDOW, HIDDEN, rectified=True)
_to_scores = product(HIDDEN, len(CHOICES))
_best_choice = best_choice(len(CHOICES))

_PLACES = np.array([0, 1, 3, 4, REACH])
"""The order in which a window's shares are added up. The last one includes the bias."""

_TOKENS_AT_ONCE = 1 << 17
"""The shares of so many tokens take about 20 MB."""

_FETCHED_AHEAD = 4  # tokens
_DOMAIN = r"\.[a-z]+/|..\.(com|org|net|edu|gov|info|io|uk|de|fr|ca|au|html?|php|jpe?g|png|gif|svg)$"
_PLACEHOLDER = r"^(formula|codice)_\d+$"  # WikiExtractor leaves these for math and code


@dataclass(frozen=True)
class Tagger:
    """The weights of the network."""

    embeddings: NDArray[np.int8]
    """A row for each feature, and a last one for the space beyond a sentence's ends."""

    hidden_weights: Floats
    """Shape (WINDOW * EMBEDDING, HIDDEN)."""

    hidden_bias: Floats
    output_weights: Floats
    output_bias: Floats

    settled: NDArray[np.uint8]
    """For each word of the lexicon and each case, the one tag that it takes, or `OPEN`."""

    def tag(
        self, types: Types, lexicon: Lexicon, ids: Integers, sentence_ends: Integers
    ) -> NDArray[np.uint8]:
        """Return the tag of each token, given as its place in `types`."""
        tags = self._settled_tags(types).take(ids)
        self.fill_in(tags, embedding_rows(types, lexicon), ids, sentence_ends)
        return tags

    def fill_in(
        self, tags: NDArray[np.uint8], rows: Integers, ids: Integers, sentence_ends: Integers
    ) -> None:
        """Decide the `tags` that are `OPEN`, given each type's `rows` of the embeddings."""
        vectors = np.zeros((len(rows) + 1, EMBEDDING), np.float32)
        _embed(rows, self.embeddings, vectors)
        vectors[-1] = self.embeddings[-1]
        hidden_weights, output_weights = aligned(self.hidden_weights), aligned(self.output_weights)
        hidden, scores = aligned_zeros((1, HIDDEN)), aligned_zeros((1, len(CHOICES)))
        bounds, all_open = np.append(0, sentence_ends), np.flatnonzero(tags == OPEN)
        for start in range(0, len(all_open), _TOKENS_AT_ONCE):
            tokens = all_open[start : start + _TOKENS_AT_ONCE]
            windows = np.zeros((len(tokens) + _FETCHED_AHEAD, WINDOW), np.int32)
            needed = np.zeros(WINDOW * len(vectors), np.bool_)
            _list_windows(ids, bounds, tokens, len(vectors), windows, needed)
            keys = np.flatnonzero(needed)
            shares, slots = aligned_zeros((len(keys), HIDDEN)), np.zeros(len(needed), np.int32)
            _find_shares(keys, vectors, hidden_weights, shares, slots)
            shares[np.searchsorted(keys, len(needed) - len(vectors)) :] += self.hidden_bias
            output = output_weights, self.output_bias, hidden, scores
            _choose_tags(tokens, slots.take(windows), shares, *output, tags)

    def _settled_tags(self, types: Types) -> NDArray[np.uint8]:
        tags = self.settled[types.words, types.cases]
        letterless = ~types.having(HAS_LETTER)
        tags[letterless] = Tag.SYM
        tags[letterless & types.having(HAS_PUNCTUATION)] = Tag.PUNCT
        tags[letterless & types.having(HAS_DIGIT)] = Tag.NUM
        odd = ~letterless & types.having(HAS_PUNCTUATION | HAS_SIGN)
        tags[matching(types.forms, f"{DEBRIS}|{_DOMAIN}|{_PLACEHOLDER}", odd)] = Tag.X
        return tags


@kernel
def _embed(rows: Integers, embeddings: NDArray[np.int8], vectors: Floats) -> None:
    for index in range(len(rows)):
        for feature in range(rows.shape[1]):
            row = rows[index, feature]
            for column in range(vectors.shape[1]):
                vectors[index, column] += np.float32(embeddings[row, column])


@kernel
def _list_windows(
    ids: Integers,
    sentence_bounds: Places,
    tokens: Places,
    types: int,
    windows: Integers,
    needed: NDArray[np.bool_],
) -> None:
    """Give each token a row of keys, each `column * types + type`, and flag those as `needed`.

    The last of the types stands for the space beyond a sentence's ends.
    """
    sentence = 0
    for row in range(len(tokens)):
        while sentence_bounds[sentence + 1] <= tokens[row]:
            sentence += 1
        first, end = sentence_bounds[sentence], sentence_bounds[sentence + 1]
        for column in range(WINDOW):
            at = tokens[row] + _PLACES[column] - REACH
            key = column * types + (ids[np.uintp(at)] if first <= at < end else types - 1)
            windows[row, column], needed[np.uintp(key)] = key, True


@kernel
def _find_shares(
    keys: Places, vectors: Floats, weights: Floats, shares: Floats, slots: Integers
) -> None:
    """Fill a row of `shares` for each key, and note that row in `slots[key]`."""
    for slot in range(len(keys)):
        column = keys[slot] // len(vectors)
        owner, slots[keys[slot]] = keys[slot] - column * len(vectors), slot
        _to_hidden(vectors, owner, weights, _PLACES[column], shares, slot)


@kernel
def _choose_tags(
    tokens: Places,
    windows: Integers,
    shares: Floats,
    weights: Floats,
    bias: Floats,
    hidden: Floats,
    scores: Floats,
    tags: NDArray[np.uint8],
) -> None:
    for row in range(len(tokens)):
        _fetch_shares(shares, windows, row + _FETCHED_AHEAD)
        _sum_shares(shares, windows, row, hidden, 0)
        _to_scores(hidden, 0, weights, 0, scores, 0)
        tags[tokens[row]] = CHOICES[_best_choice(scores, bias, 0, len(CHOICES))]
