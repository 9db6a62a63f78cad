"""Finds where sentences end: at stops, and at the line breaks that are not mere wrapping."""

import numpy as np
from numpy.typing import NDArray

from lexnet.text.counting import count_flagged
from lexnet.text.cues import Cues
from lexnet.text.scanner import GLUED, NEW_LINE, NEW_PARAGRAPH, Scan
from lexnet.text.vocabulary import Flags

Places = NDArray[np.intp]

_MOST_CLOSING_MARKS = 3  # after a stop, as in ?")
_WIDEST_WRAP = 140  # bytes
_LONG_LINE = 30  # bytes, more than most headings have
_MOST_LINES = 12  # that one wrapped sentence plausibly fills


def sentence_ends(scan: Scan, cues: Cues) -> NDArray[np.int32]:
    """For each sentence, the number of tokens up to its end."""
    ends = np.zeros(len(scan.ids) + 1, np.bool_)
    ends[_stops(scan, cues)] = True
    ends[_omissions(scan, cues)] = True
    lines = _Lines(scan, cues, ends)
    ends[lines.ends[~lines.wrapped()]] = True
    return np.flatnonzero(ends).astype(np.int32)


def _stops(scan: Scan, cues: Cues) -> Places:
    """The token counts at which punctuation ends a sentence."""
    ids, last = scan.ids, len(scan.ids) - 1
    marks = np.flatnonzero((cues.stop | cues.weak_stop | cues.abbreviation).take(ids))
    trailing = cues.closing_mark | cues.stop | cues.weak_stop
    ends = marks + 1
    for _ in range(_MOST_CLOSING_MARKS):
        ends += _glued(scan, ends) & trailing[ids[np.minimum(ends, last)]]
    following = np.minimum(ends, last)
    mark, after = ids[marks], ids[following]
    # In lower case a sentence may follow "why?", but not '"Why?"' or "why...".
    bare = (ends == marks + 1) & (scan.stops[marks] - scan.starts[marks] == 1)
    weak_stop = cues.weak_stop[mark] & (bare | ~cues.lower[after])
    abbreviation = cues.abbreviation[mark] & cues.sentence_start[after]
    inside = (cues.stop[mark] | weak_stop | abbreviation) & ~cues.pause[after]
    return np.asarray(ends[inside | (ends > last) | (scan.gaps[following] == NEW_PARAGRAPH)])


def _omissions(scan: Scan, cues: Cues) -> Places:
    """The token counts at the end of each "@ @ @", with which COCA marks words that it left out."""
    if not cues.at_sign.any():
        return np.empty(0, np.intp)
    signs = cues.at_sign.take(scan.ids)
    continues = np.append(signs & np.roll(signs, 1) & (scan.gaps < NEW_PARAGRAPH), False)
    return np.flatnonzero(continues[:-2] & continues[1:-1] & ~continues[2:]) + 2


def _glued(scan: Scan, tokens: Places) -> Flags:
    """Whether each token exists and follows the one before with no space."""
    return np.asarray((tokens < len(scan.gaps)) & (scan.gaps.take(tokens, mode="clip") == GLUED))


class _Lines:
    """The lines of a batch. Each array has an entry for each line and the break after it.

    All evidence comes from a line's own paragraph, and so from its own document.
    """

    def __init__(self, scan: Scan, cues: Cues, stopped: Flags) -> None:
        self._cues = cues
        firsts = np.flatnonzero(scan.gaps >= NEW_LINE)
        self.ends = np.append(firsts[1:], len(scan.ids))
        following = np.roll(firsts, -1)
        following += cues.opening_mark[scan.ids[following]] & _glued(scan, following + 1)
        self._next, self._last = scan.ids[following], scan.ids[self.ends - 1]
        self._first = np.roll(self._next, 1)
        self._fresh_start = cues.sentence_start[self._next] & cues.function_word[self._next]
        self._has_stop = np.logical_or.reduceat(stopped[1:], firsts)
        self._has_grammar = count_flagged(cues.function_word, scan.ids, self.ends) > 0
        self._has_verb = count_flagged(cues.verb, scan.ids, self.ends) > 0
        self._in_paragraph = np.roll(scan.gaps[firsts], -1) == NEW_LINE
        self._undecided = self._in_paragraph & ~stopped[self.ends] & ~cues.bullet[self._next]
        self._lengths = _line_lengths(scan, cues, firsts, self.ends)
        self._widths = _over_runs(np.maximum, self._lengths, self._in_paragraph)
        # Near 1 or above if the next word had no room on this line.
        needed = self._lengths + 1 + np.roll(_word_lengths(scan, firsts), -1)
        self._fullness = np.where(self._widths <= _WIDEST_WRAP, needed / self._widths, 0)

    def wrapped(self) -> Flags:
        """Whether each line's sentence goes on, unlike a heading's or a list item's."""
        cues, undecided = self._cues, self._undecided
        full = undecided & (self._fullness > 0.8)
        before_lower = undecided & cues.lower[self._next]
        unfinished = undecided & cues.continues[self._last] & ~self._fresh_start
        linked = full | before_lower | unfinished
        in_prose = self._reaches_stop(linked)

        # Lower case shows a wrap if the writer uses capitals, or if the line is no short heading.
        capitalized = cues.capital[self._first[_run_starts(before_lower | unfinished)]]
        grammatical = self._has_grammar | np.roll(self._has_grammar, -1)
        evident = unfinished | (
            before_lower
            & np.where(in_prose, capitalized | (self._fullness > 0.6), capitalized & grammatical)
        )
        return np.asarray(evident | (full & self._looks_wrapped(evident, full, in_prose)))

    def _reaches_stop(self, linked: Flags) -> Flags:
        """Whether a stop comes in the next few lines, all `linked` to this one."""
        line = np.arange(len(linked))
        stop = _next_true(np.roll(self._has_stop, -1))
        return np.asarray((stop < _next_true(~linked)) & (stop - line < _MOST_LINES))

    def _looks_wrapped(self, evident: Flags, full: Flags, in_prose: Flags) -> Flags:
        """Whether a full line was wrapped, judging by the other lines of its paragraph."""
        breaks, before_name = self._total(self._undecided), ~self._cues.sentence_start[self._next]
        signs = evident | self._has_stop | (self._has_verb & ~self._fresh_start)
        typical = 3 * self._total(self._undecided & signs) >= breaks
        typical &= 3 * self._total(full) >= 2 * breaks
        # With few lines to judge by, a long one is no heading if a name or a number follows.
        lone = (breaks <= 3) & (self._lengths >= _LONG_LINE) & before_name
        # Even with no stop in sight, only wrapping makes many long lines equally long.
        even = (breaks >= 4) & (self._widths >= 2 * _LONG_LINE)
        even &= self._total(self._fullness > 1) >= 0.9 * breaks
        even &= 2 * self._total(self._has_grammar & before_name) > breaks
        return np.asarray((in_prose & (typical | lone)) | even)

    def _total(self, lines: Flags) -> Places:
        """For each line, how many of `lines` have a break inside its paragraph."""
        return _over_runs(np.add, (lines & self._in_paragraph).astype(np.intp), self._in_paragraph)


def _line_lengths(scan: Scan, cues: Cues, firsts: Places, ends: Places) -> Places:
    """In bytes. Lines that a broken word ties together count as one, of their mean length."""
    lengths = scan.stops[ends - 1] - scan.starts[firsts]
    return np.asarray(lengths // (1 + count_flagged(cues.broken, scan.ids, ends)))


def _word_lengths(scan: Scan, firsts: Places) -> Places:
    """The bytes of each token and of the punctuation that sticks to it."""
    lasts = firsts.copy()
    for _ in range(_MOST_CLOSING_MARKS):
        lasts += _glued(scan, lasts + 1)
    return np.asarray(scan.stops[lasts] - scan.starts[firsts])


def _over_runs(combine: np.ufunc, values: NDArray[np.integer], linked: Flags) -> Places:
    """For each line, `values` combined over its run of lines that are `linked` to the next."""
    opens = ~np.roll(linked, 1)
    return np.asarray(combine.reduceat(values, np.flatnonzero(opens))[np.cumsum(opens) - 1])


def _run_starts(linked: Flags) -> Places:
    """For each line, the first of its run."""
    return _over_runs(np.minimum, np.arange(len(linked)), linked)


def _next_true(flags: Flags) -> Places:
    """For each place, the first one from there on that is flagged, or one past the end."""
    return np.minimum.accumulate(np.where(flags, np.arange(len(flags)), len(flags))[::-1])[::-1]
