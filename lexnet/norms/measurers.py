"""Where measures come from: a space or, where there are no vectors, the graph's nodes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from lexnet.density import Neighbor, Space, Status, WordMeasures, open_space
from lexnet.density.catalog import has_vectors, record_on_nodes
from lexnet.errors import InputError, NetworkError
from lexnet.graph.queries import query
from lexnet.graph.store import network_node
from lexnet.hal.settings import MAX_LEXICON, Unit
from lexnet.norms import methods
from lexnet.workspace import Workspace


class Measurer(Protocol):
    unit: Unit
    tokens: int
    """The corpus's size, or 0 if it is not known."""

    methods: methods.Methods
    caveats: tuple[str, ...]
    absent: str
    """The status of a word that is not found."""

    def lexicon(self) -> list[str]:
        """Return the words that have measures, commonest first."""
        ...

    def measure(self, words: Sequence[str], nearest: int, on_demand: bool) -> list[WordMeasures]:
        """Look up normalized words."""
        ...


def open_measurer(workspace: Workspace, space: str | None) -> Measurer:
    """Open the named space, or the one on the nodes. Measures that are out of date are refused."""
    if has_vectors(workspace):
        return SpaceMeasurer(open_space(workspace, space))
    return NodeMeasurer(workspace, space)


class SpaceMeasurer:
    absent: str = Status.UNKNOWN.value
    caveats: tuple[str, ...] = ()

    def __init__(self, space: Space) -> None:
        self._space = space
        self.unit = space.settings.unit
        self.tokens = space.record.corpus.tokens
        self.methods = methods.of_space(space.record)

    def lexicon(self) -> list[str]:
        return self._space.words

    def measure(self, words: Sequence[str], nearest: int, on_demand: bool) -> list[WordMeasures]:
        return self._space.measure(words, nearest=nearest, on_demand=on_demand)


class NodeMeasurer:
    """The graph lacks a rare verb that the corpus had, so it cannot say "not in corpus"."""

    absent = "not in graph"
    caveats: tuple[str, ...] = (
        "There are no vectors or text here, only the graph. So words outside the lexicon are not "
        "measured, and `nearest` links only the lemmas that are Word nodes.",
    )

    def __init__(self, workspace: Workspace, space: str | None) -> None:
        self._workspace = workspace
        with workspace.reading() as store:
            network = network_node(store) or {}
            has_forms = bool(store.run(query("store/measured_forms"), {"limit": 1}))
        if not network.get("space"):
            raise NetworkError("This graph has no current measures. Run `lexnet density`.")
        if space and space.lower() != network["space"]:
            raise InputError(f"This graph holds only the space {network['space']}.")
        self.unit: Unit = "forms" if has_forms else "lemmas"
        record = record_on_nodes(workspace)
        self.tokens: int = record.corpus.tokens if record else network["corpus_words"]
        self.methods = methods.of_space(record) if record else methods.of_graph(network)

    def lexicon(self) -> list[str]:
        listing = query("store/measured_forms" if self.unit == "forms" else "store/lexicon")
        with self._workspace.reading() as store:
            words = [row["word"] for row in store.run(listing, {"limit": MAX_LEXICON})]
        return [each.word for each in self.measure(words, 0, False) if each.ncount is not None]

    def measure(self, words: Sequence[str], nearest: int, on_demand: bool) -> list[WordMeasures]:
        # A lone surrogate, from bytes that were not text, cannot be sent to a store.
        asked = {"words": sorted({word.encode(errors="replace").decode() for word in words})}
        norms = query("store/form_norms" if self.unit == "forms" else "store/word_norms")
        with self._workspace.reading() as store:
            nodes = store.run(norms, asked)
            edges = (
                store.run(query("store/nearest_words"), asked | {"nearest": nearest})
                if nearest
                else ()
            )
        near = defaultdict(list)
        for edge in edges:
            near[edge["source"]].append(Neighbor(edge["rank"], edge["word"], edge["distance"]))
        found = {
            node["word"]: WordMeasures(
                **node,
                status=Status.OUTSIDE if node["ncount"] is None else Status.LEXICON,
                nearest=tuple(near[node["word"]]),
            )._replace(frequency=node["frequency"] or None)
            for node in nodes
            # A Word that only links brought has neither a frequency nor measures.
            if node["frequency"] or node["ncount"] is not None
        }
        return [found.get(word) or WordMeasures(word, Status.UNKNOWN) for word in words]
