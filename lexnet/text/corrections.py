"""Corrects tags and lemmas where dictionaries, or a plain pattern, show that they are wrong."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.text.features import HAS_HYPHEN, TITLE_CASE, Types
from lexnet.text.lexicon import UNKNOWN, Lexicon, load_lexicon, read_model_table
from lexnet.text.stop_words import DETERMINERS, STOP_WORDS, words
from lexnet.text.strings import ABSENT, StringTable
from lexnet.text.vocabulary import among, flags, matching
from lexnet.tokens import Tag

Tags = NDArray[np.uint8]
Integers = NDArray[np.int32]

CORRECTIONS = pa.schema(
    {"form": pa.string(), "tag": pa.uint8(), "right_tag": pa.uint8(), "lemma": pa.string()}
)
"""A row for each wrong reading. Only nouns and verbs change their tag. The lemma is null
where it is the form itself."""

_HYPHENATED_PARTICIPLE = r"-.+(ed|ing)$"
_HYPHENATED_VERB = r"^(re|co|pre|de|dis|mis|sub|over|under|out|inter|cross|counter|a)-[^-]+$"
_NOUNS_LIKE_PAST_TENSES = words("bit bore dove felt ground rose saw shot spoke thought wound")
_RETWEET = words("rt")
_COLORS = words("black blue brown crimson green gray grey pink purple red white yellow")


class Corrections:
    """The table that `tools/correct_lemmas.py` writes, and the rules that go with it."""

    def __init__(self, table: pa.Table, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        forms = table["form"].combine_chunks()
        self._forms = StringTable.of(forms)
        self._right_tags = table["right_tag"].to_numpy()
        self._lemmas = pc.coalesce(table["lemma"].combine_chunks(), forms)
        # The extra last row serves the forms that are `ABSENT`.
        self._rows = np.full((len(forms) + 1, len(Tag)), ABSENT, np.int32)
        self._rows[self._forms.ids, table["tag"].to_numpy()] = np.arange(len(forms))

    def retag(self, types: Types, ids: Integers, tags: Tags, sentence_ends: Integers) -> None:
        """Correct `tags` in place."""
        right = self._right_tags_of(types)
        changes = (right[:, Tag.NOUN] != Tag.NOUN) | (right[:, Tag.VERB] != Tag.VERB)
        in_context = among(types.forms, _NOUNS_LIKE_PAST_TENSES | _RETWEET)
        tokens = np.flatnonzero((changes | in_context).take(ids))
        tags[tokens] = right[ids[tokens], tags[tokens]]
        _retag_in_context(types, ids, tags, sentence_ends, tokens[in_context[ids[tokens]]])

    def lemmatize(self, forms: pa.Array, tags: Tags, words: Integers | None = None) -> pa.Array:
        """Return the lemma of each form, given its tag. `words` are its rows in the lexicon."""
        words = self._lexicon.find(forms) if words is None else words
        rows = self._rows[self._forms.find(forms), tags]
        corrected = self._lemmas.take(pa.array(rows, mask=rows == ABSENT))
        by_rule = self._lexicon.lemmatize(forms, words, tags)
        return pc.coalesce(corrected, by_rule)

    def _right_tags_of(self, types: Types) -> Tags:
        """For each type and each tag that the tagger may give it, the right tag."""
        right = np.tile(np.arange(len(Tag), dtype=np.uint8), (len(types.words), 1))
        places = self._forms.find(types.forms)
        listed = np.flatnonzero(places != ABSENT)
        rows = self._rows[places[listed]]
        right[listed] = np.where(rows == ABSENT, right[listed], self._right_tags[rows])

        unknown = (types.words == UNKNOWN) & (places == ABSENT)
        # "Nice-looking" is no form of a verb "nice-look".
        participles = matching(
            types.forms, _HYPHENATED_PARTICIPLE, unknown & types.having(HAS_HYPHEN)
        )
        participles &= ~matching(types.forms, _HYPHENATED_VERB, participles)
        right[participles, Tag.VERB] = Tag.ADJ

        # "Arbaces" is a name, and no plural of "arbace".
        names = unknown & (types.cases == TITLE_CASE) & ~types.having(HAS_HYPHEN)
        names = np.flatnonzero(names & flags(pc.ends_with(types.forms, "s")))
        singulars = self.lemmatize(types.forms.take(names), np.full(len(names), Tag.NOUN, np.uint8))
        right[names[self._lexicon.find(singulars) == UNKNOWN], Tag.NOUN] = Tag.PROPN
        return right


@cache
def load_corrections() -> Corrections:
    return Corrections(read_model_table("corrections"), load_lexicon())


def _retag_in_context(
    types: Types, ids: Integers, tags: Tags, sentence_ends: Integers, tokens: NDArray[np.intp]
) -> None:
    """Make a noun of the last word of "a red rose", and no word of the RT before an @mention."""
    sentences = np.searchsorted(sentence_ends, tokens, side="right")
    starts, ends = np.insert(sentence_ends, 0, 0)[sentences], sentence_ends[sentences]

    def forms_at(offset: int) -> pa.Array:
        return types.forms.take(ids.take(tokens + offset, mode="clip"))

    retweets = among(forms_at(0), _RETWEET)
    before_mention = (tokens + 1 < ends) & matching(forms_at(1), "^@.")
    tags[tokens[retweets & before_mention]] = Tag.X

    after_color = among(forms_at(-1), _COLORS) & among(forms_at(-2), DETERMINERS)
    after_adjective = (tags[tokens - 1] == Tag.ADJ) & ~among(forms_at(-1), STOP_WORDS)
    after_adjective &= among(forms_at(-2), words("a an"))
    after_adjective &= types.cases[ids[tokens - 1]] != TITLE_CASE  # "a Russian saw it"
    nouns = (tokens - 2 >= starts) & (tags[tokens] == Tag.VERB) & (after_color | after_adjective)
    tags[tokens[nouns]], tags[tokens[nouns] - 1] = Tag.NOUN, Tag.ADJ
