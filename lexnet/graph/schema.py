"""The graph's schema, from which both stores' tables, headers and statements are made."""

from dataclasses import dataclass

LAYOUT = 1
"""Raise this when the same folder would give another graph, so that stores are loaded again."""

Properties = dict[str, type]


@dataclass(frozen=True)
class NodePart:
    """Properties that are loaded together onto the nodes of one label, by their `name`."""

    name: str
    label: str
    properties: Properties
    marker: str
    """The property that is set wherever lexnet has written this part."""


@dataclass(frozen=True)
class RelationshipPart:
    """The relationships of one type."""

    name: str
    source: str
    target: str
    properties: Properties
    marker: str
    """The property that tells lexnet's relationships from a user's of the same type."""

    key: tuple[str, ...] = ()
    """The properties that tell two relationships between the same nodes apart."""


Part = NodePart | RelationshipPart

_TAGS = ("as_noun", "as_proper_noun", "as_adjective", "as_verb", "as_adverb")
_MEASURES: Properties = {
    "ncount": int,
    "arc": float,
    "bsd": float,
    "neutral_density": float,
    "contextual_diversity": int,
    "semantic_diversity": float,
    "topic_spread": float,
}
_OF_WORDS: Properties = {"name_share": float, "clustering": float}
_OF_FORMS: Properties = {"lemma": str, "pos": str}

WORD_COUNTS: Properties = dict.fromkeys(("frequency", *_TAGS, "degree", "strength"), int)

WORDS = NodePart("words", "Word", WORD_COUNTS | {"dictionary_pos": str}, "strength")
FORMS = NodePart("forms", "Form", {"frequency": int}, "frequency")
WORD_MEASURES = NodePart("word_measures", "Word", _MEASURES | _OF_WORDS, "ncount")
FORM_MEASURES = NodePart("form_measures", "Form", _MEASURES | _OF_FORMS, "ncount")
NODES = {"Word": (WORDS, WORD_MEASURES), "Form": (FORMS, FORM_MEASURES)}

CO_OCCURS = RelationshipPart("CO_OCCURS", "Word", "Word", {"count": int}, "count")
FORM_OF = RelationshipPart("FORM_OF", "Form", "Word", {"count": int}, "count")
NEAR = RelationshipPart("NEAR", "Word", "Word", {"distance": float, "rank": int}, "rank")
LINK = RelationshipPart(
    "LINK",
    "Word",
    "Word",
    # `headword` names the source: Ladybug cannot tell the direction of an undirected match.
    {"kind": str, "weight": float, "back": float, "headword": str},
    marker="headword",
    key=("kind",),
)
GOVERNS = RelationshipPart(
    "GOVERNS", "Word", "Word", {"relation": str, "count": int}, marker="count", key=("relation",)
)
RELATIONSHIPS = (CO_OCCURS, FORM_OF, LINK, GOVERNS, NEAR)
RELATIONSHIP_NAMED = {part.name: part for part in RELATIONSHIPS}
PARTS: tuple[Part, ...] = (*NODES["Word"], *NODES["Form"], *RELATIONSHIPS)

NETWORK: Properties = {
    "id": str,
    "generation": int,
    "revision": str,
    "state": str,
    "layout": int,
    "language": str,
    "analyzer": str,
    "keep": str,
    "documents": int,
    "corpus_words": int,
    "shipped_counts": int,
    "words": int,
    "words_seen_once": int,
    "edges": int,
    "edges_seen_once": int,
    "heaviest_words": str,
    "heaviest_edges": str,
    "total_strength": int,
    "mu": float,
    "links": str,
    "space": str,
    "measures": str,
    "measured_tokens": int,
}


def node_properties(label: str) -> Properties:
    """Return all of a label's properties but `name`."""
    return {name: kind for part in NODES[label] for name, kind in part.properties.items()}
