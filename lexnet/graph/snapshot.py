"""The graph that a manifest describes, as Arrow tables for either store to load."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.files import json_bytes, read_json
from lexnet.folder import derived
from lexnet.folder.counts import pair_keys
from lexnet.folder.delta import Delta, Step
from lexnet.folder.folder import Folder
from lexnet.folder.links import ENTRIES, RECENT_GRAMMAR, RecentGrammar, link_sets, summed_grammar
from lexnet.folder.manifest import Manifest, Size, fingerprint
from lexnet.folder.mapped import NamedRows, Names, distinct_names, numbered_ends
from lexnet.folder.shards import read_table
from lexnet.folder.spaces import MEASURES, NEAR, Measures
from lexnet.folder.totals import Totals
from lexnet.graph import schema
from lexnet.graph.schema import NodePart, RelationshipPart
from lexnet.text.hal_forms import hal_forms

NO_MEASURES = Measures("word", "", MEASURES.empty_table(), NEAR.empty_table())
_ABOUT_SPACE = ("unit", "description", "tokens")


def smoothing(total_strength: int) -> float:
    """Return mu, which holds back rare words in a ranking. It follows the corpus's size."""
    return float(round(1200 * (total_strength / 52e6) ** 0.75 + 1, 3))


def arrow_schema(properties: schema.Properties) -> pa.Schema:
    types = {int: pa.int64(), float: pa.float64(), str: pa.string()}
    return pa.schema({name: types[kind] for name, kind in properties.items()})


def places(names: pa.Array | pa.ChunkedArray, among: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Return the row of each name in `among`, or null."""
    return pc.index_in(names, among)


@dataclass(frozen=True)
class Changes:
    """All that some changes of the counts may have touched, with its values as they are now."""

    nodes: dict[str, pa.Table]
    """By label, as from `Snapshot.nodes_named`."""

    vanished_nodes: dict[str, pa.Array]
    relationships: dict[str, pa.Table]
    """`CO_OCCURS` and `FORM_OF`, with names at both ends."""

    vanished_relationships: dict[str, pa.Table]
    """Only `source` and `target`. A store may never have held some of them."""


class Snapshot:
    """One revision of a network. Its files are opened at once, so a later change does no harm.

    Nodes are rows with a `name`. In `relationships`, the `source` and `target` are such rows.
    The methods that take names cost only what they return.
    """

    def __init__(self, folder: Folder, manifest: Manifest, step: Step | None = None) -> None:
        self.folder = folder
        self.manifest = manifest
        self.totals = Totals(folder, manifest)
        self._step = step
        self._link_sets = link_sets(folder, manifest)
        self._measures: NamedRows | None = None
        self._space = dict.fromkeys(_ABOUT_SPACE)
        self._open_space()

    def nodes(self, label: str) -> pa.Table:
        """Return the nodes of a label, with all of their properties."""
        nodes = self._all_words if label == "Word" else self._all_forms
        return _with_measures(label, nodes, self._measured(label, None))

    def names(self, label: str) -> pa.ChunkedArray:
        return (self._all_words if label == "Word" else self._all_forms)["name"]

    def nodes_named(
        self, label: str, names: Names, properties: Sequence[str] | None = None
    ) -> pa.Table:
        """Return those nodes of a label that have one of `names`, with some properties or all."""
        if properties is None:
            properties = list(schema.node_properties(label))
        names = distinct_names(names)
        if label == "Form":
            nodes = self._forms(names)
        else:
            nodes = (self._words if "dictionary_pos" in properties else self._counted_words)(names)
        if not set(properties).issubset(nodes.column_names):
            nodes = _with_measures(label, nodes, self._measured(label, names))
        return nodes.select(["name", *properties])

    def size(self) -> int:
        """Return roughly how many nodes and relationships there are."""
        base, near = self.totals.base, 20 * len(self._measured("Word", None))
        links = sum(len(each.entries.names) + len(each.links) for each in self._link_sets)
        return len(base.words.names) + 2 * len(base.form_of) + len(base.edges) + links + near

    def words_starting(self, prefix: str) -> pa.Table:
        """Return the Words whose names start with `prefix`."""
        tables = [layer.words for layer in self.totals.layers]
        tables += [links.entries for links in self._link_sets]
        return self.nodes_named("Word", pa.chunked_array([it.starting(prefix) for it in tables]))

    def own_words(self, names: Names) -> set[str]:
        """Return those of `names` that the user's own sources hold, and not only shipped data."""
        if all(shard.kind == "counts" for shard in self.manifest.shards):
            return set()
        words = self.totals.words_named(distinct_names(names))
        shipped = pc.is_in(self._shipped_words, words["name"])
        shipped = pc.is_in(words["name"], self._shipped_words.filter(shipped)).to_numpy()
        return set(words["name"].filter(words["shards"].to_numpy() > shipped).to_pylist())

    def relationships(self, part: RelationshipPart) -> Iterator[pa.Table]:
        """Yield the relationships of a type, in batches."""
        if part is schema.CO_OCCURS:
            yield from self.totals.edges()
        elif part is schema.FORM_OF:
            form_of = self.totals.form_of()
            forms = self.totals.forms()["name"].take(form_of["source"])
            yield form_of.set_column(0, "source", places(forms, self.names("Form")))
        elif part is schema.NEAR:
            yield numbered_ends(self._near, self.names("Word"), self.names("Word"))
        elif part is schema.GOVERNS and self.recent_grammar:
            recent = numbered_ends(
                self.recent_grammar.links, self.names("Word"), self.names("Word")
            )
            replaced = _keys(recent)
            for links in self._links(part):
                yield links.filter(pc.invert(pc.is_in(_keys(links), replaced)))
            yield recent
        else:
            yield from self._links(part)

    def relationships_of(self, part: RelationshipPart, names: Names) -> pa.Table:
        """Return the relationships that have one of `names` at either end. Ends are names."""
        names = distinct_names(names)
        if part is schema.CO_OCCURS:
            return self.totals.edges_touching(names)
        if part is schema.FORM_OF:
            return self.totals.form_of_touching(names)
        if part is schema.NEAR:
            near = self._near
            return near.filter(
                pc.or_(*(pc.is_in(near[end], names) for end in ("source", "target")))
            )
        found = [arrow_schema({"source": str, "target": str} | part.properties).empty_table()]
        for each in self._link_sets:
            if each.is_grammar == (part is not schema.LINK):
                links = each.links.touching(names)
                found.append(_typed(part, links, links["source"], links["target"], links["source"]))
        return summed_grammar(found) if part is schema.GOVERNS else pa.concat_tables(found)

    def changes_since(self, totals: str) -> Changes | None:
        """Return what differs from a graph of those counts, or None if all must be compared.

        It covers the counts alone: links and measures have their own fingerprints.
        """
        if self._step and self._step.totals_before == totals:
            touched = self._step.delta
        elif self.totals.delta and totals in self.totals.history:
            touched = Delta.of_layer(self.totals.delta)
        else:
            return None
        forms = touched.forms["name"].combine_chunks()
        names = {
            "Word": touched.words["name"].combine_chunks(),
            "Form": distinct_names(pa.concat_arrays([forms, hal_forms(forms).flatten()])),
        }
        if recent := self.recent_grammar:
            ends = [chunk for end in recent.pairs.columns for chunk in end.chunks]
            names["Word"] = distinct_names(pa.concat_arrays([names["Word"], *ends]))
        changes = Changes({}, {}, {}, {})
        for label, wanted in names.items():
            changes.nodes[label] = nodes = self.nodes_named(label, wanted)
            changes.vanished_nodes[label] = _without(wanted, nodes["name"])
        layers = self.totals.layers
        for name, pairs, stored, presence in (
            ("CO_OCCURS", touched.edges, [layer.edges for layer in layers], "count"),
            ("FORM_OF", touched.form_of, [layer.form_of for layer in layers], "shards"),
        ):
            pairs = pairs.select(["source", "target"])
            counts = np.sum([each.values(pairs, "count") for each in stored], axis=0)
            exists = np.sum([each.values(pairs, presence) for each in stored], axis=0) > 0
            changes.relationships[name] = pairs.append_column("count", [counts]).filter(exists)
            changes.vanished_relationships[name] = pairs.filter(~exists)
        return changes

    def fingerprint(self, part: NodePart | RelationshipPart, *, recent: bool = True) -> str:
        """Return a name for a part's content, so that a load can skip an unchanged part.

        Without `recent`, it stays the same while only the recent grammar grows.
        """
        links = [each.addition.folder for each in self._link_sets if not each.is_grammar]
        sets = [each.addition for each in self._link_sets if each.is_grammar]
        grammar = [f"{each.folder} {each.generation}" for each in sets]
        space = self.manifest.space_on_nodes and self.manifest.space_on_nodes.folder
        totals = self.manifest.totals
        made_from: dict[str, object] = {
            "words": (totals, links + grammar),
            "forms": (totals, space),
            "word_measures": space and (space, links + grammar[:1]),
            "form_measures": space,
            "CO_OCCURS": totals,
            "FORM_OF": totals,
            "LINK": links,
            "GOVERNS": grammar if recent else grammar[:1],
            "NEAR": space,
        }
        if part is schema.NEAR and len(self._lost_near_words):
            made_from["NEAR"] = space, self._lost_near_words.to_pylist()
        return fingerprint(schema.LAYOUT, made_from[part.name])

    def network(self) -> dict[str, Any]:
        """Return the properties of the `Network` node."""
        manifest, statistics = self.manifest, self.totals.statistics()
        size = sum(manifest.sizes().values(), Size())
        return statistics | {
            "id": manifest.id,
            "generation": manifest.generation,
            "revision": manifest.revision,
            "state": "ready",
            "layout": schema.LAYOUT,
            "language": manifest.tagger and manifest.tagger.language,
            "analyzer": manifest.tagger and f"{manifest.tagger.name} {manifest.tagger.version}",
            "keep": ", ".join(manifest.keep),
            "documents": size.documents,
            "corpus_words": size.words,
            "shipped_counts": int(manifest.has_shipped_counts),
            "heaviest_words": ", ".join(f"{w} {n}" for w, n in statistics["heaviest_words"]),
            "heaviest_edges": ", ".join(f"{a}–{b} {n}" for a, b, n in statistics["heaviest_edges"]),
            "mu": smoothing(statistics["total_strength"]),
            "links": ", ".join(sorted(manifest.links.keys() - {RECENT_GRAMMAR})) or None,
            "space": manifest.active_space if manifest.current_space else None,
            "measures": self._space_description(),
            "measured_tokens": self._space["tokens"],
        }

    @cached_property
    def network_table(self) -> pa.Table:
        return pa.Table.from_pylist([self.network()], arrow_schema(schema.NETWORK))

    @cached_property
    def recent_grammar(self) -> RecentGrammar | None:
        return RecentGrammar(self._link_sets) if RECENT_GRAMMAR in self.manifest.links else None

    def _links(self, part: RelationshipPart) -> Iterator[pa.Table]:
        for each in self._link_sets:
            if each.is_grammar == (part is not schema.LINK) and each.name != RECENT_GRAMMAR:
                names = each.entries.names
                row = places(names, self.names("Word"))
                for links in each.links.batches():
                    source, target = row.take(links["source"]), row.take(links["target"])
                    yield _typed(part, links, source, target, names.take(links["source"]))

    def _space_description(self) -> str | None:
        """Describe the measures on the nodes, and say so if they are of an earlier corpus."""
        description, space = self._space["description"], self.manifest.space_on_nodes
        if not space or not (corpus := space.earlier_corpus) or self.manifest.current_space:
            return description
        text = f"{corpus.documents:,} documents and {corpus.words:,} words"
        size = text if corpus.words else f"{corpus.edge_rows:,} rows of edges"
        return f"{description} It is older than the network: it measured a corpus of {size}."

    @cached_property
    def _all_words(self) -> pa.Table:
        return self._words(None)

    @cached_property
    def _all_forms(self) -> pa.Table:
        return self._forms(None)

    def _words(self, names: pa.Array | None) -> pa.Table:
        words = self._counted_words(names)
        entries = self._entries(names).drop_null()
        parts = entries["dictionary_pos"].take(places(words["name"], entries["name"]))
        return words.append_column("dictionary_pos", parts)

    def _counted_words(self, names: pa.Array | None) -> pa.Table:
        """Return the corpus's words, and then those that only links bring, whose counts are 0."""
        words = self.totals.words_named(names).drop_columns("shards")
        if names is not None and len(words) == len(names):
            return words
        entries = self._entries(None if names is None else _without(names, words["name"]))
        new = _without(distinct_names(entries["name"]), words["name"])
        zeros = dict.fromkeys(schema.WORD_COUNTS, np.zeros(len(new), np.int64))
        return pa.concat_tables([words, pa.table({"name": new, **zeros}, words.schema)])

    def _entries(self, names: pa.Array | None) -> pa.Table:
        entries = [each.entries.named(names) for each in self._link_sets]
        return pa.concat_tables(entries) if entries else ENTRIES.empty_table()

    def _forms(self, names: pa.Array | None) -> pa.Table:
        """Return the forms of Words, and the HAL lexicon.

        Frequencies are HAL's, which also count a form where it is part of a hyphenated word.
        """
        spellings, measured = self.totals.forms_named(names), self._measured("Form", names)
        of_words = spellings["name"].filter(pc.greater(spellings["lemmas"], 0))
        found = pc.unique(pa.chunked_array(of_words.chunks + measured["name"].chunks, pa.string()))
        counted = [spellings, self.totals.pieces_named(names)]
        if self.manifest.has_shipped_counts:  # Only its space has the counts of all forms.
            counted.append(measured)
        frequencies = [
            table["frequency"].take(places(found, table["name"])).fill_null(0).to_numpy()
            for table in counted
        ]
        return pa.table({"name": found, "frequency": np.max(frequencies, axis=0)})

    def _measured(self, label: str, names: pa.Array | None) -> pa.Table:
        """A space of forms also gives its measures to the Words that are spelled the same."""
        if self._measures and (label == "Word" or self._space["unit"] == "form"):
            return self._measures.named(names)
        return MEASURES.empty_table()

    def _read_measures(self, *, with_near: bool = True) -> Measures:
        space = self.manifest.space_on_nodes
        if not space:
            return NO_MEASURES
        return Measures.read(self.folder.addition(space), with_near=with_near)

    def _open_space(self) -> None:
        if space := self.manifest.space_on_nodes:
            name = f"measures/{space.key}-{fingerprint(MEASURES.names, _ABOUT_SPACE)}"
            path = derived.ensure(self.folder.index(name), self._map_measures)
            self._measures = NamedRows(path / "measures.arrow")
            self._space = read_json(path / "space.json")

    def _map_measures(self, path: Path) -> None:
        measures = self._read_measures(with_near=False)
        NamedRows.write(measures.values.sort_by("name"), path / "measures.arrow")
        about = {name: getattr(measures, name) for name in _ABOUT_SPACE}
        (path / "space.json").write_bytes(json_bytes(about))

    @cached_property
    def _stored_near(self) -> pa.Table:
        return self._read_measures().near

    @cached_property
    def _near(self) -> pa.Table:
        near, lost = self._stored_near, self._lost_near_words
        if len(lost):
            return near.filter(~(pc.field("source").isin(lost) | pc.field("target").isin(lost)))
        return near

    @cached_property
    def _lost_near_words(self) -> pa.Array:
        """The ends of an older space's `NEAR` edges that are no longer Words."""
        space = self.manifest.space_on_nodes
        if not space or self.manifest.current_space:
            return pa.array([], pa.string())
        # Each addition asks for these, so the ends are kept apart from their million edges.
        path = derived.ensure(self.folder.index(f"measures/{space.key}-ends"), self._map_near_ends)
        ends = NamedRows(path / "ends.arrow").names
        return _without(ends, self._counted_words(ends)["name"])

    def _map_near_ends(self, path: Path) -> None:
        near = self._stored_near
        ends = pa.chunked_array(near["source"].chunks + near["target"].chunks, pa.string())
        NamedRows.write(pa.table({"name": distinct_names(ends)}), path / "ends.arrow")

    @cached_property
    def _shipped_words(self) -> pa.ChunkedArray:
        shards = [self.folder.shard(it) for it in self.manifest.shards if it.kind == "counts"]
        tables = [read_table(shard, "words", ["name"]) for shard in shards]
        return pa.chunked_array([c for it in tables for c in it["name"].chunks], pa.string())


def _with_measures(label: str, nodes: pa.Table, measured: pa.Table) -> pa.Table:
    rows = places(nodes["name"], measured["name"])
    for name in schema.NODES[label][1].properties:
        nodes = nodes.append_column(name, measured[name].take(rows))
    return nodes


def _keys(pairs: pa.Table) -> pa.Array:
    return pa.array(pair_keys(pairs["source"].to_numpy(), pairs["target"].to_numpy()))


def _without(names: pa.Array, others: pa.Array | pa.ChunkedArray) -> pa.Array:
    if len(others) > len(names):  # `is_in` hashes its second argument, so keep that small.
        others = others.filter(pc.is_in(others, names))
    return names.filter(pc.invert(pc.is_in(names, others)))


def _typed(
    part: RelationshipPart, links: pa.Table, source: Any, target: Any, head: Any
) -> pa.Table:
    """Give links the properties of `part`, with plain strings."""
    stored = dict(zip(links.column_names, links.columns, strict=True)) | {"headword": head}
    properties = {it.name: stored[it.name].cast(it.type) for it in arrow_schema(part.properties)}
    return pa.table({"source": source, "target": target} | properties)
