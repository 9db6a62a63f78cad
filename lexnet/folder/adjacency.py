"""The rule of Bel-Enguix and Zock (2013): which tokens make nodes, and which two make an edge."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.folder.counts import TAGS_OF, Integers
from lexnet.tokens import Tokens


class Adjacent(NamedTuple):
    """Each time that two kept words follow each other."""

    place: NDArray[np.intp]
    """The first word's position among the tokens."""

    first: Integers
    second: Integers


def kept_readings(
    vocabulary: pa.Table, keep: Collection[str], stop_words: Collection[str] = ()
) -> NDArray[np.bool_]:
    """Flag the readings that make nodes: those of a kept part of speech, but no stop words."""
    tagged = np.isin(vocabulary["tag"].to_numpy(), [tag for name in keep for tag in TAGS_OF[name]])
    stopped = pc.is_in(vocabulary["lemma"], pa.array(list(stop_words), pa.string()))
    return np.asarray(tagged & ~stopped.to_numpy())


def adjacent_words(tokens: Tokens, word_of_reading: Integers) -> Adjacent:
    """Find each two different words that follow each other in a sentence.

    A reading whose word is -1 is dropped, and does not separate its neighbors.
    """
    places = np.flatnonzero((word_of_reading >= 0).take(tokens.ids))
    words = word_of_reading.take(tokens.ids.take(places))
    lengths = np.diff(tokens.sentence_ends, prepend=0)
    sentence = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[places]
    joined = np.flatnonzero((sentence[:-1] == sentence[1:]) & (words[:-1] != words[1:]))
    return Adjacent(places[joined], words[joined], words[joined + 1])
