"""Finds where sentences end: at stops, and at the line breaks that are not mere wrapping."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexnet.text import abbreviations
from lexnet.text.features import (
    CAPITAL,
    HAS_DOT,
    HAS_LETTER,
    LOWER_CASE,
    TITLE_CASE,
    UPPER_CASE,
    Types,
)
from lexnet.text.lexicon import Lexicon
from lexnet.text.scanner import GLUED, NEW_LINE, NEW_PARAGRAPH, Scan
from lexnet.text.stop_words import CONJUNCTIONS, DETERMINERS, FUNCTION_WORDS, words
from lexnet.text.vocabulary import among, matching

Flags = NDArray[np.bool_]
Places = NDArray[np.intp]

_CLOSERS = words("\" ' ) ] } ” » › 」 』 _ * ))")
_BULLETS = words("* ** *** - – • · ▪ ● # ## ### | = == ===")
# A heading or a sentence hardly ever ends in one of these.
_LEADS_ON = (
    (DETERMINERS | CONJUNCTIONS) - words("her his each another so though yet while")
) | words(", ( & of to with from by for at in into as than between whose which is are was were")
_TITLES = frozenset(
    f"{title}." for title in abbreviations.TITLES | abbreviations.CAPITALIZED_TITLES
) | words("e.g. i.e. v.")

_USUALLY = 90  # percent of a word's occurrences
_WIDEST_WRAP = 140  # bytes
_NARROWEST_PLAIN_WRAP = 30  # bytes
_FULL_SHARE = 0.8  # of the paragraph's widest line
_MOST_LINES = 12  # that one wrapped sentence plausibly fills


@dataclass(frozen=True)
class _Cues:
    """What each type says about a boundary next to it."""

    stop: Flags
    """A full stop."""

    outcry: Flags
    """A question mark, an exclamation mark or an ellipsis, after which a sentence may go on."""

    abbreviation: Flags
    title: Flags
    closer: Flags
    bullet: Flags
    leads_on: Flags
    lower: Flags
    capital: Flags

    opener: Flags
    """A word that would not have its capital inside a sentence."""


def sentence_ends(scan: Scan, types: Types, lexicon: Lexicon) -> NDArray[np.int32]:
    """For each sentence, the number of tokens up to its end."""
    cues = _read_cues(types, lexicon)
    ends = np.zeros(len(scan.ids) + 1, np.bool_)
    ends[_stops(scan, cues)] = True
    ends[_line_ends(scan, cues, ends)] = True
    ends[0] = False
    return np.flatnonzero(ends).astype(np.int32)


def _read_cues(types: Types, lexicon: Lexicon) -> _Cues:
    forms, letters = types.forms, types.having(HAS_LETTER)
    signs = np.flatnonzero(~letters)
    outcry = np.zeros_like(letters)
    outcry[signs] = matching(forms.take(signs), r"^([?!]+|\.\.+)$")
    usually_lower = lexicon.lower_case[types.words] >= _USUALLY
    title = among(forms, _TITLES)
    dotted = np.flatnonzero(letters & types.having(HAS_DOT))
    abbreviation = np.zeros_like(letters)
    abbreviation[dotted] = matching(forms.take(dotted), r"\.$")
    return _Cues(
        stop=among(forms, words(". 。 ।")),
        outcry=outcry,
        abbreviation=abbreviation & ~title,
        title=title,
        closer=among(forms, _CLOSERS),
        bullet=among(forms, _BULLETS),
        # "Vitamin A" and "Portland, OR" do end lines.
        leads_on=title | (among(forms, _LEADS_ON) & ~_is_label(types)),
        lower=letters & (types.cases == LOWER_CASE),
        capital=types.having(CAPITAL),
        opener=((types.cases == TITLE_CASE) & usually_lower & ~abbreviation)
        | (
            (types.cases == UPPER_CASE)
            & among(
                forms, abbreviations.OPENERS - FUNCTION_WORDS | words("the it he she they we this")
            )
        ),
    )


def _is_label(types: Types) -> Flags:
    return types.having(CAPITAL) & among(types.forms, words("a or in"))


def _stops(scan: Scan, cues: _Cues) -> Places:
    """The token counts at which punctuation ends a sentence."""
    ids, last = scan.ids, len(scan.ids) - 1
    marks = np.flatnonzero((cues.stop | cues.outcry | cues.abbreviation).take(ids))
    trailing = cues.closer | cues.stop | cues.outcry
    ends = marks + 1
    for _ in range(3):  # as in ?")
        following = np.minimum(ends, last)
        ends += (ends <= last) & (scan.gaps[following] == GLUED) & trailing[ids[following]]
    following = np.minimum(ends, last)
    mark, after = ids[marks], ids[following]
    closes_paragraph = (ends > last) | (scan.gaps[following] == NEW_PARAGRAPH)
    goes_on = (scan.gaps[following] == GLUED) & cues.leads_on[after] & ~cues.capital[after]
    # '"Who?" asked Alice' goes on, and so does "well... maybe".
    bare = (ends == marks + 1) & (scan.stops[marks] - scan.starts[marks] == 1)
    outcry = cues.outcry[mark] & (bare | ~cues.lower[after])
    abbreviation = cues.abbreviation[mark] & cues.opener[after]
    return ends[closes_paragraph | (~goes_on & (cues.stop[mark] | outcry | abbreviation))]


def _line_ends(scan: Scan, cues: _Cues, stopped: Flags) -> Places:
    """The token counts at which a line's end is a sentence's end.

    A break is wrapping if the words around it say so, or if the line is full and its paragraph
    looks wrapped. Any other line is a heading, an item or a sentence of its own.
    """
    firsts = np.flatnonzero(scan.gaps >= NEW_LINE)
    ends = np.append(firsts[1:], len(scan.ids))
    opens = scan.gaps[firsts] == NEW_PARAGRAPH
    paragraph, tops = np.cumsum(opens) - 1, np.flatnonzero(opens)
    following = np.roll(firsts, -1)
    before, after = scan.ids[ends - 1], scan.ids[following]
    undecided = ~(np.roll(opens, -1) | stopped[ends] | cues.bullet[after])

    def total(lines: Flags) -> Places:
        return np.add.reduceat(lines, tops, dtype=np.intp)[paragraph]

    lengths = scan.stops[ends - 1] - scan.starts[firsts]
    widths = np.maximum.reduceat(lengths, tops)[paragraph]
    needed = lengths + 1 + scan.stops[following] - scan.starts[following]
    full = (needed > _FULL_SHARE * widths) & (widths <= _WIDEST_WRAP)

    # How many lines on a stop comes, if one comes before the paragraph ends.
    line = np.arange(len(firsts))
    has_stop = np.logical_or.reduceat(stopped[1:], firsts)
    next_stop = np.minimum.accumulate(np.where(has_stop, line, len(line))[::-1])[::-1]
    next_stop = np.append(next_stop[1:], len(line))
    stop_comes = np.append(paragraph, -1)[next_stop] == paragraph
    stop_soon = stop_comes & (next_stop - line <= _MOST_LINES)

    # A capital that began the sentence shows that this writer would begin the next with one.
    capitalized = cues.capital[scan.ids[firsts]] & ~(total(undecided) > _MOST_LINES)
    in_prose = stop_soon | (stop_comes & (total(has_stop) * _MOST_LINES > total(line >= 0)))
    runs_on = cues.lower[after] & (
        in_prose | _began_with_capital(capitalized, cues.lower[scan.ids[firsts]], opens)
    )
    leads_on = cues.leads_on[before] & (~cues.opener[after] | (full & stop_soon))
    wraps = undecided & (runs_on | leads_on)

    evidence = total(undecided & (wraps | has_stop))
    wrapped = (3 * evidence >= total(undecided)) & (
        3 * total(undecided & full) >= 2 * total(undecided)
    )
    # With no evidence either way, a long line that a stop soon follows is no heading.
    plausible = (lengths >= _NARROWEST_PLAIN_WRAP) & (total(undecided) <= 3) & ~cues.opener[after]
    wraps |= undecided & full & in_prose & (wrapped | plausible)
    return ends[~wraps]


def _began_with_capital(capital: Flags, lower: Flags, opens: Flags) -> Flags:
    """For each line, whether it or the one before starts with a capital, in one paragraph."""
    return capital | (lower & ~opens & np.roll(capital, 1))
