"""Quotes hits in their context."""

from bisect import bisect_left
from operator import sub
from typing import NamedTuple

import numpy as np

from lexnet.usage.matching import Hits
from lexnet.usage.subcorpus import Part, Subcorpus
from lexnet.usage.text_index import TextIndex

SHARD_LETTERS = 8
"""Of a shard's id, in a line's `place`."""

_LINES_AT_ONCE = 1000


class Line(NamedTuple):
    left: str
    match: str
    right: str
    source: str
    document: str
    """Its title, or its file inside an archive, or its number within the source."""

    place: str
    """What `Network.passage` takes. It holds until that shard is rewritten."""

    @property
    def sentence(self) -> str:
        """The three parts as running text."""
        before = " " * (not self.left.endswith(tuple("([“‘«-–—/")))
        after = " " * (not self.right.startswith(tuple(".,;:!?)]”’»'-–—/")))
        return f"{self.left}{before}{self.match}{after}{self.right}".strip()


def quote(
    corpus: Subcorpus, part: Part, text: TextIndex, hits: Hits, context: int | None
) -> list[Line]:
    """Quote `context` tokens on each side, within the document; or with None, the sentence."""
    if len(hits.starts) > _LINES_AT_ONCE:
        cuts = range(0, len(hits.starts), _LINES_AT_ONCE)
        some = (hits.select(slice(cut, cut + _LINES_AT_ONCE)) for cut in cuts)
        return [line for each in some for line in quote(corpus, part, text, each, context)]
    starts, stops = hits.starts.tolist(), hits.stops.tolist()
    if context is None:
        firsts, ends = (edges.tolist() for edges in text.sentences_at(hits.starts))
    else:
        firsts, ends = [it - context for it in starts], [it + context for it in stops]
    # Each line gets a row of as many tokens, from the one before its first.
    width = max(map(sub, ends, firsts), default=0) + 1
    positions = np.add.outer(np.array(firsts, np.intp), np.arange(-1, width - 1))
    written, token_ends = text.spellings.joined(text.spellings_at(positions.ravel()))
    offsets, document_starts = token_ends.data, text.document_starts.data
    sources, names = text.document_sources.data, corpus.source_names
    titles, files, shard = text.titles, text.files, part.shard.id[:SHARD_LETTERS]
    digests = text.digest_list
    lines, opening, closing, at = [], 0, 0, 0
    for first, start, stop, end in zip(firsts, starts, stops, ends, strict=True):
        if not opening <= start < closing:
            row = bisect_left(document_starts, start) - 1
            opening, closing = document_starts[row], document_starts[row + 1]
            source = names[digests[sources[row]]]
            document = titles[row] or files[row] or str(corpus.document_number(part, text, row))
        shift, at = at - first, at + width
        before, after = offsets[start + shift], offsets[stop + shift]
        left = written[offsets[(first if first > opening else opening) + shift] : before].strip()
        right = written[after : offsets[(end if end < closing else closing) + shift]].strip()
        match, place = written[before:after].rstrip(), f"{shard}:{start}-{stop}"
        lines.append(Line(left.decode(), match.decode(), right.decode(), source, document, place))
    return lines
