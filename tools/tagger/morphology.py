"""Chooses each word's lemmas, from WordNet and from how the corpora use the word."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lexnet.text.lexicon import guess_lemma
from lexnet.text.stop_words import words
from lexnet.tokens import Tag

FILES = {Tag.NOUN: "noun", Tag.VERB: "verb", Tag.ADJ: "adj", Tag.ADV: "adv"}
_SENSE_TYPES = {"1": Tag.NOUN, "2": Tag.VERB, "3": Tag.ADJ, "4": Tag.ADV, "5": Tag.ADJ}
_ENDINGS = {
    Tag.NOUN: "s> ses>s xes>x zes>z ches>ch shes>sh oes>o men>man ies>y",
    Tag.VERB: "s> ies>y ied>y ses>s xes>x zes>z ches>ch shes>sh oes>o ed>e ed> ing>e ing>",
    Tag.ADJ: "er> est> er>e est>e ier>y iest>y",
    Tag.ADV: "",
}


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(">") for pair in text.split())


_AUXILIARIES = _pairs("""
    am>be is>be are>be was>be were>be been>be being>be 's>be 'm>be 're>be isn't>be aren't>be
    wasn't>be weren't>be ain't>be has>have had>have having>have 've>have hasn't>have haven't>have
    hadn't>have does>do did>do don't>do doesn't>do didn't>do can't>can cannot>can won't>will
    'll>will 'd>would wouldn't>would couldn't>could shouldn't>should mustn't>must
""")
_FIXED = {
    Tag.NOUN: _pairs("""
        bases>base axes>axis leaves>leaf lives>life analyses>analysis ellipses>ellipse
        oxen>ox clams>clam dice>dice pence>penny mins>minute hrs>hour yrs>year
    """),
    Tag.VERB: _AUXILIARIES
    | _pairs("""
        saw>see found>find fell>fall felt>feel lay>lay bore>bear born>bear bound>bind wound>wind
        ground>grind routed>route routing>route singing>sing dying>die lying>lie
    """),
    Tag.ADJ: _pairs("better>good best>good worse>bad worst>bad further>further farther>far"),
    Tag.ADV: _pairs("""
        better>well best>well earlier>early faster>fast longer>long sooner>soon closer>close
        harder>hard higher>high deeper>deep farther>far further>further
    """),
    Tag.AUX: _AUXILIARIES,
    Tag.DET: _pairs("an>a these>this those>that"),
    Tag.PRON: _pairs("me>i him>he us>we them>they whom>who these>this those>that"),
    Tag.PART: _pairs("n't>not"),
}

# These look inflected, but are not forms of the word that is left without the ending.
_UNINFLECTED = words("""
    species series miniseries news data media means clothes thanks regards headquarters physics
    mathematics politics economics ethics statistics athletics genetics mechanics electronics
    linguistics aesthetics acoustics optics dynamics semantics logistics ceramics measles mumps
    diabetes rabies scissors trousers pants jeans shorts remains outskirts premises odds goods
    earnings surroundings blues olympics chassis corps opera agenda stamina graffiti spaghetti cola
    lens gas yes his its trans upper inner outer latter former later lesser elder utter proper
    bitter tender sheer modest earnest forest honest interest other under over after more most less
    least
""")


def _would_double(form: str, stem: str) -> bool:
    short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem)
    return bool(short) and form.removeprefix(stem) in ("ed", "ing", "er", "est")


@dataclass(frozen=True)
class WordNet:
    """The single words of WordNet."""

    senses: Mapping[Tag, Mapping[str, int]]
    """The number of senses of each lemma."""

    uses: Mapping[Tag, Counter[str]]
    """How often each lemma occurs in WordNet's tagged corpus."""

    irregular: Mapping[Tag, Mapping[str, list[str]]]
    names: frozenset[str]
    """Nouns that have a capital in some sense."""

    common: frozenset[str]
    """Nouns that have none in some sense."""

    @classmethod
    def read(cls, folder: Path) -> "WordNet":
        def rows(name: str) -> list[list[str]]:
            lines = (folder / name).read_text().splitlines()
            return [line.split() for line in lines if not line.startswith(" ")]

        uses: dict[Tag, Counter[str]] = defaultdict(Counter)
        for key, _, count in rows("cntlist.rev"):
            lemma, _, sense = key.partition("%")
            uses[_SENSE_TYPES[sense[0]]][lemma] += int(count)
        nouns = {word for row in rows("data.noun") for word in row[4 : 4 + 2 * int(row[3], 16) : 2]}
        return cls(
            {tag: {r[0]: int(r[2]) for r in rows(f"index.{name}")} for tag, name in FILES.items()},
            uses,
            {tag: {r[0]: r[1:] for r in rows(f"{name}.exc")} for tag, name in FILES.items()},
            frozenset(noun.lower() for noun in nouns if not noun.islower()),
            frozenset(noun for noun in nouns if noun.islower()),
        )

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset().union(*self.senses.values())

    def stems(self, form: str, tag: Tag) -> list[str]:
        """Return the other lemmas of which `form` may be an inflection."""
        regular = [
            form.removesuffix(ending) + replacement
            for ending, replacement in (pair.split(">") for pair in _ENDINGS[tag].split())
            if form.endswith(ending) and len(form) > len(ending) + 1 and not form.endswith("ss")
        ]
        # "Hopped" would double its p, so "hoped" is not of "hop".
        regular = [
            stem
            for stem in regular
            if not (_would_double(form, stem) and f"{stem}e" in self.senses[tag])
        ]
        stems = self.irregular[tag].get(form, regular)
        return [stem for stem in stems if stem != form and stem in self.senses[tag]]


@dataclass(frozen=True)
class Morphology:
    """Finds lemmas. `counts`, `lower_case` (percent) and `plural` (share) describe forms."""

    wordnet: WordNet
    counts: Mapping[str, int]
    lower_case: Mapping[str, int]
    plural: Mapping[Tag, Mapping[str, float]]

    def lemma(self, form: str, tag: Tag) -> str:
        """Return the lemma of `form` when it has the part of speech `tag`."""
        if form in _FIXED.get(tag, ()):
            return _FIXED[tag][form]
        if form in _UNINFLECTED or (tag not in FILES and tag != Tag.PROPN):
            return form
        if tag == Tag.PROPN:
            return self._name(form)
        stems = self.wordnet.stems(form, tag)
        listed = form in self.wordnet.senses[tag]
        if stems:
            uses = self.wordnet.uses[tag]
            stem = max(stems, key=lambda stem: (uses[stem], self.counts.get(stem, 0)))
            return stem if not listed or self._inflects(form, stem, tag) else form
        return form if listed else self._unlisted(form, tag)

    def _inflects(self, form: str, stem: str, tag: Tag) -> bool:
        """Whether a lemma of WordNet, such as "years" or "gas", is mostly a form of `stem`."""
        if tag == Tag.NOUN:
            frequent = 20 * self.counts.get(stem, 0) >= self.counts.get(form, 0)
            ordinary = form in self.wordnet.common or self.lower_case.get(form, 0) >= 2
            return frequent and ordinary and self.plural[Tag.NOUN].get(form, 1) > 0.5
        if tag == Tag.VERB:
            uses = self.wordnet.uses[tag]
            return uses[stem] > uses[form] and form in self.wordnet.irregular[tag]
        return tag == Tag.ADJ

    def _unlisted(self, form: str, tag: Tag) -> str:
        first, hyphen, head = form.rpartition("-")
        if tag not in (Tag.NOUN, Tag.VERB):
            return form
        if first and head:
            return first + hyphen + self.lemma(head, tag)
        plural = self.plural[Tag.NOUN].get(form, self.plural[Tag.PROPN].get(form, 1))
        if tag == Tag.NOUN and plural < 0.5:
            return form
        guess = guess_lemma(form, tag)
        if guess == form:
            return form
        # The rules cannot tell "cookies" from "cities", but the corpora hold the right stem.
        rivals = [guess, form[:-1]] if form[-1] == "s" else [guess, f"{guess}e"]
        return max(rivals, key=lambda rival: self.counts.get(rival, 0))

    def _name(self, form: str) -> str:
        """Names keep their s (Texas, Williams); plurals with a capital (States) lose it."""
        singular = self.lemma(form, Tag.NOUN)
        if len(singular) < 3 or singular not in self.wordnet.senses[Tag.NOUN]:
            return form
        if self.lower_case.get(form, 0) >= 80 and singular in self.wordnet.common:
            return singular
        if form in self.wordnet.names and form not in self.wordnet.common:
            return form
        ordinary = singular in self.wordnet.common and self.lower_case.get(form, 0) >= 10
        people = form.endswith(("ists", "ites", "ians"))
        plural = self.plural[Tag.PROPN].get(form, 0) > 0.5
        return singular if ordinary or people or plural else form
