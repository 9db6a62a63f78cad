"""The part of speech and the definition that are shown with each result. Nothing is fetched."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from lexnet import lexicon
from lexnet.graph.store import Store
from lexnet.results import Record
from lexnet.search import wording
from lexnet.search.filters import PARTS_OF_SPEECH
from lexnet.search.searcher import Found, Searcher

_TAGS = [f"as_{pos}" for pos in (*PARTS_OF_SPEECH.values(), "proper_noun")]
_SYNONYMS = 4
_USUAL_POS = 1.5
"""Being of the corpus's usual part of speech counts for a sense as much as so many clues."""


class Gloss(NamedTuple):
    pos: str | None
    definition: str | None


def glosses(searcher: Searcher, found: Found) -> list[Gloss]:
    """Return a gloss for each result. A network without dictionaries has no definitions."""
    tags = _commonest_tags(
        searcher.store, [row["word"] for row in found.rows if not row.get("pos")]
    )
    return [_gloss(searcher, row, found.clues.words, tags.get(row["word"])) for row in found.rows]


def senses(searcher: Searcher, word: str) -> list[lexicon.Sense]:
    """Return a word's senses in the network's dictionaries. Their synonyms may be offensive."""
    has_wordnet = "wordnet" in searcher.links
    if not has_wordnet and not searcher.dictionaries:
        return []
    own = {dictionary.name for dictionary in searcher.dictionaries}
    return [
        sense
        for sense in lexicon.senses(word, searcher.dictionaries, offensive=True)
        if (has_wordnet or sense.source in own) and (searcher.offensive or not sense.offensive)
    ]


def _gloss(searcher: Searcher, row: Record, clues: Collection[str], tag: str | None) -> Gloss:
    """The ranking `meaning` names the sense that matched. For the others, choose one here."""
    word, lemma = row["word"], row.get("lemma")
    pos = PARTS_OF_SPEECH.get(searcher.filter.pos or row.get("pos") or "")
    definition = row.get("definition")

    def fit(sense: lexicon.Sense) -> float:
        return _overlap(sense, clues) + _USUAL_POS * (sense.pos == tag)

    if not definition:
        possible = [sense for sense in senses(searcher, word) if pos in (None, sense.pos)]
        if sense := max(possible, key=fit, default=None):
            pos, definition = sense.pos, sense.definition
    pos = pos or tag
    if "wordnet" in searcher.links:
        pos = pos or next(iter(lexicon.parts_of_speech(word)), None)
    if "meaning" in searcher.links:
        definition = definition or _synonyms(searcher, lemma or word)
    if searcher.ranking == "meaning":
        definition = definition or _associates(searcher, word)
    return Gloss(pos, f"form of {lemma}: {definition}" if lemma and definition else definition)


def _overlap(sense: lexicon.Sense, clues: Collection[str]) -> int:
    """Count the clues that a sense mentions, as Lesk (1986) does."""
    text = " ".join([sense.definition, *sense.synonyms]).lower()
    # An inflection keeps all but the last letter of its stem.
    starts = tuple(clue[:-1] for clue in clues if clue[:-1] in text)
    words = map(wording.bare, wording.split(text)) if starts else ()
    likely = (word for word in words if word.startswith(starts))
    return len({stem for word in likely for stem in (word, *wording.stems(word))} & {*clues})


def _synonyms(searcher: Searcher, word: str) -> str | None:
    nearest = [each for each in lexicon.nearest(word, 2 * _SYNONYMS) if each not in searcher.hidden]
    return f"similar to {', '.join(nearest[:_SYNONYMS])}" if nearest else None


def _associates(searcher: Searcher, word: str) -> str | None:
    """Describe a word that only the corpus has by the company that it keeps there."""
    found = searcher.graph.associates(word, 2 * _SYNONYMS)
    shown = [each for each in found if each not in searcher.hidden][:_SYNONYMS]
    return f"goes with {', '.join(shown)}" if shown else None


def _commonest_tags(store: Store, words: Sequence[str]) -> dict[str, str]:
    if not words:
        return {}
    tags = {}
    for row in store.words_named(words, _TAGS).drop_null().to_pylist():
        uses = {pos: row[f"as_{pos}"] for pos in PARTS_OF_SPEECH.values()}
        uses["noun"] += row["as_proper_noun"]
        if any(uses.values()):
            tags[row["name"]] = max(uses, key=uses.__getitem__)
    return tags
