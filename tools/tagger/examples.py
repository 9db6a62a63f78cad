"""Turns the teacher's Penn Treebank tags into examples with Universal Dependencies tags."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexnet.text.stop_words import CONTRACTIONS, STOP_WORDS, words
from lexnet.text.vocabulary import among, matching, normal_forms
from lexnet.tokens import Tag

_PENN = {
    Tag.NOUN: "NN NNS",
    Tag.PROPN: "NNP NNPS",
    Tag.ADJ: "JJ JJR JJS AFX",
    Tag.VERB: "VB VBD VBG VBN VBP VBZ",
    Tag.ADV: "RB RBR RBS WRB",
    Tag.ADP: "IN RP",
    Tag.AUX: "MD",
    Tag.CCONJ: "CC",
    Tag.DET: "DT PDT",
    Tag.INTJ: "UH",
    Tag.NUM: "CD",
    Tag.PART: "POS TO",
    Tag.PRON: "EX PRP PRP$ WP WP$ WDT",
    Tag.SYM: "SYM $",
    Tag.X: "ADD FW LS XX NFP HYPH , . : `` '' -LRB- -RRB-",
}

_PATTERNS = (
    "NNS VB NNS .",
    "NNS VB NN .",
    "NNS VB .",
    "NNS VB JJ NNS .",
    "JJ NNS VB NNS .",
    "DT NN VBZ NNS .",
    "DT NN VBD NNS .",
    "JJ NN .",
    "JJ NNS .",
    "NN NN .",
)
_SENTENCES_A_PATTERN = 3000

_INDEFINITES = words("""
    anybody anyone anything everybody everyone everything nobody nothing somebody someone something
""")
_BE = words("am is are was were be been being 's 'm 're")
_HAVE_DO = words("have has had having 've 'd do does did")
_SUBORDINATORS = words("although because if that though unless whereas whether while whilst")
_DEMONSTRATIVES = words("this that these those")


@dataclass(frozen=True)
class Examples:
    """Tagged sentences."""

    spellings: pa.Array
    ids: NDArray[np.int32]
    opens: NDArray[np.bool_]
    """Whether each token begins a sentence."""

    shares: NDArray[np.uint8]
    """For each token and `Tag`, the teacher's probability, out of 255."""

    plural: dict[Tag, dict[str, float]]
    """For nouns, and for nouns and names together, the share of each form that is plural."""


def read_examples(folder: Path) -> Examples:
    """Read the teacher's tables."""
    table = pa.concat_tables(pq.read_table(path) for path in sorted(folder.glob("*.parquet")))
    table = pa.concat_tables([table, _terse_sentences(table)])
    tokens = table["form"].combine_chunks().dictionary_encode()
    forms, ids = normal_forms(tokens.dictionary), tokens.indices.to_numpy()
    opens = table["opens"].to_numpy()

    def share(labels: str) -> NDArray[np.int16]:
        return sum(table[label].to_numpy().astype(np.int16) for label in labels.split())

    shares = np.zeros((len(ids), len(Tag)), np.uint8)
    for tag, labels in _PENN.items():
        shares[:, tag] = np.minimum(share(labels), 255)

    def move(source: Tag, target: Tag, chosen: frozenset[str], where: object = True) -> None:
        rows = np.flatnonzero(among(forms, chosen)[ids] & where)
        shares[rows, target] += np.minimum(shares[rows, source], 255 - shares[rows, target])
        shares[rows, source] = 0

    best = shares.argmax(axis=1)
    bare_verb = share("VB VBN") > 127
    between = np.isin(np.roll(best, -1), [Tag.ADV, Tag.PRON])
    before_verb = np.roll(bare_verb, -1) | (between & np.roll(bare_verb, -2))
    before_noun = np.isin(np.roll(best, -1), [Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.NUM])
    move(Tag.NOUN, Tag.PRON, _INDEFINITES)
    move(Tag.VERB, Tag.AUX, _BE)
    move(
        Tag.VERB, Tag.AUX, _HAVE_DO, before_verb | np.roll(among(forms, words("not n't"))[ids], -1)
    )
    move(Tag.ADV, Tag.PART, words("not n't"))
    move(Tag.ADP, Tag.SCONJ, _SUBORDINATORS)
    move(Tag.DET, Tag.PRON, _DEMONSTRATIVES, ~before_noun)

    plural = {
        Tag.NOUN: _plural_shares(forms, ids, share("NNS"), share("NN")),
        Tag.PROPN: _plural_shares(forms, ids, share("NNS NNPS"), share("NN NNP")),
    }
    spellings, ids, kept = _contract(tokens.dictionary, ids, opens)
    return Examples(spellings, ids[kept], opens[kept], shares[kept], plural)


def _terse_sentences(table: pa.Table) -> pa.Table:
    """Make up sentences like "Cats chase mice.", with words that the teacher was sure of.

    The corpora have few so bare, and the teacher itself reads many as a row of nouns.
    """
    chance = np.random.default_rng(0)
    tokens = table["form"].combine_chunks().dictionary_encode()
    ids, forms = tokens.indices.to_numpy(), tokens.dictionary
    content = matching(forms, "^[a-z]{3,}$") & ~among(forms, STOP_WORDS)
    pools = {"DT": among(forms, words("a the")), ".": among(forms, words("."))}

    def draw(label: str) -> NDArray[np.intp]:
        rows = np.flatnonzero((table[label].to_numpy() > 240) & pools.get(label, content)[ids])
        weights = np.bincount(ids[rows])[ids[rows]] ** -0.4  # more variety than real text has
        return chance.choice(rows, _SENTENCES_A_PATTERN, p=weights / weights.sum())

    patterns = [np.column_stack([draw(label) for label in labels.split()]) for labels in _PATTERNS]
    made = table.take(np.concatenate([rows.ravel() for rows in patterns]))
    opens = np.concatenate([np.indices(rows.shape)[1].ravel() == 0 for rows in patterns])
    spellings = pc.if_else(opens, pc.utf8_capitalize(made["form"]), made["form"])
    return made.set_column(0, "form", spellings).set_column(1, "opens", pa.array(opens))


def _plural_shares(
    forms: pa.Array, ids: NDArray[np.int32], plural: NDArray[np.int16], singular: NDArray[np.int16]
) -> dict[str, float]:
    distinct = forms.dictionary_encode()
    rows = distinct.indices.to_numpy()[ids]
    plurals, nouns = np.bincount(rows, plural), np.bincount(rows, plural + singular)
    shares = zip(distinct.dictionary.to_pylist(), plurals, nouns, strict=True)
    return {form: part / whole for form, part, whole in shares if whole > 255}


def _contract(
    spellings: pa.Array, ids: NDArray[np.int32], opens: NDArray[np.bool_]
) -> tuple[pa.Array, NDArray[np.int32], NDArray[np.bool_]]:
    """Make one token of "do" and "n't" in two sentences out of three, as the scanner does."""
    forms = normal_forms(spellings)
    clitics = among(forms, words("n't 's 'm 're 've 'll 'd not"))[ids]
    seconds = np.flatnonzero(clitics & ~opens & (np.cumsum(opens) % 3 > 0))
    pairs = pc.binary_join_element_wise(*(spellings.take(ids[seconds - n]) for n in (1, 0)), "")
    known = among(normal_forms(pairs), CONTRACTIONS | {"cannot"})
    seconds, joined = seconds[known], pairs.filter(known).dictionary_encode()
    ids, kept = ids.copy(), np.ones(len(ids), np.bool_)
    ids[seconds - 1], kept[seconds] = len(spellings) + joined.indices.to_numpy(), False
    return pa.concat_arrays([spellings, joined.dictionary]), ids, kept
