"""Weighs WordNet's relations: how strongly each end, as a clue, points to the other."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.build.link_weights import Pulls, link_weights
from lexnet.folder.links import ENTRIES, LINKS
from lexnet.lexicon.words import POS_LETTERS
from lexnet.text import load_analyzer
from lexnet.text.abbreviations import LONGEST
from tools.wordnet.database import WordNet
from tools.wordnet.relations import SYMMETRIC, Relation, relations

_WEAKEST = 2
"""To save space, a link that pulls less than this both ways is left out."""

_WEAKEST_IF_UNSEEN = 12
"""Links of words that the corpus lacks are many and seldom needed, so fewer are kept."""


def links(wordnet: WordNet, frequencies: Counter[str]) -> pa.Table:
    """Return the `LINKS`. No offensive sense has any."""
    found = relations(wordnet.without_offensive_senses())
    toward, back = pulls(found, wordnet.common_words(), frequencies)
    weights = [link_weights().wordnet.weigh(each) for each in (toward, back)]
    seen = np.minimum(toward.support, back.support) > 1
    sources, kinds, targets, _, _ = zip(*found, strict=True)
    table = pa.table([sources, targets, kinds, *weights], schema=LINKS)
    is_strong = np.maximum(*weights) >= np.where(seen, _WEAKEST, _WEAKEST_IF_UNSEEN)
    return respelled(table.filter(is_strong))


def respelled(table: pa.Table) -> pa.Table:
    """Spell abbreviations as the analyzer does, so that `mr` and `mr.` are one node."""
    words = sorted({*table["source"].to_pylist(), *table["target"].to_pylist()})
    short = [word for word in words if " " not in word and ("." in word or len(word) <= LONGEST)]
    tokens = load_analyzer("english").analyze([word.title() for word in short])
    ends = tokens.document_token_ends()
    lemmas = tokens.vocabulary["lemma"].take(tokens.ids[ends - 1]).to_pylist()
    spelling = {
        word: lemma
        for word, lemma, size in zip(short, lemmas, np.diff(ends, prepend=0), strict=True)
        if size == 1 and lemma.replace(".", "") == word.replace(".", "")
    }
    for place, end in enumerate(("source", "target")):
        names = [spelling.get(word, word) for word in table[end].to_pylist()]
        table = table.set_column(place, end, pa.array(names))
    table = table.filter(pc.not_equal(table["source"], table["target"]))
    strongest = [("weight", "max"), ("back", "max")]
    return table.group_by(LINKS.names[:3]).aggregate(strongest).rename_columns(LINKS.names)


def pulls(
    found: Sequence[Relation], common: set[str], frequencies: Counter[str]
) -> tuple[Pulls, Pulls]:
    """Describe the relations toward their sources, and back. Words not `common` are names."""
    sources, kinds, targets, source_shares, target_shares = zip(*found, strict=True)
    outgoing = Counter(zip(sources, kinds, strict=True))
    incoming = Counter(zip(targets, kinds, strict=True))

    def end(
        words: Sequence[str], shares: Sequence[float], own: Counter[tuple[str, str]]
    ) -> dict[str, np.ndarray]:
        ties = [
            outgoing[key] + incoming[key] if key[1] in SYMMETRIC else own[key]
            for key in zip(words, kinds, strict=True)
        ]
        return {
            "sense_share": np.array(shares),
            "links": np.array(ties),
            "name": np.array([1 if word in common else np.e for word in words]),
            "support": np.array([frequencies[word] + 1 for word in words]),
        }

    def toward(
        answer: dict[str, np.ndarray], clue: dict[str, np.ndarray], names: list[str]
    ) -> Pulls:
        factors = {f"answer_{name}": answer[name] for name in ("sense_share", "links", "name")}
        factors |= {f"clue_{name}": clue[name] for name in ("sense_share", "links")}
        return Pulls(numbers, names, factors, answer["support"])

    names = sorted(set(kinds))
    numbers = np.array(list(map(names.index, kinds)))
    source, target = end(sources, source_shares, outgoing), end(targets, target_shares, incoming)
    back_names = [name if name in SYMMETRIC else f"{name} back" for name in names]
    return toward(source, target, names), toward(target, source, back_names)


def entries(wordnet: WordNet) -> pa.Table:
    """Return each word with the letters of its parts of speech."""
    wordnet = wordnet.without_offensive_senses()
    parts = [
        "".join(sorted({POS_LETTERS[sense.synset[0]] for sense in senses}))
        for senses in wordnet.senses.values()
    ]
    return pa.table([list(wordnet.senses), parts], schema=ENTRIES)
