"""Count the context words around each word: in the stored text, or along the graph's edges."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Protocol, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import hal
from lexnet.compiled import kernel
from lexnet.density.plan import Origin
from lexnet.density.record import CorpusRecord
from lexnet.density.vocabulary import Vocabulary, positions
from lexnet.errors import NetworkError
from lexnet.folder.counts import summed
from lexnet.folder.folder import Folder
from lexnet.folder.manifest import Manifest, Shard, Size
from lexnet.folder.shards import ShardFiles, read_table, read_tokens
from lexnet.folding import folded
from lexnet.graph.adjacency import edge_counts, frequent_words
from lexnet.graph.workspace import Workspace
from lexnet.hal.settings import Settings, Unit
from lexnet.progress import progress
from lexnet.text.hal_forms import hal_forms
from lexnet.tokens import VOCABULARY, Tag, Tokens
from lexnet.workers import Workers

Part = TypeVar("Part")
_Shard = Path | ShardFiles
_Ids = NDArray[np.uint32]


class ContextCounter(Protocol):
    def vocabulary(self, unit: Unit) -> Vocabulary: ...

    def corpus(self, vocabulary: Vocabulary) -> CorpusRecord: ...

    def count(
        self, words: pa.Array, context: pa.Array, settings: Settings, *, note_pairs: bool = False
    ) -> hal.WindowCounts:
        """Count the `context` words beside each of the `words`."""
        ...


def open_counter(workspace: Workspace, origin: Origin, workers: Workers) -> ContextCounter:
    if origin == "graph":
        return GraphCounter(workspace)
    return TextCounter(*workspace.require_record("text"), workers)


class TextCounter:
    """Reads the tokens of a network's shards: all that hold text, or `only` those of some ids."""

    def __init__(
        self,
        folder: Folder,
        manifest: Manifest,
        workers: Workers,
        only: Collection[str] | None = None,
    ) -> None:
        self.folder, self._manifest, self.workers = folder, manifest, workers
        with_text = {shard.id: shard for shard in manifest.text_shards}
        ids = with_text if only is None else only
        self.shards = [with_text[each] for each in ids if each in with_text]
        if not self.shards:
            held = "the built-in counts" if manifest.has_shipped_counts else "edges"
            raise NetworkError(
                f"This network holds {held} but no text. Use --from graph, or ingest some text."
            )
        self.size = sum((size for shard in self.shards for size in shard.sizes.values()), Size())
        self._vocabularies: dict[Unit, Vocabulary] = {}
        self.read_tokens: Callable[[_Shard], Tokens] = read_tokens

    @cached_property
    def readings(self) -> pa.Table:
        """The `count` of each distinct `form`, `lemma` and `tag`."""
        tables = self.read("Counting words", _reading_counts)
        return folded(tables, _summed_readings, len).filter(pc.field("count") > 0)

    def vocabulary(self, unit: Unit) -> Vocabulary:
        if unit not in self._vocabularies:
            self._vocabularies[unit] = self._count_words(unit)
        return self._vocabularies[unit]

    def _count_words(self, unit: Unit) -> Vocabulary:
        words, sizes = hal_words(self.readings, unit)
        counts, tags = (np.repeat(self.readings[name], sizes) for name in ("count", "tag"))
        columns = {"word": words, "frequency": counts, "as_name": counts * (tags == Tag.PROPN)}
        table = summed([pa.table(columns)], "word", sort=False)
        is_name = pc.greater(pc.multiply(table["as_name"], 2), table["frequency"])
        table = table.drop_columns("as_name").append_column("is_name", is_name)
        return Vocabulary(table.sort_by([("frequency", "descending"), ("word", "ascending")]))

    def corpus(self, vocabulary: Vocabulary) -> CorpusRecord:
        manifest, tagger = self._manifest, self._manifest.tagger
        digests = {digest for shard in self.shards for digest in shard.sizes}
        return CorpusRecord(
            network=manifest.id,
            generation=manifest.generation,
            sources=tuple(source.name for source in manifest.sources if source.digest in digests),
            documents=self.size.documents,
            tokens=int(vocabulary.frequencies().sum()),
            analyzer=f"{tagger.name} {tagger.version}" if tagger else None,
        )

    def count(
        self, words: pa.Array, context: pa.Array, settings: Settings, *, note_pairs: bool = False
    ) -> hal.WindowCounts:
        known = pc.unique(pa.concat_arrays([words, context]))
        shards = self._that_may_hold(words, settings.unit) if len(words) < len(context) else None
        batches = self.read("Counting windows", partial(word_ids, known, settings.unit), shards)
        rows, columns = positions(words, known), positions(context, known)
        return hal.count_windows(
            batches, rows, columns, settings.window, note_pairs=note_pairs, workers=self.workers
        )

    def read(
        self, task: str, take: Callable[[Tokens], Part], shards: Sequence[Shard] | None = None
    ) -> Iterator[Part]:
        """Yield what `take` makes of each shard on a worker, under a progress bar for `task`."""
        shards = self.shards if shards is None else shards
        paths = map(self.folder.shard, shards)
        files: Iterator[_Shard] = map(ShardFiles.of, paths) if self.workers.scheduler else paths
        parts = self.workers.map_shared(_read_and_take, (self.read_tokens, take), files)
        with progress(task, len(shards)) as advance:
            for part in parts:
                yield part
                advance(1)

    def _that_may_hold(self, words: pa.Array, unit: Unit) -> list[Shard]:
        """Leave out the shards that have none of some rare words, without reading their tokens."""
        column, wanted = "form" if unit == "forms" else "lemma", words.cast(pa.binary()).to_pylist()

        def may_hold(_: None, shard: Shard) -> bool:
            spellings = read_table(self.folder.shard(shard), "vocabulary", [column])[column]
            if pc.any(pc.is_in(spellings, words)).as_py():
                return True
            divisible = spellings.filter(pc.invert(pc.ascii_is_alpha(spellings)))
            letters = b"".join(chunk.buffers()[2] or b"" for chunk in divisible.chunks)
            return any(word in letters for word in wanted)

        found = self.workers.local.map_shared(may_hold, None, self.shards)
        return list(compress(self.shards, found))


class GraphCounter:
    """Reads the edge counts, which Cypher exports from either store."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def vocabulary(self, unit: Unit) -> Vocabulary:
        with self._workspace.reading() as store:
            words = frequent_words(store)
        is_name = pc.greater(pc.multiply(words["as_proper_noun"], 2), words["frequency"])
        counts = words.select(["word", "frequency", "strength"])
        return Vocabulary(counts.append_column("is_name", is_name))

    def corpus(self, vocabulary: Vocabulary) -> CorpusRecord:
        with self._workspace.reading() as store:
            corpus = CorpusRecord.of_graph(store.network() or {})
        if record := self._workspace.record():
            names = tuple(source.name for source in record[1].sources)
            return replace(corpus, generation=record[1].generation, sources=names)
        return corpus

    def count(
        self, words: pa.Array, context: pa.Array, settings: Settings, *, note_pairs: bool = False
    ) -> hal.WindowCounts:
        rows, columns = words.to_pylist(), context.to_pylist()
        with self._workspace.reading() as store:
            matrix = edge_counts(store, rows, columns)
            pairs = hal.pair_bits(edge_counts(store, rows, rows)) if note_pairs else None
        return hal.WindowCounts(hal.split(matrix), pairs)


def word_ids(known: pa.Array, unit: Unit, tokens: Tokens) -> hal.WordIds:
    """Return a shard's HAL words, as their places among the `known` ones or -1."""
    words, sizes = hal_words(tokens.vocabulary, unit)
    return spell_out(tokens.ids, tokens.document_token_ends(), sizes, positions(words, known))


def spell_out(
    readings: NDArray[np.integer],
    ends: NDArray[np.integer],
    sizes: NDArray[np.integer],
    words: NDArray[np.integer],
) -> hal.WordIds:
    """Replace each reading of a text by its words. `words` has `sizes[r]` for each r in turn.

    Return the new text, and where each of the parts that had these `ends` ends in it.

    >>> spell_out(*map(np.array, ([1, 0, 2, 1], [2, 4], [0, 2, 1], [7, 8, 9])))
    (array([7, 8, 9, 7, 8], dtype=int32), array([2, 5], dtype=int32))
    """
    starts = np.append(0, np.cumsum(sizes))
    # numba would compile again for each integer type, and for arrays that Arrow holds.
    return _spell_out(*(np.array(each, np.uint32) for each in (readings, ends, starts, words)))


@kernel
def _spell_out(readings: _Ids, ends: _Ids, starts: _Ids, words: _Ids) -> hal.WordIds:
    total = np.int64(0)
    for reading in readings:
        total += np.int64(starts[reading + 1]) - np.int64(starts[reading])
    text, text_ends = np.empty(total + 1, np.int32), np.empty(len(ends), np.int32)
    words, size, first = np.append(words, np.uint32(0)), np.int64(0), np.uint32(0)
    for part, end in enumerate(ends):
        for reading in readings[first:end]:
            start, stop = np.int64(starts[reading]), np.int64(starts[reading + 1])
            # Nearly all have one word or none. Writing one in any case spares a branch.
            text[size] = words[start]
            for more in range(1, stop - start):
                text[size + more] = words[start + more]
            size += stop - start
        text_ends[part], first = size, end
    return text[:total], text_ends


def _read_and_take(
    steps: tuple[Callable[[_Shard], Tokens], Callable[[Tokens], Part]],
    shard: _Shard,
) -> Part:
    read, take = steps
    return take(read(shard))


def _summed_readings(tables: Sequence[pa.Table]) -> pa.Table:
    return summed(tables, *VOCABULARY.names, sort=False)


def _reading_counts(tokens: Tokens) -> pa.Table:
    counts = np.bincount(tokens.ids, minlength=len(tokens.vocabulary))
    return tokens.vocabulary.append_column("count", [counts])


def hal_words(readings: pa.Table, unit: Unit) -> tuple[pa.Array, NDArray[np.int32]]:
    """Return the HAL words of one reading after another, and how many each reading has.

    A lemma keeps its hyphens, so that it stays the name of its `Word`.
    """
    pieces = hal_forms(readings["form"])
    sizes = np.asarray(pc.list_value_length(pieces))
    if unit == "forms":
        return pieces.flatten(), sizes
    return readings["lemma"].combine_chunks().filter(sizes > 0), np.minimum(sizes, 1)
