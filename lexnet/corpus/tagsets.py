"""The part-of-speech tags of other tag sets, as Universal Dependencies tags."""

import re
from collections.abc import Callable, Collection

from lexnet.tokens import Tag


def _tagset(**tags: str) -> dict[str, Tag]:
    return {name: Tag[universal] for universal, names in tags.items() for name in names.split()}


_UNIVERSAL = {tag.name: tag for tag in Tag} | _tagset(CCONJ="CONJ", PART="PRT", PUNCT=".")

_PENN = _tagset(
    NOUN="NN NNS",
    PROPN="NNP NNPS NP NPS",
    ADJ="JJ JJR JJS AFX",
    VERB="VB VBD VBG VBN VBP VBZ VV VVD VVG VVN VVP VVZ",
    ADV="RB RBR RBS WRB",
    ADP="IN RP",
    AUX="MD VH VHD VHG VHN VHP VHZ VD VDD VDG VDN VDP VDZ",
    CCONJ="CC",
    DET="DT PDT WDT",
    INTJ="UH",
    NUM="CD",
    PART="POS TO",
    PRON="EX PRP PRP$ PP PP$ PPZ WP WP$",
    PUNCT="SENT . , : ( ) `` '' \" -LRB- -RRB- HYPH NFP",
    SCONJ="IN/THAT",
    SYM="SYM $ #",
    X="FW LS ADD GW XX",
) | _tagset(NOUN="NNZ NNSZ", PROPN="NPZ NPSZ")
"""With the variants of TreeTagger and Sketch Engine."""

_TREETAGGER = _PENN | _tagset(AUX="VB VBD VBG VBN VBP VBZ")
"""Where other verbs are VV, VB is "be" alone."""

_STTS = _tagset(
    NOUN="NN",
    PROPN="NE",
    ADJ="ADJA ADJD",
    VERB="VVFIN VVIMP VVINF VVIZU VVPP",
    ADV="ADV PAV PROAV PWAV",
    ADP="APPR APPRART APPO APZR PTKVZ",
    AUX="VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP",
    CCONJ="KON KOKOM",
    DET="ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT",
    INTJ="ITJ",
    NUM="CARD",
    PART="PTKZU PTKNEG PTKANT PTKA",
    PRON="PDS PIS PPER PPOSS PRELS PRF PWS",
    PUNCT="$. $, $(",
    SCONJ="KOUI KOUS",
    X="FM XY TRUNC",
)

_BNC = _tagset(
    NOUN="NN0 NN1 NN2",
    PROPN="NP0",
    ADJ="AJ0 AJC AJS ORD",
    VERB="VVB VVD VVG VVI VVN VVZ",
    ADV="AV0 AVQ",
    ADP="PRF PRP AVP",
    AUX="VBB VBD VBG VBI VBN VBZ VDB VDD VDG VDI VDN VDZ VHB VHD VHG VHI VHN VHZ VM0",
    CCONJ="CJC",
    DET="AT0 DT0 DTQ",
    INTJ="ITJ",
    NUM="CRD",
    PART="POS TO0 XX0",
    PRON="DPS EX0 PNI PNP PNQ PNX",
    PUNCT="PUL PUN PUQ PUR SENT",
    SCONJ="CJS CJT",
    X="UNC ZZ0",
)

_FRENCH = _tagset(
    NOUN="NOM",
    PROPN="NAM",
    ADJ="ADJ",
    VERB="VER",
    ADV="ADV",
    ADP="PRP",
    CCONJ="KON",
    DET="DET",
    INTJ="INT",
    NUM="NUM",
    PRON="PRO",
    PUNCT="PUN SENT",
    SYM="SYM",
    X="ABR",
)
"""TreeTagger's."""

_TAGSETS = (_UNIVERSAL, _PENN, _STTS, _BNC, _FRENCH)

SENTENCE_ENDS = frozenset(["SENT", "$.", "."])


def coverage(tags: Collection[str]) -> float:
    """Return the share of a column's values that are tags, in the tag set that fits it best."""
    return max(_known(tagset, tags) for tagset in _TAGSETS) / max(1, len(tags))


def translator(tags: Collection[str]) -> Callable[[str], Tag]:
    """Choose the tag set from a sample, since PRP is a pronoun in one and a preposition in two."""
    tagset = max(_TAGSETS, key=lambda tagset: _known(tagset, tags))
    if tagset is _PENN and any(tag.startswith("VV") for tag in tags):
        tagset = _TREETAGGER
    return lambda tag: tagset.get(_stem(tagset, tag), Tag.X)


def _known(tagset: dict[str, Tag], tags: Collection[str]) -> int:
    return sum(_stem(tagset, tag) in tagset for tag in tags)


def _stem(tagset: dict[str, Tag], tag: str) -> str:
    """Drop a second guess (AJ0-VVN) or the morphology (VER:pres, NN.Nom.Sg)."""
    tag = tag.upper() if tag.startswith("IN/") else tag
    return tag if tag in tagset else re.split(r"[-:.|]", tag, maxsplit=1)[0]
