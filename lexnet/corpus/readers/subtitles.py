"""SRT, WebVTT and ASS subtitles: a file, or each voice that it names, is one document."""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pysubs2 import SSAEvent, SSAFile

from lexnet.corpus.model import CorpusFile, Document, by_speaker
from lexnet.inputs import MEGABYTE

MAX_SUBTITLES = 20 * MEGABYTE
_MAX_STYLES = 1000

_PAUSE = 3000
"""Milliseconds of silence that end a sentence, if the next cue starts with a capital."""

_NOT_CUES = re.compile(r"(?m)(?<=\n\n)(?:NOTE\b(?:.+\n)*|.+\n(?=.*-->))")
"""WebVTT's comments and the names of cues, which the library takes for text."""

_HEADING = re.compile(r"[A-Z][\w'’ -]+")
_VOICE = re.compile(r"<v[.\w]* ([^<>]+)>")
_NAME = re.compile(r"([^\W\da-z][^\s:]*(?: [^\s:]+){0,3}): (?=\S)")
"""Who speaks, as a meeting's transcript puts it before every cue."""

_NOT_SPEECH = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^a-z()]*\)|^\W*\([^()]*\)|[♪♫]")
_NEW_SPEAKER = re.compile(
    r"^ *(?:(?:[-–—]|>>|&gt;&gt;) *)?[A-Z][A-Z\d .]+: |^ *(?:[-–—]|>>|&gt;&gt;) *"
)


class _Cue(NamedTuple):
    start: int
    end: int
    voice: str
    text: str


def read(file: CorpusFile) -> Iterator[Document]:
    markup = file.whole(MAX_SUBTITLES).decode().lstrip() + "\n"
    format = "ass" if "\nDialogue:" in markup else "vtt" if markup.startswith("WEBVTT") else "srt"
    markup = _NOT_CUES.sub("", markup) if format == "vtt" else markup
    with file.blamed(), warnings.catch_warnings(action="ignore"):
        events = SSAFile.from_string(markup, format, keep_html_tags=True)
    if not events and len(markup.split()) > 10:
        raise file.refusal("no file of subtitles: it has no cue", "To read it, use --as text.")
    if any(event.text.count("{") > _MAX_STYLES for event in events):
        raise file.error(f"a cue may hold at most {_MAX_STYLES:,} changes of style.")
    # Typesetters draw one line several times over, for its outline and shadow.
    cues = dict.fromkeys(_cue(event) for event in sorted(events) if event.is_text)
    spoken = _with_names([cue for cue in cues if cue.text])
    yield from by_speaker(_turns(spoken, "align:start" in markup), {})


def _cue(event: SSAEvent) -> _Cue:
    voice = _VOICE.match(event.text)
    lines = (_NOT_SPEECH.sub("", line).strip() for line in event.plaintext.split("\n"))
    text = "\n".join(filter(None, lines))
    return _Cue(event.start, event.end, voice[1] if voice else event.name, text)


def _with_names(cues: list[_Cue]) -> list[_Cue]:
    """If most cues start with a name and a colon, make those names their voices."""
    names = [_NAME.match(cue.text) for cue in cues]
    if sum(map(bool, names)) <= max(1, len(cues) / 2):
        return cues
    return [
        cue._replace(voice=name[1], text=cue.text[name.end() :]) if name else cue
        for cue, name in zip(cues, names, strict=True)
    ]


def _turns(cues: list[_Cue], is_automatic: bool) -> Iterator[tuple[str, str]]:
    """Yield each line once, with its voice. A sentence runs on from cue to cue."""
    pairs = list(pairwise([_Cue(0, 0, "", ""), *cues]))
    added = [_added_text(before.text, cue.text) for before, cue in pairs]
    # A character may well say "No." twice; only captions that roll repeat more than that.
    repeats = [(new, cue.text) for new, cue in zip(added, cues, strict=True) if new != cue.text]
    rolls = sum(bool(new) or text[-1] not in ".!?" for new, text in repeats)
    is_rolling = 4 * rolls >= len(cues) or (is_automatic and repeats)
    for (before, cue), new in zip(pairs, added, strict=True):
        if cue.voice != before.voice or (
            cue.start - before.end >= _PAUSE and cue.text[0].isupper()
        ):
            yield cue.voice, "\n\n"
        elif _HEADING.fullmatch(before.text) and cue.text[0].isupper():
            yield cue.voice, "\n"
        for line in (new if is_rolling else cue.text).splitlines():
            speech = _NEW_SPEAKER.sub("\n\n", line)
            yield cue.voice, speech + ("\n" if speech.isupper() else " ")


def _added_text(before: str, text: str) -> str:
    """Return what a cue adds to the last lines, or the last three or more words, before it."""
    for word in re.finditer(r"\S+", before := before[-300:]):
        shown = before[word.start() :]
        is_enough = before[word.start() - 1 : word.start()] in "\n" or len(shown.split()) > 2
        if is_enough and f"{text} ".replace("\n", " ").startswith(shown.replace("\n", " ") + " "):
            return text[len(shown) + 1 :]
    return text
