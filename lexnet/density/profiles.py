"""What a corpus says about each word apart from HAL: lemma, part of speech, diversity, edges."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexnet.density.clustering import degree_and_clustering
from lexnet.density.counters import TextCounter
from lexnet.density.diversity import Passages, passage_length
from lexnet.density.passages import Spellings, counted_passages
from lexnet.density.record import PassageRecord
from lexnet.density.vocabulary import positions
from lexnet.folder.counts import TAG_COLUMNS, sum_by
from lexnet.folder.totals import Totals
from lexnet.graph.workspace import Workspace
from lexnet.hal.settings import Unit
from lexnet.progress import progress
from lexnet.tokens import Tag
from lexnet.workers import Workers

POS_NAMES = {
    Tag.NOUN: "noun",
    Tag.PROPN: "noun",
    Tag.ADJ: "adjective",
    Tag.VERB: "verb",
    Tag.ADV: "adverb",
    Tag.ADP: "preposition",
    Tag.AUX: "auxiliary",
    Tag.CCONJ: "conjunction",
    Tag.SCONJ: "conjunction",
    Tag.DET: "determiner",
    Tag.INTJ: "interjection",
    Tag.NUM: "numeral",
    Tag.PART: "particle",
    Tag.PRON: "pronoun",
}
_POS = pa.array([POS_NAMES.get(tag, "other") for tag in Tag])
_DECIMALS = 4


@dataclass(frozen=True)
class Profiles:
    nodes: pa.Table
    """The `name`, `degree` and `clustering` of each Word."""

    words: pa.Table
    """`name`, `frequency`, `lemma`, `pos` and, from text, the rest of `profile_columns`."""

    lemmas: pa.Table
    """`name` and `name_share`."""

    passages: Passages | None = None
    record: PassageRecord | None = None


def profile_words(
    workspace: Workspace, text: TextCounter | None, unit: Unit, workers: Workers
) -> Profiles:
    """Profile the words of `text` or, for a space from the graph, the Words."""
    record = workspace.record()
    if not text and record and record[1].text_shards and not record[1].has_shipped_counts:
        text = TextCounter(*record, workers)
    if text:
        totals = Totals(*workspace.require_record("text"))
        names = totals.words(["name"])["name"]
        return text_profiles(text, unit, partial(edge_profiles, names, totals.edges(), workers))
    with progress("Measuring the graph's clustering"):
        if record:
            totals = Totals(*record)
            words = totals.words()
            nodes = edge_profiles(words["name"], totals.edges(), workers)
        else:
            with workspace.reading() as store:
                words = store.words()
                names = words["name"].combine_chunks()
                nodes = edge_profiles(words["name"], store.edges(names, names), workers)
    return _node_profiles(words, nodes)


def text_profiles(text: TextCounter, unit: Unit, profile_nodes: Callable[[], pa.Table]) -> Profiles:
    """Profile every HAL word of the text and, among forms, every hyphenated word too."""
    # The steps that keep only one core busy run beside others.
    with text.workers.meanwhile(profile_nodes) as profiled:
        words, lemmas = _commonest_readings(text.readings, unit)
        nodes = profiled()

    def look_up() -> dict[str, pa.Array]:
        text.vocabulary(unit)  # The counter keeps it for the model.
        return _lemma_columns(words["name"], words["lemma"], lemmas, nodes)

    length = passage_length(text.size.words)
    with (
        counted_passages(text, unit, length, words) as measure,
        text.workers.meanwhile(look_up) as looked_up,
    ):
        passages, diverse = measure()
        diverse = _rows_named(diverse, words["name"])
        words = pa.table(_columns(words) | _columns(diverse, 1) | looked_up())
    topics = len(np.unique(passages.topics))
    record = PassageRecord(length, len(passages.topics), passages.vectors.shape[1], topics)
    return Profiles(nodes, words, lemmas, passages, record)


def edge_profiles(names: pa.ChunkedArray, edges: Iterable[pa.Table], workers: Workers) -> pa.Table:
    """Return each Word's `name`, `degree` and `clustering`. Edges join rows of `names`."""
    ends = [np.array([batch["source"], batch["target"]], np.int32) for batch in edges]
    sources, targets = np.hstack([np.empty((2, 0), np.int32), *ends])
    del ends
    degree, clustering = degree_and_clustering(sources, targets, len(names), workers)
    clustering = pa.array(clustering.round(_DECIMALS), from_pandas=True)
    return pa.table({"name": names, "degree": degree, "clustering": clustering})


def profile_columns(names: pa.Array, profiles: Profiles) -> dict[str, pa.Array]:
    """Return the columns of `MEASURES` that do not come from HAL, for these names."""
    words = _rows_named(profiles.words, names)
    linked = _lemma_columns(names, words["lemma"], profiles.lemmas, profiles.nodes)
    return _columns(words, 2) | linked


def _lemma_columns(names: pa.Array, lemmas: pa.Array, *tables: pa.Table) -> dict[str, pa.Array]:
    """Return the tables' values for each name and, as `lemma_...`, for its lemma."""
    keys = pa.concat_tables(pa.table({"key": each}) for each in (names, lemmas))["key"]
    columns: dict[str, pa.Array] = {}
    for table in tables:
        for name, values in _columns(_rows_named(table, keys), 1).items():
            columns |= {name: values[: len(names)], f"lemma_{name}": values[len(names) :]}
    return columns


def _columns(table: pa.Table, first: int = 0) -> dict[str, pa.Array]:
    return {name: table[name] for name in table.column_names[first:]}


def _rows_named(table: pa.Table, names: pa.Array) -> pa.Table:
    """Return the row of each name, which is all null if there is none."""
    rows = positions(names, table["name"])
    return table.take(pa.array(rows, mask=rows < 0))


def _node_profiles(words: pa.Table, nodes: pa.Table) -> Profiles:
    """Take each Word's part of speech and `name_share` from its counts under each tag."""
    counts = {tag: np.asarray(words[column]) for tag, column in TAG_COLUMNS.items()}
    name_share = _share(counts[Tag.PROPN], np.asarray(words["frequency"]))
    counts[Tag.NOUN] = counts[Tag.NOUN] + counts.pop(Tag.PROPN)
    by_tag = np.array(list(counts.values()))
    tags = pa.array(np.array(list(counts))[by_tag.argmax(axis=0)], mask=~by_tag.any(axis=0))
    table = words.select(["name", "frequency"]).append_column("lemma", words["name"])
    lemmas = pa.table({"name": words["name"], "name_share": name_share})
    return Profiles(nodes, table.append_column("pos", _POS.take(tags)), lemmas)


def _commonest_readings(readings: pa.Table, unit: Unit) -> tuple[pa.Table, pa.Table]:
    """Return each word's frequency and commonest lemma and `pos`, and each lemma's `name_share`."""
    encoded = readings["lemma"].combine_chunks().dictionary_encode()
    lemmas, lemma = encoded.dictionary, np.asarray(encoded.indices)
    tag, count = np.asarray(readings["tag"]), np.asarray(readings["count"])
    is_name = tag == Tag.PROPN
    name_share = _share(np.bincount(lemma, count * is_name), np.bincount(lemma, count))

    names, ids, owners, is_whole = Spellings.of(readings, unit)
    reading = lemma.astype(np.int64) * len(Tag) + np.where(is_name, Tag.NOUN, tag)
    whole = owners[is_whole]
    cells = count[whole], (ids[is_whole], reading[whole])
    sums = csr_array(cells, (len(names), len(lemmas) * len(Tag)))
    rows = np.repeat(np.arange(len(names)), np.diff(sums.indptr))
    best = np.append(sums.indices[np.lexsort((-sums.data, rows))], 0)[sums.indptr[:-1]]
    none = np.diff(sums.indptr) == 0  # It occurs only as a part of hyphenated words.
    best_lemma, best_tag = (pa.array(each, mask=none) for each in np.divmod(best, len(Tag)))
    words = {"name": names, "frequency": sum_by(ids, count[owners], len(names))}
    words |= {"lemma": lemmas.take(best_lemma), "pos": _POS.take(best_tag)}
    return pa.table(words), pa.table({"name": lemmas, "name_share": name_share})


def _share(part: NDArray[np.number], whole: NDArray[np.number]) -> pa.Array:
    return pa.array((part / np.maximum(whole, 1)).round(_DECIMALS), mask=whole == 0)
